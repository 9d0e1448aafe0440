package systems

import (
	"github.com/yohamta/donburi"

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
	regions []*regions // one for each size of agent
	// What the changes being handled did to it.
	opened    []search.Cell
	targetsIn []change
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
		targetsIn: make([]change, 0, room),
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
			slot := p.routes.answer(entity)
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
	goalAlone := rules == want
	// A timed step, or giving way, is finished first when the goal alone changes.
	yielding := goalAlone && r.yieldingTo != donburi.Null
	if !yielding {
		r.due = GoalChanged
		if !goalAlone || !r.timed() {
			p.forget(r)
		}
	}
	if !goalAlone {
		r.courtesy = courtesy{body: r.body}
	}
	r.request, r.router, r.arrived, r.yields = want, p.routerFor(want), false, 0
	r.regions = r.router.regionsFor(p.occ.space, want.size)
	if r.timed() {
		r.traffic = p.occ.view(want.ignores, drifting).grid
	}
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
		r.arrived, r.yieldingTo = false, donburi.Null
		return
	}
	if !r.arrived && !r.timed() {
		r.next = min(r.next, r.cells.length-1) // it may have been nudged off the last waypoint
	}
	r.reviewEscape(cells)
	if r.at >= r.firstFree && r.status != search.StartBlocked && r.status != search.OutOfBounds && p.covered(r) {
		r.invalidate(Covered)
		r.arrived = false
	}
}

func (p *pathing) covered(r *route) bool {
	if r.fits(r.here) {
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
		if r.yieldingTo != donburi.Null {
			p.reviewYield(r)
		}
		if r.improvable && (r.due == noReason || r.due == ForecastChanged) && p.engine.tick-r.plannedAt >= p.engine.config.ImproveEvery {
			r.due = Improvable
		}
		if r.due.canWait() && !r.hasStepsLeft() && r.yieldingTo == donburi.Null && r.status != search.Partial && r.status != search.StartBlocked && !r.timed() {
			p.dequeue(r) // it got to the end while it waited, so there is nothing left to mend
			r.due, r.improvable = noReason, false
		}
		p.noteArrival(r)
		if r.timed() {
			p.reviewForecast(r)
		}
	}
	if r.due != noReason && r.stepTick == 0 {
		if r.body != 0 {
			p.occ.setEnRoute(r.body, true) // it may have been standing at its goal
		}
		p.enqueue(r)
	}
}

// noteArrival announces a navigator that has come to its goal: to the middle of the
// cell if the engine moves it, and anywhere in the cell if not.
func (p *pathing) noteArrival(r *route) {
	if r.arrived || r.status != search.Found || r.here != r.end || r.due == GoalChanged || r.due == TargetsChanged ||
		r.due == Covered || r.yieldingTo != donburi.Null {
		return
	}
	if r.speed <= 0 || p.occ.delta(r.position, waypoint(r.end, r.size)) == (vec{}) {
		r.arrived = true
		Emit(p.engine, Arrival{r.entity})
	}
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
