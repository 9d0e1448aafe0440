package lab

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// levelArt is the scenery of the level that was last on the board.
type levelArt struct {
	level   *level.Level
	scenery *view.Scenery // nil if it cannot be drawn
}

// levelPanel takes the place of the sidebar or of a sheet, to pick a level's walls or another level.
type levelPanel struct {
	open, places bool
	page         int
}

var levelSheet = sheet{name: "Map", rows: 6}

// refreshArt reads the pictures of a level that has come on the board, and says what they lack.
func (l *Lab) refreshArt() {
	s := l.board.Source
	if s == nil && l.panel.open {
		l.togglePanel()
	}
	if s == nil || s.Level == l.art.level {
		return
	}
	scenery, err := view.NewScenery(s.Level)
	if l.art = (levelArt{s.Level, scenery}); err == nil && len(s.Level.Undrawn) > 0 {
		err = errors.New("not drawn: " + strings.Join(s.Level.Undrawn, "; "))
	}
	l.host.Warn(err)
}

// scenery returns the art to draw under the map, or nil. It fits only cells of the level's own shape.
func (l *Lab) scenery() *view.Scenery {
	if s := l.board.Source; s == nil || s.Level != l.art.level || s.Level.Tiling().Layout != l.board.Grid.Layout() {
		return nil
	}
	return l.art.scenery
}

func (l *Lab) tiling() search.Tiling {
	if l.scenery() != nil {
		return l.art.level.Tiling()
	}
	return l.board.Grid.Layout().Tiling(1)
}

func (l *Lab) togglePanel() {
	if l.board.Source == nil && !l.panel.open {
		l.host.Toast("Open a Tiled or LDtk level first")
		return
	}
	l.panel.open, l.sheet = !l.panel.open, nil
	if l.panel.open {
		l.sheet = &levelSheet
	}
}

func (l *Lab) repick(picks model.Picks) {
	var (
		layout model.Layout
		err    error
	)
	l.runOrStart("Making the walls", l.board.Cells(), func() { layout, err = l.board.Repick(picks) }, func() {
		if l.host.Warn(err); err == nil {
			l.changeMap(func() { l.board.Replace(layout) })
		}
	})
}

// level fills the form with the panel: its tabs, a page of the list, and the way to the other pages.
func (f *form) level() {
	u, s, panel := f.host.UI, f.board.Source, &f.panel
	tabs := f.grid(3, 3)
	for i, name := range [...]string{"Walls", "Levels"} {
		if u.Choice(tabs[i], name, panel.places == (i == 1)) {
			panel.places, panel.page = i == 1, 0
		}
	}
	if u.Button(tabs[2], "Done") {
		f.togglePanel()
	}
	items, columns := len(s.Places), 1
	if !panel.places {
		items = len(s.Names)
		f.wallSwitches(s.Picks)
	}
	if f.host.Compact {
		columns = 2
	}
	rows := max(int((f.area.H+spacing+0.5)/(f.host.Row()+spacing)), 2)
	if items > rows*columns {
		rows--
		f.pager(f.area.CutBottom(f.host.Row(), 0), (items-1)/(rows*columns)+1)
	} else {
		panel.page = 0
	}
	first := panel.page * rows * columns
	for i, place := range f.grid(min(items-first, rows*columns), columns) {
		if i += first; panel.places {
			if to := s.Places[i]; f.item(place, i, to.Name, to.Level == s.Level) {
				f.load(func() (model.Layout, string, error) { return f.board.Visit(to) })
			}
		} else if f.item(place, i, s.Names[i], slices.Contains(s.Picked, s.Names[i])) {
			f.repick(s.Toggled(s.Names[i]))
		}
	}
}

func (f *form) wallSwitches(picks model.Picks) {
	places := f.grid(2, 2)
	if f.host.UI.Toggle(places[0], "Usual walls", !picks.SkipUsual) {
		picks.SkipUsual = !picks.SkipUsual
		f.repick(picks)
	}
	if f.host.UI.Toggle(places[1], "Walkable", picks.OnlyWalkable) {
		picks.OnlyWalkable = !picks.OnlyWalkable
		f.repick(picks)
	}
}

// item is a choice whose name comes from a file, and so may be that of any other control.
func (f *form) item(r view.Rect, i int, name string, chosen bool) bool {
	_, clicked := f.host.UI.Area(r, fmt.Sprintf("%d. %s", i+1, name))
	f.canvas.Button(nil, r, ui.Shorten(name, int(r.W/8)), chosen)
	return clicked
}

func (f *form) pager(row view.Rect, pages int) {
	if f.host.UI.Button(row.Tile(0, 3, 1, spacing), "Previous") {
		f.panel.page += pages - 1
	}
	if f.host.UI.Button(row.Tile(2, 3, 1, spacing), "Next") {
		f.panel.page++
	}
	f.panel.page %= pages
	ui.Write(f.canvas, row.Tile(1, 3, 1, spacing), fmt.Sprintf("%d of %d", f.panel.page+1, pages), ui.Aligned(ui.Note, view.AlignCenter))
}
