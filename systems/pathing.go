package systems

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
)

// pathing keeps every navigator's route right with as few searches as it can.
type pathing struct {
	engine  *Engine
	occ     *occupancy
	routes  roster[route]
	cells   pool[packed]
	routers []*router
	watches slab[watch]

	bookmark int
	active   []int32 // the routes that have goals
	goals    []search.Cell
	requests

	positions  *ecs.Column[vec]
	navigators *ecs.Column[components.NavigatorData]
}

// router is a view with the indexes of the routes that run on it.
type router struct {
	*view
	index   index
	regions []*regions // one for each size of agent that has been stuck
	// What the changes being handled did to it.
	opened                []search.Cell
	targetsIn, targetsOut []change
}

func newPathing(e *Engine) *pathing {
	capacity := e.config.Capacity
	return &pathing{
		engine: e, occ: e.occupancy,
		routes:     newRoster[route](capacity.Entities),
		cells:      newPool[packed](capacity.RouteCells),
		watches:    newSlab[watch](capacity.RouteCells / 4),
		active:     make([]int32, 0, capacity.Entities),
		goals:      make([]search.Cell, 0, capacity.Entities),
		requests:   requests{jobs: make([]job, 0, maxBatch)},
		positions:  ecs.NewColumn(components.Position, capacity.Entities),
		navigators: ecs.NewColumn(components.Navigator, capacity.Entities),
	}
}

func (p *pathing) routerFor(want request) *router {
	upTo := drifting
	if want.horizon > 0 {
		upTo = resting
	}
	v := p.occ.view(want.ignores, upTo)
	for _, r := range p.routers {
		if r.view == v {
			return r
		}
	}
	room := p.engine.config.Capacity.Entities
	r := &router{
		view: v, index: newIndex(p.occ.space), opened: make([]search.Cell, 0, 4*room),
		targetsIn: make([]change, 0, room), targetsOut: make([]change, 0, room),
	}
	p.routers = append(p.routers, r)
	return r
}

func (p *pathing) run() {
	p.readNavigators()
	p.applyChanges()
	for _, slot := range p.active {
		p.review(&p.routes.items[slot])
	}
	p.occ.surprises = p.occ.surprises[:0]
	served := p.serve()
	p.engine.stats.CacheHits += len(p.active) - served - p.standing.length - p.walking.length
}

// readNavigators brings each route's request and progress up to date with the world.
func (p *pathing) readNavigators() {
	p.active = p.active[:0]
	for table := range p.engine.world.Tables(components.Position, components.Navigator) {
		positions, navigators := p.positions.Of(table), p.navigators.Of(table)
		hasBodies := table.Has(components.Body)
		for row, entity := range table.Entities {
			if navigators[row].Goal.Kind == components.NoGoal {
				continue
			}
			slot, _ := p.routes.answer(entity)
			r := &p.routes.items[slot]
			r.entity, r.slot, r.body = entity, slot, 0
			r.position, r.speed, r.motion = *positions[row], navigators[row].Speed, vec{}
			var b *body
			if hasBodies {
				if r.body = p.occ.bodies.slot(entity); r.body != 0 {
					b = &p.occ.bodies.items[r.body]
				}
			}
			if want := requestOf(navigators[row], b); !r.equals(&want) {
				p.retarget(r, want)
			}
			p.follow(r)
			if b != nil {
				p.occ.setEnRoute(r.body, !r.arrived || r.timed())
			}
			p.active = append(p.active, slot)
		}
	}
	p.routes.endCall(func(slot int32) {
		r := &p.routes.items[slot]
		p.dequeue(r)
		p.forget(r)
		if b := p.occ.bodies.slot(r.entity); b != 0 {
			p.occ.setEnRoute(b, false)
		}
	})
}

func (p *pathing) retarget(r *route, want request) {
	rules := r.request
	rules.goal = want.goal
	// A timed step is finished first, so the plan stays when the goal alone changes.
	if !r.timed() || rules != want {
		p.forget(r)
	}
	r.request, r.router = want, p.routerFor(want)
	r.due, r.arrived, r.courtesy = GoalChanged, false, courtesy{body: r.body}
}

// forget drops a route's cells and watches.
func (p *pathing) forget(r *route) {
	p.unwatch(r, &r.tiles)
	p.unwatch(r, &r.ellipse)
	p.cells.give(r.cells)
	r.cells, r.at, r.next, r.firstFree, r.stepTick = span{}, 0, 0, 0, 0
	r.improvable, r.stepping = false, false
}

// follow works out where on its route an agent is, and whether something is on top of it.
func (p *pathing) follow(r *route) {
	r.here, _ = p.occ.standingIn(r.position, r.size)
	if r.cells.length == 0 {
		return
	}
	cells := p.cells.of(r.cells)
	var onRoute bool
	switch {
	case !p.occ.has(r.end):
		onRoute = !p.occ.has(r.here) // off the map, one place is as bad as another
	case r.timed():
		onRoute = r.here == cells[r.at].cell() || r.stepTick > 0 && r.here == cells[r.at+1].cell()
	default:
		onRoute = r.track(cells)
	}
	if !onRoute {
		p.forget(r)
		r.invalidate(LeftRoute)
		r.arrived = false
		return
	}
	r.reviewEscape(cells)
	if r.at >= r.firstFree && r.status != search.StartBlocked && r.status != search.OutOfBounds && p.covered(r) {
		r.invalidate(Covered)
		r.arrived = false
	}
}

func (p *pathing) covered(r *route) bool {
	if r.router.grid.Fits(r.here.X, r.here.Y, r.size) {
		return false
	}
	if !r.arrived || r.body == 0 || !r.router.walls.Fits(r.here.X, r.here.Y, r.size) {
		return true
	}
	// Having arrived, it is on the grid itself.
	for c := range p.occ.cells(square(r.here, r.size)) {
		for b := range p.occ.bodiesIn(c) {
			if b.entity != r.entity && b.Role == components.Obstacle && b.gait <= r.router.upTo && b.Layer&^r.ignores != 0 {
				return true
			}
		}
	}
	return false
}

// review decides whether a route needs a search now, and queues it if so.
func (p *pathing) review(r *route) {
	if r.cells.length > 0 {
		if r.goal.Kind == components.TargetGoal {
			p.reviewTargets(r)
		}
		if r.stuck() {
			p.reviewStuck(r)
		}
		if r.yieldingTo != 0 {
			p.reviewYield(r)
		}
		if r.improvable && r.due == noReason && p.engine.tick-r.plannedAt >= p.engine.config.ImproveEvery {
			r.due = Improvable
		}
		if r.due.canWait() && r.at+1 == r.cells.length && r.status != search.Partial && r.status != search.StartBlocked && !r.timed() {
			p.dequeue(r) // it got to the end while it waited, so there is nothing left to mend
			r.due, r.improvable = noReason, false
		}
		p.noteArrival(r)
		if r.timed() {
			p.reviewForecast(r)
		}
	}
	if r.due != noReason && r.stepTick == 0 {
		p.enqueue(r)
	}
}

// noteArrival announces a navigator that has come to its goal: to the middle of the
// cell if the engine moves it, and anywhere in the cell if not.
func (p *pathing) noteArrival(r *route) {
	if r.arrived || r.status != search.Found || r.here != r.end || r.due == GoalChanged || r.due == TargetsChanged ||
		r.due == Covered || r.yieldingTo != 0 {
		return
	}
	if r.speed <= 0 || p.occ.delta(r.position, waypoint(r.end, r.size)) == (vec{}) {
		r.arrived = true
		Emit(p.engine, Arrival{r.entity})
	}
}

// goalCells appends the cells of a goal.
func (e *Engine) goalCells(buf []search.Cell, goal components.Goal) []search.Cell {
	switch goal.Kind {
	case components.CellGoal:
		c, _ := e.occupancy.cell(goal.Cell.X, goal.Cell.Y)
		return append(buf, c)
	case components.TargetGoal:
		return e.occupancy.appendCells(buf, func(b *body) bool { return b.Role == components.Target && b.Layer&goal.Targets != 0 })
	case components.SetGoal:
		if uint(goal.Set) < uint(len(e.goalSets)) {
			return append(buf, e.goalSets[goal.Set]...)
		}
	case components.NoGoal:
	}
	return buf
}

// GoalSet returns the goal of whichever of the cells is nearest by path. Equal lists
// give equal goals. The engine keeps each for good, so for places that come and go
// use components.ToNearest.
func (e *Engine) GoalSet(cells ...search.Cell) components.Goal {
	set := slices.IndexFunc(e.goalSets, func(known []search.Cell) bool { return slices.Equal(known, cells) })
	if set < 0 {
		set, e.goalSets = len(e.goalSets), append(e.goalSets, slices.Clone(cells))
	}
	return components.Goal{Kind: components.SetGoal, Set: set}
}

func (p *pathing) hash(d *digest) {
	d.add(p.credit)
	for slot := range p.routes.items {
		if r := &p.routes.items[slot]; r.cells.length > 0 {
			d.add(int(r.entity.Id()), int(r.status), int(r.due), r.plannedAt)
			for _, c := range p.cells.of(r.cells)[r.at:] {
				d.add(int(c))
			}
		}
	}
}
