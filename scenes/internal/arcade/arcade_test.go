package arcade

import (
	"io"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// cabinet runs the screens with no window.
type cabinet struct {
	*Arcade
	cursor  view.Point
	surface view.Surface
	image   *ebiten.Image
}

func newCabinet(t *testing.T, opts Options, first func(*Arcade) screen.Screen) *cabinet {
	t.Helper()
	return cabinetWith(t, &store.Store{}, opts, first)
}

func cabinetWith(t *testing.T, saved *store.Store, opts Options, first func(*Arcade) screen.Screen) *cabinet {
	t.Helper()
	a, err := New(screen.NewHost(saved, io.Discard), opts)
	if err != nil {
		t.Fatal(err)
	}
	a.host.Show(first(a))
	return &cabinet{Arcade: a, image: ebiten.NewImage(screen.Width, screen.Height)}
}

// run is a frame of some steps, with some actions held, that is not drawn.
func (c *cabinet) run(steps int, held ...input.Action) report {
	c.host.Input.Simulate(0, c.cursor, held...)
	c.host.Update(0, steps)
	return c.state()
}

func (c *cabinet) state() report {
	_, state := c.host.Current().Report()
	return state.(report)
}

func (c *cabinet) draw() {
	c.host.Draw(c.surface.Begin(c.image, 1), 0.5)
	c.surface.End()
}

// tap presses and releases, in frames that are drawn and have no step.
func (c *cabinet) tap(actions ...input.Action) {
	for _, action := range actions {
		c.run(0, action)
		c.draw()
		c.run(0)
		c.draw()
	}
}

// restart is the presses that give a game up for a new one.
var restart = []input.Action{pauseKey, input.Down, input.Confirm, input.Down, input.Confirm}

func TestATapBetweenTwoTicksCountsOnce(t *testing.T) {
	c := newCabinet(t, Options{}, (*Arcade).Play)
	before := c.run(1)
	c.tap(fireKey, input.Right)
	after := c.run(1)
	if after.Bullets != 1 || after.Facing <= before.Facing {
		t.Errorf("%d bullets and a turn from %d to %d, want one and some", after.Bullets, before.Facing, after.Facing)
	}
	if later := c.run(20); later.Bullets > 1 || later.Facing != after.Facing {
		t.Errorf("the taps went on: %d bullets, and a turn from %d to %d", later.Bullets, after.Facing, later.Facing)
	}
}

func TestATapWhileReloadingFiresWhenItCan(t *testing.T) {
	c := newCabinet(t, Options{}, (*Arcade).Play)
	shots := 0
	for tick := range 120 {
		if tick < 2 {
			c.tap(fireKey)
		}
		c.run(1)
		shots += len(systems.Events[asteroids.Fired](c.Engine()))
	}
	if shots != 2 {
		t.Errorf("%d shots from two taps", shots)
	}
}

func TestTheMouseAndTheStickAimAndFire(t *testing.T) {
	const down = 1 << 14
	for name, aim := range map[string]func(*cabinet) report{
		"mouse": func(c *cabinet) report {
			c.cursor = c.state().Ship.Add(view.Pt(0, 200))
			return c.run(40, input.RightClick)
		},
		"stick": func(c *cabinet) report {
			c.host.Input.AimStick = view.Pt(0, 0.9)
			return c.run(40)
		},
	} {
		c := newCabinet(t, Options{}, (*Arcade).Play)
		c.run(1)
		c.draw()
		if got := aim(c); got.Bullets == 0 || got.Facing < down-50 || got.Facing > down+50 {
			t.Errorf("%s: facing %d with %d bullets, want %d and some", name, got.Facing, got.Bullets, down)
		}
	}
}

func TestTheAutopilotKeyUsesThePilotThatWasAskedFor(t *testing.T) {
	for asked, want := range map[asteroids.Pilot][3]asteroids.Pilot{
		asteroids.Manual: {asteroids.Manual, asteroids.Forecast, asteroids.Manual},
		asteroids.Static: {asteroids.Static, asteroids.Manual, asteroids.Static},
	} {
		c := newCabinet(t, Options{Pilot: asked}, (*Arcade).Play)
		for presses, pilot := range want {
			if got := c.run(1).Pilot; got != pilot {
				t.Errorf("asked for %v: %v after %d presses, want %v", asked, got, presses, pilot)
			}
			c.tap(autopilotKey)
		}
	}
}

func TestHeldThrustDoesNotScrollThePauseMenu(t *testing.T) {
	c := newCabinet(t, Options{}, (*Arcade).Play)
	c.run(1, thrustKey)
	c.run(0, thrustKey, pauseKey)
	c.host.Input.Simulate(time.Second, view.Point{}, thrustKey)
	c.draw()
	c.tap(input.Confirm)
	if got := c.run(1); got.Dialog != noDialog || got.Tick != 2 {
		t.Errorf("dialog %q at tick %d, want the game resumed", got.Dialog, got.Tick)
	}
}

func TestAGameThatIsLeftKeepsItsScoreOnce(t *testing.T) {
	c := newCabinet(t, Options{Pilot: asteroids.Forecast}, (*Arcade).Play)
	played := c.run(600)
	left := c.host.Current().(*play)
	c.tap(restart...)
	left.Suspend()
	if got := c.state(); got.Tick != 0 || got.Lives != Lives {
		t.Errorf("tick %d and %d lives after a restart", got.Tick, got.Lives)
	}
	if scores := c.host.Store.Scores(); len(scores) != 1 || scores[0].Points != played.Score || !scores[0].Autopilot {
		t.Errorf("scores %+v, want the autopilot's %d", scores, played.Score)
	}
}

func TestExtensionsRunBehindTheTitleAndInEveryGame(t *testing.T) {
	var ticks, frames int
	render := func(c *view.Canvas, _ *systems.Engine) {
		if c.Camera() != nil {
			frames++
		}
	}
	c := newCabinet(t, Options{Renderers: []view.Renderer{render}}, (*Arcade).Title)
	if err := c.Engine().Add(systems.System{Name: "count", Run: func(*systems.Engine) { ticks++ }}); err != nil {
		t.Fatal(err)
	}
	for i, next := range [][]input.Action{{input.Right}, {input.Confirm}, restart} {
		c.tap(next...)
		ticks, frames = 0, 0
		c.run(5)
		c.draw()
		if ticks != 5 || frames != 1 {
			t.Errorf("screen %d: %d ticks and %d frames, want 5 and 1", i, ticks, frames)
		}
	}
	if name, _ := c.host.Current().Report(); name != "asteroids" || c.host.Store.Settings().Level != asteroids.Levels()[1].Name {
		t.Errorf("on %q with settings %+v, want a game on the second level", name, c.host.Store.Settings())
	}
}

func TestDrawingNeverChangesTheGame(t *testing.T) {
	for _, level := range asteroids.Levels() {
		c := newCabinet(t, Options{Level: level, Seed: 5, Pilot: asteroids.Forecast}, (*Arcade).Play)
		for range 12 {
			c.run(50)
			c.draw()
		}
		plain, err := asteroids.New(asteroids.Config{Map: level.Map, Seed: 5, Pilot: asteroids.Forecast, Lives: Lives})
		if err != nil {
			t.Fatal(err)
		}
		for range 600 {
			plain.Engine().Tick()
		}
		if got, want := c.state().Hash, plain.Engine().Hash(); got != want {
			t.Errorf("%s: hash %x, but %x with no screen", level.Name, got, want)
		}
	}
}
