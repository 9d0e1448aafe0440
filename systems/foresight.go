package systems

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// foresight is the part of a route that only a timed plan uses.
type foresight struct {
	stepTick int  // ticks into the current step
	expires  bool // the plan was made with obstacles moving, so it is good for a while only

	// A plan's guide goes straight through drifting obstacles, on trust that they will
	// pass. An agent that has got no nearer for long turns wary, and is guided round them.
	traffic   *search.Grid
	wary      bool
	nearest   search.Cost
	nearestAt int
}

func (r *route) noteProgress(remaining search.Cost, tick int) {
	afresh := r.reason == GoalChanged || r.reason == TargetsChanged || r.reason == LeftRoute || remaining == 0
	if afresh || remaining < r.nearest {
		r.nearest, r.nearestAt = remaining, tick
	}
	r.wary = !afresh && (r.wary || tick-r.nearestAt > 2*search.MaxHorizon*r.stepTicks)
}

// surprise is something that no forecast made before it could have shown: a drifting
// obstacle appearing, vanishing or changing course, or a blast.
type surprise struct {
	tick   int
	cell   search.Cell
	layer  layers
	speed  fixed // along its faster axis
	extent int   // in cells, at once
}

func surpriseOf(b *body) surprise {
	speed := max(b.velocity.X.Abs(), b.velocity.Y.Abs())
	return surprise{cell: b.at.Cell(), layer: b.Layer, speed: speed, extent: sizeOf(b.Shape)}
}

func (b *body) isHazard() bool { return b.gait == drifting && b.Role == components.Obstacle }

func (o *occupancy) noteSurprise(b *body) {
	if b.isHazard() {
		o.addSurprise(surpriseOf(b))
	}
}

func (o *occupancy) addSurprise(s surprise) {
	s.tick = o.engine.tick
	o.surprises = append(o.surprises, s)
}

// forgetOldSurprises keeps the list short when pathing, which empties it, is off.
func (o *occupancy) forgetOldSurprises() {
	o.surprises = slices.DeleteFunc(o.surprises, func(s surprise) bool { return s.tick < o.engine.tick-1 })
}

// concerns reports whether something could meet a navigator within its horizon.
func (p *pathing) concerns(r *route, s surprise) bool {
	travel := int(int64(s.speed) * int64(r.horizon*r.stepTicks) / int64(one))
	return s.layer&^r.ignores != 0 && p.occ.apart(r.here, s.cell) <= r.horizon+r.size+s.extent+travel+1
}

// reviewForecast invalidates a timed plan that the forecast no longer bears out.
func (p *pathing) reviewForecast(r *route) {
	// Half of a plan is used, so that each step taken has been checked well beyond.
	usedUp := r.expires && 2*(r.at+1) >= r.cells.length && (r.at > 0 || r.plannedAt < p.engine.tick-r.stepTicks/2)
	for i := 0; !usedUp && i < len(p.occ.surprises); i++ {
		// A plan that does not expire knows of no moving obstacle, however far.
		usedUp = !r.expires && p.occ.surprises[i].layer&^r.ignores != 0 || p.concerns(r, p.occ.surprises[i])
	}
	if usedUp {
		r.invalidate(ForecastChanged)
	}
	// A step is finished before the next search, unless it leads into what has just closed.
	if cells := p.cells.of(r.cells); r.stepTick > 0 && r.here == cells[r.at].cell() && !r.stepClear(cells, r.at+1) {
		r.invalidate(Blocked)
		p.forget(r)
	}
}

// planInTime turns the ordinary route in w.path into a timed plan.
func (p *pathing) planInTime(w *worker, j *job) {
	r := j.route
	if j.firstFree > 0 || p.occ.delta(r.position, waypoint(r.here, r.size)) != (vec{}) {
		// A timed plan starts from the middle of a free cell, so get to one first.
		if j.firstFree == 0 {
			w.keep(w.path[:1])
		}
		w.keep(w.path[:1])
		j.expires = true
		return
	}
	if j.expires = p.foresee(&w.forecast, r, &w.cells); !j.expires {
		w.keep(w.path)
		return
	}
	// The guide is cut short of where it could wind back into reach.
	plan := w.workspace.TimedPath(w.timed, r.router.grid, &w.forecast, w.path[:min(len(w.path), 2*r.horizon)])
	j.work += plan.Work
	w.keep(plan.Path)
}

// foresee fills in a navigator's forecast, and reports whether anything on the map moves.
func (p *pathing) foresee(f *search.Forecast, r *route, scratch *[]search.Cell) (moving bool) {
	f.Reset(r.router.grid, r.here, r.horizon, r.size)
	for slot := range p.occ.bodies.items {
		b := &p.occ.bodies.items[slot]
		if !b.isHazard() || b.Layer&^r.ignores == 0 {
			continue
		}
		if moving = true; !p.concerns(r, surpriseOf(b)) {
			continue
		}
		at, velocity := b.at, b.velocity
		for step := range r.horizon {
			var sweep shape
			var middle vec
			sweep, middle, at, velocity = p.occ.predict(b, at, velocity, r.stepTicks)
			*scratch = p.occ.footprint((*scratch)[:0], sweep, middle)
			for _, c := range *scratch {
				f.Block(c.X, c.Y, step)
			}
		}
	}
	if r.body != 0 {
		moving = p.engine.explosions.foresee(f, &p.occ.bodies.items[r.body], r.stepTicks) || moving
	}
	return moving
}

// predict drifts a body for some ticks, off walls as the movement system would. It
// returns a shape and a place that cover the whole trip, and the state at the end.
func (o *occupancy) predict(b *body, at, velocity vec, ticks int) (sweep shape, middle, end, endVelocity vec) {
	walls := obstruction{layers: b.StoppedBy & components.Walls}
	trip := vec{X: velocity.X * fixed(ticks), Y: velocity.Y * fixed(ticks)}
	low, high := vec{X: min(trip.X, 0), Y: min(trip.Y, 0)}, vec{X: max(trip.X, 0), Y: max(trip.Y, 0)}
	if _, hits := o.firstObstacle(b.Shape, at, trip, walls); hits {
		trip, low, high = vec{}, vec{}, vec{}
		for range ticks {
			var motion vec
			motion, velocity, _ = o.slide(b, at.Add(trip), velocity, walls)
			trip = trip.Add(motion)
			low, high = vec{X: min(low.X, trip.X), Y: min(low.Y, trip.Y)}, vec{X: max(high.X, trip.X), Y: max(high.Y, trip.Y)}
		}
	}
	sweep, middle = swept(b.Shape, at.Add(low), high.Sub(low))
	return sweep, middle, o.wrap(at.Add(trip)), velocity
}

// Forecast fills in what a navigator with a Horizon would foresee if it planned now.
// It is false for any other entity. It changes nothing, so a renderer may call it.
func (e *Engine) Forecast(into *search.Forecast, entity donburi.Entity) bool {
	r := e.pathing.routes.find(entity)
	if r == nil || !r.timed() {
		return false
	}
	e.pathing.foresee(into, r, &e.workers.all[0].cells)
	return true
}
