package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/systems/internal/step"
)

// Stall is the event of a navigator or a follower finding that it cannot get on. It comes once
// for each wait. The mover keeps its goal, and goes on when it can.
type Stall struct {
	Entity donburi.Entity
	Cause  StallCause
}

// StallCause is why a mover cannot get on.
type StallCause uint8

const (
	// NoWay means that no route leads to the goal, or that the goal or the mover's class does not exist.
	NoWay = StallCause(step.NoWay)
	// GoalTaken means that another stands on the goal. The mover waits nearby.
	GoalTaken = StallCause(step.GoalTaken)
	// HeldUp means that others stand in the way who cannot or will not move, and that there is no way round them.
	HeldUp = StallCause(step.HeldUp)
)

// String returns the cause in two words, such as "goal-taken".
func (c StallCause) String() string {
	if c < NoWay || c > HeldUp {
		return "unknown"
	}
	return [...]string{NoWay: "no-way", GoalTaken: "goal-taken", HeldUp: "held-up"}[c]
}

func (e *Engine) announceStalls(stalls []step.Stall) {
	for _, s := range stalls {
		Emit(e, Stall{s.Entity, StallCause(s.Cause)})
	}
}
