// Package input takes one snapshot a frame of the keyboard, the mouse, fingers and standard gamepads.
package input

import (
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/hud-asteroids/engine/scenes/view"
)

// Action is something that the player can ask for, and every way of asking. The left stick counts as the D-pad.
type Action struct {
	Keys  []ebiten.Key
	Mouse []ebiten.MouseButton
	Pad   []ebiten.StandardGamepadButton
}

// Keys returns the action of pressing any of some keys, as [view.KeyAt] reads them.
func Keys(keys ...ebiten.Key) Action { return Action{Keys: keys} }

// OrPad returns the action with gamepad buttons that also ask for it.
func (a Action) OrPad(buttons ...ebiten.StandardGamepadButton) Action {
	a.Pad = buttons
	return a
}

// The actions that all screens share.
var (
	Up      = Keys(ebiten.KeyArrowUp).OrPad(ebiten.StandardGamepadButtonLeftTop)
	Down    = Keys(ebiten.KeyArrowDown).OrPad(ebiten.StandardGamepadButtonLeftBottom)
	Left    = Keys(ebiten.KeyArrowLeft).OrPad(ebiten.StandardGamepadButtonLeftLeft)
	Right   = Keys(ebiten.KeyArrowRight).OrPad(ebiten.StandardGamepadButtonLeftRight)
	Confirm = Keys(ebiten.KeyEnter, ebiten.KeyNumpadEnter).OrPad(ebiten.StandardGamepadButtonRightBottom)
	Back    = Keys(ebiten.KeyEscape).OrPad(ebiten.StandardGamepadButtonRightRight)

	Shift = Keys(ebiten.KeyShiftLeft, ebiten.KeyShiftRight)
	Alt   = Keys(ebiten.KeyAltLeft, ebiten.KeyAltRight)

	Click       = Action{Mouse: []ebiten.MouseButton{ebiten.MouseButtonLeft}}
	RightClick  = Action{Mouse: []ebiten.MouseButton{ebiten.MouseButtonRight}}
	MiddleClick = Action{Mouse: []ebiten.MouseButton{ebiten.MouseButtonMiddle}}
)

// State is the input of one frame. Ask its Pointer about the left button, so that fingers count too. A press shows
// for that frame only, and a frame may have no step, so a screen that acts in steps must remember it.
type State struct {
	view.Pointer
	Typed    []ebiten.Key // the keys that went down
	AimStick view.Point   // the lean of the right stick, up to 1
	Dropped  fs.FS        // files dropped on the window, or nil

	meanings map[ebiten.Key]ebiten.Key // of the keys that are down, by place
	keys     [ebiten.KeyMax + 1]button
	mouse    [ebiten.MouseButtonMax + 1]button
	pad      [ebiten.StandardGamepadButtonMax + 1]button
	gamepads []ebiten.GamepadID
}

// Held reports whether the action is being asked for. A tap shorter than a frame counts for that frame.
func (s *State) Held(a Action) bool { return s.some(a, func(b button) bool { return b.held }) }

// Pressed reports whether the action began in this frame.
func (s *State) Pressed(a Action) bool { return s.some(a, func(b button) bool { return b.pressed }) }

// Repeated is Pressed, and then true again at the pace of a held key in a text editor.
func (s *State) Repeated(a Action) bool { return s.some(a, func(b button) bool { return b.repeated }) }

// Consume hides an action's keys and buttons from whoever asks later, until they are pressed again.
func (s *State) Consume(a Action) {
	s.each(a, func(b *button) { *b = button{consumed: b.held || b.consumed} })
}

func (s *State) some(a Action, test func(button) bool) (found bool) {
	s.each(a, func(b *button) { found = found || test(*b) })
	return found
}

func (s *State) each(a Action, visit func(*button)) {
	for _, key := range a.Keys {
		visit(&s.keys[key])
	}
	for _, b := range a.Mouse {
		visit(&s.mouse[b])
	}
	for _, b := range a.Pad {
		visit(&s.pad[b])
	}
}

// Poll reads the devices.
func (s *State) Poll(elapsed time.Duration, screen view.Screen) {
	s.Update(screen)
	s.Dropped = ebiten.DroppedFiles()
	s.pollKeys(elapsed)
	for i := range s.mouse {
		b := ebiten.MouseButton(i)
		s.mouse[i].update(ebiten.IsMouseButtonPressed(b), inpututil.IsMouseButtonJustPressed(b), elapsed)
	}
	s.gamepads = ebiten.AppendGamepadIDs(s.gamepads[:0])
	s.AimStick = view.Point{}
	for _, id := range s.gamepads {
		s.AimStick = s.AimStick.Add(view.Pt(
			ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisRightStickHorizontal),
			ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisRightStickVertical)))
	}
	for i := range s.pad {
		b := ebiten.StandardGamepadButton(i)
		s.pad[i].update(slices.ContainsFunc(s.gamepads, func(id ebiten.GamepadID) bool {
			stick := view.Pt(
				ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal),
				ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical))
			return ebiten.IsStandardGamepadButtonPressed(id, b) || leans(stick, b, s.pad[b].down())
		}), false, elapsed)
	}
}

// pollKeys gives each key the meaning that it had when it went down, for as long as it is held.
func (s *State) pollKeys(elapsed time.Duration) {
	if s.meanings == nil {
		s.meanings = map[ebiten.Key]ebiten.Key{}
	}
	var down, tapped [ebiten.KeyMax + 1]bool
	s.Typed = s.Typed[:0]
	for _, place := range inpututil.AppendJustPressedKeys(nil) {
		delete(s.meanings, place)
		if key, ok := view.KeyAt(place); ok {
			s.meanings[place], tapped[key], s.Typed = key, true, append(s.Typed, key)
		}
	}
	for place, key := range s.meanings {
		down[key] = down[key] || ebiten.IsKeyPressed(place)
	}
	for key := range s.keys {
		s.keys[key].update(down[key], tapped[key], elapsed)
	}
}

// Simulate stands in for Poll in tests: it is a frame in which just these actions are held.
func (s *State) Simulate(elapsed time.Duration, cursor view.Point, held ...Action) {
	s.hold(elapsed, held)
	asked := func(a Action) bool { return s.some(a, func(b button) bool { return b.down() }) }
	s.Feed(view.Reading{Cursor: cursor, Left: asked(Click), Pan: asked(RightClick) || asked(MiddleClick)})
}

// SimulateFingers is a frame with just these fingers down.
func (s *State) SimulateFingers(elapsed time.Duration, fingers ...view.Point) {
	s.hold(elapsed, nil)
	s.Feed(view.Reading{Fingers: maps.Collect(slices.All(fingers))})
}

func (s *State) hold(elapsed time.Duration, held []Action) {
	s.Typed, s.Dropped = s.Typed[:0], nil
	down := map[*button]bool{}
	for _, a := range held {
		s.each(a, func(b *button) { down[b] = true })
	}
	for _, buttons := range [][]button{s.keys[:], s.mouse[:], s.pad[:]} {
		for i := range buttons {
			buttons[i].update(down[&buttons[i]], false, elapsed)
		}
	}
	for key, b := range s.keys {
		if b.pressed {
			s.Typed = append(s.Typed, ebiten.Key(key))
		}
	}
}

// Work passes the frame's keys and presses to the debug overlay.
func (s *State) Work(overlay *view.Overlay) {
	for _, key := range s.Typed {
		overlay.Press(key)
	}
	overlay.Claim(&s.Pointer)
}
