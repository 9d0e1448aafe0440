package app

import (
	"cmp"
	"context"
	"errors"
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/spf13/cobra"

	"github.com/hud-asteroids/engine/internal/page"
	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/scenes"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// Game is a game of your own, which play and sim run in place of the stock one. Only Build is needed.
//
// Keep all that decides the game's future in components and resources that Build names to
// [systems.Engine.Register]. Then sim's hash, --save and --load, and the overlay's stepping back cover the whole game.
type Game struct {
	// Build makes the engine, with its systems and its first entities. It must not need a window.
	Build func(Start) (*systems.Engine, error)
	// Window, if set, readies the window before it opens: its input, camera, header and further renderers.
	// The engine and [Options.Renderers] are in it already. Images belong here, as sim never calls it.
	Window func(*view.Game, Start) error

	// Map names the map or level to play without --map, in Files. Nil Files means the disk, which a browser lacks.
	Map   string
	Files fs.FS
	// Rules turn a Tiled or LDtk level into a grid, for every command. Nil means the default rule.
	Rules []level.Rule
}

// Start is what the command line asks a [Game] to start from.
type Start struct {
	// Config has the seed, the workers and the map. Its Map is nil if neither the flags nor [Game.Map] give one.
	Config systems.Config
	// Level is where the map came from, or nil if that was no Tiled or LDtk file.
	Level *level.Level
}

func (o Options) ownGame() bool { return o.Game.Build != nil }

// buildOwn makes the engine of a program's own game.
func (f *gameFlags) buildOwn(cmd *cobra.Command, opts Options) (*systems.Engine, Start, error) {
	m, err := f.chosenMap(cmd, opts.Game)
	if err != nil {
		return nil, Start{}, err
	}
	start := Start{Config: systems.Config{Map: m.Grid, Seed: f.seed, Workers: f.workers}, Level: m.Level}
	engine, err := opts.Game.Build(start)
	switch {
	case err != nil:
	case engine == nil:
		err = errors.New("the game's Build returned no engine")
	case opts.Setup != nil:
		err = opts.Setup(engine)
	}
	return engine, start, err
}

// chosenMap returns the map that --map or --size asks for, or else the game's own, which may be none.
func (f *gameFlags) chosenMap(cmd *cobra.Command, game Game) (m level.Map, err error) {
	switch {
	case f.mapFile.path != "":
		return f.load(cmd, f.mapFile.path)
	case f.width > 0:
		m.Grid, err = search.NewGrid(f.width, f.height, search.Torus)
	case game.Map != "":
		return f.read(game.Files, game.Map)
	default:
		m.Grid = f.savedMap
	}
	return m, err
}

func (f *playFlags) runOwn(cmd *cobra.Command, opts Options) error {
	engine, start, err := f.buildOwn(cmd, opts)
	if err != nil {
		return err
	}
	if ebiten.Monitor() == nil {
		return scenes.ErrNoDisplay
	}
	window := &view.Game{Engine: engine, Renderers: append([]view.Renderer{}, opts.Renderers...), Smooth: true}
	window.Overlay.On = f.debug
	ebiten.SetWindowTitle(opts.Name)
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if opts.Game.Window != nil {
		if err := opts.Game.Window(window, start); err != nil {
			return err
		}
	}
	if window.Suspend != nil {
		page.OnHidden(window.Suspend)
	}
	err = ebiten.RunGame(interruptible{window, cmd.Context()})
	if window.Suspend != nil { // not deferred: after a panic, the state may be half of a tick's
		window.Suspend()
	}
	return cmp.Or(err, cmd.Context().Err())
}

// interruptible closes a window on Ctrl-C, so that profiles are completed.
type interruptible struct {
	*view.Game
	ctx context.Context
}

func (g interruptible) Update() error {
	if g.ctx.Err() != nil {
		return ebiten.Termination
	}
	return g.Game.Update()
}
