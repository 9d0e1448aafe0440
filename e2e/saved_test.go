//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// secondTab opens another tab of the same browser, in front.
func (b *tab) secondTab(query string, width, height int64, options ...chromedp.EmulateViewportOption) *tab {
	ctx, cancel := chromedp.NewContext(b.ctx)
	b.t.Cleanup(cancel)
	other := newTab(ctx, b.t, b.address, b.routes)
	other.do(chromedp.EmulateViewport(width, height, options...))
	other.visit(query)
	return other
}

func (b *tab) toFront() {
	b.t.Helper()
	call(b, page.BringToFront, struct{}{})
	b.settle()
}

func (b *tab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.waitUntil(`"probe" in window`)
	b.settle()
}

// pauseAbove pauses the game once it has more than some points.
func (b *tab) pauseAbove(points int) gameState {
	b.t.Helper()
	waitForGame(b.game, "a score", func(s gameState) bool { return s.Score > points })
	b.key("KeyP", "p", 0)
	return waitForGame(b.game, "the pause", func(s gameState) bool { return s.Dialog == "pause" })
}

func (b *tab) continueTo(want gameState) {
	b.t.Helper()
	b.tap("CONTINUE")
	if got := waitForGame(b.game, "a game", func(gameState) bool { return true }); got.Hash != want.Hash {
		b.t.Fatalf("came back to tick %d of %s, want tick %d of %s", got.Tick, got.Level, want.Tick, want.Level)
	}
}

func TestTwoTabsKeepTheirGamesThroughAReloadAndARestart(t *testing.T) {
	a := openTab(t, pageWidth, pageHeight, phone...)
	a.visit("?mute&pilot=forecast&level=bastion")
	first := a.pauseAbove(0)
	a.evaluate(`dispatchEvent(new Event("pagehide"))`) // a headless tab is not always hidden by another

	b := a.secondTab("?mute&pilot=forecast&level=pinwheel", 390, 844, phone...)
	second := b.pauseAbove(0)
	b.tap("TITLE")
	b.screenshot("title")
	b.tap("SAVED GAMES")
	b.screenshot("list")
	b.tap(fmt.Sprint("2. BASTION  ", first.Score))
	b.screenshot("game")
	b.tap("BACK", "BACK")

	a.toFront()
	a.reload() // with the flags still in its address
	a.screenshot("side-title")
	a.continueTo(first)

	b.toFront()
	b.continueTo(second)
	b.tap("RESTART")
	b.screenshot("question")
	b.tap("GIVE UP")
	b.pauseAbove(-1)

	a.toFront()
	a.tap("TITLE")
	a.reload()
	a.continueTo(first)
}

func TestAStaleTitleInAnotherTabContinuesTheLatestSave(t *testing.T) {
	a := openTab(t, pageWidth, pageHeight, phone...)
	a.visit("?mute&pilot=forecast&level=bastion")
	early := a.pauseAbove(0)
	a.tap("TITLE")
	b := a.secondTab("?mute", pageWidth, pageHeight, phone...)
	b.control("CONTINUE")

	a.toFront()
	a.continueTo(early)
	a.tap("RESUME")
	late := a.pauseAbove(early.Score)
	a.tap("TITLE")

	b.toFront()
	b.continueTo(late)
	b.tap("RESUME")
	last := b.pauseAbove(late.Score)
	b.tap("TITLE")
	var saved struct{ Scores []struct{ Points int } }
	check(t, json.Unmarshal([]byte(b.evaluate(`localStorage.getItem("`+saveFile+`")`)), &saved))
	if len(saved.Scores) != 1 || saved.Scores[0].Points != last.Score {
		t.Errorf("saved %+v, want just %d", saved, last.Score)
	}
}

func TestAGameIsSavedOnceAFullBrowserHasRoom(t *testing.T) {
	b := openTab(t, pageWidth, pageHeight, phone...)
	b.visit("?mute&pilot=forecast")
	b.evaluate(`(() => {
		localStorage.setItem("hud-asteroids/game.snapshot", "not base64!");
		for (let size = 1 << 23, filler = ""; size >= 1; size >>= 1) {
			try { localStorage.setItem("filler", filler + "x".repeat(size)); filler += "x".repeat(size) } catch {}
		}
	})()`)
	played := b.pauseAbove(0)
	b.evaluate(`dispatchEvent(new Event("pagehide"))`)
	b.waitFor("word of the failure", func(r report) bool { return strings.Contains(r.Message, "the game was not saved") })
	b.evaluate(`localStorage.removeItem("filler")`)
	b.reload()
	b.continueTo(played)
	if kept := b.evaluate(`localStorage.getItem("hud-asteroids/game-1.snapshot")`); kept != "not base64!" {
		t.Errorf("the damaged game became %.40q", kept)
	}

	b.visit("?mute&level=pinwheel")
	waitForGame(b.game, "another link to start its game", func(s gameState) bool { return s.Level == "Pinwheel" })
}

func TestTheDemoAndTheMinesKeepTheirOwnGames(t *testing.T) {
	demo, err := program()
	check(t, err)
	mines, err := buildProgram("mines", "-tags=e2e", "../examples/mines")
	check(t, err)
	d := newDesktop(t)
	folders, left := map[string]string{demo: "hud-asteroids/", mines: "hud-asteroids/programs/mines/"}, map[string]gameState{}
	for _, path := range []string{demo, mines} {
		g := d.start(path, "HUD-Asteroids", "play", "--mute", "--pilot", "forecast")
		waitForGame(g, "a score", func(s gameState) bool { return s.Score > 0 })
		g.press("Escape")
		left[path] = waitForGame(g, "the pause", func(s gameState) bool { return s.Dialog == "pause" })
		g.interrupt()
	}
	for path, folder := range folders {
		out := d.tool(path, "sim", "--ticks", 0, "--load", d.path(folder+"game.snapshot"))
		if want := fmt.Sprintf("hash %016x", left[path].Hash); !strings.Contains(string(out), want) {
			t.Errorf("%s: sim printed %q, want %s", folder, out, want)
		}
		if scores := d.read(folder + "save.json"); strings.Count(scores, `"points"`) != 1 {
			t.Errorf("%s has the scores %s", folder, scores)
		}
	}

	g := d.launch("play", "--mute")
	g.control("SAVED GAMES")
	g.screenshot()
	g.choose("SAVED GAMES")
	g.screenshot()
	g.choose(fmt.Sprint("1. DEEP SPACE  ", left[demo].Score))
	g.screenshot()
	g.choose("CONTINUE")
	waitForGame(g, "the demo's game", func(s gameState) bool { return s.Hash == left[demo].Hash })
	g.choose("RESTART")
	g.screenshot()
}

func TestTwoTabsOfTheSkirmishKeepTheirMatches(t *testing.T) {
	folder, err := buildSite("skirmish-site", withSkirmishProbe(t), "../examples/skirmish")
	check(t, err)
	playFor := func(b *tab, ticks int) skirmishState {
		b.tap("Pause")
		waitForSkirmish(b.game, "some ticks", func(s skirmishState) bool { return s.Ticks > ticks })
		b.tap("Pause")
		return waitForSkirmish(b.game, "the pause", func(s skirmishState) bool { return s.Paused })
	}
	a := openSite(t, folder, 390, 844, phone...)
	a.visit("")
	first := playFor(a, 0)
	a.tap("Restart", "Restart")
	a.screenshot("upright-question")
	a.tap("No", "Save")

	b := a.secondTab("", 844, 390, phone...)
	b.tap("Boat")
	second := playFor(b, 0)
	b.tap("Save")
	playFor(b, second.Ticks)
	b.tap("Load")
	b.screenshot("side-question")
	b.tap("Yes")
	waitForSkirmish(b.game, "the second tab's match", func(s skirmishState) bool { return s.Hash == second.Hash })

	a.toFront()
	a.reload()
	a.tap("Load")
	waitForSkirmish(a.game, "the first tab's match", func(s skirmishState) bool { return s.Hash == first.Hash })
	a.screenshot("loaded")

	unsaved := playFor(a, first.Ticks)
	b.toFront()
	playFor(b, second.Ticks)
	a.toFront()
	a.evaluate(`dispatchEvent(new Event("pagehide"))`)
	b.evaluate(`dispatchEvent(new Event("pagehide"))`) // the newest is now the other tab's
	a.reload()
	waitForSkirmish(a.game, "the unsaved match", func(s skirmishState) bool { return s.Hash == unsaved.Hash && s.Paused })
	a.screenshot("resumed")
}

func TestTheSkirmishOutlastsItsWindowAndAsksBeforeARestart(t *testing.T) {
	program, err := buildProgram("skirmish", withSkirmishProbe(t), "../examples/skirmish")
	check(t, err)
	g := newDesktop(t).start(program, "skirmish")
	g.press("space")
	waitForSkirmish(g, "some ticks", func(s skirmishState) bool { return s.Ticks > 0 })
	g.press("space", "r", "r", "space")
	g.control("Yes")
	g.screenshot()
	g.press("Escape")
	left := waitForSkirmish(g, "the paused match", func(s skirmishState) bool { return s.Ticks > 0 && s.Paused })
	g.interrupt()
	g = g.start(program, "skirmish")
	waitForSkirmish(g, "the match that was left", func(s skirmishState) bool { return s.Hash == left.Hash })
	g.press("r", "Return")
	waitForSkirmish(g, "a new match", func(s skirmishState) bool { return s.Ticks == 0 })
}
