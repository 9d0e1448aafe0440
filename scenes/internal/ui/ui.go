// Package ui is the demo's immediate-mode controls: one call draws a control and reports what the user did to it.
package ui

import (
	"slices"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
)

// UI draws controls. A label names its control, so the labels on one screen must differ.
type UI struct {
	// Inert makes the controls drawn next ignore the user, as those behind a dialog should. Begin clears it.
	Inert bool

	canvas view.Canvas
	input  *input.State
	sound  *sound.Player
	drawn  []control // from the back to the front
}

// control is an area that takes presses. A panel has no label.
type control struct {
	label string
	area  view.Rect
}

// New returns controls that listen to an input and blip through a player.
func New(in *input.State, player *sound.Player) *UI { return &UI{input: in, sound: player} }

// Claim gives new presses to the controls and panels of the last frame, so that none falls through to a map.
func (u *UI) Claim() {
	for _, c := range slices.Backward(u.drawn) {
		u.input.Claim(c.area)
	}
}

// Begin starts a frame.
func (u *UI) Begin(canvas view.Canvas) { u.canvas, u.Inert, u.drawn = canvas.HUD(), false, u.drawn[:0] }

// Controls returns where this frame's live controls are, by label.
func (u *UI) Controls() map[string]view.Rect {
	controls := map[string]view.Rect{}
	for _, c := range u.drawn {
		if c.label != "" {
			controls[c.label] = c.area
		}
	}
	return controls
}

// Hold is a control that draws nothing. It returns the press that began on it, for as long as that lasts.
func (u *UI) Hold(r view.Rect, label string) (view.Press, bool) {
	if u.Inert {
		return view.Press{}, false
	}
	u.drawn = append(u.drawn, control{label, r})
	return u.input.Claim(r)
}

// Area is a button that draws nothing. It reports whether the pointer is on it, and whether it was just clicked.
func (u *UI) Area(r view.Rect, label string) (hovered, clicked bool) {
	press, held := u.Hold(r, label)
	if held {
		hovered = r.Contains(press.At)
	} else {
		hovered = !u.Inert && !u.input.Touch && !u.input.Held(input.Click) && r.Contains(u.input.At)
	}
	if clicked = hovered && press.Ended; clicked {
		u.sound.Play(sound.Blip)
	}
	return hovered, clicked
}

// Panel draws a dark plate with bright corners, for controls or text to sit on.
func (u *UI) Panel(r view.Rect) {
	u.drawn = append(u.drawn, control{area: r})
	u.canvas.Fill(r, 0, view.Fade(theme.Panel, 0.95))
	u.canvas.Box(r.Inset(0.5), view.Stroke{Color: theme.Border})
	u.Brackets(r.Inset(0.5), 9, view.Stroke{Color: view.Fade(theme.Cyan, 0.75), Glow: 5})
}

// Brackets marks the corners of a rectangle with arms of some length.
func (u *UI) Brackets(r view.Rect, arm float64, stroke view.Stroke) {
	for _, side := range [4]view.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		corner := r.Center().Add(view.Pt(side.X*r.W/2, side.Y*r.H/2))
		u.canvas.Polyline([]view.Point{corner.Sub(view.Pt(side.X*arm, 0)), corner, corner.Sub(view.Pt(0, side.Y*arm))}, stroke)
	}
}

// Button reports whether it was clicked.
func (u *UI) Button(r view.Rect, label string) bool { return u.Choice(r, label, false) }

// Choice is a button that is lit while it is the chosen one of its group.
func (u *UI) Choice(r view.Rect, label string, chosen bool) bool {
	return u.button(r, label, label, chosen)
}

// Icon is a button that shows some shapes, given round its middle, in place of its label.
func (u *UI) Icon(r view.Rect, label string, icon Icon) bool {
	clicked := u.button(r, label, "", false)
	icon.Draw(u.canvas, r.Center(), theme.Text)
	return clicked
}

func (u *UI) button(r view.Rect, label, shown string, lit bool) bool {
	_, clicked := u.Area(r, label)
	pointer := &u.input.Pointer
	if u.Inert {
		pointer = nil
	}
	u.canvas.Button(pointer, r, shown, lit)
	return clicked
}

// Toggle is a labelled switch. It reports whether it was clicked, and leaves the flipping to the caller.
func (u *UI) Toggle(r view.Rect, label string, on bool) bool {
	hovered, clicked := u.Area(r, label)
	y := r.Center().Y
	track, knob, x := theme.Border, theme.Dim, r.X+7
	if on {
		track, knob, x = view.Mix(theme.Control, theme.Cyan, 0.4), theme.Cyan, r.X+19
	}
	u.canvas.Fill(view.Rect{X: r.X, Y: y - 7, W: 26, H: 14}, 7, track)
	if on {
		u.canvas.Glow(view.Pt(x, y), 14, view.Fade(knob, 0.7))
	}
	u.canvas.Dot(view.Pt(x, y), 5, knob)
	style := Tinted(Note, theme.Text)
	if hovered {
		style.Color = theme.White
	}
	u.canvas.Text(view.Pt(r.X+33, y), label, style)
	return clicked
}

// Slider shows a share from 0 to 1. While it is dragged it returns the share under the cursor, and true.
// Its label is not shown.
func (u *UI) Slider(r view.Rect, label string, share float64) (float64, bool) {
	press, dragged := u.Hold(r, label)
	knobRadius := max(5, r.H/5)
	left, width, y := r.X+knobRadius, r.W-2*knobRadius, r.Center().Y
	if dragged {
		share = (press.At.X - left) / width
	}
	share = max(0, min(share, 1))
	knob := view.Pt(left+share*width, y)
	u.canvas.Line(view.Pt(left, y), view.Pt(left+width, y), view.Stroke{Color: theme.Border, Width: 2})
	u.canvas.Line(view.Pt(left, y), knob, view.Stroke{Color: theme.Cyan, Width: 2, Glow: 5})
	if dragged || !u.Inert && !u.input.Touch && r.Contains(u.input.At) {
		u.canvas.Glow(knob, 20, theme.Cyan)
	}
	u.canvas.Dot(knob, knobRadius, theme.White)
	return share, dragged
}
