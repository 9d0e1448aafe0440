package search_test

import (
	"fmt"
	"log"

	"github.com/hud-asteroids/engine/search"
)

func ExampleGrid_SetBorder() {
	grid, _ := search.NewGrid(6, 3, search.Bounded)
	err := grid.SetBorder(3, 1, search.East|search.South, search.ThinWall)
	if err != nil {
		log.Fatal(err)
	}
	var w search.Workspace
	fmt.Println(w.Path(nil, grid, search.Cell{X: 3, Y: 1}, search.Cell{X: 4, Y: 1}, search.PathOptions{Moves: search.Eight}).Path)
	// Output: [{3 1} {3 0} {4 0} {4 1}]
}

func ExampleWorkspace_Look() {
	grid, _ := search.NewGrid(3, 3, search.Bounded)
	var workspace search.Workspace
	post := search.Cell{X: 1, Y: 1}

	guard := search.Eye{Cell: post, Radius: 8, Facing: search.Cell{X: 1}, Degrees: 90}
	seen := workspace.Look(nil, grid, guard)

	fmt.Println(len(seen), "cells: its own, and the three ahead")
	// Output: 4 cells: its own, and the three ahead
}
