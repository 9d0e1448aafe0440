package lab

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// numbers prints with commas between the thousands.
var numbers = message.NewPrinter(language.English)

// drawHeader names a pane's search and gives its figures.
func (l *Lab) drawHeader(canvas view.Canvas, pane int, area view.Rect) {
	run, in := l.panes[pane].run, l.host.Input
	if !l.host.UI.Inert && in.Pressed(input.Click) && area.Contains(in.Cursor) {
		l.active = pane
	}
	upper, lower := area.Y+21, area.Y+41
	title := view.TextStyle{Color: theme.White, Size: 16, Spacing: 2, Bold: true}
	if l.sideBySide {
		accent := view.Stroke{Color: theme.Border, Width: 2}
		if pane == l.active {
			accent = view.Stroke{Color: sideColors[pane], Width: 2, Glow: 8}
		}
		canvas.Line(view.Pt(area.X+1, upper-7), view.Pt(area.X+1, lower+4), accent)
		area.X, area.W = area.X+10, area.W-10
	}
	name := strings.ToUpper(run.Method.Name)
	canvas.Text(view.Pt(area.X, upper), name, title)

	cost := "–"
	if len(run.Path) > 0 {
		cost = decimal(run.Cost)
	}
	figures := [...]struct{ label, value string }{
		{"TIME", duration(run.Time)},
		{"COST", cost},
		{"VISITED", numbers.Sprint(min(l.playback.Position(), run.Visits()))},
	}
	for _, figure := range figures {
		right := rightOf(cutRight(&area, 72, 0)).X
		canvas.Text(view.Pt(right, upper), figure.value, view.TextStyle{Color: sideColors[pane], Size: 15, Bold: true, Align: view.AlignRight})
		canvas.Text(view.Pt(right, lower), figure.label, view.TextStyle{Color: theme.Dim, Size: 9, Spacing: 1, Bold: true, Align: view.AlignRight})
	}

	status := ui.Tinted(ui.Note, theme.Green)
	if run.Failed {
		status.Color = theme.Red
	}
	indent := canvas.TextWidth(name, title) + 10
	canvas.Text(view.Pt(area.X+indent, upper+1), fitted(canvas, run.Status, status, area.W-indent), status)
	note := ui.Note
	if run.Replaced {
		note.Color = theme.Orange
	}
	canvas.Text(view.Pt(area.X, lower), fitted(canvas, cmp.Or(run.Note, run.Method.About), note, area.W+24), note)
}

// fitted shortens a text to a width.
func fitted(canvas view.Canvas, text string, style view.TextStyle, width float64) string {
	if full := canvas.TextWidth(text, style); full > width {
		return shortened(text, max(1, int(float64(len(text))*width/full)))
	}
	return text
}

func decimal(v float64) string {
	if v == math.Trunc(v) || v >= 10_000 {
		return numbers.Sprintf("%.0f", v)
	}
	return numbers.Sprintf("%.2f", v)
}

// duration gives three significant digits.
func duration(d time.Duration) string {
	if d == 0 {
		return "…"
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

func drawLegend(canvas view.Canvas, run *model.Run, area view.Rect) {
	style := view.TextStyle{Color: theme.Dim, Size: 11}
	label := func(text string, gap float64) {
		canvas.Text(leftOf(cutLeft(&area, canvas.TextWidth(text, style), gap)), text, style)
	}
	icon := func() view.Point { return cutLeft(&area, 12, spacing).Center() }
	swatch := func(at view.Point, width float64, c color.NRGBA) {
		canvas.Fill(view.Rect{X: at.X, Y: at.Y - 4, W: width, H: 8}, 0, c)
	}
	const gap, rampWidth = 12, 63

	for marker, name := range [...]string{model.Start: "start", model.Goal: "goal", model.FirstSource: "source"} {
		drawMarker(canvas, marker, icon(), 4.5, 0.9)
		label(name, gap)
	}
	at := icon()
	canvas.Line(at.Sub(view.Pt(5, 0)), at.Add(view.Pt(5, 0)), view.Stroke{Color: theme.Green, Width: 2, Glow: 5})
	label("path", gap)
	wall := view.Rect{X: icon().X - 5, Y: at.Y - 5, W: 10, H: 10}
	canvas.Fill(wall, 0, theme.Wall)
	canvas.Box(wall, view.Stroke{Color: theme.WallEdge})
	label("wall", gap)
	canvas.Dot(icon(), 3, theme.Orange)
	label("cost", 0)

	low, high := "visited first", "last"
	if m := run.Method; m.Labels {
		low, high = "a colour for each "+m.Quantity, ""
	} else if m.Quantity != "" {
		low, high = m.Quantity+" 0", decimal(math.Round(run.Highest))
	}
	area = cutRight(&area, canvas.TextWidth(low+high, style)+rampWidth+2*spacing, 0)
	label(low, spacing)
	ramp := leftOf(cutLeft(&area, rampWidth, spacing))
	for x := 0.0; x < rampWidth; x += 3 {
		c := theme.Heat(x / (rampWidth - 3))
		if run.Method.Labels {
			c = labelColors[int(x)*len(labelColors)/rampWidth]
		}
		swatch(ramp.Add(view.Pt(x, 0)), 3, view.Mix(theme.Floor, c, 0.8))
	}
	label(high, 0)
}

// drawCursor marks the cell under the cursor in every pane, and tells its values.
func (l *Lab) drawCursor(hud view.Canvas) {
	hovered, cell, ok := l.hovered()
	if !ok || l.gesture.kind == panning {
		return
	}
	size := l.brushSize
	if _, onMarker := l.markerUnderCursor(&l.panes[hovered].camera); onMarker || l.tool == sourceTool {
		size = 1
	}
	for _, p := range l.shown() {
		hud.Through(&p.camera).Box(squareAt(cell, size), view.Stroke{Color: view.Fade(theme.White, 0.9), Glow: 4})
	}
	if l.gesture.kind != idle {
		return
	}

	text := describe(l.board.Grid, l.panes[hovered].run, cell)
	style, cursor := ui.Tinted(ui.Note, theme.White), l.host.Input.Cursor
	plate := view.Rect{X: cursor.X + 16, Y: cursor.Y + 18, W: hud.TextWidth(text, style) + 16, H: rowHeight}
	plate.X = min(plate.X, l.host.Bounds.W-margin-plate.W)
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
	if value, ok := run.Value(c.X, c.Y); ok {
		facts = append(facts, run.Method.Quantity+" "+decimal(value))
	}
	if rank := run.Rank(c.X, c.Y); rank > 0 {
		facts = append(facts, numbers.Sprintf("visit %d", rank))
	}
	if step := slices.Index(run.Path, c); step >= 0 {
		facts = append(facts, numbers.Sprintf("path step %d", step))
	}
	return strings.Join(facts, "  ·  ")
}
