package crowd

import "github.com/hud-asteroids/engine/systems/internal/store"

// Two doors that open and shut by turns would have a follower pace between them for ever. So one that
// new fields keep turning back balks: it stands until the field leads its way again. If that
// takes too long it gives in. The next time it waits twice as long, and says that it is held up.
const (
	turnsToBalk, mostTurns = 3, 8
	firstBalk              = 4 * store.TicksPerSecond
	// realGain is the steps that a follower must gain for its turns to be forgotten.
	realGain = 8
)

// facesAway reports whether a follower's hint leads back the way that it came. Once it has balked,
// a turn to the side counts too if that way is much longer, as at the very door.
func (a *agent) facesAway() bool {
	const sideways = fullSpeed / 16
	way := headings[a.hint.way&15]
	along := int(a.facing.x)*way.X + int(a.facing.y)*way.Y
	return along < -sideways || along <= sideways && a.turns >= turnsToBalk && a.hint.way < noHeading && int(a.hint.steps) > int(a.restsAt)+realGain
}

// giveIn turns a follower to its hint, so that the turn is counted only once.
func (a *agent) giveIn() {
	a.face(int32(drives[a.hint.way&15].x), int32(drives[a.hint.way&15].y))
}

// balks counts a turn, if a new field has turned a follower back, and reports whether it was one too many.
func (a *agent) balks(f *flow) bool {
	if !a.facesAway() || !f.rerouted && !f.goalShifted { // a rock goes by, and a unit may be waiting for it
		return false
	}
	if a.turns == 0 || f.goalShifted || f.chasers != 0 || int(a.hint.steps)+realGain < int(a.restsAt) {
		a.turns, a.restsAt = 0, a.hint.steps
	}
	if a.turns, a.restsAt = max(a.turns, min(a.turns+1, turnsToBalk)), min(a.restsAt, a.hint.steps); a.turns < turnsToBalk {
		a.giveIn()
	}
	return a.turns >= turnsToBalk
}

// keepsBalking reports whether a follower that balks stands for another tick.
func (w *wait) keepsBalking(a *agent, f *flow) bool {
	if w.balked++; !a.facesAway() {
		a.restsAt = min(a.restsAt, a.hint.steps)
	} else if !f.goalShifted && w.balked < firstBalk<<(min(max(a.turns, turnsToBalk), mostTurns)-turnsToBalk) {
		return true
	} else {
		a.turns = min(a.turns+1, mostTurns)
	}
	a.giveIn()
	a.mode, w.balked, w.stalled = flowing, 0, false
	return false
}
