package systems_test

import (
	"fmt"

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
