package nav

import (
	"cmp"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

const (
	// A navigator commits once it has been turned back so often, and has gained nothing for so many ticks.
	turnsToCommit, ticksToCommit = 2, 3 * store.TicksPerSecond
	// slackSteps is the change in a route that counts as neither a gain nor a turning back.
	slackSteps = 4
	slack      = slackSteps * search.Straight
	// firstWait caps the wait at a block. It doubles each time that it proves too short.
	firstWait = 10 * store.TicksPerSecond
)

// commitment keeps a navigator from pacing for ever between two doors that open and shut. Once committed, it no
// longer turns for a short cut or from a dearer cell, and it waits at a block for twice as long as the map has lately taken to change.
type commitment struct {
	turnedBack int
	closest    search.Cost // the least that remained when it was turned back
	since      int         // when that was
	turnedAt   int         // or when it last had to hold its course
	period     int         // the most ticks between two turnings
	haltedFor  int
}

func (c *commitment) committed() bool { return c.turnedBack >= turnsToCommit }

func (c *commitment) longestWait() int {
	return min(2*c.period, firstWait<<min(max(c.turnedBack-turnsToCommit, 0), 10))
}

// turnsBack reports whether a change to the map has left a navigator only a route that is well worse than the one that it had.
func (rs *Routes) turnsBack(n *Navigator, found *outcome) bool {
	spoiled := n.Planned() && (n.due == Blocked || n.due == Dearer)
	if n.Timed() { // only its plan is watched, and that may be a small part of its guide
		spoiled = rs.Timed(n).worsened && n.due != GoalChanged && n.due != TargetsChanged && n.due != LeftRoute
	}
	had := outcome{status: n.status, end: n.wanted, toward: n.toward}
	return spoiled && cmp.Or(cmp.Compare(rs.shortfall(n, found), rs.shortfall(n, &had)), cmp.Compare(found.cost, n.Remaining+slack)) > 0
}

// noteTurningBack counts a route that is about to be laid, if it turns the navigator back.
func (rs *Routes) noteTurningBack(n *Navigator, found *outcome, steps int) {
	c, now := &n.commitment, rs.clock.Now()
	switch {
	case n.due == TargetsChanged || n.speed <= 0 || rs.improveEvery == 1 && !rs.meter.Limited(): // the last asks for the cheapest route at all times
		*c = commitment{}
	case found.holdsOut:
		c.turnedAt, c.haltedFor = now, c.haltedFor+min(now-n.plannedAt, n.horizon*n.stepTicks)
	// What remains of a dearer route is at the new prices already.
	case rs.turnsBack(n, found), n.due == Dearer && !n.Timed() && steps > int(n.Last()-n.At)+slackSteps:
		c.turn(n.Remaining, now, ticksToCommit)
	case n.Timed():
		c.haltedFor = 0
	// Halfway between two doors each turn costs little. That counts once it has had ample time to gain.
	case n.due == Blocked && n.Planned() && found.cost > n.Remaining && !c.committed():
		c.turn(n.Remaining, now, ticksToCommit+int(4*slackSteps*one/n.speed))
	}
}

// turn counts a turning back with so much of the route left. It commits only after so many ticks with no gain.
func (c *commitment) turn(remaining search.Cost, now, patience int) {
	if c.turnedBack == 0 || remaining+slack < c.closest {
		*c = commitment{closest: remaining, since: now, turnedAt: now}
	}
	if c.turnedBack++; now-c.since < patience {
		c.turnedBack = 1
	}
	c.period, c.turnedAt, c.haltedFor = max(c.period, now-c.turnedAt), now, 0
}

// reviewCommitment ends one at the goal, and suspends one that has long been needless.
func (rs *Routes) reviewCommitment(n *Navigator) {
	if n.state == arrived {
		n.commitment = commitment{}
	} else if n.committed() && rs.clock.Now()-n.turnedAt > 2*n.longestWait() {
		n.turnedBack = turnsToCommit - 1
	}
}

// holdsCourse reports whether a committed navigator puts off the search that is due.
func (rs *Routes) holdsCourse(n *Navigator) bool {
	if n.due != Blocked && n.due != Dearer || n.Timed() || n.lane != noLane {
		return false
	}
	const lookEvery = 16
	now := rs.clock.Now()
	if n.turnedAt = now; n.state != walking || n.speed <= 0 {
		n.haltedFor++
	} else if (now+int(n.slot))%lookEvery == 0 && rs.stretchOpen(n, 0, n.Last()) {
		n.due, n.improvable = noReason, true
	}
	return n.haltedFor <= n.longestWait()
}

// waitsOutBlock reports whether a committed navigator with a horizon stands still rather than take a guide that turns it back.
func (rs *Routes) waitsOutBlock(n *Navigator, found *outcome) bool {
	return n.committed() && n.haltedFor <= n.longestWait() && rs.turnsBack(n, found)
}
