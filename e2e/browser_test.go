//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// A small page is less work for a software renderer.
const pageWidth, pageHeight = 640, 360

func TestTheDownloadIsSmallShowsProgressAndExplainsAFailure(t *testing.T) {
	folder, err := site()
	check(t, err)
	program, err := os.ReadFile(filepath.Join(folder, "game.wasm.gzip"))
	check(t, err)
	if t.Logf("the download is %d bytes", len(program)); len(program) > 8_000_000 {
		t.Error("that is over 8 MB")
	}

	b, cut := openTab(t, pageWidth, pageHeight), make(chan struct{})
	b.routes.HandleFunc("/game.wasm.gzip", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(program)))
		_, _ = w.Write(program[:len(program)/2])
		select {
		case <-cut:
		case <-r.Context().Done():
		}
	})
	b.do(chromedp.Navigate(b.address))
	b.waitUntil(`document.querySelector("progress").value > 0.4 && / of .* MB/.test(` + statusText + `)`)
	close(cut)
	b.waitUntil(statusText + `.startsWith("The game could not be loaded")`)

	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `HTMLCanvasElement.prototype.getContext = () => null`,
	})
	b.do(chromedp.Reload())
	b.waitUntil(statusText + `.includes("needs WebGL")`)
}

func TestASharedLinkOpensAndAReloadKeepsTheScore(t *testing.T) {
	b := openTab(t, pageWidth, pageHeight)
	b.visit("?utm_source=x&pilot=forecast&fbclid=IwAR-1&ref&=1&-x=2&help&level=bastion")
	played := waitForGame(b.game, "a score", func(s gameState) bool { return s.Level == "Bastion" && s.Score > 0 })
	if shot := b.screenshot("game"); !shot.shows(isCyan, 100, view.Rect{W: 120, H: 36}) {
		t.Error("the score is not drawn")
	}
	b.do(chromedp.Reload())
	var saved struct{ Scores []struct{ Points int } }
	check(t, json.Unmarshal([]byte(b.evaluate(`localStorage.getItem("`+saveFile+`")`)), &saved))
	if len(saved.Scores) != 1 || saved.Scores[0].Points < played.Score {
		t.Errorf("saved %+v, want one score of %d or more", saved, played.Score)
	}

	b.do(chromedp.Navigate(b.address + "/?level=foo&debug=yes&mute=on&scene=swarm&agents=50"))
	b.waitUntil(statusText + `.includes("--level") && !retry.hidden`)
	b.visit(b.evaluate(`retry.search`))
	waitForSwarm(b.game, "the rest of the link to hold", func(s swarmState) bool { return s.Agents == 50 && s.Debug })
}

func TestTheLabInABrowser(t *testing.T) {
	b := openTab(t, pageWidth, pageHeight)
	b.visit("?scene=lab&mute")
	now := func() labState { return waitForLab(b.game, "the lab", func(labState) bool { return true }) }
	b.write("open.txt", strings.Repeat(strings.Repeat(".", 21)+"\n", 9))
	b.drop(b.path("open.txt"))
	pane := waitForLab(b.game, "the dropped map", func(s labState) bool { return s.Map == "open.txt" }).Panes[0]
	painted := func(after string, want int) {
		t.Helper()
		if s := now(); s.Map != "open.txt" || 21*9-s.OpenCells != want || s.Wraps {
			t.Fatalf("after %s: %d walls on %s, wrapping %v; want %d walls", after, 21*9-s.OpenCells, s.Map, s.Wraps, want)
		}
	}

	corner := pane.pixel(search.Cell{X: 20})
	b.mouse("mousePressed", corner, true)
	b.mouse("mouseMoved", view.Pt(pageWidth+50, corner.Y), true)
	b.mouse("mouseReleased", view.Pt(pageWidth+50, corner.Y), false)
	b.mouse("mouseMoved", pane.pixel(search.Cell{X: 10, Y: 8}), false)
	painted("a release outside the page", 1)
	b.mouse("mousePressed", pane.pixel(search.Cell{}), true)
	b.mouse("mouseMoved", pane.pixel(search.Cell{X: 10, Y: 8}), false)
	painted("a release that never came", 2)

	if !b.key("KeyC", "c", ctrl) || !b.key("F5", "F5", 0) || b.key("Space", " ", 0) {
		t.Error("want Ctrl+C and F5 left to the browser, and Space kept")
	}
	painted("Ctrl+C", 2)
	b.key("KeyW", "z", 0)
	painted("the Z of an AZERTY keyboard", 1)

	for range 8 {
		call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: 300, Y: 150, DeltaX: 0.1, DeltaY: -3})
		b.report()
	}
	if zoom := now().Panes[0].Zoom / pane.Zoom; zoom <= 1 || zoom > 1.1 {
		t.Errorf("24 pixels of wheel zoomed by %v", zoom)
	}

	b.write("castle/maps/hall.tmx", tiledLevel)
	b.write("castle/stone.tsx", tiledTileset)
	b.drop(b.path("castle/maps/hall.tmx"))
	b.waitFor("word of the tileset", func(r report) bool {
		return strings.Contains(r.Message, "stone.tsx") && strings.Contains(r.Message, "drop the folder")
	})
	b.drop(b.path("castle"))
	waitForLab(b.game, "the level in the folder", func(s labState) bool { return s.Map == "hall" && s.OpenCells == 4 })

	huge := image.NewGray(image.Rect(0, 0, 4000, 3000))
	for i := range huge.Pix {
		huge.Pix[i] = 255 * uint8(min(i%4001, 1))
	}
	var file bytes.Buffer
	check(t, png.Encode(&file, huge))
	b.write("huge.png", file.String())
	b.drop(b.path("huge.png"))
	for _, sign := range []string{"Opening the map", "Searching"} {
		waitForState(b.game, "lab", "a frame with the sign "+sign, func(s labState) bool { return s.Busy == sign })
	}
}
