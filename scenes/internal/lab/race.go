package lab

import (
	"image/color"
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
)

var sideColors = [2]color.NRGBA{theme.Cyan, theme.Magenta}

// drawRace compares the two sides' figures as bars.
func (l *Lab) drawRace(canvas view.Canvas, area view.Rect) {
	l.host.UI.Panel(area)
	left, right := l.panes[0].run, l.panes[1].run
	figures := [...]struct {
		label  string
		values [2]float64
		limit  float64 // to which the bars have grown so far, or -1
		format func(float64) string
	}{
		{"CELLS VISITED", [2]float64{float64(left.Visits()), float64(right.Visits())}, float64(l.playback.Position()), decimal},
		{"TIME", [2]float64{float64(left.Time), float64(right.Time)}, -1, func(v float64) string { return duration(time.Duration(v)) }},
		{"PATH COST", [2]float64{left.Cost, right.Cost}, -1, decimal},
	}
	area = area.Inset(min(area.H/12, 2*margin))
	height := area.H / float64(len(figures))
	for _, figure := range figures {
		row := cutTop(&area, height, 0)
		canvas.Text(leftOf(cutLeft(&row, 130, 0)).Add(view.Pt(spacing, 0)), figure.label, ui.Heading)
		names := cutLeft(&row, 90, margin)
		cutRight(&row, 80, 0)
		longest := max(figure.values[0], figure.values[1], 1)
		for side, value := range figure.values {
			if figure.limit >= 0 {
				value = min(value, figure.limit)
			}
			y := row.Center().Y + float64(sign(side))*min(height/4.5, 12)
			end := view.Pt(row.X+row.W*value/longest, y)
			canvas.Text(view.Pt(names.X+names.W, y), l.panes[side].run.Method.Name, ui.Aligned(ui.Note, view.AlignRight))
			canvas.Line(view.Pt(row.X, y), end, view.Stroke{Color: sideColors[side], Width: min(height/10, 6), Glow: 9})
			canvas.Text(end.Add(view.Pt(margin, 0)), figure.format(value), ui.Tinted(ui.Note, theme.White))
		}
	}
}
