//go:build e2e

package e2e

import (
	"image/color"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/hud-asteroids/engine/scenes/view"
)

// examples builds them as they are shipped, with no probe, so their tests go by what is drawn.
var examples = sync.OnceValues(func() (string, error) {
	return buildSite("examples", "", "../examples/colony", "../examples/tactics")
})

// openExamples returns a tab whose probe only waits for a frame.
func openExamples(t *testing.T) *tab {
	t.Helper()
	folder, err := examples()
	check(t, err)
	b := openSite(t, folder, 390, 844, phone...)
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `window.probe = answer => requestAnimationFrame(() => answer('{"Scale": 1}'))`,
	})
	return b
}

func (b *tab) waitToSee(what string, holds func(picture) bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !holds(b.screenshot(what)); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("gave up waiting to see %s", what)
		}
	}
}

// some returns the test that a picture has so many pixels of a colour.
func some(pixels float64, ink color.NRGBA) func(picture) bool {
	return func(p picture) bool {
		return p.shows(func(c color.NRGBA) bool { return alike(c, ink, 8) }, pixels, p.whole())
	}
}

func (b *tab) tapAt(places ...view.Point) {
	b.t.Helper()
	for _, at := range places {
		b.swipe([]view.Point{at}, nil)
	}
}

func (b *tab) clickAt(places ...view.Point) {
	b.t.Helper()
	for _, at := range places {
		b.mouse("mouseMoved", at, false)
		b.mouse("mousePressed", at, true)
		b.mouse("mouseReleased", at, false)
	}
}

func TestAColonyIsPavedByTouchAndOutlivesItsPage(t *testing.T) {
	const cell = 16 * 16 // pixels
	camp, paved := some(100*cell, color.NRGBA{112, 90, 60, 255}), some(11*cell, color.NRGBA{176, 166, 146, 255})
	marked := some(600, color.NRGBA{235, 70, 60, 255})
	b := openExamples(t)
	b.visit("colony/")
	b.waitToSee("the camp", camp)
	floor, speed := view.Pt(340, 714), view.Pt(146, 766)
	b.tapAt(floor, speed, speed)
	b.swipe([]view.Point{{X: 130, Y: 312}}, []view.Point{{X: 178, Y: 344}})
	b.waitToSee("twelve paved cells", paved)

	b.do(chromedp.EmulateViewport(844, 390))
	b.visit("colony/")
	if b.waitToSee("a new camp", camp); paved(b.screenshot("new")) || marked(b.screenshot("new")) {
		t.Error("the new colony is not bare")
	}
	load, noEntry := view.Pt(770, 364), view.Pt(70, 364)
	b.clickAt(load)
	b.waitToSee("the colony that was left", paved)
	b.clickAt(noEntry)
	b.mouse("mousePressed", view.Pt(200, 80), true)
	b.mouse("mouseMoved", view.Pt(400, 250), true)
	b.mouse("mouseReleased", view.Pt(400, 250), false)
	b.waitToSee("the zone", marked)
}

func TestATurnOfTacticsByTouchAndByMouse(t *testing.T) {
	blueOn := func(hex view.Point) func(picture) bool {
		isBlue := func(c color.NRGBA) bool { return c.B > 120 && c.R < 60 }
		return func(p picture) bool {
			return p.shows(isBlue, 200, view.Rect{X: hex.X - 15, Y: hex.Y - 15, W: 30, H: 30})
		}
	}
	b := openExamples(t)
	b.visit("tactics/")
	knight, ahead, undo := view.Pt(146, 548), view.Pt(146, 478), view.Pt(100, 810)
	b.waitToSee("the knight", blueOn(knight))
	b.tapAt(knight, ahead, ahead)
	b.waitToSee("its move", blueOn(ahead))
	b.tapAt(undo)
	b.waitToSee("it back", blueOn(knight))

	b.do(chromedp.EmulateViewport(844, 390))
	knight, ahead, endTurn := view.Pt(230, 320), view.Pt(230, 247), view.Pt(700, 360)
	b.waitToSee("the knight on its side", blueOn(knight))
	b.clickAt(knight, ahead)
	b.waitToSee("its move by mouse", blueOn(ahead))
	b.clickAt(endTurn)
	b.waitToSee("red's four units", some(1800, color.NRGBA{225, 55, 55, 255}))
}
