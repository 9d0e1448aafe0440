package systems_test

import (
	"fmt"
	"log"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func ExampleEngine_Visibility() {
	e, at := engineOn("...#."), components.Center(search.Cell{})
	e.Create(systems.With(e, components.Position, at),
		systems.With(e, components.Vision, components.VisionData{Radius: 8, Team: 1}))
	e.Tick()
	fmt.Println(e.Visibility(1, search.Cell{X: 3}), e.Visibility(1, search.Cell{X: 4}))
	// Output: visible unexplored
}

func ExampleEngine_SetOpacity() {
	e := engineOn(".....")
	guard, thief := search.Cell{X: 0}, search.Cell{X: 4}
	if err := e.SetOpacity(2, 0, search.Opaque); err != nil { // smoke
		log.Fatal(err)
	}
	fmt.Println(e.Map().LineOfSight(guard, thief), e.Map().LineOfFire(guard, thief))
	// Output: false true
}
