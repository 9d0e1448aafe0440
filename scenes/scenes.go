// Package scenes is the demo's window and its screens: everything drawn, heard or pressed.
package scenes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/scenes/internal/arcade"
	"github.com/hud-asteroids/engine/scenes/internal/crowd"
	"github.com/hud-asteroids/engine/scenes/internal/lab"
	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// ErrNoDisplay is what [Run] returns when there is no display to open a window on.
var ErrNoDisplay = errors.New("no display to open a window on")

// Scene names a screen that the window can open on.
type Scene string

// The scenes.
const (
	Title     Scene = ""          // the menu that leads to the others
	Asteroids Scene = "asteroids" // the game
	Lab       Scene = "lab"       // the search lab
	Swarm     Scene = "swarm"     // the crowd demo
)

// Options say what the window opens on. The zero value is ready.
type Options struct {
	// Name is the program's, under which its scores, settings and games are kept apart from those of others. Without one,
	// a program with Setup or Renderers goes by the path of its main package, and any other is the demo.
	Name  string
	Scene Scene
	// Map is the map to open the scene on, or nil for its own. MapName is what to call it, such as its file's name.
	Map     *search.Grid
	MapName string
	// MapSetup is the markers and rules of the Map's file, for the lab. It may be nil.
	MapSetup *mapfile.Setup
	// MapFile and MapRules are how the Map was read from disk, if it was. The lab then shows a level's art.
	MapFile  level.Map
	MapRules []level.Rule
	// Level, without a Map, is the name of one of [asteroids.Levels].
	Level string
	// Width and Height, without either, are the size of a map to make: a cave in the lab, and otherwise an empty torus.
	Width, Height int
	Seed          uint64
	// Pilot flies the ship from the start of each game.
	Pilot asteroids.Pilot
	// Agents is the size of the swarm, and Workers is passed on to each engine. Zero leaves them to the scene.
	Agents, Workers int
	// Debug starts with the overlay on.
	Debug bool
	// Mute starts silent, without changing the saved setting.
	Mute bool

	// Setup is called once on the engine that the game, and the title's backdrop, run on.
	Setup func(*systems.Engine) error
	// Renderers draw over the game's world, in order, under its HUD.
	Renderers []view.Renderer

	// Log receives the warnings that the window shows. Nil means standard error.
	Log io.Writer

	labShelf model.Shelf
}

// Run opens the window, and returns nil once it is closed or the context is done.
// Call it at most once, from the main goroutine.
func Run(ctx context.Context, opts Options) error {
	if ebiten.Monitor() == nil {
		return ErrNoDisplay
	}
	if opts.Log == nil {
		opts.Log = os.Stderr
	}
	saved, unreadable := opts.openStore()
	// A link's flags start a game once. After a reload, the player wants the game that they were in.
	if pageReloaded() && opts.Scene == Asteroids && saved.HasGames() {
		opts.Scene = Title
	}
	host := screen.NewHost(saved, opts.Log)
	host.Layout(openingBounds())
	opts.labShelf = model.UserShelf()
	first, err := firstScreen(host, opts)
	if err != nil {
		return err
	}
	host.Show(first)
	host.Warn(unreadable)
	host.Sound.SetMuted(opts.Mute || saved.Settings().Muted)
	defer host.Suspend()
	return runWindow(ctx, host)
}

func (opts Options) openStore() (*store.Store, error) {
	switch {
	case opts.Name != "":
		return store.OpenProgram(opts.Name)
	case opts.Setup == nil && len(opts.Renderers) == 0:
		return store.Open()
	}
	// A program built from a list of files has no package path.
	if info, ok := debug.ReadBuildInfo(); ok && info.Path != "" && info.Path != "command-line-arguments" {
		return store.OpenProgram(info.Path)
	}
	return store.OpenProgram(filepath.Base(os.Args[0]))
}

// firstScreen also gives the host its home.
func firstScreen(host *screen.Host, opts Options) (screen.Screen, error) {
	level, err := opts.level()
	if err != nil {
		return nil, err
	}
	var opened *lab.Lab // kept, with its edits, while the user is elsewhere
	openLab := func(level asteroids.Level, width, height int) (_ screen.Screen, err error) {
		if opened == nil {
			opened, err = lab.New(host, lab.Options{
				Map: level.Map, MapName: level.Name, MapSetup: opts.MapSetup, Width: width, Height: height, Seed: opts.Seed, Shelf: opts.labShelf,
				MapSource: model.NewSource(opts.MapFile, opts.MapRules),
			})
		}
		return opened, err
	}
	openSwarm := func(level asteroids.Level) (screen.Screen, error) {
		return crowd.New(host, crowd.Options{
			Map: level.Map, MapName: level.Name, Seed: opts.Seed, Agents: opts.Agents, Workers: opts.Workers, Debug: opts.Debug,
		})
	}
	games := arcade.Options{
		Seed: opts.Seed, Pilot: opts.Pilot, Workers: opts.Workers, Debug: opts.Debug, Renderers: opts.Renderers,
		Demos: []arcade.Demo{
			{Name: "SEARCH LAB", Blurb: "Paint a map, and watch each search spread.",
				Open: func() (screen.Screen, error) { return openLab(asteroids.Level{}, 0, 0) }},
			{Name: "SWARM", Blurb: "Thousands of agents on shared flow fields.",
				Open: func() (screen.Screen, error) { return openSwarm(asteroids.Level{}) }},
		},
	}
	if opts.Scene == Title || opts.Scene == Asteroids {
		games.Level = level
	}
	home, err := arcade.New(host, games)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", level.Name, err)
	}
	if opts.Setup != nil {
		if err := opts.Setup(home.Engine()); err != nil {
			return nil, err
		}
	}
	host.Home = home.Title

	switch opts.Scene {
	case Title:
		return home.Title(), nil
	case Asteroids:
		return home.Play(), nil
	case Lab:
		return openLab(level, opts.Width, opts.Height)
	case Swarm:
		first, err := openSwarm(level)
		if err != nil && level.Name != "" {
			err = fmt.Errorf("%s: %w", level.Name, err)
		}
		return first, err
	default:
		return nil, fmt.Errorf("unknown scene %q", opts.Scene)
	}
}

// level returns the map that the options ask for, or the zero Level if they leave it to the scene.
func (opts Options) level() (asteroids.Level, error) {
	switch {
	case opts.Map != nil:
		return asteroids.Level{Name: cmp.Or(opts.MapName, "Map"), Map: opts.Map}, nil
	case opts.Level != "":
		levels := asteroids.Levels()
		i := slices.IndexFunc(levels, func(l asteroids.Level) bool { return l.Name == opts.Level })
		if i < 0 {
			return asteroids.Level{}, fmt.Errorf("unknown level %q", opts.Level)
		}
		return levels[i], nil
	case (opts.Width != 0 || opts.Height != 0) && opts.Scene != Lab:
		empty, err := search.NewGrid(opts.Width, opts.Height, search.Torus)
		return asteroids.Level{Name: fmt.Sprintf("%d×%d", opts.Width, opts.Height), Map: empty}, err
	default:
		return asteroids.Level{}, nil
	}
}
