package crowd

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

type flowKey struct {
	goal    components.Goal
	ignores layers
	class   uint8
}

func keyOf(follower *components.FollowerData) flowKey {
	return flowKey{follower.Goal, follower.Ignores, follower.Class}
}

func (k flowKey) viewer(upTo occupancy.Mobility) occupancy.Viewer {
	return occupancy.Viewer{Ignores: k.ignores, UpTo: upTo, Class: k.class}
}

// grade is how good a field is.
type grade uint8

const (
	missing grade = iota
	// rough will do until the budget allows better.
	rough
	exact
)

// flow is the distance to one goal from everywhere, shared by all who want it.
type flow struct {
	flowKey
	view, stillView     occupancy.ViewID
	followers           int
	edition             uint32 // counts refreshes
	refreshedAt, usedAt int
	lentUntil           int       // the tick from which the game no longer holds its field
	quarry              geom.Area // where the entity of its goal was last seen
	affected            bool
	edited              bool // since the latest refresh, in what lasts: not by bodies that drift or park
	progressAt          int  // when one of its followers with a wait last got nearer
	landing

	// As of the latest refresh. A rough field counts steps over the ground, as if there were no costs, links or one-way cells.
	aim
	grade    grade
	rerouted bool          // it had been edited
	field    *search.Field `state:"owned"` // on the heap, as users hold it while all grows
	weighted bool          // the field was made over costs or passages
	steps    search.Field  // of a weighted flow: the same with costs left out
	// still leaves out costs, and the obstacles that may move away, for followers that those cut off. A rough one is out of date.
	still       search.Field
	stillGrade  grade
	stillWanted bool
	back        wayBack

	step.Model `state:"derived"`
	directed   bool `state:"derived"` // its grid has one-way cells or links
}

func reaches(field *search.Field, c search.Cell) bool {
	return field.Distance(c.X, c.Y) != search.Unreached
}

// stepsFrom returns how many steps a cell is from the goal, whatever they cost.
func (f *flow) stepsFrom(c search.Cell) int {
	if f.weighted {
		return f.steps.Distance(c.X, c.Y)
	}
	return f.field.Distance(c.X, c.Y)
}

func (f *flow) serves(follower *components.FollowerData) bool {
	return occupancy.SameGoal(&f.goal, &follower.Goal) && f.ignores == follower.Ignores && f.class == follower.Class
}

// Flows keeps the flow fields that are in use fresh, and reuses the rest.
type Flows struct {
	world   *ecs.World        `state:"given"`
	clock   *store.Clock      `state:"given"`
	occ     *occupancy.Map    `state:"given"`
	workers *parallel.Workers `state:"given"`
	every   int               `state:"given"`

	all       []flow
	job       job
	bookmark  occupancy.Bookmark
	refreshes int
	work      int64
	// meter is for fields, and local for the searches of single followers.
	meter, local store.Meter
	nextRefill   int
	due          []refresh `state:"scratch"`
}

// NewFlows returns a cache of fields, each refreshed at most once in so many ticks. Together they may take so much work on a tick, or with 0 any amount.
func NewFlows(world *ecs.World, clock *store.Clock, occ *occupancy.Map, workers *parallel.Workers, every, work int) *Flows {
	return &Flows{
		world: world, clock: clock, occ: occ, workers: workers, every: every,
		meter: store.Meter{PerTick: work}, local: store.Meter{PerTick: work / 2}, due: make([]refresh, 0, 64),
	}
}

// Work returns the search work of all fields and followers so far.
func (fs *Flows) Work() int64 { return fs.work }

func (fs *Flows) spend(meter *store.Meter, work int) {
	meter.Spend(work)
	fs.work += int64(work)
}

// refill gives the meters a tick's work, once. Followers need that even while the flows system is off.
func (fs *Flows) refill() {
	if now := fs.clock.Now(); now+1 != fs.nextRefill {
		fs.nextRefill = now + 1
		fs.meter.Refill()
		fs.local.Refill()
	}
}

// Refreshes returns how many fields have been computed.
func (fs *Flows) Refreshes() int { return fs.refreshes }

func (fs *Flows) modelOf(view occupancy.ViewID) step.Model {
	return fs.occ.View(view).Model(search.Four, 1)
}

// viewOf returns the map as a flow's followers see it.
func (fs *Flows) viewOf(f *flow) *occupancy.View { return fs.occ.View(f.view) }

// inUse reports whether a flow was asked for on this tick or the last.
func (fs *Flows) inUse(f *flow) bool { return f.usedAt >= fs.clock.Now()-1 }

// acquire returns the number of the flow for a key, and begins its field if need be.
func (fs *Flows) acquire(key flowKey, atOnce bool) int32 {
	chosen := -1
	for i := range fs.all {
		f := &fs.all[i]
		if f.flowKey == key {
			chosen = i
			break
		}
		if !fs.inUse(f) && (chosen < 0 || f.usedAt < fs.all[chosen].usedAt) {
			chosen = i
		}
	}
	if chosen < 0 {
		f := flow{field: new(search.Field), aim: aim{sources: make([]search.Cell, 0, 64)}, usedAt: never}
		chosen, fs.all = len(fs.all), append(fs.all, f)
	}
	f := &fs.all[chosen]
	if !fs.inUse(f) {
		if f.usedAt == never || f.flowKey != key {
			f.flowKey, f.affected, f.stillGrade, f.stillWanted, f.lentUntil = key, true, missing, false, 0
			f.back.edition, f.back.wanted = 0, false
			f.view, f.stillView = fs.occ.ViewOf(key.viewer(occupancy.Drifting)), fs.occ.ViewOf(key.viewer(occupancy.Resting).Lasting())
			f.Model = fs.modelOf(f.view)
		}
		f.landing = landing{}
		fs.cancelJobOf(f)
		if fs.noteChanges(); f.affected {
			f.grade, f.refreshedAt, f.edition = missing, never, f.edition+1
			fs.begin(int32(chosen), atOnce)
		}
	}
	f.usedAt = fs.clock.Now()
	return int32(chosen)
}

// never is a tick before all others.
const never = -1 << 30

// review readies the flows for their followers, and reports whether any has one-way cells or
// links. It freshens those that fell out of use while crowds were off.
func (fs *Flows) review() (directed bool) {
	fs.noteChanges()
	fs.refill()
	for i := range fs.all {
		if f := &fs.all[i]; f.followers > 0 && !fs.inUse(f) {
			fs.acquire(f.flowKey, false)
		} else if f.followers > 0 && f.grade == missing {
			fs.begin(int32(i), false)
		}
		directed = directed || fs.all[i].directed
	}
	return directed
}

// keepFollowed marks the flows that have followers as used.
func (fs *Flows) keepFollowed() {
	for i := range fs.all {
		if f := &fs.all[i]; f.followers > 0 {
			f.usedAt = fs.clock.Now()
		}
	}
}

// Field returns the field of a goal, which stays fresh while it is asked for on every tick. So it is never spread over ticks.
func (fs *Flows) Field(goal components.Goal, ignores layers, class uint8) *search.Field {
	i := fs.acquire(flowKey{goal, ignores, class}, true)
	f := &fs.all[i]
	f.lentUntil = fs.clock.Now() + 2
	fs.cancelJobOf(f)
	// The caller may run before the flows system.
	if fs.noteChanges(); f.grade != exact || f.affected && fs.every == 1 && fs.meter.Allows() {
		fs.begin(i, true)
	}
	return f.field
}

// InUse yields the fields in use, with their goals.
func (fs *Flows) InUse(yield func(components.Goal, *search.Field) bool) {
	for i := range fs.all {
		if f := &fs.all[i]; fs.inUse(f) && f.grade != missing && !yield(f.goal, f.field) {
			return
		}
	}
}
