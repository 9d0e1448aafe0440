package lab

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

var movesChoices = [...]struct {
	label string
	moves search.Moves
}{{"4 ways", search.Four}, {"8 ways", search.Eight}, {"8, corners", search.EightCutCorners}}

var (
	mapSizes = [...]struct{ width, height int }{{defaultWidth, defaultHeight}, {255, 133}, {1024, 1024}}
	ranges   = []int{4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256, 0}
)

// Draw paints the lab and runs its controls.
func (l *Lab) Draw(canvas view.Canvas, fraction float64) {
	l.host.UI.Inert = l.help || l.gesture.kind != idle
	a := l.layOut()
	l.drawToolbar(canvas, a.toolbar)
	l.drawSidebar(canvas, a.sidebar)
	l.drawTransport(canvas, a.transport)

	// The controls may have changed anything.
	l.refresh()
	a = l.layOut()
	for i, p := range l.shown() {
		l.drawHeader(canvas, i, a.headers[i])
		l.drawMap(canvas, p, fraction)
		drawLegend(canvas, p.run, a.legends[i])
	}
	if l.sideBySide {
		l.drawRace(canvas, a.race)
	}
	if l.help {
		l.drawHelp(canvas)
	} else {
		l.drawCursor(canvas)
	}
}

func (l *Lab) drawSidebar(canvas view.Canvas, area view.Rect) {
	u, rules := l.host.UI, &l.board.Rules
	u.Panel(area)
	area = area.Inset(margin)
	canvas.Text(leftOf(cutTop(&area, 30, 0)), "SEARCH", ui.Title)
	canvas.Text(view.Pt(area.X+area.W, area.Y-15), "LAB", ui.Aligned(ui.Tinted(ui.Title, theme.Cyan), view.AlignRight))
	row := func() view.Rect { return cutTop(&area, rowHeight, spacing) }
	heading := func(text string) view.Rect {
		cutTop(&area, 7, 0)
		r := cutTop(&area, 20, 2)
		canvas.Text(leftOf(r), text, ui.Heading)
		return r
	}
	methods := func(list []*model.Method) {
		for pair := range slices.Chunk(list, 2) {
			r := row()
			for i, m := range pair {
				if u.Choice(column(r, i, 2, spacing), m.Name, m == l.panes[l.active].run.Method) {
					l.choose(m)
				}
			}
		}
	}

	paths := len(search.Algorithms())
	heading("PATHS")
	methods(model.Methods[:paths])
	heading("AREAS AND SIGHT")
	methods(model.Methods[paths:])

	heading("RULES")
	r := row()
	for i, choice := range movesChoices {
		if u.Choice(column(r, i, len(movesChoices), spacing), choice.label, rules.Moves == choice.moves) {
			rules.Moves = choice.moves
		}
	}
	r = row()
	if u.Toggle(column(r, 0, 2, spacing), "Wrap", l.board.Wraps()) {
		l.board.ToggleWrap()
	}
	if u.Toggle(column(r, 1, 2, spacing), "Partial", rules.Partial) {
		rules.Partial = !rules.Partial
	}
	rules.Size = l.dial(canvas, cutTop(&area, rowHeight, 0), "Agent size", strconv.Itoa(rules.Size), rules.Size, 1, 5)
	reach := "any"
	if rules.Range > 0 {
		reach = strconv.Itoa(rules.Range)
	}
	rules.Range = ranges[l.dial(canvas, cutTop(&area, rowHeight, 0), "Range", reach, slices.Index(ranges, rules.Range), 0, len(ranges)-1)]

	grid := l.board.Grid
	about := fmt.Sprintf("%s, %d×%d", shortened(l.board.Name, 18), grid.Width(), grid.Height())
	canvas.Text(rightOf(heading("MAP")), about, view.TextStyle{Color: theme.Dim, Size: 11, Align: view.AlignRight})
	l.drawMapButtons(row(), row(), row())

	hints := [...]string{"Drag to paint or to move a marker.", "Right drag pans; the wheel zooms.", "Drop a map file here to open it."}
	for i, hint := range hints {
		canvas.Text(view.Pt(area.X, area.Y+area.H-6-float64(len(hints)-1-i)*18), hint, view.TextStyle{Color: theme.Dim, Size: 11})
	}
}

func (l *Lab) drawMapButtons(kinds, sizes, files view.Rect) {
	u := l.host.UI
	for i, terrain := range terrains {
		if u.Button(column(kinds, i, len(terrains), spacing), string(terrain)) {
			l.regenerate(terrain)
		}
	}
	for i, label := range [len(mapSizes)]string{"Small", "Large", "1024²"} {
		size := mapSizes[i]
		if u.Button(column(sizes, i, len(mapSizes), spacing), label) {
			l.generate(l.terrain, size.width, size.height)
		}
	}
	if u.Button(column(files, 0, 2, spacing), "Undo") {
		l.undo()
	}
	if u.Button(column(files, 1, 2, spacing), "Save") {
		l.save()
	}
}

// dial is a slider over whole numbers, between its label and a reading.
func (l *Lab) dial(canvas view.Canvas, r view.Rect, label, reading string, value, low, high int) int {
	canvas.Text(leftOf(cutLeft(&r, canvas.TextWidth(label, ui.Note), 8)), label, ui.Note)
	canvas.Text(leftOf(cutRight(&r, 24, 6)), reading, ui.Tinted(ui.Note, theme.White))
	share, _ := l.host.UI.Slider(r, label, float64(value-low)/float64(high-low))
	return low + int(math.Round(share*float64(high-low)))
}

func (l *Lab) drawToolbar(canvas view.Canvas, area view.Rect) {
	u := l.host.UI
	u.Panel(area)
	area = area.Inset((barHeight - rowHeight) / 2)
	for i, name := range toolNames {
		if u.Choice(cutLeft(&area, 64, spacing), name, l.tool == tool(i)) {
			l.tool = tool(i)
		}
	}
	area.X, area.W = area.X+margin, area.W-margin
	l.brushSize = l.dial(canvas, cutLeft(&area, 160, spacing), "Brush", strconv.Itoa(l.brushSize), l.brushSize, 1, maxBrush)
	cost := int(l.paintCost)
	if chosen := l.dial(canvas, cutLeft(&area, 190, 0), "Paint cost", strconv.Itoa(cost), cost, 0, 9); chosen != cost {
		l.paintCost, l.tool = uint8(chosen), costTool
	}

	if l.host.Home != nil && u.Button(cutRight(&area, 56, spacing), "Back") {
		l.host.GoHome()
	}
	if u.Button(cutRight(&area, 56, spacing), "Keys") {
		l.help = true
	}
	if u.Button(cutRight(&area, 56, margin), "Fit") {
		l.camera().Fit()
	}
	if u.Toggle(cutRight(&area, 108, 0), "Side by side", l.sideBySide) {
		l.toggleSideBySide()
	}
}

func (l *Lab) drawTransport(canvas view.Canvas, area view.Rect) {
	u, p := l.host.UI, &l.playback
	u.Panel(area)
	area = area.Inset((barHeight - rowHeight) / 2)
	key := func(label string, width float64, icon ...[]view.Point) bool {
		r := cutLeft(&area, width, spacing)
		clicked, ink := u.Key(r, label, false)
		for _, outline := range icon {
			points := make([]view.Point, len(outline))
			for i, point := range outline {
				points[i] = r.Center().Add(point)
			}
			canvas.FillPolygon(points, ink)
			canvas.Polygon(points, view.Stroke{Color: ink})
		}
		return clicked
	}
	arrow := func(base, tip float64) []view.Point { return []view.Point{{X: base, Y: -5}, {X: tip}, {X: base, Y: 5}} }
	bar := func(x float64) []view.Point {
		return []view.Point{{X: x - 1, Y: -5}, {X: x + 1, Y: -5}, {X: x + 1, Y: 5}, {X: x - 1, Y: 5}}
	}

	if key("Step back", 32, arrow(1, -6), bar(5)) {
		p.Seek(p.Position() - 1)
	}
	if p.Playing && key("Pause", 48, bar(-3), bar(3)) || !p.Playing && key("Play", 48, arrow(-4, 6)) {
		p.Toggle()
	}
	if key("Step", 32, arrow(-1, 6), bar(-5)) {
		p.Seek(p.Position() + 1)
	}

	doublings := int(math.Round(math.Log2(p.Speed)))
	reading := fmt.Sprintf("%d×", 1<<max(doublings, 0))
	if doublings < 0 {
		reading = fmt.Sprintf("1/%d", 1<<-doublings)
	}
	p.Speed = math.Exp2(float64(l.dial(canvas, cutRight(&area, 170, 2*margin), "Speed", reading, doublings, -5, 3)))

	counter := ui.Aligned(ui.Note, view.AlignRight)
	width := canvas.TextWidth(numbers.Sprintf("%d / %d", p.Length(), p.Length()), counter)
	canvas.Text(rightOf(cutRight(&area, width, margin)), numbers.Sprintf("%d / %d", p.Position(), p.Length()), counter)
	area.X, area.W = area.X+spacing, area.W-spacing
	if share, dragged := u.Slider(area, "Scrub", float64(p.Position())/float64(max(p.Length(), 1))); dragged {
		p.Seek(int(math.Round(share * float64(p.Length()))))
	}
}

func shortened(text string, limit int) string {
	if letters := []rune(text); len(letters) > limit {
		return string(letters[:limit-1]) + "…"
	}
	return text
}
