package main

import (
	"fmt"
	"image/color"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
)

type layout struct {
	figures, advice, panel, field view.Rect
	columns                       int
}

// layOut puts the buttons along the bottom, or down the side of a phone that is held sideways.
func layOut(screen view.Screen) (l layout) {
	l.field = screen.Bounds.Inset(4)
	if screen.Compact && !screen.Upright() {
		l.panel, l.columns = l.field.CutRight(96, 4), 1
	} else {
		l.panel, l.columns = l.field.CutBottom(view.FingerSize+4, 4), len(buttons)
	}
	l.figures, l.advice = l.field.CutTop(28, 0), l.field.CutBottom(22, 0)
	return l
}

func (l layout) button(i int) view.Rect { return l.panel.Tile(i, l.columns, len(buttons)/l.columns, 4) }

func (l layout) card() view.Rect {
	return view.Rect{X: l.field.Center().X - 165, Y: l.field.Center().Y - 56, W: 330, H: 112}
}

func (l layout) answer(i int) view.Rect {
	card := l.card().Inset(12)
	return card.CutBottom(view.FingerSize, 0).Tile(i, 2, 1, 12)
}

func (s *screen) drawHUD(c *view.Canvas, e *systems.Engine) {
	hud, l, g := c.HUD(), layOut(s.Screen), gameOf(e)
	write := func(area view.Rect, text string, ink color.NRGBA, size float64) {
		hud.Text(area.Center(), text, view.TextStyle{Color: ink, Size: size, Align: view.AlignCenter, Bold: size > 13})
	}
	button := func(area view.Rect, label, key string, lit bool) {
		if !s.Pointer.Touch && !s.Screen.Compact {
			label += "  (" + key + ")"
		}
		hud.Button(&s.Pointer, area, label, lit)
	}
	size := min(20, l.figures.W/25)
	write(l.figures.Tile(0, 4, 1, 0), fmt.Sprint("Gold ", g.gold), yellow, size)
	write(l.figures.Tile(1, 4, 1, 0), fmt.Sprint("Lives ", g.lives), green, size)
	write(l.figures.Tile(2, 4, 1, 0), fmt.Sprint("Wave ", g.wave, "/", lastWave), white, size)
	if g.wave < lastWave && !g.lost() {
		write(l.figures.Tile(3, 4, 1, 0), fmt.Sprint("Next in ", (g.nextWave+second-1)/second), pink, size)
	}
	for i, b := range buttons {
		button(l.button(i), b.label, b.key.String(), i == s.tool)
	}

	switch {
	case s.refusal != nil && e.Ticks() < s.refusedTick+2*second:
		write(l.advice, "No: "+s.refusal.Error(), yellow, 15)
	case s.Pointer.Touch:
		write(l.advice, "Tap a cell to aim, and again to act. Pinch to zoom.", grey, 13)
	case s.tool == sellTool:
		write(l.advice, "Click a tower to sell it.", grey, 13)
	default:
		write(l.advice, "Click to build. Right click: mortar. D: debug overlay.", grey, 13)
	}

	card := l.card()
	if s.Paused || g.over(e) {
		hud.Fill(card, 6, view.Fade(night, 0.92))
	}
	switch {
	case s.Paused:
		write(card.CutTop(56, 0), "Give this game up?", yellow, 22)
		button(l.answer(0), "Go on", "Esc", false)
		button(l.answer(1), "Give up", "Enter", false)
	case g.lost():
		write(card, "The base has fallen.", pink, 22)
	case g.won(e):
		write(card, "The base stands!", green, 22)
	}
}
