// Package lab is the screen on which every search of the library can be watched. Package model holds its state.
package lab

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// The size of the first map, which fills the window.
const (
	defaultWidth  = 71
	defaultHeight = 37
)

// Options say what the lab opens on. The zero value is a generated cave.
type Options struct {
	Map           *search.Grid // is copied
	MapName       string
	Width, Height int // of the cave, if there is no Map
	Seed          uint64
}

// Lab is the screen.
type Lab struct {
	host     *screen.Host
	board    *model.Board
	playback model.Playback
	seed     uint64
	terrain  model.Terrain // last generated

	panes      [2]pane
	sideBySide bool
	active     int // the pane that a chosen search goes to, and whose camera the other copies

	tool      tool
	brushSize int
	paintCost uint8
	gesture   gesture
	help      bool
	steps     int
}

// New returns a lab that is already playing a search.
func New(host *screen.Host, opts Options) (*Lab, error) {
	l := &Lab{host: host, seed: opts.Seed, terrain: model.Cave, brushSize: 1, paintCost: 5}
	if opts.Map != nil {
		l.board = model.NewBoard(cmp.Or(opts.MapName, "Map"), opts.Map.Clone())
	} else {
		width, height := cmp.Or(opts.Width, defaultWidth), cmp.Or(opts.Height, defaultHeight)
		grid, err := model.Generate(l.terrain, width, height, search.Bounded, l.seed)
		if err != nil {
			return nil, err
		}
		l.board = model.NewBoard(l.generatedName(), grid)
	}
	for i, algorithm := range [...]search.Algorithm{search.Dijkstra, search.AStar} {
		l.panes[i] = pane{run: model.NewRun(l.board, model.PathMethod(algorithm)), layer: view.Layer{Gap: 1.5, Still: true}}
	}
	l.playback = model.Playback{Playing: true, Speed: 1}
	l.refresh()
	return l, nil
}

// Update handles the keys, the mouse on the map, and dropped files.
func (l *Lab) Update() {
	l.refresh()
	if dropped := l.host.Input.Dropped; dropped != nil {
		l.gesture = gesture{}
		if err := l.board.Load(dropped); err != nil {
			l.host.Warn(err)
		} else {
			l.showNewMap()
		}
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

// Step advances the playback.
func (l *Lab) Step() {
	l.steps++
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

// refresh brings the recordings and the cameras up to date with whatever has changed.
func (l *Lab) refresh() {
	grid, longest := l.board.Grid, 0
	areas := l.layOut()
	l.camera().SetMap(grid.Width(), grid.Height(), grid.Topology())
	l.camera().SetViewport(areas.maps[l.active])
	for i, p := range l.shown() {
		if p.run.Refresh() {
			p.layer.Invalidate()
		} else if l.gesture.kind == idle {
			p.run.Measure() // not while painting, which it would slow
		}
		longest = max(longest, p.run.Visits())
		p.camera = *l.camera()
		p.camera.SetViewport(areas.maps[i])
	}
	l.playback.SetLength(longest)
}

func (l *Lab) choose(method *model.Method) {
	l.panes[l.active].run.Method = method
	l.board.Rules.Moves = method.Moves(l.board.Rules.Moves)
	l.playback.Restart()
}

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
	l.playback.Restart()
}

func (l *Lab) generate(terrain model.Terrain, width, height int) {
	grid, err := model.Generate(terrain, width, height, l.board.Grid.Topology(), l.seed+1)
	if err != nil {
		l.host.Warn(err)
		return
	}
	l.terrain = terrain
	l.seed++
	l.board.Replace(l.generatedName(), grid)
	l.showNewMap()
}

func (l *Lab) regenerate(terrain model.Terrain) {
	l.generate(terrain, l.board.Grid.Width(), l.board.Grid.Height())
}

func (l *Lab) generatedName() string {
	if l.terrain == model.Empty {
		return string(l.terrain)
	}
	return fmt.Sprint(l.terrain, " ", l.seed)
}

func (l *Lab) showNewMap() {
	l.camera().Fit()
	l.playback.Restart()
}

func (l *Lab) undo() {
	if !l.board.Undo() {
		l.host.Toast("Nothing to undo")
	}
}

func (l *Lab) save() {
	where, err := l.board.Save(createFile)
	if err != nil {
		l.host.Warn(fmt.Errorf("the map was not saved: %w", err))
		return
	}
	l.host.Toast("Saved " + where)
}
