// Tactics is a small turn-based skirmish on hexes, for a mouse or fingers. It needs package search and no engine.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

func main() {
	g, err := newGame()
	if err == nil {
		ebiten.SetWindowTitle("tactics")
		ebiten.SetWindowSize(960, 640)
		ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
		err = ebiten.RunGame(&window{game: g, screen: view.Screen{Adaptive: true}})
	}
	if err != nil {
		log.Fatal(err)
	}
}

const framesPerStep, framesPerBlow = 8, 30

type window struct {
	*game
	selected *unit
	aim      search.Cell // where the path preview ends
	walker   *unit       // is shown on its way along walk
	walk     []search.Cell
	frame    int // of the walk

	screen           view.Screen
	pointer          view.Pointer
	camera           view.Camera
	surface          view.Surface
	ground           view.Layer
	status           view.Rect
	undoing, turning view.Rect // the buttons
}

func (w *window) Layout(width, height int) (int, int) {
	across, down := w.screen.Layout(float64(width), float64(height))
	field := w.screen.Bounds.Inset(8)
	if w.screen.Upright() {
		bar := field.CutBottom(view.FingerSize+8, 8)
		w.status, w.undoing, w.turning = field.CutTop(3*lineHeight, 8), bar.Tile(0, 2, 1, 8), bar.Tile(1, 2, 1, 8)
	} else {
		panel := field.CutRight(270, 8)
		w.turning, w.undoing, w.status = panel.CutBottom(view.FingerSize, 8), panel.CutBottom(view.FingerSize, 8), panel.CutTop(3*lineHeight, 0)
	}
	w.camera.SetTiling(layout.Tiling(1))
	w.camera.SetMap(w.grid.Width(), w.grid.Height(), search.Bounded)
	w.camera.SetViewport(field)
	return int(across), int(down)
}

func (w *window) Update() error {
	w.pointer.Update(w.screen)
	w.play()
	return nil
}

func (w *window) play() {
	undo, next := w.pointer.Clicked(w.undoing), w.pointer.ClickedOnce(w.turning)
	if w.frame++; w.blow != nil {
		if w.blow.age++; w.blow.age > framesPerBlow {
			w.blow = nil
		}
	}
	switch at, tapped := w.pointer.Tap(); {
	case undo:
		w.undo(1)
		w.selected, w.walk = nil, nil
	case w.over() && next:
		w.undo(len(w.past))
		w.selected, w.walk = nil, nil
	case w.over() || w.turn == red && (w.blow != nil || w.frame < (len(w.walk)+1)*framesPerStep): // wait
	case w.turn == red:
		w.walker, w.walk = w.playRed()
		w.frame = 0
	case next:
		w.remember()
		w.endTurn()
		w.selected = nil
	default:
		// A mouse aims as it hovers. A finger aims with its first tap, and acts with the second.
		if c, ok := w.camera.CellAt(w.pointer.At); ok && !w.pointer.Touch {
			w.aim = c
		}
		if c, ok := w.camera.CellAt(at); ok && tapped {
			w.tap(c)
		}
	}
}

func (w *window) tap(c search.Cell) {
	u, aimed := w.selected, c == w.aim
	w.aim = c
	switch friend, foe := w.unitAt(blue, c), w.unitAt(red, c); {
	case friend != nil:
		w.selected = friend
	case u == nil:
	case foe != nil && w.canStrike(u, u.at, foe):
		w.remember()
		w.strike(u, foe)
	case aimed && len(w.movesOf(u).Path(nil, c)) > 0:
		w.remember()
		w.walker, w.walk, w.frame = u, w.moves.Path(nil, c), 0
		u.at, u.moved = c, true
	}
}
