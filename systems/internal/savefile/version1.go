package savefile

import (
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/contact"
	"github.com/hud-asteroids/engine/systems/internal/crowd"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/state"
	"github.com/hud-asteroids/engine/systems/internal/store"
	"github.com/hud-asteroids/engine/systems/internal/traffic"
)

// A file of version 1 has no Progress, but its cache holds the same. These types are the parts of
// that cache that matter, whose keys are their names with a small first letter.

type cache1 struct {
	Occupancy occupancy1
	Routes    routes1
	Traffic   traffic1
	Flows     struct{ All []flow1 }
	Followers followers1
	Contacts  struct{ Touching []contact.SavedTouch }
}

// migrate1 moves a document's progress out of its cache. One that cannot be read was never of use, and is let go.
func (d *Document) migrate1() {
	var c cache1
	decoder := NewDecoder()
	decoder.Skim = true
	if decoder.Unmarshal(state.Of[cache1](), d.Cache, unsafe.Pointer(&c)) == nil {
		unread := max(c.Routes.Bookmark, c.Occupancy.Journal.Dropped)
		d.Progress = Progress{
			c.Occupancy.saved(unread), c.Routes.saved(&c.Occupancy, unread), nil, c.Traffic.saved(&c.Routes), traffic.Survey{StirredAt: d.Tick},
			c.Followers.saved(c.Flows.All), c.Contacts.Touching, nil,
		}
		d.Progress.Occupancy.Edits = append(d.Progress.Occupancy.Edits, c.unheardRevisions()...)
	}
	d.Cache, d.CacheVersion, d.Map.ClassUnknown = nil, 0, true
}

// unheardRevisions returns the edits of links, exits and classes of which routes had yet to hear. Version 1
// only counted those, so each becomes a change to a whole class.
func (c *cache1) unheardRevisions() (edits []occupancy.SavedEdit) {
	for id, view := range c.Occupancy.Views {
		heard, edit := at(c.Routes.Indexes, int32(id)).Revision, occupancy.SavedEdit{Kind: occupancy.ClassChange, Class: view.Viewer.Class}
		if heard.Tighter != view.Revision.Tighter {
			edit.Effect |= occupancy.Closes | occupancy.Dearer
		}
		if heard.Easier != view.Revision.Easier {
			edit.Effect |= occupancy.Opens | occupancy.Cheaper
		}
		if edit.Effect != 0 && len(at(c.Routes.Indexes, int32(id)).Heads) > 0 {
			edits = append(edits, edit)
		}
	}
	return edits
}

// at returns an item of a list, or zero if there is none.
func at[T any](list []T, i int32) (item T) {
	if store.In(i, list) {
		return list[i]
	}
	return item
}

type table1[T any] struct {
	Records struct{ Items []T }
	Members []struct{ Entity donburi.Entity }
}

// all yields each slot from 1, with no entity in a free one.
func (t *table1[T]) all(yield func(donburi.Entity, *T) bool) {
	for slot := 1; slot < len(t.Records.Items) && yield(at(t.Members, int32(slot)).Entity, &t.Records.Items[slot]); slot++ {
	}
}

type revision1 struct{ Tighter, Easier uint32 }

type change1 struct {
	At     geom.Packed
	Before struct {
		Obstacles       [3]components.Layers
		Parked, Targets components.Layers
		Cost, Team      uint8
	}
}

type occupancy1 struct {
	Views []struct {
		Viewer   struct{ Class uint8 }
		Revision revision1
	}
	Bodies table1[struct {
		BodyData     components.BodyData
		At, Velocity components.Vec
		Mobility     occupancy.Mobility
		Stance       occupancy.Stance
		ParkedFor    uint8
	}]
	Journal struct {
		Edits, Log []change1
		Dropped    int
	}
	ForecastChanges []struct{ Layer components.Layers }
}

func (o *occupancy1) saved(unread int) (s occupancy.Saved) {
	for entity, b := range o.Bodies.all {
		s.Bodies = append(s.Bodies, occupancy.SavedBody{
			Entity: entity, Body: b.BodyData, At: b.At, Velocity: b.Velocity, Mobility: b.Mobility, Stance: b.Stance, ParkedFor: team1(b.ParkedFor),
		})
	}
	j := &o.Journal
	for _, c := range slices.Concat(j.Log[min(uint(unread-j.Dropped), uint(len(j.Log))):], j.Edits) {
		was := &c.Before
		s.Edits = append(s.Edits, occupancy.SavedEdit{Cell: c.At, Obstacles: was.Obstacles, Parked: was.Parked, Targets: was.Targets, Cost: was.Cost, Team: team1(was.Team)})
	}
	return s
}

// team1 returns whom a unit is parked for. In version 1 none was parked for team 0.
func team1(number uint8) occupancy.Team {
	if number == 0 {
		return 0
	}
	return occupancy.TeamOf(number)
}

type routes1 struct {
	Table   table1[navigator1]
	Facings table1[components.Vec]
	Cells   struct{ Items []geom.Packed }
	Indexes []struct {
		Heads    []int32
		Revision revision1
	}
	Bookmark int
}

type navigator1 struct {
	State                              nav.State
	Stepping, Idle, Announced, Stalled bool
	Position, Facing                   components.Vec
	Here                               search.Cell
	Ticket                             struct {
		Due        nav.Reason
		Improvable bool
	}
	Request struct {
		Goal  components.Goal
		Rules nav.SavedRules
	}
	Path struct {
		Cells               struct{ Start, Length uint32 }
		At, Next, FirstFree int32
		Status              search.Status
		Reason              nav.Reason
		OnLine, OnLink      bool
		End, Wanted, Toward search.Cell
		Remaining           search.Cost
		PlannedAt, HandedAt int
	}
	Steering struct {
		SteppingTo                 search.Cell
		StepsAlong, HoldsEnd       bool
		Edition, SteppedOn, Orders uint32
		PlainSteps                 int32
	}
	Timing     nav.SavedTiming
	Line       nav.SavedLine
	Commitment nav.SavedCommitment
	Chase      nav.SavedChase
	Crossing   struct {
		Link   struct{ From, To search.Cell }
		EndsAt int
	}
}

func (rs *routes1) saved(o *occupancy1, unread int) (s nav.Saved) {
	left := rs.Cells.Items // no two routes share cells, so together they are no longer than this
	solid := map[donburi.Entity]bool{}
	for entity, b := range o.Bodies.all {
		solid[entity] = b.BodyData.Role == components.Obstacle
	}
	for entity, n := range rs.Table.all {
		saved := n.saved(entity)
		saved.Rules.Unit = saved.Rules.Team != 0 || solid[entity]
		if start, length := uint64(n.Path.Cells.Start), uint64(n.Path.Cells.Length); start+length <= uint64(len(rs.Cells.Items)) && length <= uint64(len(left)) {
			saved.Route.Cells, left = rs.Cells.Items[start:start+length], left[length:]
		}
		saved.Review = nav.SavedReview{Due: n.Ticket.Due, Improvable: n.Ticket.Improvable, KnownEdits: max(n.Path.HandedAt-unread, 0)}
		if unread != rs.Bookmark {
			saved.Review.Due = nav.LeftRoute
		} else if n.Ticket.Due == 0 && saved.Rules.Horizon > 0 && len(o.ForecastChanges) > 0 {
			saved.Review.Due = nav.ForecastChanged
		}
		s.Navigators = append(s.Navigators, saved)
	}
	for entity, facing := range rs.Facings.all {
		s.Facings = append(s.Facings, nav.SavedFacing{Entity: entity, Facing: *facing})
	}
	return s
}

func (n *navigator1) saved(entity donburi.Entity) nav.SavedNavigator {
	p, step := &n.Path, &n.Steering
	s := nav.SavedNavigator{
		Entity: entity, At: n.Position, Facing: n.Facing, Cell: n.Here, Goal: n.Request.Goal, Rules: n.Request.Rules,
		State: n.State, Idle: n.Idle, Announced: n.Announced, Stalled: n.Stalled, Chase: n.Chase, Timing: n.Timing, Commitment: n.Commitment,
		Short: n.Announced && (p.Status != search.Found || p.End != p.Wanted),
		Route: nav.SavedRoute{
			At: p.At, Next: p.Next, FirstFree: p.FirstFree, Status: p.Status, Reason: p.Reason, PlannedAt: p.PlannedAt,
			End: p.End, Wanted: p.Wanted, Toward: p.Toward, Remaining: p.Remaining,
		},
		Step: nav.SavedStep{
			To: step.SteppingTo, UnderWay: n.Stepping, Along: step.StepsAlong, Outdated: step.SteppedOn != step.Edition, HoldsEnd: step.HoldsEnd, PlainSteps: step.PlainSteps,
		},
	}
	if p.OnLine {
		s.Line = n.Line
	}
	if p.OnLink {
		s.Crossing = nav.SavedCrossing{From: n.Crossing.Link.From, To: n.Crossing.Link.To, EndsAt: n.Crossing.EndsAt}
	}
	return s
}

type traffic1 struct {
	Present []int32
	Agents  []struct {
		Entity   donburi.Entity
		Orders   uint32
		Since    int
		YieldsTo int32
		Step     struct {
			To      components.Vec
			Order   uint64
			Partner int32
		}
		Spot     traffic.SavedSpot
		Patience traffic.Progress
		Turn     struct{ Area geom.Area }
	}
}

// saved leaves out trips to passing places. Their routes still lead there, and traffic plans afresh from then on.
func (t *traffic1) saved(rs *routes1) (saved []traffic.SavedAgent) {
	entity := func(slot int32) donburi.Entity { return at(t.Agents, slot).Entity }
	for _, slot := range t.Present[:min(len(t.Present), len(t.Agents))] {
		a, n := at(t.Agents, slot), at(rs.Table.Records.Items, slot)
		a.Patience.RoutedAt = n.Path.PlannedAt
		saved = append(saved, traffic.SavedAgent{
			Entity: a.Entity, Claim: a.Turn.Area, Since: a.Since, YieldsTo: entity(a.YieldsTo), NewOrders: a.Orders != n.Steering.Orders,
			Step: traffic.SavedStep{To: a.Step.To, Order: a.Step.Order, Since: a.Patience.HeldSince, Partner: entity(a.Step.Partner)}, Spot: a.Spot, Progress: a.Patience,
		})
	}
	return saved
}

type flow1 struct {
	FlowKey struct {
		Goal    components.Goal
		Ignores components.Layers
		Class   uint8
	}
	GoalSum uint32
	Landing crowd.SavedLanding
}

type followers1 struct {
	Agents    table1[crowd.SavedFollower]
	Crossings table1[crowd.SavedCrossing]
	Solids    table1[struct {
		Hand, HandTicks uint8
		Yielding        struct {
			Home            components.Vec
			Refuge          geom.Packed
			Waits, Patience uint16
		}
	}]
}

func (cr *followers1) saved(flows []flow1) (s crowd.Saved) {
	for _, f := range flows {
		s.Flows = append(s.Flows, crowd.SavedFlow{Goal: f.FlowKey.Goal, Ignores: f.FlowKey.Ignores, Class: f.FlowKey.Class, GoalSum: f.GoalSum, Landing: f.Landing})
	}
	for entity, follower := range cr.Agents.all {
		follower.Entity = entity
		s.Followers = append(s.Followers, *follower)
	}
	for entity, crossing := range cr.Crossings.all {
		crossing.Entity = entity
		s.Crossings = append(s.Crossings, *crossing)
	}
	for entity, b := range cr.Solids.all {
		y := &b.Yielding
		s.Solids = append(s.Solids, crowd.SavedSolid{
			Entity: entity, Hand: b.Hand, HandTicks: b.HandTicks, Home: y.Home, PassingPlace: y.Refuge, Waits: y.Waits, Patience: y.Patience,
		})
	}
	return s
}
