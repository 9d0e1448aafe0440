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

var paintCosts = []uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 50, 100, 255}

var ranges = []int{4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256, 0}

var (
	mouseHints = []string{"Drag to paint or to move a marker.", "Right drag pans; the wheel zooms."}
	touchHints = []string{"Drag to paint or to move a marker.", "Two fingers pan and zoom."}
)

// form lays out controls from the top down. The sidebar and the sheets are made of the same parts.
type form struct {
	*Lab
	canvas view.Canvas
	area   view.Rect
}

func (f *form) row() view.Rect { return f.area.CutTop(f.host.Row(), spacing) }

// grid returns the places of some controls.
func (f *form) grid(controls, columns int) []view.Rect {
	places := make([]view.Rect, 0, controls)
	for len(places) < controls {
		row := f.row()
		for i := range min(columns, controls-len(places)) {
			places = append(places, row.Tile(i, columns, 1, spacing))
		}
	}
	return places
}

func (f *form) methods(list []*model.Method, places []view.Rect) {
	for i, m := range list {
		if f.host.UI.Choice(places[i], m.Name, m == f.panes[f.active].run.Method) {
			f.choose(m)
		}
	}
}

// searches offers some methods, and the switch for two at once.
func (f *form) searches(list []*model.Method, columns int) {
	places := f.grid(len(list)+1, columns)
	f.methods(list, places)
	if f.host.UI.Toggle(places[len(list)], "Side by side", f.sideBySide) {
		f.toggleSideBySide()
	}
}

func (f *form) rules() {
	u, rules := f.host.UI, &f.board.Rules
	for i, place := range f.grid(len(movesChoices), len(movesChoices)) {
		if choice := movesChoices[i]; u.Choice(place, choice.label, rules.Moves == choice.moves && !f.board.HasHexes()) {
			f.setMoves(choice.moves)
		}
	}
	switches := f.grid(3, 3)
	if u.Choice(switches[0], "Hexes", f.board.HasHexes()) {
		f.nextHexes()
	}
	if u.Toggle(switches[1], "Wrap", f.board.Wraps()) {
		f.toggleWrap()
	}
	if u.Toggle(switches[2], "Partial", rules.Partial) {
		rules.Partial = !rules.Partial
	}
	reach := "any"
	if rules.Range > 0 {
		reach = strconv.Itoa(rules.Range)
	}
	f.dial(f.row(), "Agent size", strconv.Itoa(rules.Size), rules.Size, 1, 5, f.board.SetSize)
	f.dial(f.row(), "Range", reach, slices.Index(ranges, rules.Range), 0, len(ranges)-1, func(i int) { rules.Range = ranges[i] })
}

// aboutMap names the map at the right of a line.
func (f *form) aboutMap(line view.Rect) {
	style, grid := view.TextStyle{Color: theme.Dim, Size: 11, Align: view.AlignRight}, f.board.Grid
	size := fmt.Sprintf(", %d×%d", grid.Width(), grid.Height())
	if f.unstored {
		style.Color, size = theme.Orange, ", not kept"
	}
	ui.Write(f.canvas, line.CutRight(f.canvas.TextWidth(size, style), 0), size, style)
	ui.Write(f.canvas, line, f.board.Name, style)
}

func (f *form) maps() {
	u := f.host.UI
	for i, place := range f.grid(len(terrains), len(terrains)) {
		if u.Button(place, string(terrains[i])) {
			f.regenerate(terrains[i])
		}
	}
	width, height := smallSize(f.host.Screen)
	mapSizes := [...]struct {
		label         string
		width, height int
	}{{"Small", width, height}, {"Large", 255, 133}, {"1024²", 1024, 1024}}
	places := f.grid(len(mapSizes)+1, len(mapSizes)+1)
	for i, size := range mapSizes {
		if u.Button(places[i], size.label) {
			f.generate(f.terrain, size.width, size.height)
		}
	}
	if u.Button(places[len(mapSizes)], "Fit") {
		f.camera().Fit()
	}
	f.buttons(button{"Undo", f.undo}, button{"Redo", f.redo}, button{"Level", f.togglePanel})
	places = f.buttons(button{"Open", f.pick}, button{"Save", f.save}, button{"Earlier", f.recall})
	if !u.Inert {
		f.openButton = places[0]
	}
}

type button struct {
	label string
	press func()
}

// buttons fills a row, and returns their places.
func (f *form) buttons(row ...button) []view.Rect {
	places := f.grid(len(row), len(row))
	for i, b := range row {
		if f.host.UI.Button(places[i], b.label) {
			b.press()
		}
	}
	return places
}

func (f *form) tools(places []view.Rect, brush, cost view.Rect) {
	for i, name := range toolNames {
		if f.host.UI.Choice(places[i], name, f.tool == tool(i)) {
			f.tool = tool(i)
		}
	}
	f.dial(brush, "Brush", strconv.Itoa(f.brushSize), f.brushSize, 1, maxBrush, func(size int) { f.brushSize = size })
	f.dial(cost, "Paint cost", fmt.Sprint(f.paintCost), slices.Index(paintCosts, f.paintCost), 0, len(paintCosts)-1, func(i int) {
		if f.paintCost = paintCosts[i]; f.tool != linkTool { // which has a cost too
			f.tool = costTool
		}
	})
}

func (f *form) hints() {
	const lineHeight = 17
	hints := mouseHints
	if f.host.Input.Touch {
		hints = touchHints
	}
	lines := f.area.CutBottom(lineHeight*float64(len(hints)), 0)
	for _, hint := range hints {
		ui.Write(f.canvas, lines.CutTop(lineHeight, 0), hint, view.TextStyle{Color: theme.Dim, Size: 11})
	}
}

// dial is a slider over whole numbers, between its label and a reading.
func (f *form) dial(r view.Rect, label, reading string, value, low, high int, set func(int)) {
	f.canvas.Text(leftOf(r.CutLeft(f.canvas.TextWidth(label, ui.Note), 8)), label, ui.Note)
	f.canvas.Text(leftOf(r.CutRight(26, 6)), reading, ui.Tinted(ui.Note, theme.White))
	if share, dragged := f.host.UI.Slider(r, label, float64(value-low)/float64(high-low)); dragged {
		set(low + int(math.Round(share*float64(high-low))))
	}
}

func (f *form) speed(r view.Rect) {
	doublings := int(math.Round(math.Log2(f.playback.Speed)))
	reading := fmt.Sprintf("%d×", 1<<max(doublings, 0))
	if doublings < 0 {
		reading = fmt.Sprintf("1/%d", 1<<-doublings)
	}
	f.dial(r, "Speed", reading, doublings, -5, 3, func(doublings int) { f.playback.Speed = math.Exp2(float64(doublings)) })
}

// transport fills the form's area with the playback's buttons and its slider.
func (f *form) transport() {
	u, p := f.host.UI, &f.playback
	if u.Icon(f.area.CutLeft(view.FingerSize, spacing), "Step back", ui.StepBackIcon) {
		p.Seek(p.Position() - 1)
	}
	label, icon := "Play", ui.PlayIcon
	if p.Playing {
		label, icon = "Pause", ui.PauseIcon
	}
	if u.Icon(f.area.CutLeft(view.FingerSize, spacing), label, icon) {
		p.Toggle()
	}
	if u.Icon(f.area.CutLeft(view.FingerSize, 2*spacing), "Step", ui.StepIcon) {
		p.Seek(p.Position() + 1)
	}
	if f.area.W > 400 {
		counter := ui.Aligned(ui.Note, view.AlignRight)
		length := ui.Grouped(p.Length(), 0)
		width := f.canvas.TextWidth(length+" / "+length, counter)
		f.canvas.Text(rightOf(f.area.CutRight(width, margin)), ui.Grouped(p.Position(), 0)+" / "+length, counter)
	}
	if share, dragged := u.Slider(f.area, "Scrub", float64(p.Position())/float64(max(p.Length(), 1))); dragged {
		p.Seek(int(math.Round(share * float64(p.Length()))))
	}
}
