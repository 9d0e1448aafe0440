package traffic

import (
	"github.com/hud-asteroids/engine/search"
	steps "github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

const (
	// patienceTicks is how long nothing in an agent's way may move before the wait counts as
	// hopeless. A unit then reports it, and an agent of team 0 squeezes through.
	patienceTicks = 2 * store.TicksPerSecond
	// maxFruitless is how many pushes an agent makes without getting any nearer its goal.
	maxFruitless = 64
	// maxSetbacks is how often an agent of team 0 is turned back, with nothing gained, before it squeezes through.
	maxSetbacks = 3
)

// Patience tells a wait in a moving queue from one that leads nowhere. Snapshot files hold it by the names of its fields.
type Patience struct {
	HeldSince int // the tick on which it last moved, or did not want to
	// ActiveAt is the latest tick on which it moved, or one that it waits for did. It spreads
	// back along a queue, a place each tick.
	ActiveAt int
	// Returning is set once it has been at rest, so that any later trip is one back from making way.
	Returning bool
	// BarredAt is the latest tick on which another team held it up, or one that it waits for.
	// GainedAt is the latest on which it got nearer its goal than ever.
	BarredAt, GainedAt int

	Distance    search.Cost // what remained when it first stepped, which breaks ties of priority
	Nearest     search.Cost
	Last        search.Cost // what remained at its latest step
	Losing      bool        // that was more than at the one before
	Setbacks    int
	SqueezesFor int // how many more steps it gains before it would wait again
	Fruitless   int
	RestsUntil  int // it pushes nobody before this tick
	Rests       int

	Errands, ErrandAt    int // how often it has sent others aside, and when it next may
	DetourAt, DetourWait int // when it may next look for a way round, and how long it last waited
}

func newPatience(tick int) Patience {
	return Patience{HeldSince: tick, ActiveAt: tick, BarredAt: tick - patienceTicks, GainedAt: tick, Nearest: unknown, Last: unknown}
}

// mayBeginPush reports whether an agent may ask others to make way for its own sake. One that
// is returning waits for things to go quiet first. A row that was pushed aside then closes up
// in order, where pushing back would shuffle a packed group for ever.
func (t *Traffic) mayBeginPush(a *agent) bool {
	now := t.clock.Now()
	return now >= a.RestsUntil && !t.besieged(a) && (!a.Returning || a.aside.of != 0 || now-max(a.ActiveAt, a.HeldSince) > t.stepTicks(a))
}

// besieged reports whether an agent has long got nowhere in a queue that another team holds up.
// Jostling for its head would keep both armies astir for ever.
func (t *Traffic) besieged(a *agent) bool {
	now := t.clock.Now()
	return now-a.BarredAt < patienceTicks && now-a.GainedAt > patienceTicks
}

// stepTicks returns about how long an agent's step takes, up to a limit.
func (t *Traffic) stepTicks(a *agent) int { return int(one/max(t.navigator(a).Speed(), one/16)) + 1 }

// heldBy notes that another agent kept a from a step.
func (t *Traffic) heldBy(a, other *agent) {
	a.ActiveAt = max(a.ActiveAt, other.ActiveAt)
	if t.navigator(other).Team() != t.navigator(a).Team() {
		a.BarredAt = t.clock.Now()
	} else if !t.facing(other, a) {
		a.BarredAt = max(a.BarredAt, other.BarredAt)
	}
	if t.moving(other) && t.navigator(other).Motion() != (vec{}) {
		a.ActiveAt = t.clock.Now()
	}
}

// facing reports whether an agent's route leads through where another stands.
func (t *Traffic) facing(a, other *agent) bool {
	return t.needs(a, t.placeAt(other, t.navigator(other).Position()), 1)
}

// noteStep follows an agent's progress as it begins a step. Pushing that gains nothing for
// long is a dance that would never end, so the agent rests from it, longer each time.
func (t *Traffic) noteStep(a *agent, pushed bool) {
	n, now := t.navigator(a), t.clock.Now()
	a.HeldSince, a.Distance = now, max(a.Distance, n.Remaining)
	losing := n.Remaining > a.Last
	a.Setbacks += int(store.Bit(losing && !a.Losing))
	a.Last, a.Losing = n.Remaining, losing
	if n.Remaining < a.Nearest {
		a.Setbacks, a.SqueezesFor = 0, max(a.SqueezesFor-1, 0)
		a.Nearest, a.Fruitless, a.Rests, a.RestsUntil, a.yieldsTo, a.DetourWait = n.Remaining, 0, 0, 0, 0, 0
		a.Errands, a.ErrandAt, a.GainedAt = 0, 0, now
		return
	}
	a.Fruitless += int(store.Bit(pushed))
	if a.Fruitless > maxFruitless {
		a.Fruitless, a.RestsUntil, a.since = 0, now+patienceTicks<<min(a.Rests, 10), now
		a.Rests++
	}
}

// wait handles an agent that wanted a step and found none.
func (t *Traffic) wait(a *agent) {
	n, now := t.navigator(a), t.clock.Now()
	quiet := now - max(a.ActiveAt, a.HeldSince)
	if t.mayBeginPush(a) {
		t.sendAside(a, quiet < patienceTicks/4)
	}
	if quiet < patienceTicks && (now >= a.RestsUntil || n.Team() != 0) {
		return
	}
	if to, wants := t.routes.NextWaypoint(n); wants && n.Team() == 0 && t.squeeze(a, to) {
		return
	}
	if quiet >= patienceTicks {
		t.routes.Stall(n, steps.HeldUp)
	}
}

// outOfPatience reports whether an agent of team 0 squeezes through with no more waiting: it has
// just had to, or it has been going to and fro.
func (t *Traffic) outOfPatience(a *agent) bool {
	return t.navigator(a).Team() == 0 && a.aside.of == 0 &&
		(a.SqueezesFor > 0 || a.Setbacks >= maxSetbacks && t.clock.Now()-a.GainedAt > patienceTicks)
}

// squeeze begins a step through any agents of team 0.
func (t *Traffic) squeeze(a *agent, to vec) bool {
	a.step.squeezing = true
	if a.step.squeezing = t.try(a, option{to: to, along: true}, none, 0); a.step.squeezing {
		a.SqueezesFor = 4
	}
	return a.step.squeezing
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
	if !passes || t.clock.Now()-max(a.ActiveAt, a.HeldSince) > patienceTicks/4 {
		t.endStep(a, false)
	}
}
