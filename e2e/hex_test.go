//go:build e2e

package e2e

import (
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

func TestTheLabDrawsAndPaintsHexes(t *testing.T) {
	g := launch(t, append(inLab, "--mute")...)
	for layout := search.PointyOdd; layout <= search.FlatEven; layout++ {
		g.press("g")
		g.press("End")
		pane := waitForLab(g, "a path", func(s labState) bool { return s.Layout == layout && s.Panes[0].Status == "found" }).Panes[0]
		middle := pane.Path[len(pane.Path)/2]
		pixel := pane.Origin.Add(view.Pt(layout.Tiling(pane.Zoom).Center(middle)))
		if !isGreen(g.screenshot().at(pixel)) {
			t.Errorf("%v: the path is not drawn", layout)
		}
		g.click(leftButton, pixel)
		waitForLab(g, "a way round the wall", func(s labState) bool { return !slices.Contains(s.Panes[0].Path, middle) })
		g.press("z")
	}
}
