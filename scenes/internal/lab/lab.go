// Package lab is the screen on which every search of the library can be watched. Package model holds its state.
package lab

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

// smallSize is that of the first map, which fills the screen with cells that can be hit.
func smallSize(screen view.Screen) (width, height int) {
	switch {
	case !screen.Compact:
		return 71, 37
	case screen.Upright():
		return 31, 41
	default:
		return 57, 21
	}
}

// Options say what the lab opens on. If they ask for no map, size or seed above 1, that is the newest map on the
// Shelf, or else a generated cave.
type Options struct {
	Map           *search.Grid // is copied
	MapName       string
	MapSetup      *mapfile.Setup
	MapSource     *model.Source
	Width, Height int // of the cave, if there is no Map
	Seed          uint64
	Shelf         model.Shelf // the zero value keeps nothing beyond the program's end
}

// Lab is the screen.
type Lab struct {
	host     *screen.Host
	board    *model.Board
	playback model.Playback
	seed     uint64
	terrain  model.Terrain // last generated
	moves    search.Moves  // as the user set them, before an algorithm had its say
	job      *job
	art      levelArt
	panel    levelPanel

	keeper     *model.Keeper
	untilStore time.Duration
	unstored   bool // the last try failed
	picker     picker
	openButton view.Rect // where this frame has drawn it, if it is live
	leaving    bool      // for another screen, at the end of this frame

	panes      [2]pane
	sideBySide bool
	active     int // the pane that a chosen search goes to, and whose camera the other copies

	tool      tool
	brushSize int
	paintCost uint8
	gesture   gesture
	help      bool
	sheet     *sheet // the open one, on a compact screen
	steps     int
}

// New returns a lab that is already playing a search.
func New(host *screen.Host, opts Options) (*Lab, error) {
	l := &Lab{host: host, seed: opts.Seed, terrain: model.Cave, brushSize: 1, paintCost: 5}
	if opts.Map != nil {
		l.board = model.NewBoard(cmp.Or(opts.MapName, "Map"), opts.Map.Clone(), opts.MapSetup)
		l.board.Source = opts.MapSource
	} else {
		width, height := smallSize(host.Screen)
		width, height = cmp.Or(opts.Width, width), cmp.Or(opts.Height, height)
		grid, err := model.Generate(l.terrain, width, height, search.Bounded, search.Square, l.seed)
		if err != nil {
			return nil, err
		}
		l.board = model.NewBoard(generatedName(l.terrain, l.seed), grid, nil)
	}
	request := fmt.Sprintf("%s %dx%d %d", opts.MapName, opts.Width, opts.Height, opts.Seed)
	l.keeper = model.NewKeeper(opts.Shelf, request, l.board)
	unreadable := l.keeper.Resume(opts.Map == nil && opts.Width == 0 && opts.Height == 0 && opts.Seed <= 1)
	l.moves = l.board.Rules.Moves
	host.OnSuspend(l.store)
	for i, algorithm := range [...]search.Algorithm{search.Dijkstra, search.AStar} {
		l.panes[i] = pane{run: model.NewRun(l.board, model.PathMethod(algorithm)), layer: view.Layer{Gap: cellGap, Still: true}}
	}
	l.playback = model.Playback{Playing: true, Speed: 1}
	if host.Compact && host.Input.Touch {
		host.Toast(strings.Join(touchHints, " "))
	}
	if s := l.board.Source; s != nil && s.Warning != "" {
		l.refreshArt()
		host.Warn(errors.New(s.Warning))
	}
	host.Warn(unreadable)
	return l, nil
}

// Update handles the keys, the pointer on the map, and files that were dropped or picked.
func (l *Lab) Update() {
	l.leaving = false
	l.tendJob()
	if l.refresh(); l.job != nil {
		if l.host.Input.Pressed(input.Back) {
			l.leave()
		} else if l.host.Input.Dropped != nil {
			l.host.Toast("Still busy: drop it again in a moment")
		}
		return
	}
	l.autosave()
	if dropped := l.host.Input.Dropped; dropped != nil {
		l.open(dropped)
	} else if picked, err := l.picker.picked(); picked != nil {
		l.open(picked)
	} else if err != nil {
		l.host.Warn(err)
	} else if l.help {
		l.updateHelp()
	} else {
		l.updatePointer()
		// A key could replace the very marker that is being dragged.
		if l.gesture.kind == idle {
			l.runCommands()
		}
	}
	l.refresh()
}

// leave goes back to the home screen.
func (l *Lab) leave() {
	l.leaving = true
	l.picker.cover(view.Rect{}, l.host.Bounds)
	l.store()
	l.host.GoHome()
}

// Step advances the playback.
func (l *Lab) Step() {
	if l.steps++; l.job != nil {
		return
	}
	l.playback.Step()
	for _, p := range l.shown() {
		p.step(l.playback.Position())
	}
}

func (l *Lab) shown() []*pane {
	if l.sideBySide {
		return []*pane{&l.panes[0], &l.panes[1]}
	}
	return []*pane{&l.panes[0]}
}

func (l *Lab) camera() *view.Camera { return &l.panes[l.active].camera }

func (l *Lab) refreshCameras() {
	grid, areas := l.board.Grid, l.layOut()
	l.camera().SetTiling(l.tiling())
	l.camera().SetMap(grid.Width(), grid.Height(), grid.Topology())
	l.camera().SetViewport(areas.maps[l.active])
	for i, p := range l.shown() {
		p.camera = *l.camera()
		p.camera.SetViewport(areas.maps[i])
	}
}

// refresh brings the cameras and the recordings up to date with whatever has changed.
func (l *Lab) refresh() {
	l.refreshArt()
	if l.refreshCameras(); l.job != nil {
		return
	}
	shown := l.shown()
	stale := slices.ContainsFunc(shown, func(p *pane) bool { return p.run.Stale() })
	update := func(measure bool) {
		for _, p := range shown {
			if p.run.Refresh(); measure {
				p.run.Measure()
			}
		}
	}
	show := func() {
		l.playback.SetLength(max(shown[0].run.Visits(), shown[len(shown)-1].run.Visits()))
		for _, p := range shown {
			if stale {
				p.layer.Invalidate()
			}
		}
	}
	switch {
	case l.board.Cells() <= mostCellsInAFrame:
		update(!stale && l.gesture.kind == idle) // timing would slow the painting
		show()
	case l.gesture.kind != idle: // a huge map is searched again when the stroke ends
		show()
	case stale:
		l.startJob("Searching", func() { update(true) }, show)
	}
}

func (l *Lab) choose(method *model.Method) {
	l.panes[l.active].run.Method = method
	l.suitMoves()
	l.playback.Restart()
}

// suitMoves switches to the directions that the searches on show need, and back to the user's once none does.
func (l *Lab) suitMoves() {
	moves := l.moves
	for _, p := range l.shown() {
		moves = p.run.Method.Moves(moves)
	}
	l.board.Rules.Moves = l.panes[l.active].run.Method.Moves(moves)
}

// setMoves chooses directions, which only squares have a choice of.
func (l *Lab) setMoves(moves search.Moves) {
	l.moves, l.board.Rules.Moves = moves, moves
	l.host.Warn(l.board.SetCells(search.Square))
}

// nextHexes goes through the four layouts of hexes.
func (l *Lab) nextHexes() {
	layout := l.board.Grid.Layout()%search.FlatEven + 1
	if err := l.board.SetCells(layout); err != nil {
		l.host.Warn(fmt.Errorf("%w: switch Wrap off first", err))
	} else {
		l.host.Toast("Hexes: " + layout.String())
	}
}

func (l *Lab) toggleWrap() { l.host.Warn(l.board.ToggleWrap()) }

// chooseNext moves through the list of searches by some places.
func (l *Lab) chooseNext(by int) {
	n := len(model.Methods)
	l.choose(model.Methods[(slices.Index(model.Methods, l.panes[l.active].run.Method)+by+n)%n])
}

func (l *Lab) toggleSideBySide() {
	l.panes[1].camera = *l.camera()
	l.panes[0].camera = l.panes[1].camera
	l.sideBySide = !l.sideBySide
	l.active = len(l.shown()) - 1
	l.suitMoves()
	l.playback.Restart()
}

// changeMap runs what may put another map, with other rules, on the board.
func (l *Lab) changeMap(change func()) {
	l.keeper.Notice()
	moves := l.board.Rules.Moves
	if change(); l.board.Rules.Moves != moves {
		l.moves = l.board.Rules.Moves
		l.suitMoves()
	}
}

func (l *Lab) showMap(layout model.Layout, err error) {
	if l.host.Warn(err); err == nil {
		l.host.Dismiss() // it was about another map
		l.changeMap(func() { l.board.Replace(layout) })
		l.showAfresh()
	}
}

func (l *Lab) showAfresh() {
	for _, p := range l.shown() {
		p.layer.Invalidate()
	}
	l.camera().Fit()
	l.playback.Restart()
}

func (l *Lab) pick() {
	if !l.picker.show() {
		l.host.Toast("Drop a map or a level on the window to open it")
	}
}

func (l *Lab) open(dropped fs.FS) {
	l.load(func() (model.Layout, string, error) { return l.board.Read(dropped) })
}

func (l *Lab) load(read func() (model.Layout, string, error)) {
	var (
		layout  model.Layout
		warning string
		err     error
	)
	l.gesture = gesture{}
	l.startJob("Opening the map", func() { layout, warning, err = read() }, func() {
		l.showMap(layout, err)
		if l.refreshArt(); warning != "" {
			l.host.Warn(errors.New(warning))
		}
	})
}

func (l *Lab) generate(terrain model.Terrain, width, height int) {
	var (
		layout model.Layout
		err    error
	)
	l.terrain = terrain
	l.seed++
	work := func() {
		var grid *search.Grid
		if grid, err = model.Generate(terrain, width, height, l.board.Grid.Topology(), l.board.Grid.Layout(), l.seed); err == nil {
			layout = l.board.Prepare(generatedName(terrain, l.seed), grid, nil)
		}
	}
	l.runOrStart("Making a map", width*height, work, func() { l.showMap(layout, err) })
}

func (l *Lab) regenerate(terrain model.Terrain) {
	l.generate(terrain, l.board.Grid.Width(), l.board.Grid.Height())
}

func generatedName(terrain model.Terrain, seed uint64) string {
	if terrain == model.Empty {
		return string(terrain)
	}
	return fmt.Sprint(terrain, " ", seed)
}

func (l *Lab) undo() { l.travel(l.board.Undo, "Nothing to undo") }
func (l *Lab) redo() { l.travel(l.board.Redo, "Nothing to redo") }

func (l *Lab) travel(step func() bool, atEnd string) {
	l.changeMap(func() {
		if !step() {
			l.host.Toast(atEnd)
		}
	})
}

func (l *Lab) save() {
	where, err := l.board.Save(createFile)
	if err != nil {
		l.host.Warn(fmt.Errorf("the map was not saved: %w", err))
		return
	}
	l.host.Toast("Saved " + where)
}
