//go:build e2e

package e2e

import (
	"fmt"
	"image/color"
	"os/exec"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// gameState is from scenes/internal/arcade/report.go.
type gameState struct {
	Score, Wave, Lives, Bullets int
	Pilot, Facing               int
	Over                        bool
	Dialog, Level               string
	Tick                        int
	Hash                        uint64
	Overlay                     bool
	Cell                        search.Cell
	Field                       view.Rect
	Ship                        view.Point
	Zoom                        float64
}

func (s gameState) flownBy(pilot asteroids.Pilot) bool { return s.Pilot == int(pilot) }

func waitForGame(g *game, what string, holds func(gameState) bool) gameState {
	g.t.Helper()
	return waitForState(g, "asteroids", what, holds)
}

// waitForPicture returns the first screenshot for which a condition holds.
func (g *game) waitForPicture(what string, holds func(picture) bool) (shot picture) {
	g.t.Helper()
	g.waitFor(what, func(report) bool {
		shot = g.screenshot()
		return holds(shot)
	})
	return shot
}

// shows reports whether a colour covers at least some HUD pixels of an area.
func (p picture) shows(is func(color.NRGBA) bool, pixels float64, area view.Rect) bool {
	return p.share(area, func(x, y int) bool { return is(p.pixel(x, y)) })*area.W*area.H >= pixels
}

func isCyan(c color.NRGBA) bool { return c.R < 140 && c.G > 190 && c.B > 220 }
func isRed(c color.NRGBA) bool  { return c.R > 200 && c.G < 130 && c.B < 150 }

// Parts of the window, in HUD pixels.
var (
	logoArea    = view.Rect{X: 40, Y: 140, W: 520, H: 60}
	scoreArea   = view.Rect{X: 236, Y: 10, W: 170, H: 40}
	livesArea   = view.Rect{X: 900, Y: 10, W: 140, H: 38}
	pausedArea  = view.Rect{X: 530, Y: 235, W: 220, H: 50}
	verdictArea = view.Rect{X: 480, Y: 138, W: 320, H: 50}
)

func TestAWholeGameFromTheTitleToARestart(t *testing.T) {
	g := launch(t) // with sound on, and no device for it
	waitForState(g, "title", "the autopilot to score", func(s gameState) bool { return s.flownBy(asteroids.Forecast) && s.Score > 0 })
	g.waitForPicture("the logo", func(p picture) bool { return p.shows(isCyan, 2000, logoArea) })

	g.press("Return")
	waitForGame(g, "a new game", func(s gameState) bool { return s.Lives == 3 && s.Wave == 1 && s.flownBy(asteroids.Manual) })
	start := g.waitForPicture("three ships", func(p picture) bool { return p.shows(isCyan, 100, livesArea) })
	before := stateOf[gameState](t, g.report()).Score

	stopTurning, stopFiring := g.hold("Left"), g.hold("space")
	waitForGame(g, "a shot", func(s gameState) bool { return s.Bullets > 0 })
	waitForGame(g, "the score to rise", func(s gameState) bool { return s.Score > before })
	stopTurning()
	stopFiring()
	g.waitForPicture("the new score", func(p picture) bool { return p.changed(start, scoreArea) > 0.01 })

	g.press("p")
	paused := waitForGame(g, "the pause", func(s gameState) bool { return s.Dialog == "pause" })
	still := g.waitForPicture("PAUSED", func(p picture) bool { return p.shows(isCyan, 600, pausedArea) })
	if moved := g.screenshot().changed(still, still.whole()); moved > 0 {
		t.Errorf("%.2f%% of the picture moved during the pause", 100*moved)
	}
	if now := stateOf[gameState](t, g.report()); now.Tick != paused.Tick || now.Hash != paused.Hash {
		t.Errorf("the game went from tick %d to %d during the pause", paused.Tick, now.Tick)
	}

	g.press("Return")
	over := crash(g)
	g.waitForPicture("GAME OVER", func(p picture) bool { return p.shows(isRed, 800, verdictArea) && !p.shows(isCyan, 1, livesArea) })
	if saved := g.read(saveFile); !strings.Contains(saved, fmt.Sprintf(`"points": %d,`, over.Score)) {
		t.Errorf("a score of %d is not in %s", over.Score, saved)
	}

	g.press("Return")
	waitForGame(g, "another game", func(s gameState) bool { return s.Lives == 3 && s.Dialog == "" && s.Tick < over.Tick })
	g.waitForPicture("the ships again", func(p picture) bool { return p.shows(isCyan, 30, livesArea) && !p.shows(isRed, 800, verdictArea) })
	if r := g.report(); r.Muted || r.Message != "" {
		t.Errorf("muted %v with message %q, want neither", r.Muted, r.Message)
	}
}

// crash flies blind until the last ship is lost. It waits by the game's clock, which a slow machine holds back.
func crash(g *game) gameState {
	g.t.Helper()
	const stint, longest = 120, 10 * 60 * 60
	defer g.hold("Up")()
	for tick := 0; tick < longest; {
		s := waitForGame(g, "the game to go on", func(s gameState) bool { return s.Tick > tick+stint || s.Dialog == "game over" })
		if s.Dialog == "game over" {
			return s
		}
		tick = s.Tick
		g.press("Right")
	}
	g.t.Fatal("the ship outlived ten minutes of flying blind")
	return gameState{}
}

func TestLosingTheFocusPausesTheGame(t *testing.T) {
	g := launch(t, "play", "--pilot", "forecast", "--mute")
	waitForGame(g, "a score", func(s gameState) bool { return s.Score > 0 })
	_, other := g.otherWindow()
	g.xdotool("windowfocus", other)
	paused := waitForGame(g, "the pause", func(s gameState) bool { return s.Dialog == "pause" })
	if saved := g.read(saveFile); !strings.Contains(saved, fmt.Sprintf(`"points": %d,`, paused.Score)) {
		t.Errorf("a score of %d is not in %s", paused.Score, saved)
	}
}

func TestAnotherGamesScoreShowsAtTheTitle(t *testing.T) {
	g := launch(t, "play", "--mute")
	yellow := func(c color.NRGBA) bool { return c.R > 200 && c.G > 180 && c.B < 90 }
	foot := view.Rect{X: 190, Y: 620, W: 220, H: 45}
	g.waitForPicture("no high score", func(p picture) bool { return !p.shows(yellow, 1, foot) })
	g.write(saveFile, `{"version": 1, "scores": [{"points": 888888}]}`)
	g.waitForPicture("the high score", func(p picture) bool { return p.shows(yellow, 150, foot) })
}

func TestDChangesThePicture(t *testing.T) {
	g := launch(t, "play", "--pilot", "forecast", "--mute")
	field := waitForGame(g, "a wave", func(s gameState) bool { return s.Wave > 0 }).Field
	// The distance field colours every cell, where space is nearly black.
	lit := func(p picture) float64 {
		return p.share(field, func(x, y int) bool { return !alike(p.pixel(x, y), color.NRGBA{}, 90) })
	}
	g.waitForPicture("dark space", func(p picture) bool { return lit(p) < 0.25 })
	g.press("d")
	waitForGame(g, "the overlay", func(s gameState) bool { return s.Overlay })
	g.waitForPicture("a field, red obstacles and a green route", func(p picture) bool {
		return lit(p) > 0.6 && p.shows(isRed, 400, field) && p.shows(isGreen, 100, field)
	})
	g.press("d")
	g.waitForPicture("dark space again", func(p picture) bool { return lit(p) < 0.25 })
}

func TestTheHashIsTheSameWithAndWithoutDrawing(t *testing.T) {
	level := asteroids.Levels()[1]
	plain, err := asteroids.New(asteroids.Config{Map: level.Map, Seed: 9, Pilot: asteroids.Forecast, Lives: 3})
	check(t, err)
	g := launch(t, "play", "--level", level.Name, "--seed", "9", "--pilot", "forecast", "--mute")
	compare := func(what string, overlay bool) {
		t.Helper()
		from := stateOf[gameState](t, g.report()).Tick
		drawn := waitForGame(g, what, func(s gameState) bool { return s.Tick > from+45 && s.Overlay == overlay })
		for plain.Engine().Ticks() < drawn.Tick {
			plain.Engine().Tick()
		}
		if want := plain.Engine().Hash(); drawn.Hash != want {
			t.Fatalf("%s: hash %x at tick %d, but %x with no window", what, drawn.Hash, drawn.Tick, want)
		}
	}
	compare("no overlay", false)
	g.press("d")
	for lens := 1; lens <= 7; lens++ {
		g.press(fmt.Sprint(lens))
		compare(fmt.Sprint("view ", lens), true)
	}
	g.press("Tab", "k", "period", "period", "k")
	compare("single steps", true)
	g.press("d", "p", "h", "Escape", "Escape")
	compare("a pause and help", false)
}

func TestAClickFliesTheShipAndTheCameraFollows(t *testing.T) {
	g := launch(t, "play", "--size", "90x60", "--debug", "--mute")
	g.press("k") // the overlay's pause holds the camera still, however slow the machine
	s := waitForGame(g, "the map", func(s gameState) bool { return s.Wave > 0 })
	if s.Zoom != 20 || s.Field.W != 800 {
		t.Fatalf("the field is %v at %v pixels a cell, want a part of the map at 20", s.Field, s.Zoom)
	}
	goal := search.Cell{X: (s.Cell.X + 15) % 90, Y: s.Cell.Y}
	g.click(leftButton, s.Ship.Add(view.Pt(15*s.Zoom, 0)))
	g.press("d")
	// A rock on the goal stops the ship a little short.
	s = waitForGame(g, "the ship to arrive", func(s gameState) bool { return view.Center(s.Cell).Sub(view.Center(goal)).Len() < 4 })
	if off := s.Ship.Sub(s.Field.Center()).Len(); off > 8*s.Zoom {
		t.Errorf("the ship is %.0f pixels from the middle of the field", off)
	}
}

func TestTheTitleLeadsToEveryScreenAndBack(t *testing.T) {
	g := launch(t, "play", "--mute")
	onTitle := func(dialog string) {
		t.Helper()
		waitForState(g, "title", "the title with dialog "+dialog, func(s gameState) bool { return s.Dialog == dialog })
	}
	for item, screen := range map[string]string{"SEARCH LAB": "lab", "SWARM": "swarm"} {
		g.choose(item)
		g.waitFor(screen, func(r report) bool { return r.Screen == screen })
		g.press("Escape")
		onTitle("")
	}
	for _, item := range []string{"HIGH SCORES", "HELP"} {
		g.choose(item)
		onTitle(strings.ToLower(item))
		g.press("Escape")
		onTitle("")
	}
	g.press("Right")
	g.choose("PLAY")
	waitForGame(g, "the second level", func(s gameState) bool { return s.Level == asteroids.Levels()[1].Name })
	g.press("Escape")
	g.choose("TITLE")
	onTitle("")
	g.point(g.control("QUIT").Center())
	g.tool("xdotool", "click", leftButton)
	if code := g.exitCode(); code != 0 {
		t.Errorf("exit code %d after QUIT", code)
	}
}

func TestAGameIsPlayedBesideADamagedSaveFile(t *testing.T) {
	const damaged = `{"version": 1, "scores": [{"poi`
	d := newDesktop(t)
	d.write(saveFile, damaged)
	g := d.launch("play", "--pilot", "static")
	if message := g.report().Message; !strings.Contains(message, "save.json: damaged") {
		t.Errorf("message %q does not report the file", message)
	}
	waitForGame(g, "a score", func(s gameState) bool { return s.Score > 0 })
	g.press("p")
	g.choose("RESTART")
	g.choose("GIVE UP")
	g.waitFor("word of the score", func(r report) bool { return strings.HasPrefix(r.Message, "not saved") })
	if got := d.read(saveFile); got != damaged {
		t.Errorf("the file now holds %q", got)
	}
}

func TestTheBareProgramRunsSimWithoutADisplay(t *testing.T) {
	path, err := program()
	check(t, err)
	run := func(args ...string) (firstLine, messages string) {
		var stderr strings.Builder
		cmd := exec.Command(path, args...)
		cmd.Env, cmd.Stderr = []string{"XDG_CONFIG_HOME=" + t.TempDir()}, &stderr
		out, err := cmd.Output()
		check(t, err)
		firstLine, _, _ = strings.Cut(string(out), "\n")
		return firstLine, stderr.String()
	}
	bare, messages := run()
	if sim, _ := run("sim"); bare != sim || !strings.Contains(bare, "hash") || !strings.Contains(messages, "no display") {
		t.Errorf("got %q and %q, want %q and a word on the display", bare, messages, sim)
	}
}
