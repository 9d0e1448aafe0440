//go:build e2e

package e2e

import (
	"image/color"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// swarmState is from scenes/internal/crowd/crowd.go.
type swarmState struct {
	Ticks, Agents, InSight int
	Gathered               bool
	Rally                  search.Cell
	Fog, Paused, Debug     bool
	Origin                 view.Point
	Zoom                   float64
}

// area returns the place of some cells on screen.
func (s swarmState) area(x, y, width, height float64) view.Rect {
	return view.Rect{X: s.Origin.X + x*s.Zoom, Y: s.Origin.Y + y*s.Zoom, W: width * s.Zoom, H: height * s.Zoom}
}

func waitForSwarm(g *game, what string, holds func(swarmState) bool) swarmState {
	g.t.Helper()
	return waitForState(g, "swarm", what, holds)
}

// tinted returns the share of an area whose colour passes a test.
func (p picture) tinted(area view.Rect, is func(color.NRGBA) bool) float64 {
	return p.share(area, func(x, y int) bool { return is(p.pixel(x, y)) })
}

func isVivid(c color.NRGBA) bool { return max(c.R, c.G, c.B) > 220 && min(c.R, c.G, c.B) < 130 }

func TestAClickGathersTheSwarmAndSpaceDispersesIt(t *testing.T) {
	d := newDesktop(t)
	d.write("hall.txt", strings.Repeat(strings.Repeat(".", 60)+"\n", 30))
	g := d.launch("play", "--scene", "swarm", "--map", "hall.txt", "--agents", "300", "--mute")
	s := waitForSwarm(g, "the agents", func(s swarmState) bool { return s.Agents == 300 })
	near, far := s.area(0, 5, 20, 20), s.area(30, 0, 30, 30)
	// Unlike the yellow of a gathered agent, a blast's orange and white have little green or much blue.
	yellow := func(c color.NRGBA) bool { return c.R > 240 && c.G > 215 && c.B < 80 }

	g.click(leftButton, s.area(10, 15, 1, 1).Center())
	waitForSwarm(g, "the order", func(s swarmState) bool { return s.Gathered && s.Rally == search.Cell{X: 10, Y: 15} })
	g.waitForPicture("a crowd round the click", func(p picture) bool {
		return p.tinted(near, yellow) > 0.015 && p.tinted(far, yellow) == 0
	})

	g.press("space")
	waitForSwarm(g, "the release", func(s swarmState) bool { return !s.Gathered })
	g.waitForPicture("the crowd to leave", func(p picture) bool { return p.tinted(near, yellow) < 0.01 })
}

func TestTheSwarmsFogZoomAndOverlay(t *testing.T) {
	g := launch(t, "play", "--scene", "swarm", "--mute")
	g.press("p")
	s := waitForSwarm(g, "a pause", func(s swarmState) bool { return s.Paused && s.InSight == 10_000 })
	cave := s.area(0, 0, 320, 240)
	plain := g.screenshot()

	g.press("f")
	waitForSwarm(g, "fog", func(s swarmState) bool { return s.Fog && s.InSight > 0 && s.InSight < s.Agents/2 })
	if all, left := plain.tinted(cave, isVivid), g.screenshot().tinted(cave, isVivid); all < 0.02 || left > all/2 {
		t.Errorf("agents cover %.1f%% of the cave, and %.1f%% in fog", 100*all, 100*left)
	}

	g.press("f", "d")
	if share := plain.changed(g.screenshot(), cave); share < 0.8 {
		t.Errorf("the overlay changed %.1f%% of the cave", 100*share)
	}
	g.press("period", "period")
	waitForSwarm(g, "two single steps", func(now swarmState) bool { return now.Debug && now.Paused && now.Ticks == s.Ticks+2 })

	for range 4 {
		g.click(wheelUp, cave.Center())
	}
	near := waitForSwarm(g, "a closer view", func(now swarmState) bool { return now.Zoom > 2*s.Zoom })
	g.drag(rightButton, cave.Center(), cave.Center().Sub(view.Pt(100, 50)))
	waitForSwarm(g, "the pan", func(now swarmState) bool { return near.Origin.Sub(now.Origin).Sub(view.Pt(100, 50)).Len() < 2 })
}
