package main

import (
	"errors"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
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
		s := newScreen(&view.Game{Engine: g.engine})
		for _, key := range c.keys {
			s.input(func(k ebiten.Key) bool { return k == key })
		}
		if lives := gameOf(g.engine).lives; (lives != c.lives) != c.restarts || s.Paused != c.asks {
			t.Errorf("%v with %d lives: now %d lives, paused %v", c.keys, c.lives, lives, s.Paused)
		}
	}
}

func open(t *testing.T, width, height int) (*match, *screen) {
	t.Helper()
	g := start(t, 80)
	s := newScreen(&view.Game{Engine: g.engine})
	s.Layout(width, height)
	return g, s
}

// tap presses and lets go, with a finger or the left button.
func (s *screen) tap(finger bool, places ...view.Point) { s.tapAt(time.Time{}, finger, places...) }

// tapAt is tap with all the presses in one instant.
func (s *screen) tapAt(now time.Time, finger bool, places ...view.Point) {
	for _, at := range places {
		down := view.Reading{Cursor: at, Left: true}
		if finger {
			down = view.Reading{Fingers: map[int]view.Point{0: at}}
		}
		for _, r := range []view.Reading{down, {Cursor: at}} {
			r.Time = now
			s.Pointer.Feed(r)
			s.input(func(ebiten.Key) bool { return false })
		}
	}
}

func TestADoubleClickOrTapBuildsOnceAndTheButtonsDoTheRest(t *testing.T) {
	for _, size := range [][2]int{{1280, 720}, {390, 844}, {844, 390}, {360, 360}} {
		for _, finger := range []bool{false, true} {
			g, s := open(t, size[0], size[1])
			l, cell := layOut(s.Screen), s.Camera.ToPixel(view.Center(search.Cell{X: 5, Y: 5}))
			want := func(after string, gold int, wall bool) {
				t.Helper()
				if got := gameOf(g.engine).gold; got != gold || g.engine.Map().Blocked(5, 5) != wall {
					t.Errorf("%v, finger %v: %d gold after %s, want %d and a tower: %v", size, finger, got, after, gold, wall)
				}
			}
			for i := range buttons {
				if area := l.button(i); min(area.W, area.H) < view.FingerSize || s.Screen.Scale < 1 {
					t.Errorf("%v: button %d is %v, at a scale of %v", size, i, area, s.Screen.Scale)
				}
			}
			s.tap(finger, cell, cell)
			want("building", 70, true)
			s.tap(finger, l.button(sellTool).Center(), cell, cell)
			want("selling", 75, false)
			s.tap(finger, l.button(mortarTool).Center(), cell, cell)
			want("a mortar", 45, true)
			s.tap(finger, l.button(restartButton).Center(), l.button(restartButton).Center(), l.answer(0).Center())
			want("going on", 45, true)
			s.tap(finger, l.button(restartButton).Center(), l.answer(1).Center())
			want("giving up", 80, false)
			s.tap(finger, l.button(waveButton).Center())
			if g.engine.Tick(); gameOf(g.engine).wave != 1 {
				t.Errorf("%v, finger %v: no wave was called", size, finger)
			}
		}
	}
}

func TestADoubleClickOnAnAnswerBuildsNothingUnderIt(t *testing.T) {
	for answer := range 2 {
		for _, finger := range []bool{false, true} {
			g, s := open(t, 1280, 720)
			l, now := layOut(s.Screen), time.Unix(1, 0)
			at := l.answer(answer).Center()
			s.tapAt(now, finger, l.button(restartButton).Center(), at, at, at)
			if gold := gameOf(g.engine).gold; s.Paused || gold != 80 {
				t.Errorf("answer %d, finger %v: %d gold, paused %v", answer, finger, gold, s.Paused)
			}
			if s.tapAt(now.Add(time.Second), finger, at, at); gameOf(g.engine).gold != 70 {
				t.Errorf("answer %d, finger %v: nothing can be built there later", answer, finger)
			}
		}
	}
}

func TestNothingIsBuiltOrSoldOnceTheGameIsOver(t *testing.T) {
	for _, end := range []func(*match){func(g *match) { g.lives = 0 }, func(g *match) { g.wave = lastWave }} {
		g, s := open(t, 1280, 720)
		g.mustBuild(t, laser, 5, 5)
		end(g)
		for tool, cell := range map[int]search.Cell{laserTool: {X: 6, Y: 5}, sellTool: {X: 5, Y: 5}} {
			if err := s.use(tool, cell); !errors.Is(err, errOver) || g.gold != 70 {
				t.Errorf("tool %d: %v, with %d gold left", tool, err, g.gold)
			}
		}
	}
}
