package nav

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Config is what routes are kept with.
type Config struct {
	World   *ecs.World
	Clock   *store.Clock
	Map     *occupancy.Map
	Workers *parallel.Workers
	Drift   Drift
	Blasts  Blasts
	// Budget and ImproveEvery are as in the engine's Config.
	Budget, ImproveEvery int
	// Navigators and Cells are how many of each to make room for.
	Navigators, Cells int
}

// Routes is the routes of all navigators.
type Routes struct {
	world                *ecs.World
	clock                *store.Clock
	occ                  *occupancy.Map
	workers              *parallel.Workers
	drift                Drift
	blasts               Blasts
	traffic              Traffic
	budget, improveEvery int

	table    store.Table[Navigator]
	active   []int32 // the slots in use, in the world's order
	cells    store.Pool[packed]
	watches  store.Slab[watch]
	indexes  []index // by view; zero for one that no route has used
	regions  []regions
	bookmark occupancy.Bookmark
	queue    queue
	stats    Stats

	arrivals   []donburi.Entity
	jobs       []job
	planners   []planner // by worker
	goals      []search.Cell
	legs       []vec
	positions  *ecs.Column[vec]
	navigators *ecs.Column[components.NavigatorData]
}

// New returns routes for no navigators yet. Call SetTraffic before anything else.
func New(c Config) *Routes {
	rs := &Routes{
		world: c.World, clock: c.Clock, occ: c.Map, workers: c.Workers, drift: c.Drift, blasts: c.Blasts,
		budget: c.Budget, improveEvery: c.ImproveEvery,
		table:      store.NewTable[Navigator](c.Navigators),
		active:     make([]int32, 0, c.Navigators),
		cells:      store.NewPool[packed](c.Cells),
		watches:    store.NewSlab[watch](c.Cells / 4),
		arrivals:   make([]donburi.Entity, 0, c.Navigators),
		jobs:       make([]job, 0, maxBatch),
		planners:   make([]planner, c.Workers.Len()),
		goals:      make([]search.Cell, 0, c.Navigators),
		legs:       make([]vec, 0, 64),
		positions:  ecs.NewColumn(components.Position, c.Navigators),
		navigators: ecs.NewColumn(components.Navigator, c.Navigators),
	}
	for i := range rs.planners {
		rs.planners[i] = planner{timed: make([]search.Cell, 0, search.MaxHorizon+1), found: make([]packed, 0, 4*cap(c.Workers.Main().Path))}
	}
	return rs
}

// Find returns an entity's record, or nil.
func (rs *Routes) Find(entity donburi.Entity) *Navigator { return rs.table.Find(entity) }

// At returns the record in a slot.
func (rs *Routes) At(slot int32) *Navigator { return rs.table.At(slot) }

// Active returns the slots of the navigators that had goals at the latest pathing.
func (rs *Routes) Active() []int32 { return rs.active }

// Stats returns the counters.
func (rs *Routes) Stats() Stats { return rs.stats }

// TakeArrivals returns those who have arrived since the last call. It is good until the next does.
func (rs *Routes) TakeArrivals() []donburi.Entity {
	arrivals := rs.arrivals
	rs.arrivals = arrivals[:0]
	return arrivals
}

// Run brings every route up to date, and serves the searches that the budget allows.
func (rs *Routes) Run() {
	rs.tend(true)
	served := rs.serve()
	rs.stats.CacheHits += len(rs.active) - served - rs.queue.len()
}

// tend does all of a tick's work but search. Unless admit is set, it leaves out
// navigators that have no record yet.
func (rs *Routes) tend(admit bool) {
	rs.readWorld(admit)
	rs.applyChanges()
	for _, slot := range rs.active {
		rs.review(rs.At(slot))
	}
	rs.occ.ClearForecastChanges()
}

func (rs *Routes) readWorld(admit bool) {
	rs.active = rs.active[:0]
	for table := range rs.world.Tables(components.Position, components.Navigator) {
		positions, navigators := rs.positions.Of(table), rs.navigators.Of(table)
		hasBodies := table.Has(components.Body)
		for row, entity := range table.Entities {
			if navigators[row].Goal.Kind == components.NoGoal || !admit && rs.table.Slot(entity) == 0 {
				continue
			}
			slot := rs.table.Mark(entity)
			var b *occupancy.Body
			if hasBodies {
				b = rs.occ.Find(entity)
			}
			rs.read(slot, navigators[row], *positions[row], b)
			rs.active = append(rs.active, slot)
		}
	}
	rs.table.Sweep(func(slot int32) {
		n := rs.At(slot)
		rs.dequeue(n)
		rs.forget(n)
		if b := rs.occ.Find(n.entity); b != nil {
			rs.occ.SetEnRoute(b, false)
		}
	})
}

// read brings a navigator's request and progress up to date with its components.
func (rs *Routes) read(slot int32, data *components.NavigatorData, position vec, b *occupancy.Body) {
	n := rs.At(slot)
	n.entity, n.slot, n.body = rs.table.Entity(slot), slot, 0
	n.position, n.speed, n.motion = position, data.Speed, vec{}
	if want := rulesOf(data, b); !n.equals(&want) || !occupancy.SameGoal(&n.goal, &data.Goal) {
		rs.retarget(n, data.Goal, want)
	}
	if b != nil {
		n.body = b.Slot
	}
	rs.follow(n)
	if b != nil {
		rs.occ.SetEnRoute(b, n.state != arrived || n.Timed())
	}
}

// follow works out where on its route an agent is, and whether something is on top of it.
func (rs *Routes) follow(n *Navigator) {
	n.here, _ = rs.occ.StandingIn(n.position, n.size)
	if !n.planned() {
		return
	}
	if !rs.track(n) {
		rs.forget(n)
		n.invalidate(LeftRoute)
		n.depart()
		n.detour = false
		return
	}
	if n.state != arrived && !n.Timed() {
		n.next = min(n.next, n.cells.Len()-1) // it may have been nudged off the last waypoint
	}
	if n.at < n.firstFree {
		rs.shortenEscape(n)
	}
	if n.at >= n.firstFree && n.status != search.StartBlocked && n.status != search.OutOfBounds && rs.covered(n) {
		n.invalidate(Covered)
		n.depart()
	}
}

func (rs *Routes) covered(n *Navigator) bool {
	if rs.fits(n, n.here) {
		return false
	}
	if n.state != arrived || n.body == 0 || !rs.walls(n).Fits(n.here.X, n.here.Y, n.size) {
		return true
	}
	// Having arrived, it is on the grid itself.
	for c := range rs.occ.Cells(geom.Square(n.here, n.size)) {
		for b := range rs.occ.BodiesIn(c) {
			if b.Slot != n.body && rs.occ.View(n.view).Shows(b) {
				return true
			}
		}
	}
	return false
}

// review decides whether a route needs a search now, and queues it if so.
func (rs *Routes) review(n *Navigator) {
	if n.planned() {
		rs.reviewPath(n)
	}
	if n.due != noReason && n.stepTick == 0 {
		if n.body != 0 {
			rs.occ.SetEnRoute(rs.occ.Body(n.body), true) // it may have been standing at its goal
		}
		rs.enqueue(n)
	}
}

func (rs *Routes) reviewPath(n *Navigator) {
	if n.goal.Kind == components.TargetGoal {
		rs.reviewTargets(n)
	}
	if n.fallsShort() {
		rs.reviewOpenings(n)
	}
	if n.detour && rs.traffic.DetourOver(n) {
		n.invalidate(LeftRoute)
	}
	if n.improvable && (n.due == noReason || n.due == ForecastChanged) && rs.clock.Now()-n.plannedAt >= rs.improveEvery {
		n.due = Improvable
	}
	if n.due.canWait() && n.nothingToMend() {
		rs.dequeue(n)
		n.due, n.improvable = noReason, false
	}
	rs.noteArrival(n)
	if n.Timed() {
		rs.reviewForecast(n)
	}
}

// nothingToMend reports whether a navigator is at an end that no search would move.
func (n *Navigator) nothingToMend() bool {
	return !n.HasStepsLeft() && !n.detour && !n.Timed() && n.status != search.Partial && n.status != search.StartBlocked
}

// noteArrival announces a navigator that has come to its goal: to the middle of the
// cell if the engine moves it, and anywhere in the cell if not.
func (rs *Routes) noteArrival(n *Navigator) {
	if n.state == arrived || n.here != n.end || n.status != search.Found || n.detour {
		return
	}
	if n.due == GoalChanged || n.due == TargetsChanged || n.due == Covered {
		return
	}
	if n.HasStepsLeft() && !n.Timed() {
		return // a route that the game planned may cross its own end
	}
	if n.speed <= 0 || rs.occ.Delta(n.position, geom.Waypoint(n.end, n.size)) == (vec{}) {
		n.state = arrived
		rs.arrivals = append(rs.arrivals, n.entity)
	}
}

// Hash adds the routes to a digest.
func (rs *Routes) Hash(d *store.Digest) {
	d.Add(rs.queue.credit)
	records := rs.table.Records()
	for slot := range records {
		if n := &records[slot]; n.planned() {
			d.Add(int(n.entity.Id()), int(n.status), int(n.due), n.plannedAt)
			for _, c := range rs.Ahead(n) {
				d.Add(int(c))
			}
		}
	}
}
