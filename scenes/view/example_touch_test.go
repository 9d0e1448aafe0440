package view_test

import (
	"fmt"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// A game's Input asks about its buttons first, and gives the map what is left. The same code serves a mouse and
// fingers. In a [view.Game], the screen, the pointer and the camera are its fields.
func ExamplePointer() {
	var (
		pointer view.Pointer
		camera  view.Camera
	)
	field := view.Rect{W: 390, H: 844}
	stop := field.CutBottom(view.FingerSize, 0).Tile(0, 3, 1, 4) // a renderer draws it with Canvas.Button
	camera.SetMap(39, 80, search.Bounded)
	camera.SetViewport(field)

	input := func() {
		if pointer.Clicked(stop) {
			fmt.Println("stop")
		}
		camera.Steer(&pointer, true)
		if at, ok := pointer.Tap(); ok {
			if cell, ok := camera.CellAt(at); ok {
				fmt.Println("go to", cell.X, cell.Y)
			}
		}
	}
	for _, finger := range []view.Point{{X: 105, Y: 55}, stop.Center()} {
		pointer.Feed(view.Reading{Fingers: map[int]view.Point{0: finger}})
		input()
		pointer.Feed(view.Reading{})
		input()
	}
	// Output:
	// go to 10 5
	// stop
}
