package search_test

import (
	"fmt"
	"log"

	"github.com/hud-asteroids/engine/search"
)

func ExampleHierarchy() {
	grid, err := search.NewGrid(200, 200, search.Bounded)
	if err != nil {
		log.Fatal(err)
	}
	var w search.Workspace
	from, to := search.Cell{X: 0, Y: 5}, search.Cell{X: 199, Y: 5}

	h := search.NewHierarchy(grid, search.Eight, 1)
	for y := range 200 {
		grid.SetBlocked(100, y, true)
	}
	fmt.Println(h.Path(nil, from, to, search.HierarchyOptions{}).Status)

	grid.SetBlocked(100, 5, false)
	rough := h.Path(nil, from, to, search.HierarchyOptions{})
	refined := w.Refine(rough.Path, grid, search.PathOptions{Moves: search.Eight})
	fmt.Println(rough.Status, refined.Steps())
	// Output:
	// unreachable
	// found 199
}
