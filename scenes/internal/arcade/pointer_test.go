package arcade

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// touch is a drawn frame of some steps, with some fingers down.
func (c *cabinet) touch(steps int, fingers ...view.Point) report {
	c.host.Input.SimulateFingers(0, fingers...)
	c.host.Update(0, steps)
	c.draw()
	return c.state()
}

func (c *cabinet) click(at view.Point) {
	c.cursor = at
	c.tap(input.Click)
}

func (c *cabinet) control(label string) view.Rect { return c.host.UI.Controls()[label] }

func (c *cabinet) onCourse() bool {
	ship, _ := systems.First(c.Engine(), asteroids.Ship)
	_, planned := c.Engine().Route(ship)
	return planned
}

func TestTwoThumbsFlyAndFireAtOnce(t *testing.T) {
	const down = 1 << 14
	c := newCabinet(t, Options{Pilot: asteroids.Forecast}, (*Arcade).Play)
	c.touch(1, view.Pt(1, 1))
	before := c.touch(0)
	after := c.touch(40, c.control("Stick").Center().Add(view.Pt(0, 60)), c.control("FIRE").Center())
	if after.Pilot != asteroids.Manual || after.Bullets == 0 || after.Facing != down || after.Cell == before.Cell {
		t.Errorf("got %+v", after)
	}
}

func TestSteeringEndsAFlightToACellWhichCountsAsTheAutopilots(t *testing.T) {
	for _, steer := range []input.Action{input.Left, input.Right, thrustKey} {
		c := newCabinet(t, Options{}, (*Arcade).Play)
		c.tap(input.Action{})
		c.click(c.state().Ship.Add(view.Pt(300, 0)))
		if c.run(5); !c.onCourse() || !c.host.Current().(*play).assisted {
			t.Fatal("the click set no course, or left no mark")
		}
		c.tap(steer)
		if c.run(5); c.onCourse() {
			t.Errorf("still on course after %v", steer.Keys)
		}
	}
}

func TestTheTitlesArrowsGoBothWaysAndAreRemembered(t *testing.T) {
	c, levels := newCabinet(t, Options{}, (*Arcade).Title), asteroids.Levels()
	c.tap(input.Action{})
	row := c.control("‹  DEEP SPACE  ›")
	for i, step := range []struct {
		across float64
		level  int
	}{{0.2, len(levels) - 1}, {0.8, 0}, {0.8, 1}} {
		c.click(view.Pt(row.X+step.across*row.W, row.Center().Y))
		if want := levels[step.level].Name; c.state().Level != want || c.host.Store.Settings().Level != want {
			t.Errorf("click %d: on %s with %+v saved, want %s", i, c.state().Level, c.host.Store.Settings(), want)
		}
	}
}

func TestClicksMeantForTheFieldDoNotSkipGameOver(t *testing.T) {
	c := newCabinet(t, Options{}, (*Arcade).Play)
	for tick := 0; c.run(1, thrustKey).Dialog != overDialog; tick++ {
		if tick%100 == 0 {
			c.run(3, input.Right)
		}
		if tick > 60*60*10 {
			t.Fatal("the ship outlived ten minutes of flying blind")
		}
	}
	playAgain := view.Pt(640, 540)
	for range 8 {
		c.click(playAgain)
		c.run(composure / 2)
	}
	if got := c.state(); got.Dialog != overDialog {
		t.Fatalf("dialog %q", got.Dialog)
	}
	c.run(composure)
	c.draw()
	c.click(playAgain)
	if got := c.run(0); got.Over {
		t.Error("the menu does not answer after a moment's calm")
	}
}

func TestAFreezeDoesNotCarryIntoTheNextGame(t *testing.T) {
	c := newCabinet(t, Options{}, (*Arcade).Play)
	c.tap(input.Keys(ebiten.KeyD), input.Keys(ebiten.KeyK), pauseKey, input.Up, input.Confirm, input.Confirm)
	if got := c.run(5); got.Tick != 5 || !got.Overlay {
		t.Errorf("at tick %d after 5 steps, with overlay %v", got.Tick, got.Overlay)
	}
}

func TestLeavingPausesAndKeepsOneScoreUpToDate(t *testing.T) {
	c := newCabinet(t, Options{Pilot: asteroids.Forecast}, (*Arcade).Play)
	for range 2 {
		played := c.run(600)
		c.host.Suspend()
		if got := c.run(5); got.Dialog != pauseDialog || got.Tick != played.Tick {
			t.Errorf("dialog %q at tick %d, want a pause at %d", got.Dialog, got.Tick, played.Tick)
		}
		if scores := c.host.Store.Scores(); len(scores) != 1 || scores[0].Points != played.Score {
			t.Errorf("scores %+v, want just %d", scores, played.Score)
		}
		c.tap(pauseKey)
	}
}
