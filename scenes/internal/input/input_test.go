package input

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/view"
)

const frame = 10 * time.Millisecond

func TestAHeldActionIsPressedOnceAndThenRepeats(t *testing.T) {
	for _, device := range []Action{{Keys: Down.Keys}, {Pad: Down.Pad}} {
		var s State
		var presses, repeats int
		for range 100 {
			s.Simulate(frame, view.Point{}, device)
			if s.Pressed(Down) {
				presses++
			}
			if s.Repeated(Down) {
				repeats++
			}
		}
		if presses != 1 || repeats != 12 || !s.Held(Down) || s.Held(Up) {
			t.Errorf("%+v held for a second: %d presses and %d repeats", device, presses, repeats)
		}
	}
}

func TestAConsumedActionWaitsForTheNextPress(t *testing.T) {
	var s State
	s.Simulate(frame, view.Point{}, Confirm)
	s.Consume(Confirm)
	s.Simulate(time.Second, view.Point{}, Confirm)
	if s.Held(Confirm) || s.Repeated(Confirm) {
		t.Error("the same press shows again")
	}
	s.Simulate(frame, view.Point{})
	s.Simulate(frame, view.Point{}, Confirm)
	if !s.Pressed(Confirm) {
		t.Error("the next press is lost")
	}
}

func TestATapWithinAFrameCounts(t *testing.T) {
	var b button
	if b.update(false, true, frame); !b.pressed || !b.held {
		t.Errorf("got %+v", b)
	}
}

func TestAStickNearTheThresholdDoesNotChatter(t *testing.T) {
	const left = ebiten.StandardGamepadButtonLeftLeft
	halfway := view.Pt(-0.5, 0)
	if leans(halfway, left, false) || !leans(halfway, left, true) || !leans(view.Pt(-1, 0), left, false) {
		t.Error("halfway should neither take hold nor let go")
	}
}
