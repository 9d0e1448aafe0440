package traffic

// walkInTime moves an agent that has a Horizon. It keeps to its own plan, but a unit
// waits until the cells of a step are wholly free.
func (t *Traffic) walkInTime(a *agent) {
	n := t.routes.Timed(t.navigator(a))
	a.travel = 0
	if to, ok := t.farEnd(a); ok {
		t.try(a, option{to: to, along: true}, none, 0)
		return
	}
	to, wants := n.NextWaypoint()
	if !wants {
		return
	}
	if n.BetweenSteps() {
		area, _ := t.sweepTo(a, to)
		refused := !t.others(a, area, func(other *agent) bool {
			return to == n.Position() || t.overlapping(a, other)
		})
		if refused {
			n.Hinder()
			return
		}
		t.steps++
		a.step.to, a.step.order = to, t.steps
		t.claim(a, to)
	}
	t.record(a, n.Walk())
}
