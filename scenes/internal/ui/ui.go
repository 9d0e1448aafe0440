// Package ui is the demo's immediate-mode controls: one call draws a control and reports what the user did to it.
package ui

import (
	"image/color"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
)

// The styles of text that screens share.
var (
	Title   = view.TextStyle{Color: theme.White, Size: 22, Spacing: 4, Bold: true}
	Heading = view.TextStyle{Color: theme.Dim, Size: 10, Spacing: 2, Bold: true}
	Body    = view.TextStyle{Color: theme.Text, Size: 13}
	Note    = view.TextStyle{Color: theme.Dim, Size: 12}
)

// Tinted returns a style in another colour.
func Tinted(style view.TextStyle, c color.NRGBA) view.TextStyle {
	style.Color = c
	return style
}

// Aligned returns a style with another alignment.
func Aligned(style view.TextStyle, align view.Align) view.TextStyle {
	style.Align = align
	return style
}

// Shorten cuts a text down to so many letters, the last an ellipsis, if it has more.
func Shorten(text string, letters int) string {
	if runes := []rune(text); len(runes) > letters {
		return string(runes[:letters-1]) + "…"
	}
	return text
}

// UI draws controls. A label names its control, so the labels on one screen must differ.
type UI struct {
	// Inert makes the controls drawn next ignore the user, as those behind a dialog should. Begin clears it.
	Inert bool

	canvas   view.Canvas
	input    *input.State
	sound    *sound.Player
	dragging string
	controls map[string]view.Rect
}

// New returns controls that listen to an input and blip through a player.
func New(in *input.State, player *sound.Player) *UI {
	return &UI{input: in, sound: player, controls: map[string]view.Rect{}}
}

// Begin starts a frame.
func (u *UI) Begin(canvas view.Canvas) {
	u.canvas, u.Inert = canvas.HUD(), false
	clear(u.controls)
	if !u.input.Held(input.Click) {
		u.dragging = ""
	}
}

// Controls returns where this frame's live controls are, by label.
func (u *UI) Controls() map[string]view.Rect { return u.controls }

// touch registers a control, and reports whether the cursor is on it and whether it was just clicked.
func (u *UI) touch(r view.Rect, label string) (hovered, clicked bool) {
	if u.Inert {
		return false, false
	}
	u.controls[label] = r
	hovered = u.dragging == "" && r.Contains(u.input.Cursor)
	return hovered, hovered && u.input.Pressed(input.Click)
}

// Panel draws a dark plate with bright corners, for controls or text to sit on.
func (u *UI) Panel(r view.Rect) {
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
	clicked, ink := u.Key(r, label, chosen)
	u.canvas.Text(r.Center(), label, view.TextStyle{Color: ink, Size: 12, Align: view.AlignCenter})
	return clicked
}

// Key is a Choice that does not show its label: the caller draws an icon on it, in the ink returned.
func (u *UI) Key(r view.Rect, label string, chosen bool) (clicked bool, ink color.NRGBA) {
	hovered, clicked := u.touch(r, label)
	fill, ink := theme.Control, theme.Text
	switch {
	case chosen:
		fill, ink = view.Mix(theme.Control, theme.Cyan, 0.2), theme.White
	case hovered:
		fill, ink = theme.Border, theme.White
	}
	u.canvas.Fill(r, 2, fill)
	if chosen {
		u.canvas.Box(r.Inset(0.5), view.Stroke{Color: theme.Cyan, Glow: 6})
	}
	if clicked {
		u.sound.Play(sound.Blip)
	}
	return clicked, ink
}

// Toggle is a labelled switch. It reports whether it was clicked, and leaves the flipping to the caller.
func (u *UI) Toggle(r view.Rect, label string, on bool) bool {
	hovered, clicked := u.touch(r, label)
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
	if clicked {
		u.sound.Play(sound.Blip)
	}
	return clicked
}

// Slider shows a share from 0 to 1. While it is dragged it returns the share under the cursor, and true.
// Its label is not shown.
func (u *UI) Slider(r view.Rect, label string, share float64) (float64, bool) {
	hovered, clicked := u.touch(r, label)
	if clicked {
		u.dragging = label
	}
	const knobRadius = 5
	left, width, y := r.X+knobRadius, r.W-2*knobRadius, r.Center().Y
	dragged := u.dragging == label
	if dragged {
		share = (u.input.Cursor.X - left) / width
	}
	share = max(0, min(share, 1))
	knob := view.Pt(left+share*width, y)
	u.canvas.Line(view.Pt(left, y), view.Pt(left+width, y), view.Stroke{Color: theme.Border, Width: 2})
	u.canvas.Line(view.Pt(left, y), knob, view.Stroke{Color: theme.Cyan, Width: 2, Glow: 5})
	if hovered || dragged {
		u.canvas.Glow(knob, 20, theme.Cyan)
	}
	u.canvas.Dot(knob, knobRadius, theme.White)
	return share, dragged
}
