package lab

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// drawHeader names a pane's search and gives its figures.
func (l *Lab) drawHeader(canvas view.Canvas, pane int, area view.Rect) {
	run := l.panes[pane].run
	if l.sideBySide {
		if _, clicked := l.host.UI.Area(area, fmt.Sprint("Side ", pane+1)); clicked {
			l.active = pane
		}
		accent := view.Stroke{Color: theme.Border, Width: 2}
		if pane == l.active {
			accent = view.Stroke{Color: sideColors[pane], Width: 2, Glow: 8}
		}
		canvas.Line(view.Pt(area.X+1, area.Y+12), view.Pt(area.X+1, area.Y+area.H-8), accent)
	}
	wide := area.W >= wideHeader
	if l.sideBySide {
		area.CutLeft(10, 0)
	}
	area.CutTop(8, 0)
	area.CutBottom(4, 0)

	figures := [...]struct{ label, value string }{
		{"VISITED", ui.Grouped(min(l.playback.Position(), run.Visits()), 0)}, {"COST", cost(run)}, {"TIME", duration(run.Time)},
	}
	about := run.Method.About
	if w := run.Work; run.Method == model.Hierarchy {
		figures[0].label, figures[0].value = "WORK", ui.Grouped(w.Search+w.Refine, 0)
		about = fmt.Sprintf("Search %s and refine %s, after %s to build.", ui.Grouped(w.Search, 0), ui.Grouped(w.Refine, 0), ui.Grouped(w.Build, 0))
	}
	value, label := view.TextStyle{Color: sideColors[pane], Size: 13, Bold: true}, ui.Tinted(ui.Heading, theme.Dim)
	label.Spacing = 1
	if wide {
		value.Size, value.Align, label.Align = 15, view.AlignRight, view.AlignRight
		table := area.CutRight(3*84, 0)
		for i, figure := range figures {
			ui.Write(canvas, table.Tile(i, 3, 2, 0), figure.value, value)
			ui.Write(canvas, table.Tile(3+i, 3, 2, 0), figure.label, label)
		}
	} else {
		row := area.CutBottom(17, 0)
		for _, figure := range figures {
			ui.Write(canvas, row.CutLeft(canvas.TextWidth(figure.label, label), 4), figure.label, label)
			ui.Write(canvas, row.CutLeft(max(canvas.TextWidth(figure.value, value), 38), 10), figure.value, value)
		}
	}

	title, status, note := view.TextStyle{Color: theme.White, Size: 15, Spacing: 1, Bold: true}, ui.Tinted(ui.Note, theme.Green), ui.Note
	if run.Failed {
		status.Color = theme.Red
	}
	if run.Substitute != "" {
		note.Color = theme.Orange
	}
	name, upper := strings.ToUpper(run.Name()), area.Tile(0, 1, 2, 0)
	ui.Write(canvas, upper.CutLeft(min(canvas.TextWidth(name, title), upper.W), 10), name, title)
	ui.Write(canvas, upper, run.Status, status)
	ui.Write(canvas, area.Tile(1, 1, 2, 0), cmp.Or(run.Note, about), note)
}

// cost is that of the run's path, or a dash if it has none.
func cost(run *model.Run) string {
	if len(run.Path) == 0 {
		return "–"
	}
	return decimal(run.Cost)
}

func decimal(v float64) string {
	if v == math.Trunc(v) || v >= 10_000 {
		return ui.Grouped(v, 0)
	}
	return ui.Grouped(v, 2)
}

// duration gives three significant digits.
func duration(d time.Duration) string {
	if d == 0 {
		return "–"
	}
	value := float64(d)
	for _, unit := range [...]string{"ns", "µs", "ms"} {
		if value < 999.5 {
			return fmt.Sprintf("%.3g %s", value, unit)
		}
		value /= 1000
	}
	return fmt.Sprintf("%.3g s", value)
}

// drawCursor marks the cell under the cursor in every pane, and tells its values.
func (l *Lab) drawCursor(hud view.Canvas) {
	cursor := l.host.Input.At
	hovered, cell, ok := l.cellAt(cursor)
	if _, pressing := l.host.Input.Press(); !ok || l.host.Input.Touch && !pressing {
		return
	}
	size := l.brushSize
	if _, onMarker := l.markerAt(&l.panes[hovered].camera, cursor); onMarker || l.tool == sourceTool || l.tool == linkTool {
		size = 1
	}
	for _, p := range l.shown() {
		l.drawBody(hud.Through(&p.camera), cell, size, view.Stroke{Color: view.Fade(theme.White, 0.9), Glow: 4})
	}
	if l.gesture.kind != idle {
		return
	}

	text := describe(l.board.Grid, l.panes[hovered].run, cell)
	style := ui.Tinted(ui.Note, theme.White)
	plate := view.Rect{X: cursor.X + 16, Y: cursor.Y + 18, W: hud.TextWidth(text, style) + 16, H: 24}
	plate.X = max(0, min(plate.X, l.host.Bounds.W-margin-plate.W))
	if l.host.Input.Touch { // clear of the hand
		plate.Y = cursor.Y - 70
	}
	hud.Fill(plate, 0, view.Fade(theme.Background, 0.92))
	hud.Box(plate, view.Stroke{Color: theme.Faint})
	hud.Text(plate.Center(), text, ui.Aligned(style, view.AlignCenter))
}

// describe tells what the map and a search have at a cell.
func describe(grid *search.Grid, run *model.Run, c search.Cell) string {
	facts := []string{fmt.Sprintf("%d, %d", c.X, c.Y), fmt.Sprintf("cost %d", grid.Cost(c.X, c.Y))}
	if grid.Blocked(c.X, c.Y) {
		facts[1] = "wall"
	}
	for side := search.East; side <= search.North; side <<= 1 {
		if b := grid.Border(c.X, c.Y, side); b != search.NoBorder {
			facts = append(facts, borderNames[b]+" "+side.String())
		}
	}
	if opacity := grid.Opacity(c.X, c.Y); opacity != search.OpaqueIfWall {
		facts = append(facts, opacity.String())
	}
	if exits := grid.Exits(c.X, c.Y); exits != search.AllSides {
		facts = append(facts, "leads "+exits.String())
	}
	for link := range grid.Links() {
		if link.From == c {
			facts = append(facts, fmt.Sprintf("link of cost %d", link.Cost))
		}
	}
	if value, ok := run.Value(c.X, c.Y); ok {
		facts = append(facts, run.Method.Quantity+" "+decimal(value))
	}
	if rank := run.Rank(c.X, c.Y); rank > 0 {
		facts = append(facts, "visit "+ui.Grouped(rank, 0))
	}
	if step := slices.Index(run.Path, c); step >= 0 {
		facts = append(facts, "path step "+ui.Grouped(step, 0))
	}
	return strings.Join(facts, "  ·  ")
}
