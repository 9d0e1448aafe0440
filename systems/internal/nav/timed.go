package nav

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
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

// timing is what only a navigator with a horizon has. It is kept apart from the record, so that no other carries it.
type timing struct {
	stepTick int  // ticks into the current step
	expires  bool // the plan was made with obstacles moving, so it is good for a while only
	// worsened is set if its map has got worse since it took up the guide that it has.
	worsened bool
	caution
}

// resetTiming gives a navigator that is about to take on new rules a fresh timing, if they call for one.
func (rs *Routes) resetTiming(n *Navigator, want *rules) {
	if want.Timed() {
		rs.timings = store.Extend(rs.timings, int(n.slot)+1)
		rs.timings[n.slot] = timing{}
	}
}

// inTimedStep reports whether a navigator is part way through a step of a plan, which it finishes before it takes up another.
func (rs *Routes) inTimedStep(n *Navigator) bool { return n.Timed() && !rs.Timed(n).BetweenSteps() }

func (t Timed) dropPlan() { t.stepTick, t.expires = 0, false }

// adopt follows the laying of a new plan.
func (t Timed) adopt(found outcome) {
	t.expires, t.worsened = found.expires, found.holdsOut
	if !found.holdsOut {
		t.noteProgress(found)
	}
}

// concerns reports whether something could meet a navigator within its horizon.
func (t Timed) concerns(c occupancy.ForecastChange, s geom.Space) bool {
	travel := int(int64(c.Speed) * int64(t.horizon*t.stepTicks) / int64(one))
	return c.Layer&^t.ignores != 0 && s.Apart(t.here, c.Cell) <= t.horizon+t.size+c.Extent+travel+1
}

// surprisedBy reports whether a change spoils a timed plan. One that does not expire knows of no moving obstacle, however far.
func (t Timed) surprisedBy(c occupancy.ForecastChange, s geom.Space) bool {
	return !t.expires && c.Layer&^t.ignores != 0 || t.concerns(c, s)
}

// Timed is a navigator that plans in space and time. Each step of its plan lasts as long, whether
// it moves or waits. The plan is never repaired or cut short, only made again.
type Timed struct {
	*Navigator
	*timing
	routes *Routes
}

// Timed returns a navigator with a horizon as such.
func (rs *Routes) Timed(n *Navigator) Timed { return Timed{n, &rs.timings[n.slot], rs} }

// BetweenSteps reports whether it has yet to begin its next step.
func (t Timed) BetweenSteps() bool { return t.stepTick == 0 }

// NextWaypoint returns where its step ends, if it is taking one or about to.
func (t Timed) NextWaypoint() (vec, bool) {
	n, rs := t.Navigator, t.routes
	if t.BetweenSteps() && n.lane != noLane || !n.HasStepsLeft() || rs.occ.Apart(rs.cell(n, n.At), rs.cell(n, n.At+1)) > 1 ||
		t.BetweenSteps() && (!rs.unchanged || n.due != noReason) && rs.cell(n, n.At) != rs.cell(n, n.At+1) && !rs.route(n).Open(n.At+1) {
		return vec{}, false
	}
	return rs.occ.Wrap(rs.waypoint(n, n.At+1)), true
}

// Walk takes one tick of a step.
func (t Timed) Walk() (leg vec) {
	to, ok := t.NextWaypoint()
	if !ok || t.WaitsAtDoor(to) {
		return leg
	}
	leg, _ = Toward(t.routes.occ.Delta(t.position, to), (one+fixed(t.stepTicks)-1)/fixed(t.stepTicks), one)
	t.routes.Move(t.Navigator, leg)
	t.refusedAt, t.stalled = 0, t.stalled && (leg == vec{} || t.AtRest() || t.status != search.Found && t.status != search.Partial)
	if t.stepTick++; t.stepTick == t.stepTicks {
		t.routes.route(t.Navigator).AdvanceTo(t.At + 1)
		t.stepTick = 0
	}
	return leg
}

// onPlan reports whether it is where its plan has it. Any push makes its steps end in the wrong places.
func (t Timed) onPlan(moved bool) bool {
	if moved && !t.AtRest() {
		return false
	}
	return t.here == t.routes.cell(t.Navigator, t.At) || t.stepTick > 0 && t.here == t.routes.cell(t.Navigator, t.At+1)
}

// review invalidates a plan that the forecast no longer bears out.
func (t Timed) review() {
	n, rs := t.Navigator, t.routes
	// Half of a plan is used, so that each step taken has been checked well beyond. A way out is walked to its end.
	taken, left := n.At-n.Start, n.Last()-n.At
	usedUp := t.expires && !n.Escaping() && taken+1 >= left && (taken > 0 || left == 0 && n.plannedAt < rs.clock.Now()-n.stepTicks/2)
	changes := rs.occ.ForecastChanges()
	for i := 0; !usedUp && i < len(changes); i++ {
		usedUp = t.surprisedBy(changes[i], rs.occ.Space)
	}
	if usedUp {
		n.invalidate(ForecastChanged)
	}
	t.worsened = t.worsened || rs.indexes[n.view].worsened
	t.reviewWait()
	// A step is finished before the next search, unless it leads into what has just closed.
	if t.stepTick > 0 && n.here == rs.cell(n, n.At) && !rs.route(n).Open(n.At+1) {
		n.invalidate(Blocked)
		rs.forget(n)
	}
}

// findGuide finds the ordinary route that a plan follows.
func (t Timed) findGuide(q *query) search.Result {
	if t.due == ForecastChanged && t.status == search.Partial && t.hindrance != heldUp && q.fits(t.end) {
		// It is searched for again and again, and the closest cell is a flood away.
		q.maxWork = evenWork
		if same := q.pathTo(t.end, false); same.Status == search.Found {
			same.Status, q.j.toward = search.Partial, t.toward
			return same
		}
	}
	if t.wary && t.hindrance != heldUp && t.status == search.Found {
		if around := t.roundDrifters(*q); around.Status == search.Found {
			return around
		}
	}
	guide := q.find()
	if t.hindrance == heldUp && len(guide.Path) > 1 && !q.j.putOff {
		return t.roundAgents(*q)
	}
	return guide
}

// plan finds a guide, and a timed plan along it.
func (t Timed) plan(q *query) {
	n, rs, w, j := t.Navigator, t.routes, q.w, q.j
	p := &rs.planners[w.Number]
	j.record(w, q.start, t.findGuide(q))
	if j.escape == 0 && rs.waitsOutBlock(n, &j.outcome) {
		j.outcome = outcome{status: n.status, end: n.wanted, toward: n.toward, cost: n.Remaining, holdsOut: true}
		w.Path = w.Path[:1]
	}
	cut := j.rough > 0 // it plans again before it gets to the rough part
	w.Path, j.rough = w.Path[:len(w.Path)-int(j.rough)], 0
	if j.escape > 0 || rs.occ.Delta(n.position, geom.Waypoint(n.here, n.size)) != (vec{}) {
		// A timed plan starts from the middle of a free cell, so get to one first.
		if j.escape == 0 {
			p.keep(w.Path[:1])
		}
		p.keep(w.Path[:1])
		j.expires = true
		return
	}
	if len(w.Path) > 1 && rs.Model(n).Step(w.Path[0], w.Path[1]).Link {
		p.keep(w.Path[:2]) // the far end lies outside any forecast, so it plans again from there
		j.expires = true
		return
	}
	moving := t.foresee(&p.forecast, &w.Cells) || j.holdsOut
	if j.expires = moving || cut; !moving {
		p.keep(w.Path)
		return
	}
	// The guide is cut short of where it could wind back into reach.
	plan := w.Workspace.TimedPath(p.timed, rs.Grid(n), &p.forecast, w.Path[:min(len(w.Path), 2*n.horizon)])
	j.work += plan.Work
	p.keep(plan.Path)
}

// foresee fills in a navigator's forecast, and reports whether anything on the map moves.
func (t Timed) foresee(f *search.Forecast, scratch *[]search.Cell) (moving bool) {
	n, rs := t.Navigator, t.routes
	f.Reset(rs.Grid(n), n.here, n.horizon, n.size)
	bodies := rs.occ.Bodies()
	for slot := range bodies {
		b := &bodies[slot]
		if t.hindrance != unhindered && t.isAgent(b) {
			moving = t.foreseeStanding(f, b) && t.hindrance == hindered || moving
		}
		if !b.IsHazard() || b.Layer&^n.ignores == 0 {
			continue
		}
		moving = true
		if !t.concerns(b.Course(), rs.occ.Space) {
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
func (t Timed) foreseeStanding(f *search.Forecast, b *occupancy.Body) bool {
	n, rs := t.Navigator, t.routes
	if !t.concerns(b.Course(), rs.occ.Space) {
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
	rs.Timed(n).foresee(into, &rs.workers.Main().Cells)
	return true
}
