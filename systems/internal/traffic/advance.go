package traffic

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/nav"
)

// leg is a straight stretch of an agent's motion in this tick.
type leg struct {
	motion   vec
	previous int32
}

// advanceAll moves every agent along its step, and reports whether any has travel left for another.
func (t *Traffic) advanceAll() (again bool) {
	for _, slot := range t.present {
		a := &t.agents[slot]
		if n := t.navigator(a); n.Stepping() && !n.Crossing() && a.advanced != t.round {
			t.advance(a)
		}
		again = again || a.advanced == t.round && a.travel > 0 && !t.navigator(a).Stepping()
	}
	return again
}

// advance moves an agent as far along its step as its travel and the other bodies allow.
func (t *Traffic) advance(a *agent) {
	n := t.navigator(a)
	a.advanced = t.round
	if a.travel <= 0 {
		return
	}
	if t.routes.WaitsAtDoor(n, a.step.to) {
		a.travel, a.HeldSince, a.ActiveAt = 0, t.clock.Now(), t.clock.Now()
		return
	}
	offset := t.occ.Delta(n.Position(), a.step.to)
	motion, used := nav.Toward(offset, a.travel, t.routes.SpeedFactor(n, a.step.to))
	if a.straightOnly && !sameWay(n.Motion(), motion) {
		a.travel = 0
		return
	}
	if a.crowded && !t.mayMove(a, motion) {
		motion, used = t.safePart(a, offset, motion.Length()), a.travel
		if motion == (vec{}) {
			a.travel = 0
			t.lag(a)
			return
		}
	}
	t.routes.Move(n, motion)
	t.record(a, motion)
	a.travel -= used
	a.HeldSince, a.ActiveAt = t.clock.Now(), t.clock.Now()
	if motion == offset {
		t.endStep(a, true)
	}
}

// safePart returns as much of a motion as keeps clear of the others, by bisection.
func (t *Traffic) safePart(a *agent, offset vec, length fixed) (safe vec) {
	low, high := fixed(0), length
	for range 4 {
		middle := (low + high) / 2
		if motion := offset.WithLength(middle); t.mayMove(a, motion) {
			low, safe = middle, motion
		} else {
			high = middle
		}
	}
	return safe
}

// mayMove reports whether a motion keeps an agent clear of every other body. Earlier steps
// move first, and the rest of their way is left free, so that they are never held up by later ones.
func (t *Traffic) mayMove(a *agent, motion vec) bool {
	from := t.navigator(a).Position()
	// The whole of its tick counts, as moving on changes when it was where.
	area := geom.Bounds(geom.Swept(t.body(a).Shape, from.Sub(t.navigator(a).Motion()).Add(a.low), a.high.Sub(a.low)))
	return t.passersBy(a, area.Union(geom.Bounds(geom.Swept(t.body(a).Shape, from, motion))), func(other *agent) bool {
		o := t.navigator(other)
		earlier := other.step.order < a.step.order && !o.Crossing()
		if earlier && o.Stepping() && other.advanced != t.round {
			t.advance(other)
		}
		if t.overlapping(a, other) {
			return true
		}
		touch := t.touchShape(a, other)
		if earlier && t.moving(other) {
			way := t.occ.Delta(o.Position(), other.step.to)
			offset := t.occ.Delta(from, o.Position())
			if t.hits(touch, offset.Sub(motion), way) && !t.hits(touch, offset, way) {
				return false
			}
		}
		return t.clearThroughout(a, motion, other, touch)
	})
}

// clearThroughout reports whether two agents are apart at every moment of the tick, if a moves on by a motion.
func (t *Traffic) clearThroughout(a *agent, motion vec, other *agent, touch components.Shape) bool {
	n, o := t.navigator(a), t.navigator(other)
	from, straight := n.Position(), !a.bent && sameWay(n.Motion(), motion)
	if straight {
		from, motion = a.start, n.Motion().Add(motion)
	}
	if other.lastLeg == 0 {
		return !t.hits(touch, t.occ.Delta(other.start, from), motion)
	}
	// Clear of everywhere that the other has been, a is clear whatever their timing.
	been, middle := geom.Swept(touch, other.start.Add(other.low), other.high.Sub(other.low))
	if !t.hits(been, t.occ.Delta(middle, from), motion) {
		return true
	}
	// Otherwise both must go straight, so that their relative motion is straight too.
	if !straight || other.bent || t.hits(touch, t.occ.Delta(other.start, from), motion.Sub(o.Motion())) {
		return false
	}
	a.straightOnly, other.straightOnly = true, true
	return true
}

// hits reports whether an offset is inside a shape at any point of a motion.
func (t *Traffic) hits(s components.Shape, from, motion vec) bool {
	_, hit := t.occ.Sweep(s, from, motion, one)
	return hit || geom.Inside(s, from.Add(motion))
}

func (t *Traffic) touchShape(a, other *agent) components.Shape {
	return geom.Solid(geom.Combine(t.body(a).Shape, t.body(other).Shape))
}

// overlapping reports whether two agents are inside each other, as the game may have put them.
func (t *Traffic) overlapping(a, other *agent) bool {
	return geom.Inside(t.touchShape(a, other), t.occ.Delta(t.navigator(other).Position(), t.navigator(a).Position()))
}

// runsInto reports whether a motion takes a into another agent that stands at a position.
func (t *Traffic) runsInto(a *agent, from, motion vec, other *agent, at vec) bool {
	touch, offset := t.touchShape(a, other), t.occ.Delta(at, from)
	return !geom.Inside(touch, offset) && t.hits(touch, offset, motion)
}

// sameWay reports whether a motion carries on from an earlier one, to within rounding.
func sameWay(earlier, motion vec) bool {
	cross := int64(earlier.X)*int64(motion.Y) - int64(earlier.Y)*int64(motion.X)
	return geom.Dot(earlier, motion) >= 0 && max(cross, -cross) <= 2*int64(earlier.X.Abs()+earlier.Y.Abs()+motion.X.Abs()+motion.Y.Abs())
}

// record notes a leg that an agent has just moved by.
func (t *Traffic) record(a *agent, motion vec) {
	if motion == (vec{}) {
		return
	}
	now := t.navigator(a).Motion()
	a.low, a.high = vec{X: min(a.low.X, now.X), Y: min(a.low.Y, now.Y)}, vec{X: max(a.high.X, now.X), Y: max(a.high.Y, now.Y)}
	if last := &t.legs[a.lastLeg]; a.lastLeg != 0 && sameWay(last.motion, motion) {
		last.motion = last.motion.Add(motion)
		return
	}
	t.legs = append(t.legs, leg{motion, a.lastLeg})
	a.bent, a.lastLeg = a.lastLeg != 0, int32(len(t.legs)-1)
}

// legsOf returns an agent's legs in order, until the next call.
func (t *Traffic) legsOf(a *agent) []vec {
	t.path = t.path[:0]
	for i := a.lastLeg; i != 0; i = t.legs[i].previous {
		t.path = append(t.path, t.legs[i].motion)
	}
	slices.Reverse(t.path)
	return t.path
}
