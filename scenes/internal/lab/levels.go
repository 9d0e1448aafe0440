package lab

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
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
	open bool
	list levelList
	page int
}

type levelList int

const (
	nameList levelList = iota
	tileList
	placeList
)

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

// level fills the form with the panel: its tabs, and a page of the list that is chosen.
func (f *form) level() {
	u, s, panel := f.host.UI, f.board.Source, &f.panel
	tabs := f.grid(4, 4)
	for i, name := range [...]string{nameList: "Walls", tileList: "Tiles", placeList: "Levels"} {
		if u.Choice(tabs[i], name, panel.list == levelList(i)) {
			panel.list, panel.page = levelList(i), 0
		}
	}
	if u.Button(tabs[3], "Done") {
		f.togglePanel()
	}
	columns := 1
	if f.host.Compact {
		columns = 2
	}
	switch panel.list {
	case nameList:
		f.wallSwitches(s.Picks)
		for i, r := range f.page(len(s.Names), columns, f.host.Row()) {
			if f.item(r, i, s.Names[i], slices.Contains(s.Picked, s.Names[i])) {
				f.repick(s.Toggled(s.Names[i]))
			}
		}
	case tileList:
		f.wallSwitches(s.Picks)
		for i, r := range f.page(len(s.Tiles), int((f.area.W+spacing)/(view.FingerSize+spacing)), view.FingerSize) {
			if name := model.TileName(s.Tiles[i]); f.tile(r, s.Tiles[i], slices.Contains(s.Picked, name)) {
				f.repick(s.Toggled(name))
			}
		}
	case placeList:
		for i, r := range f.page(len(s.Places), columns, f.host.Row()) {
			if to := s.Places[i]; f.item(r, i, to.Name, to.Level == s.Level) {
				f.load(func() (model.Layout, string, error) { return f.board.Visit(to) })
			}
		}
	}
}

// page yields the items of a list that are on show, each with its place. If there are others, it draws the way to them.
func (f *form) page(items, columns int, height float64) iter.Seq2[int, view.Rect] {
	perPage := func() int { return columns * max(int((f.area.H+spacing+0.5)/(height+spacing)), 1) }
	if items > perPage() {
		row := f.area.CutBottom(f.host.Row(), spacing)
		f.pager(row, (items-1)/perPage()+1)
	} else {
		f.panel.page = 0
	}
	first, last := f.panel.page*perPage(), min((f.panel.page+1)*perPage(), items)
	return func(yield func(int, view.Rect) bool) {
		var row view.Rect
		for i := first; i < last; i++ {
			if i%columns == 0 {
				row = f.area.CutTop(height, spacing)
			}
			if !yield(i, row.Tile(i%columns, columns, 1, spacing)) {
				return
			}
		}
	}
}

// tile is a choice that shows a tile's picture, or its id if it has none.
func (f *form) tile(r view.Rect, t *level.Tile, chosen bool) bool {
	_, clicked := f.host.UI.Area(r, model.TileName(t))
	var sprite view.Sprite
	if f.art.scenery != nil {
		sprite = f.art.scenery.Sprite(&level.Object{Tile: t})
	}
	if sprite.Image == nil {
		f.canvas.Button(nil, r, strconv.Itoa(t.ID), chosen)
		return clicked
	}
	const margin = 6
	f.canvas.Button(nil, r, "", chosen)
	sprite.Size = view.Pt(float64(t.Width), float64(t.Height)).Mul((r.H - 2*margin) / float64(max(t.Width, t.Height)))
	f.canvas.Sprite(r.Center(), sprite)
	return clicked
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
