package nav

import "github.com/hud-asteroids/engine/search"

// turnsToCommit is how often a unit is turned back, with nothing gained in between, before it commits.
const turnsToCommit = 2

// commitment keeps a unit from pacing for ever between two doors that open and shut. Once
// committed, it no longer turns for a short cut, and it waits at a block for as long as
// the map has lately taken to change.
type commitment struct {
	turnedBack int
	closest    search.Cost // the least that remained when it was turned back
	turnedAt   int
	period     int // the most ticks between two turnings
	haltedFor  int
}

// noteTurningBack counts a new route that is well longer than what was left of a blocked one.
func (c *commitment) noteTurningBack(left search.Cost, found outcome, tick int) {
	const slack = 4 * search.Straight
	if found.status != search.Found || found.cost <= left+slack {
		return
	}
	if c.turnedBack == 0 || left+slack < c.closest {
		*c = commitment{closest: left, turnedAt: tick}
	}
	c.turnedBack++
	c.period, c.turnedAt, c.haltedFor = max(c.period, tick-c.turnedAt), tick, 0
}

// holdsCourse reports whether a committed unit puts off the search that is due.
func (rs *Routes) holdsCourse(n *Navigator) bool {
	if n.due != Blocked || n.Timed() || n.lane != noLane {
		return false
	}
	if n.state == halted {
		n.haltedFor++
	}
	return n.haltedFor <= 2*n.period
}
