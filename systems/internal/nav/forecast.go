package nav

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
)

// Drift predicts drifting bodies.
type Drift interface {
	// Predict returns a shape and a place that cover a body's next ticks, and its state after them.
	Predict(b *occupancy.Body, at, velocity vec, ticks int) (sweep components.Shape, middle, end, endVelocity vec)
}

// Blasts predicts blasts.
type Blasts interface {
	// Foresee adds the rings yet to come that would hit a layer, and reports whether there are any.
	Foresee(f *search.Forecast, layer layers, stepTicks int) bool
}

// timing is the part of a navigator that only a timed plan uses.
type timing struct {
	hindered bool // traffic has refused it a step, so the agents near it are forecast to stay
	stepTick int  // ticks into the current step
	expires  bool // the plan was made with obstacles moving, so it is good for a while only

	// A plan's guide goes straight through drifting obstacles, on trust that they will
	// pass. An agent that has got no nearer for long turns wary, and is guided round them.
	crowdedView occupancy.ViewID
	wary        bool
	nearest     search.Cost
	nearestAt   int
}

func (n *Navigator) noteProgress(remaining search.Cost, tick int) {
	afresh := n.reason == GoalChanged || n.reason == TargetsChanged || n.reason == LeftRoute || remaining == 0
	if afresh || remaining < n.nearest {
		n.nearest, n.nearestAt = remaining, tick
	}
	n.wary = !afresh && (n.wary || tick-n.nearestAt > 2*search.MaxHorizon*n.stepTicks)
}

// concerns reports whether something could meet a navigator within its horizon.
func (n *Navigator) concerns(c occupancy.ForecastChange, s geom.Space) bool {
	travel := int(int64(c.Speed) * int64(n.horizon*n.stepTicks) / int64(one))
	return c.Layer&^n.ignores != 0 && s.Apart(n.here, c.Cell) <= n.horizon+n.size+c.Extent+travel+1
}

// surprisedBy reports whether a change spoils a timed plan. One that does not expire knows of no moving obstacle, however far.
func (n *Navigator) surprisedBy(c occupancy.ForecastChange, s geom.Space) bool {
	return !n.expires && c.Layer&^n.ignores != 0 || n.concerns(c, s)
}

// reviewForecast invalidates a timed plan that the forecast no longer bears out.
func (rs *Routes) reviewForecast(n *Navigator) {
	// Half of a plan is used, so that each step taken has been checked well beyond.
	usedUp := n.expires && 2*(n.at+1) >= n.cells.Len() && (n.at > 0 || n.plannedAt < rs.clock.Now()-n.stepTicks/2)
	changes := rs.occ.ForecastChanges()
	for i := 0; !usedUp && i < len(changes); i++ {
		usedUp = n.surprisedBy(changes[i], rs.occ.Space)
	}
	if usedUp {
		n.invalidate(ForecastChanged)
	}
	// A step is finished before the next search, unless it leads into what has just closed.
	if n.stepTick > 0 && n.here == rs.cellsOf(n)[n.at].Cell() && !rs.stepClear(n, n.at+1) {
		n.invalidate(Blocked)
		rs.forget(n)
	}
}

// planInTime turns the ordinary route in the worker's Path into a timed plan.
func (rs *Routes) planInTime(w *parallel.Worker, j *job) {
	n, p := rs.At(j.slot), &rs.planners[w.Number]
	if j.firstFree > 0 || rs.occ.Delta(n.position, geom.Waypoint(n.here, n.size)) != (vec{}) {
		// A timed plan starts from the middle of a free cell, so get to one first.
		if j.firstFree == 0 {
			p.keep(w.Path[:1])
		}
		p.keep(w.Path[:1])
		j.expires = true
		return
	}
	if len(w.Path) > 1 && rs.isLink(n, w.Path[0], w.Path[1]) {
		p.keep(w.Path[:2]) // the far end lies outside any forecast, so it plans again from there
		j.expires = true
		return
	}
	j.expires = rs.foresee(&p.forecast, n, &w.Cells)
	if !j.expires {
		p.keep(w.Path)
		return
	}
	// The guide is cut short of where it could wind back into reach.
	plan := w.Workspace.TimedPath(p.timed, rs.Grid(n), &p.forecast, w.Path[:min(len(w.Path), 2*n.horizon)])
	j.work += plan.Work
	p.keep(plan.Path)
}

// foresee fills in a navigator's forecast, and reports whether anything on the map moves.
func (rs *Routes) foresee(f *search.Forecast, n *Navigator, scratch *[]search.Cell) (moving bool) {
	f.Reset(rs.Grid(n), n.here, n.horizon, n.size)
	bodies := rs.occ.Bodies()
	for slot := range bodies {
		b := &bodies[slot]
		if n.hindered && b.Mobility == occupancy.Travelling && b.Slot != n.body && b.Role == components.Obstacle && b.Layer&^n.ignores != 0 {
			moving = rs.foreseeStanding(f, n, b) || moving
		}
		if !b.IsHazard() || b.Layer&^n.ignores == 0 {
			continue
		}
		moving = true
		if !n.concerns(b.Course(), rs.occ.Space) {
			continue
		}
		at, velocity := b.At, b.Velocity
		for step := range n.horizon {
			var sweep components.Shape
			var middle vec
			sweep, middle, at, velocity = rs.drift.Predict(b, at, velocity, n.stepTicks)
			*scratch = rs.occ.Footprint((*scratch)[:0], sweep, middle)
			for _, c := range *scratch {
				f.Block(c.X, c.Y, step)
			}
		}
	}
	if n.body != 0 {
		moving = rs.blasts.Foresee(f, rs.occ.Body(n.body).Layer, n.stepTicks) || moving
	}
	return moving
}

// foreseeStanding blocks an agent's cells throughout a forecast, if it is near enough to matter.
func (rs *Routes) foreseeStanding(f *search.Forecast, n *Navigator, b *occupancy.Body) bool {
	if !n.concerns(b.Course(), rs.occ.Space) {
		return false
	}
	for c := range rs.occ.Cells(geom.Bounds(b.Shape, b.At)) {
		for step := range n.horizon {
			f.Block(c.X, c.Y, step)
		}
	}
	return true
}

// Forecast fills in what a timed navigator would foresee if it planned now.
func (rs *Routes) Forecast(into *search.Forecast, entity donburi.Entity) bool {
	n := rs.Find(entity)
	if n == nil || !n.Timed() {
		return false
	}
	rs.foresee(into, n, &rs.workers.Main().Cells)
	return true
}
