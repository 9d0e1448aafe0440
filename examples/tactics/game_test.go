package main

import (
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

func at(x, y int) search.Cell { return search.Cell{X: x, Y: y} }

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
	for w.touch(w.turning.Center()); w.redsTurn && !w.over(); {
		w.feed(view.Reading{})
	}
}

func TestAFingerAimsAndThenMovesAndUndoTakesItAllBack(t *testing.T) {
	w := open(t)
	start := slices.Clone(w.units)
	if w.touch(w.pixel(3, 8), w.pixel(3, 6)); w.unitAt(false, at(3, 8)) == nil || w.aim != at(3, 6) {
		t.Fatal("the first tap did more than aim")
	}
	if w.touch(w.pixel(3, 6), w.pixel(2, 6), w.pixel(2, 6)); w.unitAt(false, at(3, 6)) == nil {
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
	if w.unitAt(false, at(3, 6)) == nil {
		t.Error("the knight did not move")
	}
}

func TestZonesFriendsAndWoodsShapeAMove(t *testing.T) {
	w := open(t, unit{kind: knight, at: at(3, 8)}, unit{kind: archer, at: at(4, 8)}, unit{kind: knight, at: at(1, 9), red: true})
	moves := w.movesOf(&w.units[0])
	for c, want := range map[search.Cell]float64{at(4, 8): -1, at(5, 8): 2, at(3, 6): 3, at(3, 5): 4, at(4, 4): -1, at(2, 5): 3, at(2, 8): 1, at(1, 9): -1, at(0, 9): -1, at(1, 8): -1} {
		if cost, ok := moves.Cost(c); ok != (want >= 0) || ok && cost.Float64() != want {
			t.Errorf("%v costs %v (%v), want %v", c, cost.Float64(), ok, want)
		}
	}
}

func TestRocksHideATarget(t *testing.T) {
	w := open(t, unit{kind: archer, at: at(0, 4)}, unit{kind: archer, at: at(3, 4), red: true}, unit{kind: archer, at: at(1, 2), red: true})
	if w.touch(w.pixel(0, 4), w.pixel(3, 4), w.pixel(1, 2), w.pixel(1, 2)); w.units[1].hits != 0 || w.units[2].hits != 1 {
		t.Errorf("got %+v", w.units)
	}
}

func TestRedApproachesAndFleesWhenHurt(t *testing.T) {
	for hits, nearer := range map[int]bool{0: true, knight.health - 1: false} {
		w := open(t, unit{kind: knight, at: at(4, 8)}, unit{kind: knight, at: at(4, 5), red: true, hits: hits})
		w.letRedPlay()
		if distance := layout.Distance(w.units[0].at, w.units[1].at); nearer && (distance != 1 || w.units[0].hits != 2) || !nearer && distance < 6 {
			t.Errorf("after %d hits red is %d away: %+v", hits, distance, w.units)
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
	if w.touch(w.turning.Center()); !slices.Equal(w.units, start) || w.redsTurn {
		t.Errorf("the new game has %+v", w.units)
	}
}
