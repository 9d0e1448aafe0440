package traffic

import "github.com/hud-asteroids/engine/systems/internal/geom"

// conflicts reports whether another agent would be in the way of a step, even once its own is over.
func (t *Traffic) conflicts(a *agent, to vec, rest geom.Area, other *agent) bool {
	from, theirs := t.navigator(a).Position(), t.navigator(other).Position()
	motion := t.occ.Delta(from, to)
	if t.navigator(other).Crossing() {
		return true
	}
	if t.byLink(a, to) {
		return t.occ.Meet(rest, other.rest) || other.asking
	}
	if t.routes.Abreast(t.navigator(a), t.navigator(other)) {
		// A formation on a slant shares cells all the way, so only its bodies count.
		if other.asking || t.moving(other) {
			return geom.Inside(t.touchShape(a, other), t.occ.Delta(other.step.to, to)) || other.asking && t.runsInto(a, from, motion, other, theirs) ||
				!other.asking && t.runsInto(a, from, motion, other, other.step.to)
		}
		return t.runsInto(a, from, motion, other, theirs)
	}
	if other.asking {
		// It moves after a, so a must keep off where it is as well: no two swap, and no ring turns.
		return t.occ.Meet(rest, other.rest) || t.runsInto(a, from, motion, other, theirs) ||
			t.occ.Meet(rest, t.placeAt(other, theirs)) && motion.Length() > one/2
	}
	if t.moving(other) {
		theirs = other.step.to
	} else if t.occ.Meet(t.placeAt(a, from), other.rest) && (!t.overlapping(a, other) || !t.obliges(a, other)) {
		// The game packed them closer than their claims, and they could never part if those counted.
		return t.runsInto(a, from, motion, other, theirs)
	}
	return t.occ.Meet(rest, other.rest) || t.runsInto(a, from, motion, other, theirs)
}

// moving reports whether an agent is on its way to its step's end.
func (t *Traffic) moving(a *agent) bool {
	n := t.navigator(a)
	return n.Stepping() || n.Timed() && !t.routes.Timed(n).BetweenSteps()
}

// followerInTheWay reports whether a solid follower is in a cell that a step would enter, and tells it so.
func (t *Traffic) followerInTheWay(a *agent, area geom.Area) (found bool) {
	for c := range t.occ.Cells(area) {
		if b := t.followerIn(a, c); b != nil && !t.occ.Contains(a.area, c) {
			if found = true; !a.Told && !t.navigator(a).Stalled() {
				t.claims.add(t.occ.Index(c), a.slot, pressing)
			}
			if b.Motion != (vec{}) {
				a.ActiveAt = t.clock.Now()
			}
		}
	}
	return found
}
