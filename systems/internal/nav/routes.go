package nav

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/route"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Config is what routes are kept with.
type Config struct {
	World   *ecs.World
	Clock   *store.Clock
	Map     *occupancy.Map
	Workers *parallel.Workers
	Drift   Drift
	Sight   Sight
	Blasts  Blasts
	// Budget is the search work for each tick, or 0 for any amount. ImproveEvery is as in the engine's Config.
	Budget, ImproveEvery int
	// Navigators and Cells are how many of each to make room for.
	Navigators, Cells int
}

// Routes is the routes of all navigators.
type Routes struct {
	world        *ecs.World        `state:"given"`
	clock        *store.Clock      `state:"given"`
	occ          *occupancy.Map    `state:"given"`
	workers      *parallel.Workers `state:"given"`
	drift        Drift             `state:"given"`
	sight        Sight             `state:"given"`
	blasts       Blasts            `state:"given"`
	improveEvery int               `state:"given"`
	levels       []indexLevel      `state:"given"` // of every index
	buckets      int               `state:"given"`

	table      store.Table[Navigator]
	facings    store.Table[vec] // of the navigators whose goals have been taken away
	timings    []timing         // by slot, as far as the last that has had a horizon
	active     []int32          `state:"scratch"` // the slots in use, in the world's order
	cells      route.Pool
	watches    store.Slab[watch]
	indexes    []index `state:"unhashed"` // by view; zero for one that no route has used
	meter      store.Meter
	lastFailed components.Goal
	backlog    int   // the work of the searches that could only improve a route, as of the last tick
	unfinished int64 // the work of the searches that were put off, less that of the others, since the queue was empty
	bookmark   occupancy.Bookmark
	queue      queue
	stats      Stats
	seeking    seeking

	events                Events                                `state:"scratch"`
	solid                 []walker                              `state:"scratch"`
	crossings             step.Crossings                        `state:"scratch"`
	repair                route.Repair                          `state:"scratch"`
	velocities            *ecs.Column[vec]                      `state:"scratch"`
	jobs                  []job                                 `state:"scratch"`
	planners              []planner                             `state:"scratch"` // by worker
	goals                 []search.Cell                         `state:"scratch"`
	legs                  []vec                                 `state:"scratch"`
	positions             *ecs.Column[vec]                      `state:"scratch"`
	navigators            *ecs.Column[components.NavigatorData] `state:"scratch"`
	edited                bool                                  `state:"scratch"` // the map has been, since the last pathing
	widestSeeker          int                                   `state:"scratch"` // the size of the widest that seeks the nearest target
	vacated               layers                                `state:"scratch"` // of the obstacles that have left a cell since the last tick
	searches              bool                                  `state:"scratch"` // no planner of the game's has taken that over
	refining              []int32                               `state:"scratch"` // the slots whose routes need it
	aimed                 aim                                   `state:"scratch"`
	pocket                map[search.Cell]bool                  `state:"scratch"`
	stretch               []search.Cell                         `state:"scratch"`
	improving, unimproved int                                   `state:"scratch"` // the work of the improvements begun on this tick, and of all
	unchanged             bool                                  `state:"scratch"` // the map is as pathing saw it, as of the latest Walk
}

// New returns routes for no navigators yet.
func New(c Config) *Routes {
	rs := &Routes{
		world: c.World, clock: c.Clock, occ: c.Map, workers: c.Workers, drift: c.Drift, sight: c.Sight, blasts: c.Blasts,
		meter: store.Meter{PerTick: c.Budget}, refining: make([]int32, 0, c.Navigators), improveEvery: c.ImproveEvery,
		seeking:    newSeeking(c.Budget),
		table:      store.NewTable[Navigator](c.Navigators),
		facings:    store.NewTable[vec](c.Navigators),
		timings:    make([]timing, 0, c.Navigators+1),
		active:     make([]int32, 0, c.Navigators),
		cells:      store.NewPool[packed](c.Cells),
		watches:    store.NewSlab[watch](c.Cells / 4),
		events:     newEvents(c.Navigators),
		solid:      make([]walker, 0, c.Navigators),
		crossings:  step.Crossings{Events: make([]components.Crossing, 0, 2*c.Navigators)},
		repair:     route.NewRepair(c.Workers.Main()),
		velocities: ecs.NewColumn(components.Velocity, c.Navigators),
		jobs:       make([]job, 0, maxBatch),
		planners:   make([]planner, c.Workers.Len()),
		goals:      make([]search.Cell, 0, c.Navigators),
		stretch:    make([]search.Cell, 0, 256),
		legs:       make([]vec, 0, 64),
		positions:  ecs.NewColumn(components.Position, c.Navigators),
		navigators: ecs.NewColumn(components.Navigator, c.Navigators),
	}
	c.Map.AddSeekers(rs)
	rs.levels, rs.buckets = levelsOf(c.Map.Space)
	for i := range rs.planners {
		rs.planners[i] = planner{timed: make([]search.Cell, 0, search.MaxHorizon+1), found: make([]packed, 0, 4*cap(c.Workers.Main().Path))}
	}
	return rs
}

// Find returns an entity's record, or nil.
func (rs *Routes) Find(entity donburi.Entity) *Navigator { return rs.table.Find(entity) }

// At returns the record in a slot.
func (rs *Routes) At(slot int32) *Navigator { return rs.table.At(slot) }

// Stats returns the counters.
func (rs *Routes) Stats() Stats { return rs.stats }

// Run brings every route up to date, and serves the searches that the budget allows.
func (rs *Routes) Run() {
	idle := rs.tend(true)
	rs.meter.Refill()
	rs.spend(rs.repair.TakeWork())
	rs.refineAll()
	served := rs.serve()
	rs.stats.CacheHits += len(rs.active) - idle - served - rs.queue.len()
}

// tend does all of a tick's work but search. Unless admit is set, it leaves out
// navigators that have no record yet. It returns how many are idle.
func (rs *Routes) tend(admit bool) (idle int) {
	rs.searches = admit
	rs.refining, rs.improving, rs.unimproved = rs.refining[:0], 0, 0
	rs.readWorld(admit)
	rs.applyChanges()
	for _, slot := range rs.active {
		n := rs.At(slot)
		rs.review(n)
		idle += int(store.Bit(n.idle))
	}
	rs.backlog = rs.unimproved
	rs.occ.ClearForecastChanges()
	return idle
}

// review decides whether a route needs a search now, and queues it if so.
func (rs *Routes) review(n *Navigator) {
	if !rs.occ.Defines(n.class) {
		rs.dequeue(n)
		rs.Stall(n, step.NoWay)
		return
	}
	if n.goal.Kind == components.EntityGoal {
		rs.reviewChase(n)
	}
	if n.Planned() {
		rs.reviewPath(n)
	}
	if n.due == noReason || rs.inTimedStep(n) || n.committed() && rs.holdsCourse(n) {
		return
	}
	if n.idle {
		rs.stayHere(n)
		return
	}
	rs.enqueue(n)
	if n.body != 0 {
		rs.takeStance(n)
	}
}

func (rs *Routes) reviewPath(n *Navigator) {
	if n.goal.Kind == components.TargetGoal {
		rs.reviewTargets(n)
	}
	if n.goal.Kind == components.BesideGoal {
		rs.reviewBeside(n)
	}
	if n.turnedBack > 0 {
		rs.reviewCommitment(n)
	}
	if n.fallsShort() {
		rs.reviewOpenings(n)
	}
	if age := rs.clock.Now() - n.plannedAt; n.reopened && age >= min(int(n.work)/retryWork, rs.improveEvery) {
		n.invalidate(Opened)
	} else if n.improvable && !n.committed() && (n.due == noReason || n.due == ForecastChanged) && rs.mayImprove(n, age) {
		n.due = Improvable
	}
	if n.needsRefining() {
		rs.refining = append(rs.refining, n.slot)
	}
	if n.due.canWait() && n.nothingToMend() {
		rs.dequeue(n)
		n.due, n.improvable = noReason, false
	}
	if !n.AtRest() && n.here == n.end {
		rs.noteEnd(n)
	}
	if n.Timed() {
		rs.Timed(n).review()
	}
}

// A search that failed is tried again after a tick for each retryWork that it took.
const retryWork = 1024

// mayImprove reports whether a route of some age may have a search that could only make it cheaper. Those
// get a small share of the budget. The more of them wait, the older a route must be, so that none starves.
func (rs *Routes) mayImprove(n *Navigator, age int) bool {
	rs.unimproved += int(n.work)
	share := max(rs.meter.PerTick/16, retryWork)
	if age < rs.improveEvery || rs.meter.Limited() && (age < rs.backlog/share || rs.improving > 2*share) {
		return false
	}
	rs.improving += int(n.work)
	return true
}

// nothingToMend reports whether a navigator is at an end that no search would move.
func (n *Navigator) nothingToMend() bool {
	return !n.HasStepsLeft() && !n.Timed() && n.status == search.Found
}
