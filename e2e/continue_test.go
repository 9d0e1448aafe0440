//go:build e2e

package e2e

import "testing"

func TestAClosedGameIsContinuedAndSteppedBack(t *testing.T) {
	d := newDesktop(t)
	g := d.launch("play", "--mute", "--scene", "asteroids", "--pilot", "forecast", "--level", "bastion")
	waitForGame(g, "a score", func(s gameState) bool { return s.Score > 0 })
	g.press("Escape")
	left := waitForGame(g, "the pause", func(s gameState) bool { return s.Dialog == "pause" })
	g.interrupt()

	g = d.launch("play", "--mute", "--debug")
	g.control("CONTINUE")
	g.screenshot()
	g.choose("CONTINUE")
	waitForGame(g, "the game as it was", func(s gameState) bool { return s.Hash == left.Hash && s.Level == "Bastion" && s.Dialog == "pause" })
	g.choose("RESUME")
	waitForGame(g, "it to go on", func(s gameState) bool { return s.Tick > left.Tick+30 })
	g.press("k")
	g.settle()
	frozen := stateOf[gameState](t, g.report())
	g.press("comma", "comma")
	waitForGame(g, "two ticks back", func(s gameState) bool { return s.Tick == frozen.Tick-2 })
	g.screenshot()
}

func TestAGameIsContinuedInABrowser(t *testing.T) {
	b := openTab(t, pageWidth, pageHeight)
	b.visit("?pilot=forecast&level=bastion")
	played := waitForGame(b.game, "some ticks", func(s gameState) bool { return s.Tick > 30 })
	b.visit("")
	b.control("CONTINUE")
	b.screenshot("title")
	b.key("Enter", "Enter", 0)
	waitForGame(b.game, "the game that was left", func(s gameState) bool {
		return s.Level == "Bastion" && s.Tick >= played.Tick && s.Dialog == "pause"
	})
}
