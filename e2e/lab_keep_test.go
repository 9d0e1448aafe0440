//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

func labNow(g *game) labState {
	g.t.Helper()
	return waitForLab(g, "the lab", func(labState) bool { return true })
}

// wantBoard waits for a map of some name, and compares all that the lab can edit, and the path that it finds.
func wantBoard(g *game, name string, want labState) {
	g.t.Helper()
	got := waitForLab(g, "the map "+name, func(s labState) bool { return s.Map == name })
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(labState{}, "Map", "Stored", "Playing", "Position"),
		cmpopts.IgnoreFields(labPane{}, "Origin", "Zoom")); diff != "" {
		g.t.Fatalf("%s differs: %s", name, diff)
	}
}

// stroke draws a finger from one cell of the lab to another.
func (b *tab) stroke(fromX, fromY, toX, toY int) {
	b.t.Helper()
	pane := labNow(b.game).Panes[0]
	b.swipe([]view.Point{pane.pixel(search.Cell{X: fromX, Y: fromY})}, []view.Point{pane.pixel(search.Cell{X: toX, Y: toY})})
}

// pick answers the file dialog that a gesture opens. Chromium opens none without one.
func (b *tab) pick(gesture func(), paths ...string) {
	b.t.Helper()
	call(b, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	dialogs := chromedp.Events(b.ctx, page.FileChooserOpened)
	gesture()
	for dialog, err := range dialogs {
		check(b.t, err)
		call(b, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: paths, BackendNodeID: dialog.BackendNodeID})
		return
	}
}

const fileInputShows = `document.querySelector("input[type=file]").offsetWidth > 0`

func TestTheLabsRoundTripOnAPhone(t *testing.T) {
	b := openTab(t, 390, 844, phone...)
	call(b, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: b.home})
	b.visit("?scene=lab&mute")
	tapOpen := func() { b.tap("Open") }

	b.write("room.txt", strings.Repeat("......#.....\r\n", 12)+"start 1,10\r\ngoal 10,1\r\n")
	b.tap("Map")
	b.evaluate(`addEventListener("click", event => window.tapped = event.isTrusted && event.target.type, true)`)
	b.pick(tapOpen, b.path("room.txt"))
	waitForLab(b.game, "the picked map", func(s labState) bool { return s.Map == "room.txt" })
	if got := b.evaluate("window.tapped"); got != "file" {
		t.Errorf("the tap on Open reached %s, and not the file input itself", got)
	}
	b.screenshot("map")

	b.tap("Paint")
	dial := b.control("Paint cost")
	b.swipe([]view.Point{view.Pt(dial.X+dial.W-2, dial.Center().Y)}, nil)
	b.stroke(2, 2, 3, 2)
	b.tap("Link")
	b.stroke(4, 6, 8, 6)
	b.tap("One-way")
	b.stroke(8, 9, 9, 9)
	b.tap("Source")
	b.stroke(1, 4, 1, 5)
	b.stroke(1, 10, 3, 10)
	b.tap("Rules", "8 ways", "Partial")
	edited := labNow(b.game)
	if len(edited.Links) != 1 || len(edited.OneWayCells) != 2 || len(edited.Markers) != 3 || edited.HighestCost != 255 ||
		edited.Markers[0].X != 3 || !edited.Rules.Partial || edited.Panes[0].Cost < 255 {
		t.Fatalf("the edits did not take: %+v", edited)
	}
	b.reload()
	wantBoard(b.game, "room.txt", edited)

	b.tap("Map", "Save")
	b.waitFor("the download", func(report) bool { _, err := os.Stat(b.path("lab-1.txt")); return err == nil })
	game, err := program()
	check(t, err)
	var found struct{ Cost float64 }
	check(t, json.Unmarshal(b.tool(game, "path", b.path("lab-1.txt"), "--json"), &found))
	if found.Cost != edited.Panes[0].Cost {
		t.Errorf("game path finds a cost of %v, and the lab %v", found.Cost, edited.Panes[0].Cost)
	}
	b.tap("Rules", "Wrap", "4 ways", "Map", "Cave")
	b.pick(tapOpen, b.path("lab-1.txt"))
	wantBoard(b.game, "lab-1.txt", edited)
	b.screenshot("opened")
	wantBoard(launch(t, append(inLab, "--mute", "--map", b.path("lab-1.txt"))...), "lab-1.txt", edited)

	b.write("hall.tmx", strings.ReplaceAll(tiledLevel, "../", ""))
	b.write("stone.tsx", tiledTileset)
	b.pick(tapOpen, b.path("hall.tmx"), b.path("stone.tsx"))
	waitForLab(b.game, "a level picked with its tileset", func(s labState) bool { return s.Map == "hall" })
	b.write("film.txt", "")
	check(t, os.Truncate(b.path("film.txt"), 1<<30))
	b.pick(tapOpen, b.path("film.txt"))
	b.waitFor("a refusal", func(r report) bool { return strings.Contains(r.Message, "film.txt is too large") })

	b.do(chromedp.EmulateViewport(844, 390, phone...))
	b.waitFor("the phone on its side", func(r report) bool { return r.Bounds.W == 844 })
	b.settle()
	b.pick(tapOpen, b.path("lab-1.txt"))
	wantBoard(b.game, "lab-1.txt", edited)
	b.screenshot("side")
	if b.tap("Back"); b.evaluate(fileInputShows) != "false" {
		t.Error("the file input lies over the title")
	}
}

// paintWall clicks on a cell of the top row, and returns the lab's state.
func (b *tab) paintWall(x int) labState {
	b.t.Helper()
	call(b, page.BringToFront, struct{}{})
	before := labNow(b.game)
	at := before.Panes[0].pixel(search.Cell{X: x})
	b.mouse("mousePressed", at, true)
	b.mouse("mouseReleased", at, false)
	return waitForLab(b.game, "a wall", func(s labState) bool { return s.OpenCells == before.OpenCells-1 })
}

func TestTwoTabsOfTheLabKeepTheirOwnMaps(t *testing.T) {
	const address = "?scene=lab&mute"
	a := openTab(t, pageWidth, pageHeight)
	a.visit(address)
	a.write("open.txt", strings.Repeat(strings.Repeat(".", 21)+"\n", 9))
	a.pick(func() { a.key("KeyO", "o", 0) }, a.path("open.txt"))
	waitForLab(a.game, "the picked map", func(s labState) bool { return s.Map == "open.txt" })
	inA := a.paintWall(1)
	waitForLab(a.game, "the map to be stored", func(s labState) bool { return s.Stored })

	b := a.secondTab(address, pageWidth, pageHeight)
	wantBoard(b.game, "open.txt", inA)
	b.paintWall(2)
	inB := b.paintWall(3)
	b.key("KeyC", "c", 0)
	b.reload()
	if name := labNow(b.game).Map; !strings.HasPrefix(name, "Cave") {
		t.Errorf("the second tab came back to %s", name)
	}
	b.key("KeyE", "e", 0)
	wantBoard(b.game, "open.txt", inB)

	call(a, page.BringToFront, struct{}{})
	a.reload()
	wantBoard(a.game, "open.txt", inA)
	a.visit(address + "&size=30x20")
	if s := labNow(a.game); s.Width != 30 {
		t.Errorf("a link that asks for a size opened %s", s.Map)
	}
	a.key("KeyN", "n", 0)
	sized := a.paintWall(1)
	a.reload()
	wantBoard(a.game, "Empty", sized)
}

func TestTheLabSaysThatStorageIsFullAndTriesAgain(t *testing.T) {
	b := openTab(t, 1280, 720)
	b.visit("?scene=lab&mute")
	b.evaluate(`(() => {
		for (let size = 1 << 23, i = 0; size > 0; ) {
			try { localStorage.setItem(i++, "x".repeat(size)); } catch { size >>= 1; }
		}
	})()`)
	b.write("open.txt", strings.Repeat(strings.Repeat(".", 21)+"\n", 9))
	b.pick(func() {
		at := b.control("Open").Center()
		b.mouse("mousePressed", at, true)
		b.mouse("mouseReleased", at, false)
	}, b.path("open.txt"))
	b.waitFor("a warning", func(r report) bool { return strings.Contains(r.Message, "storage is full") })
	b.screenshot("full")
	b.key("KeyW", "w", 0)
	edited := labNow(b.game)
	if !edited.Wraps || edited.Stored {
		t.Fatalf("want the keys to work after Open, and nothing stored: %+v", edited)
	}
	b.evaluate(`dispatchEvent(new Event("pagehide")), localStorage.clear()`)
	b.reload()
	wantBoard(b.game, "open.txt", edited)
}

func TestTheLabComesBackAfterItsWindowIsClosed(t *testing.T) {
	g, pane := corridorLab(t)
	g.press("5")
	g.drag(leftButton, pane.pixel(search.Cell{X: 4, Y: 3}), pane.pixel(search.Cell{X: 16, Y: 3}))
	edited := waitForLab(g, "a short cut", func(s labState) bool { return slices.Contains(s.Panes[0].Path, search.Cell{X: 16, Y: 3}) })
	g.interrupt()
	g = g.launch(append(inLab, "--mute")...)
	wantBoard(g, "open.txt", edited)
	g.press("h")
	g.screenshot()
}
