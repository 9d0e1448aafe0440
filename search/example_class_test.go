package search_test

import (
	"fmt"
	"log"

	"github.com/hud-asteroids/engine/search"
)

func ExampleGrid_View() {
	const grass, water = 1, 2
	grid := level(
		"S2G",
		".2.",
		"...",
	)
	tanks, err := grid.View(search.Class{Costs: map[uint8]int{water: search.Forbidden}})
	if err != nil {
		log.Fatal(err)
	}
	fliers, err := grid.View(search.Class{Others: 1, IgnoreWalls: true})
	if err != nil {
		log.Fatal(err)
	}
	var w search.Workspace
	steps := func(g *search.Grid) int {
		return w.Path(nil, g, search.Cell{}, search.Cell{X: 2}, search.PathOptions{}).Steps()
	}
	fmt.Println(steps(tanks), steps(fliers))
	grid.SetCost(1, 1, grass) // every view sees the new bridge
	fmt.Println(steps(tanks), steps(fliers))
	// Output:
	// 6 2
	// 4 2
}

func ExampleClass_Cost() {
	const grass, mud, water = 1, 4, 9
	boats := search.Class{Costs: map[uint8]int{water: 1}, Others: search.Forbidden}
	infantry := search.Class{Costs: map[uint8]int{grass: 0}}
	fmt.Println(boats.Cost(water), boats.Cost(grass) == search.Forbidden)
	fmt.Println(infantry.Cost(grass), infantry.Cost(mud))
	// Output:
	// 1 true
	// 0 4
}

func ExampleGrid_SetClass() {
	const water = 2
	tanks, err := level(".2.").View(search.Class{Costs: map[uint8]int{water: search.Forbidden}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tanks)
	if err := tanks.SetClass(search.Class{Costs: map[uint8]int{water: 5}}); err != nil { // now amphibious
		log.Fatal(err)
	}
	fmt.Println(tanks)
	// Output:
	// .#.
	// .5.
}

func ExampleGrid_SetExits() {
	grid := level(
		"T..",
		".#.",
		"B..",
	)
	grid.SetExits(0, 1, search.AllSides&^search.North) // a ledge: down, but not up
	var w search.Workspace
	top, bottom := search.Cell{}, search.Cell{Y: 2}
	fmt.Println(w.Path(nil, grid, top, bottom, search.PathOptions{}).Steps())
	fmt.Println(w.Path(nil, grid, bottom, top, search.PathOptions{}).Steps())
	// Output:
	// 2
	// 6
}

func ExampleGrid_SetLink() {
	grid := level("S.#..G")
	teleporter := search.Link{From: search.Cell{X: 1}, To: search.Cell{X: 4}, Cost: 3}
	if err := grid.SetLink(teleporter); err != nil {
		log.Fatal(err)
	}
	var w search.Workspace
	path := w.Path(nil, grid, search.Cell{}, search.Cell{X: 5}, search.PathOptions{}).Path
	for i, to := range path[1:] {
		step := grid.Step(path[i], to, search.Four, 1)
		fmt.Println(to, step.Cost.Float64(), step.Link)
	}
	teleporter.Shut = true
	if err := grid.SetLink(teleporter); err != nil {
		log.Fatal(err)
	}
	fmt.Println(w.Path(nil, grid, search.Cell{}, search.Cell{X: 5}, search.PathOptions{}).Status)
	// Output:
	// {1 0} 1 false
	// {4 0} 3 true
	// {5 0} 1 false
	// unreachable
}

func ExampleLink() {
	const climbs = 1 << 0
	grid := level("S#G")
	if err := grid.SetLink(search.Link{To: search.Cell{X: 2}, Cost: 4, Only: climbs}); err != nil {
		log.Fatal(err)
	}
	climbers, err := grid.View(search.Class{Tags: climbs})
	if err != nil {
		log.Fatal(err)
	}
	var w search.Workspace
	for _, g := range []*search.Grid{grid, climbers} {
		fmt.Println(w.Path(nil, g, search.Cell{}, search.Cell{X: 2}, search.PathOptions{}).Status)
	}
	// Output:
	// unreachable
	// found
}

func ExampleGrid_SmoothFor() {
	grid := level(
		"S......",
		".......",
		"####...",
		".......",
		"G......",
		".......",
	)
	var w search.Workspace
	result := w.Path(nil, grid, search.Cell{}, search.Cell{Y: 4}, search.PathOptions{Size: 2})
	waypoints := grid.SmoothFor(result.Path, 2)
	cost, open := grid.Line(waypoints[0], waypoints[1], 2)
	fmt.Println(waypoints, cost.Float64(), open)
	// Output: [{0 0} {4 0} {4 4} {0 4}] 4 true
}
