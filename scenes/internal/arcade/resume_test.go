package arcade

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

func TestAGameThatWasLeftGoesOnInTheNextRun(t *testing.T) {
	first := newCabinet(t, Options{Level: asteroids.Levels()[2], Pilot: asteroids.Forecast}, (*Arcade).Play)
	first.run(400)
	first.host.Suspend()

	next := newCabinet(t, Options{Seed: 9}, (*Arcade).Title)
	next.host.Store = first.host.Store
	next.run(30)
	next.tap(input.Confirm)
	if was, is := first.run(1), next.run(1); is.Hash != was.Hash || is.Level != was.Level || is.Dialog != pauseDialog {
		t.Fatalf("left %+v, and came back to %+v", was, is)
	}
	first.tap(input.Back)
	next.tap(input.Back)
	was, is := first.run(300), next.run(300)
	if next.host.Suspend(); is.Hash != was.Hash || is.Tick != 700 {
		t.Errorf("went on to %+v, not to %+v", is, was)
	}
	if scores := next.host.Store.Scores(); len(scores) != 1 || scores[0].Points != is.Score || !scores[0].Autopilot {
		t.Errorf("one game has the scores %+v", scores)
	}

	next.tap(input.Back)
	_, state := systems.First(next.Engine(), asteroids.State)
	state.Over = true
	next.run(1)
	if left, err := next.host.Store.Games(); len(left) > 0 || err != nil {
		t.Errorf("a game that is over is still offered: %v", err)
	}
}

func TestTheOverlayStepsBackThroughTenSeconds(t *testing.T) {
	c := newCabinet(t, Options{Debug: true, Pilot: asteroids.Forecast}, (*Arcade).Play)
	hashes := []uint64{c.run(0).Hash}
	for range 650 {
		hashes = append(hashes, c.run(1).Hash)
	}
	for presses := 1; presses <= 610; presses++ {
		c.overlay.Press(ebiten.KeyComma)
		if got, want := c.run(1), max(650-presses, 50); got.Tick != want || got.Hash != hashes[want] {
			t.Fatalf("after %d presses it is on tick %d, want %d as it was", presses, got.Tick, want)
		}
	}
	c.draw()
	c.overlay.Press(ebiten.KeyK)
	if got := c.run(600); got.Hash != hashes[650] {
		t.Errorf("it came another way to tick %d", got.Tick)
	}
}
