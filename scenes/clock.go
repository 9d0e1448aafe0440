package scenes

import (
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/screen"
)

const (
	stepTime = time.Second / screen.StepsPerSecond
	// longestFrame is the most time that one frame makes up for. After a stall the game goes on from where it was, and
	// a machine that cannot keep up runs slow instead of falling ever further behind.
	longestFrame = 6 * stepTime
)

// clock turns frames at any rate into fixed steps.
type clock struct {
	last time.Time
	owed time.Duration // less than a step
}

// advance begins a frame, and returns the time that it covers and the steps that are due.
func (c *clock) advance(now time.Time) (elapsed time.Duration, steps int) {
	if !c.last.IsZero() {
		elapsed = min(now.Sub(c.last), longestFrame)
	}
	c.last = now
	c.owed += elapsed
	steps = int(c.owed / stepTime)
	c.owed %= stepTime
	return elapsed, steps
}

// fraction is how far the frame is from the last step to the next.
func (c *clock) fraction() float64 { return float64(c.owed) / float64(stepTime) }
