package ui

import (
	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
)

// MenuRow is the height of one item of a menu.
const MenuRow = view.FingerSize

// Menu is a column of items for the keyboard, the pointer or a gamepad. Keep it from frame to frame.
type Menu struct {
	Items    []string
	Selected int
	// Leftward says that the item was chosen by a click on its left third.
	Leftward bool
}

// Menu draws a menu of some width downward from the middle of its top edge, and reports whether the selected item was
// chosen.
func (u *UI) Menu(m *Menu, top view.Point, width float64) bool {
	row := func(i int) view.Rect {
		return view.Rect{X: top.X - width/2, Y: top.Y + float64(i)*MenuRow, W: width, H: MenuRow}
	}
	chosen := !u.Inert && u.steer(m, row)
	for i, item := range m.Items {
		style := view.TextStyle{Color: theme.Dim, Size: 18, Spacing: 4, Bold: true, Align: view.AlignCenter}
		if i == m.Selected {
			style.Color = theme.White
			u.canvas.Fill(row(i).Inset(4), 0, view.Fade(theme.Cyan, 0.13))
			u.Brackets(row(i).Inset(4), 9, view.Stroke{Color: theme.Cyan, Width: 2, Glow: 9})
		}
		u.canvas.Text(row(i).Center(), item, style)
	}
	return chosen
}

func (u *UI) steer(m *Menu, row func(int) view.Rect) (chosen bool) {
	n, before := len(m.Items), m.Selected
	if n == 0 {
		return false
	}
	if u.input.Repeated(input.Down) {
		m.Selected = (m.Selected + 1) % n
	}
	if u.input.Repeated(input.Up) {
		m.Selected = (m.Selected + n - 1) % n
	}
	chosen, m.Leftward = u.input.Pressed(input.Confirm), false
	for i, item := range m.Items {
		// A cursor that only rests on an item must not fight the arrow keys.
		if hovered, clicked := u.Area(row(i), item); clicked || hovered && (u.input.Touch || u.input.Moved != view.Point{}) {
			m.Selected, chosen = i, chosen || clicked
			m.Leftward = clicked && u.input.At.X < row(i).X+row(i).W/3
		}
	}
	if chosen {
		// Whatever the choice opens must not see the same press.
		u.input.Consume(input.Confirm)
	}
	if chosen || m.Selected != before {
		u.sound.Play(sound.Blip)
	}
	return chosen
}
