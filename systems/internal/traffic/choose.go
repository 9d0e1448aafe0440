package traffic

import (
	"cmp"
	"slices"

	"github.com/hud-asteroids/engine/systems/internal/store"
)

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

// chooseAll lets the agents that are between steps and want to move choose their next.
func (t *Traffic) chooseAll() {
	t.choosers = t.choosers[:0]
	for _, slot := range t.present {
		a := &t.agents[slot]
		n := t.navigator(a)
		if n.Stepping() || a.travel <= 0 {
			continue
		}
		if t.exchange(a) {
			continue
		}
		if n.Timed() {
			t.walkInTime(a)
			continue
		}
		if a.aside.of != 0 && t.standsAside(a) {
			continue
		}
		if n.Settles() && a.aside.of == 0 {
			t.reviewSpot(a)
		}
		if _, wants := t.routes.Steer(n); wants {
			t.choosers = append(t.choosers, slot)
		} else {
			a.HeldSince = t.clock.Now()
		}
	}
	slices.SortFunc(t.choosers, func(x, y int32) int {
		return cmp.Or(cmp.Compare(t.agents[x].since, t.agents[y].since), cmp.Compare(t.agents[y].Distance, t.agents[x].Distance), cmp.Compare(x, y))
	})
	for _, slot := range t.choosers {
		if a := &t.agents[slot]; a.chosen != t.round && !t.navigator(a).Stepping() && !t.choose(a, nil, 0) {
			t.wait(a)
		}
	}
}

// choose finds an agent its next step, and reports whether it has one. If it was asked to
// make way, staying is no option.
func (t *Traffic) choose(a, asker *agent, depth int) bool {
	n := t.navigator(a)
	a.chosen = t.round
	if t.awaitsDrawer(a) {
		return false
	}
	to, wants := t.routes.Steer(n)
	if wants && !t.mustDrawBack(a, to) && t.try(a, option{to: to, along: true}, invite, depth) {
		return true
	}
	if wants && asker == nil && t.outOfPatience(a) && t.squeeze(a, to) {
		return true
	}
	if wants && (n.Escaping() || t.byLink(a, to)) && (asker != nil || t.mayBeginPush(a)) && t.try(a, option{to: to, along: true}, push, depth) {
		return true
	}
	if n.Escaping() {
		return false
	}
	if t.routes.LeaveLine(n) || asker == nil && !a.Returning && a.aside.of == 0 && !t.besieged(a) && t.detour(a) {
		if to, wants = t.routes.Steer(n); wants && t.try(a, option{to: to, along: true}, none, depth) {
			return true
		}
	}

	if asker == nil && a.Fruitless > maxFruitless/4 && t.mayBeginPush(a) {
		t.sendAside(a, false) // pushing gets it nowhere
	}

	if !t.maySearch(0) {
		return false
	}
	var buffer [maxOptions]option
	options := t.optionsOf(a, asker, buffer[:0])
	var drawn *agent
	var futile bool
	if len(options) > 0 && options[0].gains {
		drawn, futile = t.swapPartner(a, options[0].to)
	}
	f := none
	if drawn != nil || asker != nil || !futile && t.mayBeginPush(a) && !t.queues(a, to, wants) {
		f = push
	}
	if drawn != nil {
		// It backs out straight if it can. From a corner it would come in by a side, and be too late.
		slices.Reverse(options)
		slices.SortStableFunc(options, func(x, y option) int { return cmp.Compare(store.Bit(x.slants), store.Bit(y.slants)) })
	}
	from := n.Position()
	for _, o := range options {
		if !o.gains && asker == nil && drawn == nil && !t.offCentre(a) {
			break
		}
		// Those behind it may only be finishing a step, and to go on would undo the swap.
		waits := o.gains && drawn != nil && asker == nil && t.clock.Now()-a.HeldSince <= 2*t.stepTicks(a)
		if waits || !t.try(a, o, f, depth) {
			continue
		}
		if !o.gains || o.along && a.aside.of != 0 {
			t.gaveWay(a, cmp.Or(drawn, asker))
		}
		if drawn != nil && !o.gains {
			t.draw(a, drawn, from, depth)
		}
		return true
	}
	return false
}

// queues reports whether all who stand in the way of an agent's next step are only waiting to
// go on themselves, and it has not waited long. To push them would just stir the queue.
func (t *Traffic) queues(a *agent, to vec, wants bool) bool {
	if !wants || t.clock.Now()-a.HeldSince > 2*t.stepTicks(a) {
		return false
	}
	area, _ := t.sweepTo(a, to)
	return t.others(a, area, func(other *agent) bool {
		next, goesOn := t.routes.NextWaypoint(t.navigator(other))
		return t.moving(other) || goesOn && !t.occ.Meet(t.placeAt(other, next), a.rest)
	})
}

func (t *Traffic) gaveWay(a, to *agent) {
	if to != nil {
		a.yieldsTo = to.slot
		t.pushes++
	}
}

// try begins a step, if its cells are free or being left. It asks those who stand there to leave.
func (t *Traffic) try(a *agent, o option, f force, depth int) bool {
	area, rest := t.sweepTo(a, o.to)
	if t.followers && t.followerInTheWay(a, area) {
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
	t.noteStep(a, anyToAsk && f == push && depth == 0)
	return true
}

func (t *Traffic) beginStep(a *agent, o option) {
	n := t.navigator(a)
	t.steps++
	a.step.to, a.step.order = o.to, t.steps
	from, _ := t.occ.StandingIn(n.Position(), n.Size())
	cell, _ := t.occ.StandingIn(o.to, n.Size())
	if !o.along {
		t.routes.StepAside(n, from, cell)
		return
	}
	t.routes.StepAlong(n, cell)
	if t.byLink(a, o.to) {
		t.routes.BeginCrossing(n)
	}
}

// mayAsk reports whether there is any point in asking another agent to leave.
func (t *Traffic) mayAsk(a, other *agent, f force) bool {
	if f == invite {
		o := t.navigator(other)
		return other.invited != t.round && other.chosen != t.round && !o.Stepping() && !o.AtRest() && !o.Timed() && other.travel > 0 && other.aside.of == 0
	}
	return f == push && t.pushable(a, other)
}

// ask has another agent leave, and reports whether it does.
func (t *Traffic) ask(a, other *agent, f force, depth int) bool {
	if f == push {
		return t.choose(other, a, depth)
	}
	other.invited = t.round
	to, wants := t.routes.Steer(t.navigator(other))
	return wants && !t.awaitsDrawer(other) && !t.mustDrawBack(other, to) && t.try(other, option{to: to, along: true}, invite, depth)
}

// pushable reports whether a can ask another agent to make way now.
func (t *Traffic) pushable(a, other *agent) bool {
	return other.chosen != t.round && !t.navigator(other).Stepping() && other.aside.of != a.slot && t.obliges(a, other)
}

// obliges reports whether another agent would ever make way for a.
func (t *Traffic) obliges(a, other *agent) bool {
	o := t.navigator(other)
	return o.MakesWay() && o.Team() == t.navigator(a).Team() && t.minds(other, a)
}
