package main

import (
	"slices"
	"testing"
	"time"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

func at(x, y int) search.Cell { return search.Cell{X: x, Y: y} }

func place(kind rune, s side, x, y int) unit {
	u := kinds[kind]
	u.side, u.at = s, at(x, y)
	return u
}

// open returns a window of a phone's size. If units are given, they are all that the game has.
func open(t *testing.T, units ...unit) *window {
	t.Helper()
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	if units != nil {
		g.units = units
	}
	w := &window{game: g, screen: view.Screen{Adaptive: true}}
	w.Layout(390, 844)
	return w
}

func (w *window) feed(readings ...view.Reading) {
	for _, r := range readings {
		w.pointer.Feed(r)
		w.play()
	}
}

func (w *window) touch(pixels ...view.Point) {
	for _, p := range pixels {
		w.feed(view.Reading{Fingers: map[int]view.Point{0: p}}, view.Reading{})
	}
}

func (w *window) pixel(x, y int) view.Point { return w.camera.ToPixel(w.camera.Center(at(x, y))) }

func (w *window) letRedPlay() {
	for w.touch(w.turning.Center()); w.turn == red && !w.over(); {
		w.feed(view.Reading{})
	}
}

func TestAFingerAimsAndThenMovesAndUndoTakesItAllBack(t *testing.T) {
	w := open(t)
	start := slices.Clone(w.units)
	if w.touch(w.pixel(3, 8), w.pixel(3, 6)); w.unitAt(blue, at(3, 8)) == nil || w.aim != at(3, 6) {
		t.Fatal("the first tap did more than aim")
	}
	if w.touch(w.pixel(3, 6), w.pixel(2, 6), w.pixel(2, 6)); w.unitAt(blue, at(3, 6)) == nil {
		t.Fatal("the knight did not move, or moved twice")
	}
	moved := slices.Clone(w.units)
	if w.letRedPlay(); slices.Equal(w.units[:4], start[:4]) {
		t.Error("red stood still")
	}
	for _, want := range [][]unit{moved, start, start} {
		if w.touch(w.undoing.Center()); !slices.Equal(w.units, want) {
			t.Errorf("after Undo: %+v, want %+v", w.units, want)
		}
	}
}

func TestAMouseMovesWithOneClick(t *testing.T) {
	w := open(t)
	for _, p := range []view.Point{w.pixel(3, 8), w.pixel(3, 6)} {
		w.feed(view.Reading{Cursor: p}, view.Reading{Cursor: p, Left: true}, view.Reading{Cursor: p})
	}
	if w.unitAt(blue, at(3, 6)) == nil {
		t.Error("the knight did not move")
	}
}

func TestZonesFriendsAndWoodsShapeAMove(t *testing.T) {
	w := open(t, place('K', blue, 3, 8), place('A', blue, 4, 8), place('K', red, 1, 9))
	moves := w.movesOf(&w.units[0])
	for c, want := range map[search.Cell]float64{at(4, 8): -1, at(5, 8): 2, at(3, 6): 3, at(3, 5): 4, at(4, 4): -1, at(2, 5): 3, at(2, 8): 1, at(1, 9): -1, at(0, 9): -1, at(1, 8): -1} {
		if cost, ok := moves.Cost(c); ok != (want >= 0) || ok && cost.Float64() != want {
			t.Errorf("%v costs %v (%v), want %v", c, cost.Float64(), ok, want)
		}
	}
}

func TestRocksHideATarget(t *testing.T) {
	w := open(t, place('A', blue, 0, 4), place('A', red, 3, 4), place('A', red, 1, 2))
	if w.touch(w.pixel(0, 4), w.pixel(3, 4), w.pixel(1, 2), w.pixel(1, 2)); w.units[1].health != 3 || w.units[2].health != 2 {
		t.Errorf("got %+v", w.units)
	}
}

func TestRedApproachesAndFleesWhenHurt(t *testing.T) {
	for health, nearer := range map[int]bool{5: true, 1: false} {
		hurt := place('K', red, 4, 5)
		hurt.health = health
		w := open(t, place('K', blue, 4, 8), hurt)
		w.letRedPlay()
		if distance := layout.Distance(w.units[0].at, w.units[1].at); nearer && (distance != 1 || w.units[0].health != 3) || !nearer && distance < 6 {
			t.Errorf("with health %d red is %d away: %+v", health, distance, w.units)
		}
	}
}

func TestAnIdlePlayerLosesAndCanPlayAgain(t *testing.T) {
	w := open(t)
	start := slices.Clone(w.units)
	for turn := 0; turn < 30 && !w.over(); turn++ {
		w.letRedPlay()
	}
	if w.advice()[0] != "You lose" {
		t.Fatalf("got %+v", w.units)
	}
	if w.touch(w.turning.Center()); !slices.Equal(w.units, start) || w.turn == red {
		t.Errorf("the new game has %+v", w.units)
	}
}

func TestRedStrikesOnlyWhenItHasArrived(t *testing.T) {
	w := open(t, place('K', blue, 4, 8), place('K', red, 4, 5))
	for w.touch(w.turning.Center()); w.turn == red; w.feed(view.Reading{}) {
		if walking := w.frame/framesPerStep+1 < len(w.walk); walking && w.units[0].health != 5 {
			t.Fatalf("blue is struck on frame %d of the walk %v", w.frame, w.walk)
		}
	}
	if w.units[0].health != 3 {
		t.Errorf("got %+v", w.units)
	}
}

func TestADoubleTapOnPlayAgainDoesNotEndTheFirstTurn(t *testing.T) {
	w := open(t)
	w.remember()
	for _, u := range w.army(red) {
		u.health = 0
	}
	down, up := view.Reading{Fingers: map[int]view.Point{0: w.turning.Center()}, Time: time.Unix(1, 0)}, view.Reading{Time: time.Unix(1, 0)}
	if w.feed(down, up, down, up); w.over() || w.turn != blue {
		t.Errorf("over: %v, red's turn: %v", w.over(), w.turn)
	}
}

func TestEachOfRedsBlowsIsShownBeforeTheNext(t *testing.T) {
	w := open(t, place('K', blue, 4, 8), place('K', red, 4, 7), place('A', red, 1, 8))
	frames := map[int]int{} // by damage
	for w.touch(w.turning.Center()); w.turn == red; w.feed(view.Reading{}) {
		if w.blow != nil && w.blow.to == at(4, 8) {
			frames[w.blow.damage]++
		}
	}
	if frames[1] < framesPerBlow || frames[2] < framesPerBlow {
		t.Errorf("shown for %v frames", frames)
	}
}
