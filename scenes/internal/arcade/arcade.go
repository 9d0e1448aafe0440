// Package arcade is the screens of the asteroids game: the title, the game itself, and their dialogs.
// Package stage draws the world, and package hud the instruments.
package arcade

import (
	"cmp"
	"slices"

	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// Lives is how many ships a game begins with.
const Lives = 3

// Options describe the games to be played. The zero value is ready.
type Options struct {
	// Level is the level to begin on. The zero value is the one last chosen at the title.
	Level asteroids.Level
	// Seed is that of the first game. Each later one takes the next.
	Seed uint64
	// Pilot flies from the start of each game. If it is an autopilot, it is also the one that A switches on.
	Pilot   asteroids.Pilot
	Workers int
	// Debug starts with the overlay on.
	Debug bool

	// Renderers draw over the world, under the HUD.
	Renderers []view.Renderer

	// Demos are the other screens in the title's menu.
	Demos []Demo
}

// Demo is another screen that the title leads to.
type Demo struct {
	Name, Blurb string
	Open        func() (screen.Screen, error)
}

// Arcade is what lasts from one game to the next.
type Arcade struct {
	host     *screen.Host
	opts     Options
	game     *asteroids.Game
	levels   []asteroids.Level
	level    int // the chosen one
	nextSeed uint64
	fresh    bool // the engine holds the first game, not yet begun
	overlay  view.Overlay
	helpPage int
	prompt   *prompt // shown over the screen, in place of its dialog
}

// New prepares the first game.
func New(host *screen.Host, opts Options) (*Arcade, error) {
	a := &Arcade{host: host, opts: opts, levels: asteroids.Levels(), nextSeed: opts.Seed, fresh: true}
	name := cmp.Or(opts.Level.Name, host.Store.Settings().Level)
	a.level = slices.IndexFunc(a.levels, func(l asteroids.Level) bool { return l.Name == name })
	switch {
	case opts.Level.Map == nil:
	case a.level < 0:
		a.levels = slices.Insert(a.levels, 0, opts.Level)
	default:
		a.levels[a.level] = opts.Level
	}
	a.level, a.overlay.On = max(a.level, 0), opts.Debug
	var err error
	a.game, err = asteroids.New(a.nextGame())
	return a, err
}

// Engine returns the one engine that all games run on, the title's too, so systems added to it stay.
func (a *Arcade) Engine() *systems.Engine { return a.game.Engine() }

func (a *Arcade) nextGame() asteroids.Config {
	return asteroids.Config{Map: a.levels[a.level].Map, Seed: a.nextSeed, Pilot: a.opts.Pilot, Lives: Lives, Workers: a.opts.Workers}
}

func (a *Arcade) restart(config asteroids.Config) {
	a.fresh = false
	a.host.Warn(a.game.Restart(config))
}

// render runs the extensions' renderers.
func (a *Arcade) render(world view.Canvas) {
	for _, draw := range a.opts.Renderers {
		canvas := world
		draw(&canvas, a.game.Engine())
	}
}

func (a *Arcade) best() int {
	if scores := a.host.Store.Scores(); len(scores) > 0 {
		return scores[0].Points
	}
	return 0
}
