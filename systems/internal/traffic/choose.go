package traffic

// maxChain is the most agents that one push passes through.
const maxChain = 256

// force is what an agent may ask of those who stand in its way.
type force uint8

const (
	none force = iota
	// invite asks them only to go on along their own routes, so that a column sets off as one.
	invite
	// push asks them to go anywhere.
	push
)

// followRoute takes the route's next step, if that is free or those on it are going on.
func (t *Traffic) followRoute(a *agent, to vec) bool {
	if t.try(a, option{to: to, along: true}, invite, 0) {
		return true
	}
	// The cell beside a straight line may be free.
	if n := t.navigator(a); t.routes.LeaveLine(n) {
		to, wants := t.routes.Steer(n)
		return wants && t.try(a, option{to: to, along: true}, none, 0)
	}
	return false
}

// push takes any step that gets an agent nearer, and has those who stand there make way.
func (t *Traffic) push(a *agent, to vec) bool {
	if t.asleep(a) {
		return false
	}
	// One that is returning waits for things to go quiet. A row that was pushed aside then
	// closes up in order, where pushing back would shuffle a packed group.
	f := push
	if t.barred(a) || a.Returning && t.quietFor(a) <= t.stepTicks(a) || t.queues(a, to) || t.inLane(a, to) {
		f = none
	}
	pushes := t.pushes
	stepped := t.stepAnywhere(a, nil, f, 0)
	if !stepped && t.pushes > pushes { // some made way for nothing, as it is too wide for them to make room one by one
		a.Setbacks = max(a.Setbacks+1, pushSetbacks)
	}
	return stepped
}

// makeWay finds a step for an agent that another has pushed, and reports whether there is one.
func (t *Traffic) makeWay(a, asker *agent, depth int) bool {
	a.chosen = t.round
	if to, wants := t.routes.Steer(t.navigator(a)); wants && t.try(a, option{to: to, along: true}, invite, depth) {
		return true
	}
	t.routes.LeaveLine(t.navigator(a))
	return t.stepAnywhere(a, asker, push, depth)
}

// stepAnywhere tries an agent's options, best first. Unless it is pushed or wedged, it takes only one that gains.
func (t *Traffic) stepAnywhere(a, asker *agent, f force, depth int) bool {
	n := t.navigator(a)
	if to, wants := t.routes.NextWaypoint(n); wants && (n.Escaping() || t.byLink(a, to)) && t.try(a, option{to: to, along: true}, f, depth) {
		return true
	}
	if n.Escaping() || !t.maySearch(0) {
		return false
	}
	var buffer [maxOptions]option
	for _, o := range t.optionsOf(a, asker, buffer[:0]) {
		if !o.gains && asker == nil && !t.offCentre(a) {
			break
		}
		if t.try(a, o, f, depth) {
			if !o.gains && asker != nil {
				t.gaveWay(a, asker)
			}
			return true
		}
	}
	return false
}

// queues reports whether all who stand in the way of an agent's next step are only waiting to
// go on themselves, and it has not waited long. To push them would just stir the queue.
func (t *Traffic) queues(a *agent, to vec) bool {
	waited := t.clock.Now() - a.HeldSince
	area, _ := t.sweepTo(a, to)
	return waited <= 2*t.stepTicks(a) && t.others(a, area, func(other *agent) bool {
		next, goesOn := t.routes.NextWaypoint(t.navigator(other))
		if waited > t.stepTicks(a) && t.alignment(a, other) <= 0 { // one that is only crossing is not waited for as long
			return false
		}
		return t.moving(other) || goesOn && !t.occ.Meet(t.placeAt(other, next), a.rest)
	})
}

func (t *Traffic) gaveWay(a, to *agent) {
	a.yieldsTo = to.slot
	t.shareGain(a, to)
	t.pushes++
}

// try begins a step, if its cells are free or being left. It asks those who stand there to leave.
func (t *Traffic) try(a *agent, o option, f force, depth int) bool {
	area, rest := t.sweepTo(a, o.to)
	if t.followers && t.followerInTheWay(a, area) || len(t.moves) > 0 && t.reservedForOthers(a, area) {
		return false
	}
	anyToAsk := false
	if !t.others(a, area, func(other *agent) bool {
		if !t.conflicts(a, o.to, rest, other) {
			return true
		}
		anyToAsk = true
		if depth < maxChain && t.mayAsk(a, other, f) {
			return true
		}
		t.heldBy(a, other)
		return false
	}) {
		return false
	}

	wasArea, wasRest := a.area, a.rest
	a.step.to = o.to
	t.claim(a, o.to)
	if anyToAsk {
		a.asking = true
		cleared := t.others(a, area, func(other *agent) bool {
			if !t.conflicts(a, o.to, rest, other) || t.mayAsk(a, other, f) && t.ask(a, other, f, depth+1) && !t.conflicts(a, o.to, rest, other) {
				return true
			}
			t.heldBy(a, other)
			return false
		})
		if a.asking = false; !cleared {
			a.area, a.rest = wasArea, wasRest
			return false
		}
	}
	t.beginStep(a, o)
	return true
}

func (t *Traffic) beginStep(a *agent, o option) {
	n := t.navigator(a)
	t.steps++
	a.step.to, a.step.order, a.step.since = o.to, t.steps, t.clock.Now()
	from, _ := t.occ.StandingIn(n.Position(), n.Size())
	cell, _ := t.occ.StandingIn(o.to, n.Size())
	if !o.along {
		t.routes.StepAside(n, from, cell)
	} else if t.routes.StepAlong(n, cell); t.byLink(a, o.to) {
		t.routes.BeginCrossing(n)
	}
	t.noteStep(a)
}

// mayAsk reports whether there is any point in asking another agent to leave.
func (t *Traffic) mayAsk(a, other *agent, f force) bool {
	o := t.navigator(other)
	if f == none || other.chosen == t.round || o.Stepping() || other.nextMove != 0 {
		return false
	}
	if f == invite {
		return other.invited != t.round && !o.AtRest() && !o.Timed() && other.travel > 0 && other.Setbacks < lastSetback
	}
	// It takes a plan to move one that has stalled, as what holds it up may well hold up the asker too.
	return t.obliges(a, other) && !t.asleep(other)
}

// ask has another agent leave, and reports whether it does.
func (t *Traffic) ask(a, other *agent, f force, depth int) bool {
	if f == push {
		return t.makeWay(other, a, depth)
	}
	other.invited = t.round
	to, wants := t.routes.Steer(t.navigator(other))
	return wants && t.try(other, option{to: to, along: true}, invite, depth)
}

// obliges reports whether another agent would ever make way for a.
func (t *Traffic) obliges(a, other *agent) bool {
	o := t.navigator(other)
	return o.MakesWay() && o.Team() == t.navigator(a).Team() && t.minds(other, a)
}
