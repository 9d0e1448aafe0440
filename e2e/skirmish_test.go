//go:build e2e

package e2e

import (
	"encoding/json"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/hud-asteroids/engine/scenes/view"
)

var riverBlue = color.NRGBA{60, 138, 200, 255}

func isNight(c color.NRGBA) bool { return alike(c, color.NRGBA{20, 30, 38, 255}, 16) }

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

func TestTheSkirmishByTouchUprightAndOnItsSide(t *testing.T) {
	folder, err := buildSite("skirmish-site", withSkirmishProbe(t), "../examples/skirmish")
	check(t, err)
	b := openSite(t, folder, 844, 390, phone...)
	b.visit("?utm_source=x")
	var saved skirmishState
	for i, size := range [][2]int64{{844, 390}, {390, 844}} {
		name := []string{"side", "upright"}[i]
		b.do(chromedp.EmulateViewport(size[0], size[1], phone...))
		b.waitFor("a HUD as large as the phone", func(r report) bool { return r.Bounds.W == float64(size[0]) })
		b.tap("Restart")
		b.screenshot(name + "-rules")
		for label, area := range b.report().Controls {
			if min(area.W, area.H) < view.FingerSize || area.X+area.W > float64(size[0]) || area.Y+area.H > float64(size[1]) {
				t.Errorf("%s: %s is at %v", name, label, area)
			}
		}
		s := waitForSkirmish(b.game, "a close view", func(s skirmishState) bool { return s.Zoom >= 24 })
		b.swipe([]view.Point{s.pixel(10.5, 8.5)}, []view.Point{s.pixel(15.9, 14.5)})
		waitForSkirmish(b.game, "a selection", func(s skirmishState) bool { return s.Selected == 6 })
		b.swipe([]view.Point{s.pixel(16.5, 14.5)}, nil)
		b.tap("Boat")
		waitForSkirmish(b.game, "a flag and a new boat", func(s skirmishState) bool { return s.Counts["flags"] == 1 && s.Counts["Boat"] == 2 })
		b.screenshot(name + "-game")
		b.tap("Pause", "None")
		waitForSkirmish(b.game, "no selection", func(s skirmishState) bool { return s.Paused && s.Selected == 0 })
		if shot := b.screenshot(name + "-paused"); shot.shows(isNight, 8000, b.control("Field").Inset(70)) {
			t.Errorf("%s: a card hides the paused field", name)
		}
		b.tap("All", "Hold", "Save")
		saved = waitForSkirmish(b.game, "all to hold", func(s skirmishState) bool { return s.Paused && s.Counts["holding"] == 9 })
		b.tap("Minimap")
		waitForSkirmish(b.game, "the view to move", func(now skirmishState) bool { return now.Origin.X < s.Origin.X-100 })
		b.pinch(b.control("Field").Center())
		waitForSkirmish(b.game, "a closer view and no order", func(now skirmishState) bool { return now.Zoom > 2*s.Zoom && now.Hash == saved.Hash })
	}
	b.visit("")
	b.tap("Load")
	waitForSkirmish(b.game, "the match from before the reload", func(s skirmishState) bool { return s.Hash == saved.Hash })
}
