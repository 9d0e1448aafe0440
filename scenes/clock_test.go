package scenes

import (
	"math"
	"testing"
	"time"
)

func TestStepsAndFractionFollowTimeAtAnyRefreshRate(t *testing.T) {
	for _, rate := range []int{24, 30, 60, 75, 144, 240} {
		var c clock
		start, steps := time.Unix(1, 0), 0
		for frame := range 10*rate + 1 {
			since := time.Duration(frame) * time.Second / time.Duration(rate)
			_, due := c.advance(start.Add(since))
			steps += due
			if shown := float64(steps) + c.fraction(); c.fraction() >= 1 || math.Abs(shown-60*since.Seconds()) > 0.001 {
				t.Fatalf("%d Hz: %v steps are shown after %v", rate, shown, since)
			}
		}
	}
}

func TestAStallIsNotMadeUpFor(t *testing.T) {
	var c clock
	c.advance(time.Unix(1, 0))
	if _, steps := c.advance(time.Unix(61, 0)); steps != 6 {
		t.Errorf("%d steps after a stall of a minute, want 6", steps)
	}
}
