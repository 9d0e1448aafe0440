//go:build e2e

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

var phone = []chromedp.EmulateViewportOption{chromedp.EmulateMobile, chromedp.EmulateTouch}

func TestEverySceneByTouchUprightAndOnItsSide(t *testing.T) {
	b := openTab(t, 390, 844, phone...)
	b.visit("?mute&agents=300")
	for _, size := range []struct {
		name          string
		width, height int64
	}{{"upright", 390, 844}, {"side", 844, 390}} {
		b.do(chromedp.EmulateViewport(size.width, size.height, phone...))
		b.waitFor("a HUD as large as the phone", func(r report) bool { return r.Touch && r.Bounds.W == float64(size.width) })
		if shot := b.screenshot(size.name + "-title"); !shot.shows(isCyan, 1000, shot.whole()) {
			t.Errorf("%s: the logo is not drawn", size.name)
		}
		playByTouch(b, size.name)
		useTheLabByTouch(b, size.name)
		herdByTouch(b, size.name)
	}

	b.do(chromedp.EmulateViewport(390, 844, append(phone, chromedp.EmulateScale(2))...))
	b.visit("?mute")
	b.waitFor("a dense screen", func(r report) bool { return r.Scale == 2 && r.Bounds.W == 390 })
	b.tap("HELP")
	waitForState(b.game, "title", "the help", func(s gameState) bool { return s.Dialog == "help" })
}

func playByTouch(b *tab, name string) {
	const left = 1 << 15
	b.tap("PLAY", "AUTO")
	waitForGame(b.game, "the autopilot", func(s gameState) bool { return s.flownBy(asteroids.Forecast) })
	b.touch("touchStart", b.control("Stick").Center().Sub(view.Pt(30, 0)), b.control("FIRE").Center())
	waitForGame(b.game, "two thumbs to turn and fire", func(s gameState) bool {
		return s.flownBy(asteroids.Manual) && s.Facing == left && s.Bullets > 0
	})
	b.screenshot(name + "-game")
	b.touch("touchEnd")
	b.tap("Pause", "TITLE")
}

// pinch spreads two fingers round a point, to thrice their distance.
func (b *tab) pinch(at view.Point) {
	round := func(d float64) []view.Point { return []view.Point{at.Sub(view.Pt(d, 0)), at.Add(view.Pt(d, 0))} }
	b.swipe(round(30), round(90))
}

func useTheLabByTouch(b *tab, name string) {
	b.tap("SEARCH LAB", "Map", "Empty", "Map")
	empty := waitForLab(b.game, "an empty map", func(s labState) bool { return s.OpenCells == s.Width*s.Height })
	middle := b.report().Bounds.Center()
	b.swipe([]view.Point{middle}, []view.Point{middle.Add(view.Pt(0, 40))})
	painted := waitForLab(b.game, "a wall", func(s labState) bool { return s.OpenCells < empty.OpenCells-2 })
	b.screenshot(name + "-lab")
	b.pinch(middle)
	near := waitForLab(b.game, "a closer view", func(s labState) bool { return s.Panes[0].Zoom > 2.5*empty.Panes[0].Zoom })
	if near.OpenCells != painted.OpenCells {
		b.t.Errorf("%s: a pinch painted", name)
	}
	b.tap("Back")
}

func herdByTouch(b *tab, name string) {
	b.tap("SWARM")
	fitted := waitForSwarm(b.game, "the agents", func(s swarmState) bool { return s.Agents > 0 })
	middle := fitted.area(0, 0, 320, 240).Center()
	b.screenshot(name + "-swarm")
	b.pinch(middle)
	near := waitForSwarm(b.game, "a closer view", func(s swarmState) bool { return s.Zoom > 2.5*fitted.Zoom })
	b.swipe([]view.Point{middle}, []view.Point{middle.Add(view.Pt(50, 0))})
	waitForSwarm(b.game, "a pan, and no order", func(s swarmState) bool { return s.Origin.X-near.Origin.X > 45 && !s.Gathered })
	b.swipe([]view.Point{middle}, nil)
	waitForSwarm(b.game, "the order", func(s swarmState) bool { return s.Gathered })
	b.tap("Back")
}
