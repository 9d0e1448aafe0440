package lab

import (
	"image/color"
	"math"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
)

var sideColors = [2]color.NRGBA{theme.Cyan, theme.Magenta}

// measure is one of the figures that the race compares. Its bar has grown to a length, and will grow to a whole.
type measure struct {
	label string
	of    func(run *model.Run, position int) (length, whole float64, text string)
}

var measures = [...]measure{
	{"VISITED", func(run *model.Run, position int) (float64, float64, string) {
		if run.Method == model.Hierarchy {
			return 0, 0, "not counted"
		}
		visited := float64(min(run.Visits(), position))
		return visited, float64(run.Visits()), decimal(visited)
	}},
	{"TIME", func(run *model.Run, _ int) (float64, float64, string) {
		return float64(run.Time), float64(run.Time), duration(run.Time)
	}},
	{"COST", func(run *model.Run, _ int) (float64, float64, string) {
		if len(run.Path) == 0 && run.Failed && run.Method.UsesSize { // the others look for none
			return 0, 0, "no path"
		}
		if run.Status == "partial" {
			return run.Cost, run.Cost, cost(run) + ", partial"
		}
		return run.Cost, run.Cost, cost(run)
	}},
}

// drawRace compares the two sides' figures as bars.
func (l *Lab) drawRace(canvas view.Canvas, area view.Rect) {
	l.host.UI.Panel(area)
	area = area.Inset(min(area.H/12, 2*margin))
	namesWidth := max(canvas.TextWidth(l.panes[0].run.Name(), ui.Note), canvas.TextWidth(l.panes[1].run.Name(), ui.Note))
	for i, m := range measures {
		row := area.Tile(i, 1, len(measures), 0)
		ui.Write(canvas, row.CutLeft(max(62, row.W/9), 0), m.label, ui.Heading)
		names := row.CutLeft(namesWidth, 8)
		row.CutRight(84, 0)
		longest := math.SmallestNonzeroFloat64
		for _, p := range l.shown() {
			_, whole, _ := m.of(p.run, 0)
			longest = max(longest, whole)
		}
		for side, p := range l.shown() {
			length, _, text := m.of(p.run, l.playback.Position())
			y := row.Center().Y + float64(sign(side))*min(row.H/4.5, 12)
			end := view.Pt(row.X+row.W*length/longest, y)
			canvas.Text(view.Pt(names.X+names.W, y), p.run.Name(), ui.Aligned(ui.Note, view.AlignRight))
			if length > 0 {
				canvas.Line(view.Pt(row.X, y), end, view.Stroke{Color: sideColors[side], Width: min(row.H/10, 6), Glow: 9})
			}
			canvas.Text(end.Add(view.Pt(8, 0)), text, ui.Tinted(ui.Note, theme.White))
		}
	}
}
