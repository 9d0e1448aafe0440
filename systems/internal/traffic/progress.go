package traffic

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

const (
	// patienceTicks is how long nothing that an agent waits for may move before it stalls.
	patienceTicks = 2 * store.TicksPerSecond

	// The setbacks at which an agent gives up pushing, planning, going round, and at last walking.
	pushSetbacks, planSetbacks, roundSetbacks, lastSetback = 3, 20, 28, 32
	// mostReroutes is how many longer routes an agent measures afresh, while nothing but traffic causes them.
	mostReroutes = 4
	// Within meleeSteps of a chaser that it chases, an agent gains only as that one does.
	meleeSteps = 8
)

// Progress is the measure that makes traffic end. An agent gains when less of its route remains than ever
// before, and that can happen only so often. Whatever makes its route longer again is a setback, and each
// tactic is allowed only so many of those. A gain wipes out the setbacks of all who hold each other up.
//
// Snapshot files hold it by the names of its fields.
type Progress struct {
	Nearest  search.Cost // the least that has remained
	GainedAt int         // the latest gain in its knot
	Setbacks int
	Last     search.Cost // what remained at its latest step
	Losing   bool        // that was more than at the one before
	// RoutedAt is when the route that Nearest was measured on was searched for.
	RoutedAt, Reroutes int
	Distance           search.Cost // the most that has remained, which breaks ties of priority

	HeldSince int // the tick on which it last moved, or did not want to
	// ActiveAt is the latest tick on which it moved, or one that it waits for did. BarredAt is the latest on which
	// it was held up by one that will not make way. Both spread back along a queue, a place each tick.
	ActiveAt, BarredAt int
	// Returning is set once it has been at rest, so that any later trip is one back from making way.
	Returning bool
	// Told is set once the game has heard that it is held up, until it gains.
	Told bool
	// Disturbed is set if the game has changed something nearby while it was getting nowhere.
	// Wakings counts the fresh starts that such changes have given it since it gained.
	Disturbed bool
	Wakings   uint8

	Retries
}

// Retries has one for each tactic that searches.
type Retries struct {
	Exchange, Settle, Lane, Guards, Plan, Knot Retry
}

func newProgress(tick int) Progress {
	return Progress{HeldSince: tick, ActiveAt: tick, BarredAt: tick - patienceTicks, GainedAt: tick, RoutedAt: tick, Nearest: unknown, Last: unknown}
}

// shareGain lets an agent count the gain of another in its knot as its own. Chasers share only their quarries':
// each of their steps sets others off, and a melee would renew its setbacks for minutes.
func (t *Traffic) shareGain(a, other *agent) {
	if other.GainedAt > a.GainedAt && (t.quarryOf(a) == nil || t.quarryOf(other) == nil || t.quarryOf(a) == other) {
		a.GainedAt, a.Setbacks = other.GainedAt, 0
	}
}

// noteStep follows an agent's progress as it begins a step.
func (t *Traffic) noteStep(a *agent) {
	n := t.navigator(a)
	losing := n.Remaining > a.Last
	a.Setbacks += int(store.Bit(losing && !a.Losing && a.Setbacks < planSetbacks))
	a.Last, a.Losing, a.Distance = n.Remaining, losing, max(a.Distance, n.Remaining)
	if n.Remaining >= a.Nearest {
		return
	}
	a.Disturbed, a.Wakings = false, 0
	// In a melee somebody is always a little nearer than ever, as the others are pushed about.
	if a.Nearest, a.yieldsTo, a.Told, a.Retries = n.Remaining, 0, false, (Retries{}); !t.inMelee(a) || len(t.routes.Ahead(n)) > meleeSteps {
		a.GainedAt, a.Setbacks = t.clock.Now(), 0
	}
}

// noteRoute measures afresh on a route that has just been searched for. The map or a target may change
// any number of times, but units that search because of each other could go on doing so for ever.
func (t *Traffic) noteRoute(a *agent) {
	n := t.navigator(a)
	reason, tick := n.Searched()
	if tick == a.RoutedAt {
		return
	}
	if reason == nav.TargetsChanged {
		t.StirredAt = t.clock.Now()
	}
	switch quarry := t.quarryOf(a); {
	case t.EditedAt > a.RoutedAt || reason == nav.TargetsChanged && quarry == nil:
		a.Reroutes = 0
		t.measureAfresh(a)
	case quarry == nil:
		t.measureAfresh(a)
	case quarry.GainedAt > a.GainedAt:
		t.shareGain(a, quarry)
	case reason == nav.TargetsChanged && (a.Setbacks < planSetbacks || a.Setbacks < roundSetbacks && t.inMelee(a) || t.chasesItself(a)):
		t.setBack(a)
	}
	a.RoutedAt = tick
}

// setBack counts a setback. It weighs more in a melee, where whatever one does sets others off.
func (t *Traffic) setBack(a *agent) {
	if a.Setbacks++; t.inMelee(a) && a.Setbacks < planSetbacks {
		a.Setbacks += pushSetbacks
	}
}

// inMelee reports whether an agent chases another chaser.
func (t *Traffic) inMelee(a *agent) bool {
	quarry := t.quarryOf(a)
	return quarry != nil && t.quarryOf(quarry) != nil
}

// chasesItself reports whether an agent is one of a ring of chasers, who could run after each other for ever.
func (t *Traffic) chasesItself(a *agent) bool {
	return t.occ.InRing(a.entity, func(entity donburi.Entity) bool { return t.agentOf(entity) != nil })
}

// measureAfresh lets an agent gain on a route that has grown longer, unless that has happened too often.
func (t *Traffic) measureAfresh(a *agent) {
	if left := t.navigator(a).Remaining; a.Reroutes < mostReroutes && left > a.Nearest {
		a.Reroutes, a.Nearest = a.Reroutes+1, left
	}
}

// quarryOf returns the agent that another chases, or nil.
func (t *Traffic) quarryOf(a *agent) *agent {
	if goal := t.navigator(a).Goal(); goal.Kind == components.EntityGoal {
		return t.agentOf(goal.Entity)
	}
	return nil
}

// agentOf returns the agent of a unit that has no horizon, or nil.
func (t *Traffic) agentOf(entity donburi.Entity) *agent {
	if n := t.routes.Find(entity); n != nil && n.Team() != 0 && !n.Timed() && store.In(n.Slot(), t.agents) {
		return &t.agents[n.Slot()]
	}
	return nil
}

// heldBy notes that another agent kept a from a step.
func (t *Traffic) heldBy(a, other *agent) {
	now := t.clock.Now()
	a.ActiveAt = max(a.ActiveAt, other.ActiveAt)
	t.shareGain(a, other)
	switch {
	case t.moving(other):
		if t.navigator(other).Motion() != (vec{}) {
			a.ActiveAt = now
		}
	case !t.obliges(a, other):
		a.BarredAt = now
	case !t.facing(other, a):
		a.BarredAt = max(a.BarredAt, other.BarredAt)
	}
}

// facing reports whether an agent's route leads through where another stands.
func (t *Traffic) facing(a, other *agent) bool {
	return t.needs(a, t.placeAt(other, t.navigator(other).Position()), 1)
}

// barred reports whether an agent is in a queue whose head cannot get on. Jostling would only stir that.
func (t *Traffic) barred(a *agent) bool {
	now := t.clock.Now()
	return now-a.BarredAt < patienceTicks && now-a.GainedAt > t.stepTicks(a)
}

// quietFor returns for how many ticks neither an agent nor any that it waits for has moved.
func (t *Traffic) quietFor(a *agent) int { return t.clock.Now() - max(a.ActiveAt, a.HeldSince) }

// stepTicks returns about how long an agent's step takes, up to a limit.
func (t *Traffic) stepTicks(a *agent) int { return int(one/max(t.navigator(a).Speed(), one/16)) + 1 }

// stall has an agent stand until something changes, and gives up its spot to whoever can get there.
func (t *Traffic) stall(a *agent) {
	n := t.navigator(a)
	if a.Told {
		t.routes.StallAgain(n)
	} else {
		t.routes.Stall(n, step.HeldUp)
	}
	if a.spot.held {
		t.ShiftedAt = t.clock.Now() // so that they look again
	}
	a.Told, a.spot.held = true, false
}

// lag handles an agent that could not move at all along its step. If what holds it up is
// not moving either, as when the game has put a unit in its way, it gives the step up.
func (t *Traffic) lag(a *agent) {
	n := t.navigator(a)
	from, motion := n.Position(), t.occ.Delta(n.Position(), a.step.to)
	passes := t.others(a, a.area, func(other *agent) bool {
		t.heldBy(a, other)
		return t.moving(other) || !t.runsInto(a, from, motion, other, t.navigator(other).Position())
	})
	if !passes || t.clock.Now()-max(a.ActiveAt, a.step.since) > patienceTicks/4 {
		a.Setbacks++
		t.endStep(a, false)
	}
}
