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
	// Budget and ImproveEvery are as in the engine's Config.
	Budget, ImproveEvery int
	// Navigators and Cells are how many of each to make room for.
	Navigators, Cells int
}

// Routes is the routes of all navigators.
type Routes struct {
	world                *ecs.World        `state:"given"`
	clock                *store.Clock      `state:"given"`
	occ                  *occupancy.Map    `state:"given"`
	workers              *parallel.Workers `state:"given"`
	drift                Drift             `state:"given"`
	sight                Sight             `state:"given"`
	blasts               Blasts            `state:"given"`
	budget, improveEvery int               `state:"given"`
	levels               []indexLevel      `state:"given"` // of every index
	buckets              int               `state:"given"`

	table    store.Table[Navigator]
	facings  store.Table[vec] // of the navigators whose goals have been taken away
	active   []int32          `state:"scratch"` // the slots in use, in the world's order
	cells    route.Pool
	watches  store.Slab[watch]
	indexes  []index `state:"unhashed"` // by view; zero for one that no route has used
	regions  []regions
	bookmark occupancy.Bookmark
	queue    queue
	stats    Stats

	events       Events                                `state:"scratch"`
	solid        []walker                              `state:"scratch"`
	crossings    step.Crossings                        `state:"scratch"`
	repair       route.Repair                          `state:"scratch"`
	velocities   *ecs.Column[vec]                      `state:"scratch"`
	jobs         []job                                 `state:"scratch"`
	planners     []planner                             `state:"scratch"` // by worker
	goals        []search.Cell                         `state:"scratch"`
	legs         []vec                                 `state:"scratch"`
	positions    *ecs.Column[vec]                      `state:"scratch"`
	navigators   *ecs.Column[components.NavigatorData] `state:"scratch"`
	widestSeeker int                                   `state:"scratch"` // the size of the widest that seeks the nearest target
	bypassed     int                                   `state:"scratch"` // the work spent on bypasses in this tick
	unchanged    bool                                  `state:"scratch"` // the map is as pathing saw it, as of the latest Walk
}

// New returns routes for no navigators yet.
func New(c Config) *Routes {
	rs := &Routes{
		world: c.World, clock: c.Clock, occ: c.Map, workers: c.Workers, drift: c.Drift, sight: c.Sight, blasts: c.Blasts,
		budget: c.Budget, improveEvery: c.ImproveEvery,
		table:      store.NewTable[Navigator](c.Navigators),
		facings:    store.NewTable[vec](c.Navigators),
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
		legs:       make([]vec, 0, 64),
		positions:  ecs.NewColumn(components.Position, c.Navigators),
		navigators: ecs.NewColumn(components.Navigator, c.Navigators),
	}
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
	served := rs.serve()
	rs.occ.Prepare()
	rs.stats.CacheHits += len(rs.active) - idle - served - rs.queue.len()
}

// tend does all of a tick's work but search. Unless admit is set, it leaves out
// navigators that have no record yet. It returns how many are idle.
func (rs *Routes) tend(admit bool) (idle int) {
	rs.bypassed = 0
	if !admit {
		rs.bypassed = rs.budget // the game plans the routes
	}
	rs.readWorld(admit)
	rs.applyChanges()
	for _, slot := range rs.active {
		n := rs.At(slot)
		rs.review(n)
		idle += int(store.Bit(n.idle))
	}
	rs.occ.ClearForecastChanges()
	return idle
}

// review decides whether a route needs a search now, and queues it if so.
func (rs *Routes) review(n *Navigator) {
	if !rs.occ.Defines(n.class) {
		rs.dequeue(n)
		rs.Stall(n)
		return
	}
	if n.goal.Kind == components.EntityGoal {
		rs.reviewChase(n)
	}
	if n.Planned() {
		rs.reviewPath(n)
	}
	if n.due == noReason || n.stepTick != 0 || n.turnedBack >= turnsToCommit && rs.holdsCourse(n) {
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
	if n.fallsShort() {
		rs.reviewOpenings(n)
	}
	if n.improvable && n.turnedBack < turnsToCommit && (n.due == noReason || n.due == ForecastChanged) && rs.clock.Now()-n.plannedAt >= rs.improveEvery {
		n.due = Improvable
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

// nothingToMend reports whether a navigator is at an end that no search would move.
func (n *Navigator) nothingToMend() bool {
	return !n.HasStepsLeft() && !n.Timed() && n.status == search.Found
}
