package lab

import (
	"slices"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// Draw paints the lab and runs its controls.
func (l *Lab) Draw(canvas view.Canvas, fraction float64) {
	l.host.UI.Inert = l.help || l.job != nil || l.gesture.kind != idle
	l.openButton = view.Rect{}
	if a := l.layOut(); l.host.Compact {
		l.drawCompactControls(canvas, a)
	} else {
		l.drawSidebar(canvas, a.sidebar)
		l.drawBars(canvas, a)
	}
	if !l.leaving {
		l.picker.cover(l.openButton, l.host.Bounds)
	}

	// The controls may have changed anything.
	l.refresh()
	a := l.layOut()
	for i, p := range l.shown() {
		switch {
		case a.maps[i].W == 0:
		case l.job != nil:
			l.drawBareMap(canvas, p)
		default:
			l.drawHeader(canvas, i, a.headers[i])
			l.drawMap(canvas, p, fraction)
			drawLegend(canvas, l.legendOf(p), a.legends[i])
		}
	}
	if l.job != nil {
		l.drawJob(canvas, a.maps[l.active].Center())
		return
	}
	if a.race.W > 0 {
		l.drawRace(canvas, a.race)
	}
	if l.help {
		l.drawHelp(canvas)
	} else {
		l.drawCursor(canvas)
	}
}

func (l *Lab) drawSidebar(canvas view.Canvas, area view.Rect) {
	l.host.UI.Panel(area)
	f := form{l, canvas, area.Inset(margin)}
	title := f.area.CutTop(30, 0)
	ui.Write(canvas, title, "SEARCH", ui.Title)
	ui.Write(canvas, title, "LAB", ui.Aligned(ui.Tinted(ui.Title, theme.Cyan), view.AlignRight))
	if l.panel.open {
		f.area.CutTop(spacing, 0)
		f.level()
		return
	}
	heading := func(text string) view.Rect {
		f.area.CutTop(5, 0)
		line := f.area.CutTop(20, 2)
		ui.Write(canvas, line.CutLeft(canvas.TextWidth(text, ui.Heading), margin), text, ui.Heading)
		return line
	}
	paths := len(search.Algorithms()) + 1 // and the hierarchy
	heading("PATHS")
	f.methods(model.Methods[:paths], slices.Concat(f.grid(4, 2), f.grid(3, 3), f.grid(paths-7, 2))) // there is no room for a fifth row
	heading("AREAS AND SIGHT")
	f.searches(model.Methods[paths:], 2)
	heading("RULES")
	f.rules()
	f.aboutMap(heading("MAP"))
	f.maps()
	f.hints()
}

func (l *Lab) drawBars(canvas view.Canvas, a areas) {
	u := l.host.UI
	bar := func(area view.Rect) *form {
		u.Panel(area)
		return &form{l, canvas, area.Inset((area.H - l.host.Row()) / 2)}
	}
	f := bar(a.toolbar)
	var places []view.Rect
	for range toolNames {
		places = append(places, f.area.CutLeft(62, spacing))
	}
	f.area.CutLeft(margin, 0)
	f.tools(places, f.area.CutLeft(150, spacing), f.area.CutLeft(180, 0))
	if u.Button(f.area.CutRight(56, spacing), "Back") {
		l.leave()
	}
	if u.Button(f.area.CutRight(56, spacing), "Keys") {
		l.help = true
	}
	l.host.SoundButton(canvas, f.area.CutRight(40, 0))

	f = bar(a.transport)
	f.speed(f.area.CutRight(170, 2*margin))
	f.transport()
}

// sheet is the controls behind one tab of a compact screen.
type sheet struct {
	name  string
	rows  int     // of controls
	extra float64 // the height of its text
	fill  func(*form)
}

const sheetPadding = 8

func (s *sheet) height() float64 {
	return float64(s.rows)*(view.FingerSize+spacing) - spacing + s.extra + 2*sheetPadding
}

func sheets() []sheet {
	return []sheet{
		{"Search", (len(model.Methods) + 3) / 3, 0, func(f *form) { f.searches(model.Methods, 3) }},
		{"Rules", 5, 0, func(f *form) {
			f.rules()
			f.speed(f.row())
		}},
		{"Map", 4, 20, func(f *form) {
			f.aboutMap(f.area.CutTop(16, 4))
			f.maps()
		}},
		{"Paint", 4, 54, func(f *form) {
			f.tools(f.grid(len(toolNames), 4), f.row(), f.row())
			f.hints()
		}},
	}
}

func (l *Lab) drawCompactControls(canvas view.Canvas, a areas) {
	u, all := l.host.UI, sheets()
	tab := func(i int) view.Rect {
		if l.host.Upright() {
			return a.tabs.Tile(i, len(all)+2, 1, spacing)
		}
		return a.tabs.Tile(i, 1, len(all)+2, spacing)
	}
	if l.panel.open {
		u.Panel(a.sheet)
		(&form{l, canvas, a.sheet.Inset(sheetPadding)}).level()
	} else if l.sheet != nil {
		u.Panel(a.sheet)
		l.sheet.fill(&form{l, canvas, a.sheet.Inset(sheetPadding)})
	} else {
		f := form{l, canvas, a.transport}
		if u.Button(f.area.CutRight(52, 2*spacing), "Undo") {
			l.undo()
		}
		f.transport()
	}
	if u.Button(tab(0), "Back") {
		l.leave()
	}
	for i := range all {
		open := l.sheet != nil && l.sheet.name == all[i].name
		if clicked := u.Choice(tab(i+1), all[i].name, open); clicked && open {
			l.sheet, l.panel.open = nil, false
		} else if clicked {
			l.sheet, l.panel.open = &all[i], false
		}
	}
	l.host.SoundButton(canvas, tab(len(all)+1))
}
