//go:build e2e

// These tests play the real program in a real window, with real key presses, and look at both its state and its
// pixels. Each one has an Xvfb of its own. They need Xvfb, xdotool, ImageMagick and Chromium:
//
//	go test -tags e2e ./e2e
//
// With E2E_SHOTS set to a folder, every screenshot taken is kept there.
package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/hud-asteroids/engine/scenes/view"
)

// patience bounds every wait. It is generous because a software renderer on a busy machine is slow.
const patience = 60 * time.Second

var binaries string // a folder that lasts for all the tests

func TestMain(m *testing.M) {
	var err error
	if binaries, err = os.MkdirTemp("", "e2e"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(binaries) }()
	m.Run()
}

// program builds the game with the probe that reports its state.
var program = sync.OnceValues(func() (string, error) { return buildProgram("game", "-tags=e2e", "../cmd/game") })

func buildProgram(name, flag, pkg string) (string, error) {
	path := filepath.Join(binaries, name)
	if out, err := exec.Command("go", "build", flag, "-o", path, pkg).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the game: %w\n%s", err, out)
	}
	return path, nil
}

// desktop is a display and a user's folder, with no sound device.
type desktop struct {
	t       *testing.T
	home    string // the working folder, and the config folder too
	display string
	env     []string
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)

	d := &desktop{t: t, home: t.TempDir(), display: ":" + strings.TrimSpace(number)}
	d.env = append(os.Environ(),
		"DISPLAY="+d.display, "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME="+d.home,
		"PULSE_SERVER=unix:"+d.path("no-pulse"), "ALSA_CONFIG_PATH="+d.path("alsa.conf"))
	d.write("alsa.conf", "")
	return d
}

// saveFile is where the game keeps scores and settings, in a desktop's folder.
const saveFile = "hud-asteroids/save.json"

func (d *desktop) path(name string) string { return filepath.Join(d.home, name) }

func (d *desktop) write(name, content string) {
	d.t.Helper()
	check(d.t, os.MkdirAll(filepath.Dir(d.path(name)), 0o700))
	check(d.t, os.WriteFile(d.path(name), []byte(content), 0o600))
}

func (d *desktop) read(name string) string {
	d.t.Helper()
	content, err := os.ReadFile(d.path(name))
	check(d.t, err)
	return string(content)
}

// tool runs a program on the display, and returns what it printed.
func (d *desktop) tool(name string, args ...any) []byte {
	d.t.Helper()
	cmd := exec.CommandContext(d.t.Context(), name)
	for _, arg := range args {
		cmd.Args = append(cmd.Args, fmt.Sprint(arg))
	}
	cmd.Env, cmd.Stderr = d.env, d.t.Output()
	out, err := cmd.Output()
	if err != nil {
		d.t.Fatalf("%v: %v", cmd.Args, err)
	}
	return out
}

// game is the running program. In a [tab] it has no cmd, window or display.
type game struct {
	*desktop
	cmd    *exec.Cmd
	ask    func() (report, error)
	window string
	shots  int

	lastPress   view.Point
	lastPressed time.Time
}

// report is the state of one frame, from scenes/probe_e2e.go.
type report struct {
	Frame      int
	Screen     string
	State      json.RawMessage // see stateOf
	Message    string          // the toast
	Controls   map[string]view.Rect
	Scale      float64 // screen pixels in a HUD pixel
	Bounds     view.Rect
	Touch      bool
	Muted      bool
	Fullscreen bool
	Focused    bool
}

// launch starts the game on a new desktop.
func launch(t *testing.T, args ...string) *game {
	t.Helper()
	return newDesktop(t).launch(args...)
}

func (d *desktop) launch(args ...string) *game {
	d.t.Helper()
	path, err := program()
	check(d.t, err)
	return d.start(path, "HUD-Asteroids", args...)
}

// start runs a program, and returns once its window is at the top left and has the keyboard.
func (d *desktop) start(path, title string, args ...string) *game {
	t := d.t
	t.Helper()
	g := &game{desktop: d, cmd: exec.Command(path, args...)}
	reports, stdout, err := os.Pipe()
	check(t, err)
	g.cmd.Dir, g.cmd.Env, g.cmd.Stdout, g.cmd.Stderr = d.home, d.env, stdout, t.Output()
	requests, err := g.cmd.StdinPipe()
	check(t, err)
	decoder := json.NewDecoder(reports)
	g.ask = func() (r report, err error) {
		check(t, reports.SetReadDeadline(time.Now().Add(patience)))
		if _, err = io.WriteString(requests, "\n"); err == nil {
			err = decoder.Decode(&r)
		}
		return r, err
	}
	check(t, g.cmd.Start())
	check(t, stdout.Close())
	t.Cleanup(func() {
		_ = g.cmd.Process.Kill()
		_ = g.cmd.Wait()
		_ = reports.Close()
	})

	g.settle()
	g.window = strings.TrimSpace(string(d.tool("xdotool", "search", "--sync", "--onlyvisible", "--name", title)))
	g.xdotool("windowmove", g.window, 0, 0, "windowfocus", g.window, "mousemove", 1, 1)
	g.waitFor("the keyboard", func(r report) bool { return r.Focused })
	return g
}

// interrupt presses Ctrl-C, and returns the exit code.
func (g *game) interrupt() int {
	g.t.Helper()
	check(g.t, g.cmd.Process.Signal(os.Interrupt))
	return g.exitCode()
}

// exitCode waits for the game to end.
func (g *game) exitCode() int {
	defer time.AfterFunc(patience, func() { _ = g.cmd.Process.Kill() }).Stop()
	_ = g.cmd.Wait()
	return g.cmd.ProcessState.ExitCode()
}

// report returns the state of the next frame.
func (g *game) report() report {
	g.t.Helper()
	r, err := g.ask()
	if err != nil {
		g.t.Fatalf("the game does not answer: %v", err)
	}
	return r
}

// settle lets enough frames pass for the input so far to be handled and for the result to reach the display.
func (g *game) settle() {
	g.t.Helper()
	for range 4 {
		g.report()
	}
}

// waitFor returns the first report for which a condition holds.
func (g *game) waitFor(what string, holds func(report) bool) report {
	g.t.Helper()
	for deadline := time.Now().Add(patience); ; {
		r := g.report()
		if holds(r) {
			return r
		}
		if time.Now().After(deadline) {
			g.t.Fatalf("gave up waiting for %s, on screen %q with message %q and state %.2000s", what, r.Screen, r.Message, r.State)
		}
	}
}

// stateOf decodes the state that a screen reports.
func stateOf[T any](t *testing.T, r report) (state T) {
	t.Helper()
	check(t, json.Unmarshal(r.State, &state))
	return state
}

// waitForState returns the first state of a screen for which a condition holds.
func waitForState[T any](g *game, screen, what string, holds func(T) bool) T {
	g.t.Helper()
	return stateOf[T](g.t, g.waitFor(what, func(r report) bool { return r.Screen == screen && holds(stateOf[T](g.t, r)) }))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
