//go:build e2e

package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTheLabShowsTheHierarchyThroughAnEdit(t *testing.T) {
	g := launch(t, append(inLab, "--mute")...)
	g.choose("Swamp")
	g.choose("Hierarchy")
	g.press("End")
	pane := waitForLab(g, "a path", func(s labState) bool { return s.Panes[0].Method == "Hierarchy" && s.Panes[0].Status == "found" }).Panes[0]
	middle := pane.Path[len(pane.Path)/2]
	if !isGreen(g.screenshot().at(pane.pixel(middle))) {
		t.Error("the path is not drawn")
	}
	g.click(leftButton, pane.pixel(middle))
	waitForLab(g, "a way round the wall", func(s labState) bool {
		return s.Panes[0].Status == "found" && !slices.Contains(s.Panes[0].Path, middle)
	})
	g.press("v")
	g.screenshot()
}

func TestTheHierarchyIsChosenByTouch(t *testing.T) {
	b := openTab(t, 390, 844, phone...)
	b.visit("?mute")
	b.tap("SEARCH LAB", "Search", "Hierarchy")
	waitForLab(b.game, "the hierarchy", func(s labState) bool { return s.Panes[0].Method == "Hierarchy" && s.Panes[0].Status == "found" })
	b.screenshot("upright-hierarchy")
	b.do(chromedp.EmulateViewport(740, 360, phone...))
	r := b.waitFor("the phone on its side", func(r report) bool { return r.Bounds.W > r.Bounds.H })
	if last := b.control("Side by side"); last.Y+last.H > r.Bounds.H {
		t.Errorf("the list of searches ends at %+v, off the screen", last)
	}
	b.screenshot("side-hierarchy")
}
