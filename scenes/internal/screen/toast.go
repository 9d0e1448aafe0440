package screen

import (
	"strings"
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

func (t *toast) draw(canvas view.Canvas) {
	if t.message == "" {
		return
	}
	opacity, accent := float64(t.left)/float64(fadeTime), theme.Cyan
	if t.warning {
		accent = theme.Orange
	}
	style := view.TextStyle{Color: view.Fade(theme.White, opacity), Size: ui.Body.Size, Align: view.AlignCenter}
	bounds := canvas.Bounds()
	lines, width := wrapWords(t.message, bounds.W*0.7, func(s string) float64 { return canvas.TextWidth(s, style) })

	const lineHeight, padding, lift = 20, 8, 96
	height := float64(len(lines))*lineHeight + 2*padding
	plate := view.Rect{X: (bounds.W-width)/2 - 2*padding, Y: bounds.H - lift - height, W: width + 4*padding, H: height}
	canvas.Fill(plate, 0, view.Fade(theme.Panel, min(opacity, 0.95)))
	canvas.Box(plate, view.Stroke{Color: view.Fade(accent, opacity), Glow: 8})
	for i, line := range lines {
		canvas.Text(view.Pt(bounds.W/2, plate.Y+padding+(float64(i)+0.5)*lineHeight), line, style)
	}
}

// wrapWords breaks a text into lines that fit a limit, and returns the width of the widest.
func wrapWords(text string, limit float64, measure func(string) float64) (lines []string, widest float64) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && measure(lines[last]+" "+word) <= limit {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
		widest = max(widest, measure(lines[len(lines)-1]))
	}
	return lines, widest
}
