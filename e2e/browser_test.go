//go:build e2e

package e2e

import (
	"bufio"
	"bytes"
	"context"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// serveGame runs the documented command, and returns the address that it prints.
func serveGame(t *testing.T) string {
	t.Helper()
	path := filepath.Join(binaries, "web")
	if out, err := exec.Command("go", "build", "-o", path, "../cmd/web").CombinedOutput(); err != nil {
		t.Fatalf("building the server: %v\n%s", err, out)
	}
	server := exec.Command(path, "--port", "0")
	server.Stderr = t.Output()
	out, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	address, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	return strings.TrimSpace(address)
}

// openBrowser starts the Chromium on PATH, headless, with software WebGL and no traffic of its own.
// chromedp turns its sandbox off only for root, who cannot start it otherwise.
func openBrowser(t *testing.T) context.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 5*patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-gpu", false), chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func TestTheBrowserVersionDrawsAndReactsToKeys(t *testing.T) {
	address := serveGame(t)
	tab := openBrowser(t)
	evaluate := func(expression string) string {
		t.Helper()
		text, err := chromedp.Run(tab, chromedp.Evaluate[string](expression))
		check(t, err)
		return text
	}
	// Half the size is a quarter of the work for a software renderer.
	const scale = 0.5
	looks := func(holds func(picture) bool) func() bool {
		return func() bool {
			data, err := chromedp.Run(tab, chromedp.CaptureScreenshot())
			check(t, err)
			keep(t, "browser", data)
			shot, err := png.Decode(bytes.NewReader(data))
			check(t, err)
			return holds(picture{shot, scale})
		}
	}
	waitFor := func(what string, holds func() bool) {
		t.Helper()
		for deadline := time.Now().Add(2 * patience); !holds(); time.Sleep(200 * time.Millisecond) {
			if status := evaluate(`document.getElementById("status").textContent`); status != "" && status != "Loading…" || time.Now().After(deadline) {
				t.Fatalf("gave up waiting for %s; the page says %q", what, status)
			}
		}
	}

	check(t, chromedp.Do(tab, chromedp.EmulateViewport(1280*scale, 720*scale), chromedp.Navigate(address)))
	waitFor("the logo", looks(func(p picture) bool { return p.shows(isCyan, 2000, logoArea) }))
	check(t, chromedp.Do(tab, chromedp.KeyEvent(kb.Enter)))
	waitFor("a game", looks(func(p picture) bool { return !p.shows(isCyan, 2000, logoArea) && p.shows(isCyan, 200, scoreArea) }))
	check(t, chromedp.Do(tab, chromedp.KeyEvent("m")))
	waitFor("mute to be saved", func() bool {
		return strings.Contains(evaluate(`localStorage.getItem("`+saveFile+`") ?? ""`), `"muted": true`)
	})
}
