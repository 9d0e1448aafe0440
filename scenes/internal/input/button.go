package input

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/view"
)

const (
	repeatDelay    = 350 * time.Millisecond
	repeatInterval = 60 * time.Millisecond
)

// button is the state of one key or button.
type button struct {
	held, pressed, repeated bool
	consumed                bool
	untilRepeat             time.Duration
}

func (b *button) down() bool { return b.held || b.consumed }

// update advances a frame. tapped tells of a new press, which may have ended or followed a release within the frame.
func (b *button) update(down, tapped bool, elapsed time.Duration) {
	switch {
	case tapped || down && !b.down():
		*b = button{held: true, pressed: true, repeated: true, untilRepeat: repeatDelay}
	case !down:
		*b = button{}
	case b.held:
		b.untilRepeat -= elapsed
		b.pressed, b.repeated = false, b.untilRepeat <= 0
		if b.repeated {
			b.untilRepeat = repeatInterval
		}
	}
}

// leans reports whether a stick stands in for a D-pad button. It lets go later than it takes hold, so that a stick
// resting near the threshold does not chatter.
func leans(stick view.Point, b ebiten.StandardGamepadButton, already bool) bool {
	threshold := 0.55
	if already {
		threshold = 0.35
	}
	switch b {
	case ebiten.StandardGamepadButtonLeftLeft:
		return stick.X < -threshold
	case ebiten.StandardGamepadButtonLeftRight:
		return stick.X > threshold
	case ebiten.StandardGamepadButtonLeftTop:
		return stick.Y < -threshold
	case ebiten.StandardGamepadButtonLeftBottom:
		return stick.Y > threshold
	default:
		return false
	}
}
