package main

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/view"
)

func TestRestartAsksUnlessTheGameIsOver(t *testing.T) {
	const r, enter, esc = ebiten.KeyR, ebiten.KeyEnter, ebiten.KeyEscape
	for _, c := range []struct {
		lives, wave    int
		keys           []ebiten.Key
		restarts, asks bool
	}{
		{5, 0, []ebiten.Key{r, r}, false, true},
		{5, 0, []ebiten.Key{r, esc, enter}, false, false},
		{5, 0, []ebiten.Key{r, enter}, true, false},
		{0, 0, []ebiten.Key{r}, true, false},
		{5, lastWave, []ebiten.Key{r}, true, false},
	} {
		g := start(t, 0)
		g.lives, g.wave = c.lives, c.wave
		s := screen{Game: &view.Game{Engine: g.engine}}
		for _, key := range c.keys {
			s.watchRestart(func(k ebiten.Key) bool { return k == key })
		}
		if lives := gameOf(g.engine).lives; (lives != c.lives) != c.restarts || s.Paused != c.asks {
			t.Errorf("%v with %d lives: now %d lives, paused %v", c.keys, c.lives, lives, s.Paused)
		}
	}
}
