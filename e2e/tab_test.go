//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/hud-asteroids/engine/scenes/view"
)

// site builds the browser version with the probe, by the documented command.
var site = sync.OnceValues(func() (string, error) { return buildSite("site", "-tags=e2e") })

func buildSite(name, flag string, pkg ...string) (string, error) {
	path := filepath.Join(binaries, name)
	build := exec.Command("go", append([]string{"run", "../cmd/web", "--out", path}, pkg...)...)
	build.Env = append(os.Environ(), "GOFLAGS="+flag)
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the site: %w\n%s", err, out)
	}
	return path, nil
}

// tab is a page in a headless Chromium, and the plain static host that it is served from.
type tab struct {
	*game
	ctx     context.Context
	address string
	routes  *http.ServeMux
}

func openTab(t *testing.T, width, height int64, options ...chromedp.EmulateViewportOption) *tab {
	t.Helper()
	folder, err := site()
	check(t, err)
	return openSite(t, folder, width, height, options...)
}

// openSite starts the Chromium on PATH, with software WebGL and no traffic of its own.
// chromedp turns its sandbox off only for root, who cannot start it otherwise.
func openSite(t *testing.T, folder string, width, height int64, options ...chromedp.EmulateViewportOption) *tab {
	t.Helper()
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir(folder)))
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)

	ctx, cancel := context.WithTimeout(context.Background(), 15*patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-gpu", false), chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	b := newTab(ctx, t, server.URL, routes)
	b.do(chromedp.EmulateViewport(width, height, options...))
	return b
}

func newTab(ctx context.Context, t *testing.T, address string, routes *http.ServeMux) *tab {
	b := &tab{game: &game{desktop: &desktop{t: t, home: t.TempDir()}}, ctx: ctx, address: address, routes: routes}
	b.ask = func() (r report, err error) {
		text, err := chromedp.Run(ctx, chromedp.Evaluate[string](`new Promise(answer => probe(answer))`, chromedp.EvalAwaitPromise))
		if err == nil {
			err = json.Unmarshal([]byte(text), &r)
		}
		return r, err
	}
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	check(b.t, chromedp.Do(b.ctx, steps...))
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, command, params)
	check(b.t, err)
}

func (b *tab) evaluate(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	check(b.t, err)
	return text
}

const statusText = `document.getElementById("status").textContent`

// waitUntil waits for an expression to be true in the page.
func (b *tab) waitUntil(expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(3 * patience); b.evaluate(expression) != "true"; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("gave up waiting for %s; the page says %q", expression, b.evaluate(statusText))
		}
	}
}

// visit opens the page with a query, and returns once the game is running.
func (b *tab) visit(query string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.address + "/" + query))
	b.waitUntil(`"probe" in window`)
	b.settle()
}

func (b *tab) screenshot(name string) picture {
	b.t.Helper()
	data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	check(b.t, err)
	keep(b.t, name, data)
	shot, err := png.Decode(bytes.NewReader(data))
	check(b.t, err)
	return picture{shot, b.report().Scale}
}

// touch moves to having just these fingers down. The tests keep to sizes at which a HUD pixel is the page's.
func (b *tab) touch(kind input.DispatchTouchEventType, fingers ...view.Point) {
	b.t.Helper()
	points := []*input.TouchPoint{}
	for id, at := range fingers {
		points = append(points, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(id))})
	}
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

// swipe puts fingers down, moves them and lifts them, without waiting for a frame in between.
func (b *tab) swipe(from, to []view.Point) {
	b.t.Helper()
	defer b.apart(from[0])()
	b.touch("touchStart", from...)
	if to != nil {
		b.touch("touchMove", to...)
	}
	b.touch("touchEnd")
	b.settle()
}

func (b *tab) tap(labels ...string) {
	b.t.Helper()
	for _, label := range labels {
		b.swipe([]view.Point{b.control(label).Center()}, nil)
	}
}

// mouse sends an event of the left button, which is down afterwards or not.
func (b *tab) mouse(kind input.DispatchMouseEventType, at view.Point, down bool) {
	b.t.Helper()
	event := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: input.MouseButtonNone}
	if down {
		event.Buttons = 1
	}
	if down || kind == "mouseReleased" {
		event.Button, event.ClickCount = input.MouseButtonLeft, 1
	}
	call(b, input.DispatchMouseEvent, event)
	b.settle()
}

const ctrl = 2

// key taps the key at a place, which types something, and reports whether the page left it to the browser.
func (b *tab) key(code, types string, modifiers int64) (leftAlone bool) {
	b.t.Helper()
	b.evaluate(`addEventListener("keydown", event => window.lastKey = event)`)
	send := func(kind input.DispatchKeyEventType, code, types string) {
		call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: types, Modifiers: modifiers})
	}
	if modifiers == ctrl {
		send("keyDown", "ControlLeft", "Control")
	}
	send("keyDown", code, types)
	send("keyUp", code, types)
	send("keyUp", "ControlLeft", "Control")
	b.settle()
	return b.evaluate(`lastKey.defaultPrevented`) == "false"
}

func (b *tab) drop(paths ...string) {
	b.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(b, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 200, Y: 200, Data: data})
	}
}
