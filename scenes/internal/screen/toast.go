package screen

import (
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
)

const (
	toastTime   = 3 * time.Second
	warningTime = 10 * time.Second
	fadeTime    = 400 * time.Millisecond
)

type toast struct {
	message string
	left    time.Duration
	warning bool
}

func (t *toast) age(elapsed time.Duration) {
	if t.left -= elapsed; t.left <= 0 {
		*t = toast{}
	}
}

func (t *toast) draw(canvas view.Canvas, compact bool) {
	if t.message == "" {
		return
	}
	opacity, accent := float64(t.left)/float64(fadeTime), theme.Cyan
	if t.warning {
		accent = theme.Orange
	}
	style := view.TextStyle{Color: view.Fade(theme.White, opacity), Size: ui.Body.Size, Align: view.AlignCenter}
	bounds := canvas.Bounds()
	lines, width := ui.Wrap(canvas, t.message, style, min(bounds.W-48, 900))

	const lineHeight, padding, lift = 20, 8, 96
	height := float64(len(lines))*lineHeight + 2*padding
	plate := view.Rect{X: (bounds.W-width)/2 - 2*padding, Y: bounds.H - lift - height, W: width + 4*padding, H: height}
	if compact { // where the controls are not
		plate.Y = 60
	}
	canvas.Fill(plate, 0, view.Fade(theme.Panel, min(opacity, 0.95)))
	canvas.Box(plate, view.Stroke{Color: view.Fade(accent, opacity), Glow: 8})
	for i, line := range lines {
		canvas.Text(view.Pt(bounds.W/2, plate.Y+padding+(float64(i)+0.5)*lineHeight), line, style)
	}
}
