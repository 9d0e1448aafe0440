//go:build e2e

package e2e

import (
	"encoding/json"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/hud-asteroids/engine/scenes/view"
)

var riverBlue = color.NRGBA{60, 138, 200, 255}

// skirmishState is from testdata/skirmish/probe.go.
type skirmishState struct {
	Ticks, Selected int
	Hash            uint64
	Paused          bool
	Counts          map[string]int // of the player's
	Origin          view.Point
	Zoom            float64
}

func (s skirmishState) pixel(x, y float64) view.Point { return s.Origin.Add(view.Pt(x, y).Mul(s.Zoom)) }

func waitForSkirmish(g *game, what string, holds func(skirmishState) bool) skirmishState {
	g.t.Helper()
	return waitForState(g, "skirmish", what, holds)
}

// withSkirmishProbe returns the flag of go build that adds the probe to the example.
func withSkirmishProbe(t *testing.T) string {
	t.Helper()
	here, err := os.Getwd()
	check(t, err)
	text, err := json.Marshal(map[string]map[string]string{
		"Replace": {filepath.Join(here, "../examples/skirmish/probe.go"): filepath.Join(here, "testdata/skirmish/probe.go")},
	})
	check(t, err)
	path := filepath.Join(t.TempDir(), "overlay.json")
	check(t, os.WriteFile(path, text, 0o600))
	return "-overlay=" + path
}

func TestTheSkirmishByMouseAndKeys(t *testing.T) {
	program, err := buildProgram("skirmish", withSkirmishProbe(t), "../examples/skirmish")
	check(t, err)
	d := newDesktop(t)
	g := d.start(program, "skirmish")
	s := waitForSkirmish(g, "the rules", func(s skirmishState) bool { return s.Paused && s.Ticks == 0 })
	if shot := g.screenshot(); !alike(shot.at(s.pixel(18.2, 21.1)), riverBlue, 40) {
		t.Errorf("the lake is %v", shot.at(s.pixel(18.2, 21.1)))
	}
	g.drag(leftButton, s.pixel(10.5, 8.5), s.pixel(16.5, 14.5))
	waitForSkirmish(g, "a tank and five infantry", func(s skirmishState) bool { return s.Selected == 6 && !s.Paused })
	g.click(rightButton, s.pixel(17.5, 14.5))
	g.press("t")
	waitForSkirmish(g, "a flag and a new tank", func(s skirmishState) bool { return s.Counts["flags"] == 1 && s.Counts["Tank"] == 2 })
	g.press("space", "h")
	waitForSkirmish(g, "them to hold", func(s skirmishState) bool { return s.Paused && s.Counts["holding"] == 6 })
	g.screenshot()
	g.click(leftButton, s.pixel(7.5, 7.5))
	g.click(leftButton, s.pixel(44.5, 11.5))
	g.press("s")
	saved := waitForSkirmish(g, "the flier to attack", func(s skirmishState) bool { return s.Selected == 1 && s.Counts["attacking"] == 1 })
	g.press("r")
	waitForSkirmish(g, "a new match", func(s skirmishState) bool { return s.Ticks == 0 && s.Counts["Tank"] == 1 })
	g.interrupt()

	g = d.start(program, "skirmish")
	g.press("l")
	waitForSkirmish(g, "the saved match", func(s skirmishState) bool { return s.Hash == saved.Hash })
	g.screenshot()
}
