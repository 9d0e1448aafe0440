//go:build e2e

package e2e

import (
	"testing"

	"github.com/hud-asteroids/engine/scenes/view"
)

func TestAThinWallDrawnInTheLabCutsThePath(t *testing.T) {
	g := launch(t, append(inLab, "--mute")...)
	g.choose("Empty")
	g.choose("Thin wall")
	lab := waitForLab(g, "a path", func(s labState) bool { return s.Panes[0].Status == "found" && s.OpenCells == s.Width*s.Height })
	at := func(x, y float64) view.Point { return lab.Panes[0].Origin.Add(view.Pt(x, y).Mul(lab.Panes[0].Zoom)) }
	middle := float64(lab.Width / 2)
	g.drag(leftButton, at(middle, 0.2), at(middle, float64(lab.Height)-0.2))
	waitForLab(g, "no way", func(s labState) bool { return s.Panes[0].Status == "unreachable" })
	g.click(leftButton, at(middle, 5.5))
	g.click(leftButton, at(middle, 8.5))
	g.click(leftButton, at(middle, 8.5))
	waitForLab(g, "a way through the curtain", func(s labState) bool { return s.Panes[0].Status == "found" })
	g.screenshot()
}
