//go:build e2e

package e2e

import (
	"time"

	"github.com/hud-asteroids/engine/scenes/view"
)

// The mouse buttons, as X numbers them.
const (
	leftButton  = 1
	rightButton = 3
	wheelUp     = 4
)

// xdotool sends input, and waits for the game to have seen it.
func (g *game) xdotool(args ...any) {
	g.t.Helper()
	g.tool("xdotool", args...)
	g.settle()
}

// press taps keys in turn, by xdotool's names: "space", "Return", "alt+Return".
func (g *game) press(keys ...string) {
	g.t.Helper()
	for _, key := range keys {
		g.xdotool("key", key)
	}
}

// hold keeps a key down until release is called.
func (g *game) hold(key string) (release func()) {
	g.t.Helper()
	g.xdotool("keydown", key)
	return func() { g.xdotool("keyup", key) }
}

// point moves the mouse to a HUD pixel.
func (g *game) point(at view.Point) {
	g.t.Helper()
	at = at.Mul(g.report().Scale)
	g.xdotool("mousemove", int(at.X), int(at.Y))
}

// apart waits until a press would not make a double click with the one before. Call done when it has been handled.
func (g *game) apart(at view.Point) (done func()) {
	if at.Sub(g.lastPress).Len() < view.FingerSize {
		time.Sleep(time.Until(g.lastPressed.Add(500 * time.Millisecond)))
	}
	return func() { g.lastPress, g.lastPressed = at, time.Now() }
}

func (g *game) click(button int, at view.Point) {
	g.t.Helper()
	defer g.apart(at)()
	g.point(at)
	g.xdotool("click", button)
}

func (g *game) drag(button int, from, to view.Point) {
	g.t.Helper()
	defer g.apart(from)()
	g.point(from)
	g.xdotool("mousedown", button)
	g.point(to)
	g.xdotool("mouseup", button)
}

// control waits for a button, toggle, slider or menu item, and returns its place.
func (g *game) control(label string) view.Rect {
	g.t.Helper()
	return g.waitFor("the control "+label, func(r report) bool { return r.Controls[label].W > 0 }).Controls[label]
}

// choose clicks the middle of a control.
func (g *game) choose(label string) {
	g.t.Helper()
	g.click(leftButton, g.control(label).Center())
}
