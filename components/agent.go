package components

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
)

var (
	// Navigator gives an entity with a Position a cached route of its own. If the engine moves it, it touches no
	// wall or resting obstacle that it does not ignore. Its route goes through targets, passive bodies and agents under way.
	//
	// On a bad cell it leaves by a way that is only so much longer than the shortest, so that it does not tunnel: 1 step in a
	// wall, and 8 or enough for the far end under an obstacle. If its goal cannot be reached from there, it leaves and stalls.
	// From forbidden terrain or outside its zone it may leave by any of the nearest 1,024 cells, or along its row or column.
	// Each step on a bad cell counts as 8, so it prefers a near edge.
	//
	// Turned back twice by edits, with no ground gained for three seconds, it commits to its route. It then takes no
	// short cut, and waits at a block for twice as long as the map has lately taken to change, at first for at most ten seconds.
	// The commitment ends with a new goal, or once nothing has spoiled the route for twice that wait. No navigator commits
	// if the engine's ImproveEvery is 1 and its Budget is unlimited.
	//
	// Of units that are put on one cell, any over 32 are moved to free cells at once.
	Navigator = donburi.NewComponentType[NavigatorData]().SetName("Navigator")
	// Follower moves an entity with a Position down a flow field, which it shares
	// with every follower that has the same Goal, Class and Ignores.
	//
	// If a wall or a body covers the goal, the nearest free cells stand in for it. Followers that find no free cell share one.
	// Any number can cross a link at once. One that is solid and has made way three times in a row stays in its new place.
	//
	// In a world of over 2,048 followers, those with no Body choose a course only on entering a cell, and every eighth
	// tick. They still move on every tick and heed a new goal or wall at once, but are slower to feel a neighbour.
	//
	// It stalls once it has got no nearer for two seconds plus the time of three steps, and a solid follower in a
	// queue waits four times as long. A solid follower that cannot get past its own settled crowd has arrived. Turned
	// back twice by edits, a follower waits for its way to open: for four seconds at first, and twice as long after
	// each wait in vain.
	//
	// Jostling never takes it out by a forbidden side, or over a ledge to where its goal is out of reach. A follower
	// that is not solid steps out from under a unit that parks on it. A unit that is chasing it does not park there.
	Follower = donburi.NewComponentType[FollowerData]().SetName("Follower")
)

// NavigatorData is the value of [Navigator]. Change any field at any time.
type NavigatorData struct {
	Goal Goal
	// Speed is in cells per tick. At zero the route is kept up to date for your
	// own code to follow.
	Speed Fixed
	// Ignores is the layers that the navigator passes through.
	Ignores Layers
	// Size is the least width of its route, in cells. A wider Body widens it.
	Size int
	// Horizon, if set, is how many steps ahead (at most search.MaxHorizon) the
	// navigator foresees drifting obstacles and blasts, and dodges or waits for them.
	// It overrides Diagonal and AnyAngle: such a navigator steps in four directions, each step in a whole
	// number of ticks, so its Speed is rounded down to 1, 1/2, 1/3… and no terrain changes that.
	//
	// It gives way to no other agent. If it is a unit and others hold it up for two seconds, it goes round
	// them all or stalls. It also goes round drifting obstacles that have held it up for 62 steps.
	//
	// If no plan is safe to the horizon, it takes the one that survives longest. It keeps a plan until half of it is
	// used, or something within reach appears, vanishes or changes course.
	Horizon int
	// Diagonal allows eight directions. Corners are never cut. A Horizon overrides it.
	Diagonal bool
	// Partial makes a navigator that cannot reach its goal go as near as it can.
	Partial bool
	// AnyAngle makes it walk straight lines rather than from cell to cell, wherever its
	// whole width clears them and they cost no more. A Horizon overrides it.
	AnyAngle bool
	// Team matters to a unit, which is a navigator whose Body is an obstacle. Units never overlap.
	// Team-mates make way for each other, idle ones too, and then return. Other teams are obstacles.
	// Team 0 is a team like any other.
	Team uint8
	// Class numbers how it prices terrain, and how fast it is there: see systems.Class. Class 0
	// takes each cell's byte as its cost.
	Class uint8
	// Hold makes a unit hold its ground: it makes way for nobody, and does not step out from under a new building.
	Hold bool
	// FirstFacing is the way that it faces until it has moved.
	FirstFacing Angle
}

// FollowerData is the value of [Follower]. A follower is routed as a point.
type FollowerData struct {
	// Goal may be an entity, but Within takes the place of its Range, InSight and Pace. If that entity is
	// itself chasing something, the follower stops beside it, and moves again only when it is a few cells off.
	Goal Goal
	// Speed is in cells per tick, up to half a cell.
	Speed Fixed
	// Ignores is the layers that the follower passes through.
	Ignores Layers
	// Within is how near the goal counts as arriving, in steps of any cost and over no link. It widens
	// by itself as a crowd settles there.
	Within int32
	// Team has a follower whose Body is an obstacle make way for the navigators and followers of
	// that team, and then return. It holds its ground against any other.
	Team uint8
	// Class is as for a navigator.
	Class uint8
}

// GoalKind tells the forms of [Goal] apart.
type GoalKind uint32

const (
	// NoGoal is the kind of the zero Goal: stay put. A mover that is out of its zone still walks back in, unless it has a velocity.
	NoGoal GoalKind = iota
	// CellGoal is the kind made by [To].
	CellGoal
	// TargetGoal is the kind made by [ToNearest].
	TargetGoal
	// SetGoal is the kind made by the engine's GoalSet.
	SetGoal
	// EntityGoal is the kind made by [ToEntity].
	EntityGoal
	// BesideGoal is the kind made by [Beside].
	BesideGoal
)

// Goal is where an agent wants to be. Goals can be compared with ==.
type Goal struct {
	Kind GoalKind
	// Targets is the layers of a TargetGoal.
	Targets Layers
	// Cell is the cell of a CellGoal or a BesideGoal.
	Cell search.Cell
	// Set numbers the cells of a SetGoal in the engine that made it.
	Set int
	// Entity is the entity of an EntityGoal. Range is how many cells may lie between its
	// footprint and the navigator's, as the crow flies, up to [MaxRange]. At 0 they must touch, and
	// not across a fence or a corner between two walls. With InSight, nothing that blocks sight may lie between the two Positions.
	Entity  donburi.Entity
	Range   uint8
	InSight bool
	// Pace, above 0, is the most speed that a navigator uses on the way.
	Pace Fixed
}

// MaxRange is the greatest Range of a [Goal].
const MaxRange = 64

// ToEntity returns the goal of being within a range of an entity that has a Position,
// wherever it goes. Range 0 is beside it, or on it.
//
// If the entity is gone, the route is unreachable. To catch up, a chaser must be faster along its own steps:
// without Diagonal it covers less ground than its Speed on a slant.
//
// In a ring of chasers, one that has gained nothing over 12 new routes waits for the rest. If three waits do not
// help, it stalls.
func ToEntity(entity donburi.Entity, within int) Goal {
	return Goal{Kind: EntityGoal, Entity: entity, Range: uint8(min(max(within, 0), MaxRange))}
}

// To returns the goal of one cell.
func To(cell search.Cell) Goal { return Goal{Kind: CellGoal, Cell: cell} }

// Beside returns the goal of standing next to a cell, as to dig or build there. The cell may be a wall. The agent
// shares a side with it, with no fence between, and steps off it if it is there.
func Beside(cell search.Cell) Goal { return Goal{Kind: BesideGoal, Cell: cell} }

// ToNearest returns the goal of whichever [Target] body on the layers is nearest by path.
// A wide navigator stands on its target, or covers it if there is no room to stand there.
//
// Seekers that are each other's targets wait for each other, as those of [ToEntity] do. A unit that stands on a
// target that has a goal of its own is no obstacle to routes, so that it does not drive that target off.
func ToNearest(targets Layers) Goal { return Goal{Kind: TargetGoal, Targets: targets} }
