package traffic

// walkInTime moves an agent that has a Horizon. It keeps to its own plan, but
// waits until the cells of a step are wholly free.
func (t *Traffic) walkInTime(a *agent) {
	n := t.routes.Timed(t.navigator(a))
	a.travel = 0
	if to, ok := t.farEnd(a); ok {
		if !t.try(a, option{to: to, along: true}, none, 0) {
			n.Hinder()
		}
		return
	}
	to, wants := n.NextWaypoint()
	if !wants {
		return
	}
	if n.BetweenSteps() || to != a.step.to { // a wall or a fence that is built beside a step can move its end
		if n.WaitsAtDoor(to) {
			a.HeldSince, a.ActiveAt = t.clock.Now(), t.clock.Now()
			return
		}
		if to != n.Position() && !t.whollyFree(a, to) {
			n.Hinder()
			return
		}
		t.steps++
		a.step.to, a.step.order = to, t.steps
		t.claim(a, to)
	}
	t.record(a, n.Walk())
}

// whollyFree reports whether no other has a cell that a step needs.
func (t *Traffic) whollyFree(a *agent, to vec) bool {
	from := t.navigator(a).Position()
	area, _ := t.sweepTo(a, to)
	return (!t.followers || !t.followerInTheWay(a, area)) && t.others(a, area, func(other *agent) bool {
		// Two that the game has packed closer than their claims could never part if those counted.
		packed := !t.moving(other) && t.occ.Meet(t.placeAt(a, from), other.rest)
		return t.overlapping(a, other) || packed && !t.runsInto(a, from, t.occ.Delta(from, to), other, t.navigator(other).Position())
	})
}
