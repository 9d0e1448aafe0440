package search_test

import (
	"fmt"
	"log"

	"github.com/hud-asteroids/engine/search"
)

// level builds the grids of these examples.
func level(rows ...string) *search.Grid {
	grid, err := search.ParseGrid(search.Bounded, rows...)
	if err != nil {
		log.Fatal(err)
	}
	return grid
}

// printValues draws a digit for each open cell, or '.' where it is negative.
func printValues(grid *search.Grid, value func(x, y int) int) {
	for y := range grid.Height() {
		for x := range grid.Width() {
			switch v := value(x, y); {
			case grid.Blocked(x, y):
				fmt.Print("#")
			case v < 0:
				fmt.Print(".")
			default:
				fmt.Print(v)
			}
		}
		fmt.Println()
	}
}

func Example() {
	grid, err := search.ParseGrid(search.Bounded,
		"S#.",
		".#G",
		"...",
	)
	if err != nil {
		log.Fatal(err)
	}
	var w search.Workspace
	result := w.Path(nil, grid, search.Cell{X: 0, Y: 0}, search.Cell{X: 2, Y: 1}, search.PathOptions{})
	fmt.Println(result.Status, result.Steps(), result.Path)
	// Output: found 5 [{0 0} {0 1} {0 2} {1 2} {2 2} {2 1}]
}

func ExampleNewGrid() {
	grid, err := search.NewGrid(5, 2, search.Torus)
	if err != nil {
		log.Fatal(err)
	}
	grid.SetBlocked(1, 0, true)
	grid.SetCost(-1, -1, 3) // a torus wraps every coordinate
	fmt.Println(grid)
	// Output:
	// .#...
	// ....3
}

func ExampleGrid_Fits() {
	grid := level(
		"...#",
		"....",
		"....",
	)
	fmt.Println(grid.Fits(1, 1, 3), grid.Fits(2, 1, 3))
	// Output: true false
}

func ExampleGrid_Estimate() {
	grid := level(".#..", ".#..")
	fmt.Printf("%.3f\n", grid.Estimate(search.Cell{}, search.Cell{X: 3, Y: 1}, search.Eight).Float64())
	// Output: 3.414
}

func ExampleWorkspace_Reserve() {
	grid := level(".....", ".###.", ".....")
	var w search.Workspace
	w.Reserve(grid.Width(), grid.Height(), search.KindPath)
	path := make([]search.Cell, 0, 64)
	for x := range 3 { // nothing in this loop's searches allocates
		path = w.Path(path, grid, search.Cell{}, search.Cell{X: x, Y: 2}, search.PathOptions{}).Path
		fmt.Println(path)
	}
	// Output:
	// [{0 0} {0 1} {0 2}]
	// [{0 0} {0 1} {0 2} {1 2}]
	// [{0 0} {0 1} {0 2} {1 2} {2 2}]
}

func ExampleWorkspace_Path() {
	grid := level(
		"S9G",
		"...",
	)
	var w search.Workspace
	result := w.Path(nil, grid, search.Cell{}, search.Cell{X: 2}, search.PathOptions{Moves: search.Eight})
	fmt.Printf("%v at cost %.3f by %v\n", result.Path, result.Cost.Float64(), result.Algorithm)
	// Output: [{0 0} {1 1} {2 0}] at cost 2.828 by astar
}

func ExampleWorkspace_Path_wideAgent() {
	grid := level(
		"...#...",
		".S...G.",
		".......",
	)
	var w search.Workspace
	for _, size := range []int{2, 3} {
		fmt.Println(w.Path(nil, grid, search.Cell{X: 1, Y: 1}, search.Cell{X: 5, Y: 1}, search.PathOptions{Size: size}).Status)
	}
	// Output:
	// found
	// unreachable
}

func ExampleWorkspace_Path_partial() {
	grid := level("S..#G")
	var w search.Workspace
	result := w.Path(nil, grid, search.Cell{}, search.Cell{X: 4}, search.PathOptions{Partial: true})
	fmt.Println(result.Status, result.Path)
	// Output: partial [{0 0} {1 0} {2 0}]
}

func ExampleWorkspace_Path_capped() {
	grid := level("S..........................................G")
	var w search.Workspace
	result := w.Path(nil, grid, search.Cell{}, search.Cell{X: 43}, search.PathOptions{MaxWork: 6})
	fmt.Println(result.Status, "as far as", result.Path[result.Steps()])
	// Output: partial as far as {15 0}
}

func ExampleWorkspace_Watch() {
	grid := level("..S..G")
	var w search.Workspace
	w.Watch(func(c search.Cell) { fmt.Print(c.X) })
	w.Path(nil, grid, search.Cell{X: 2}, search.Cell{X: 5}, search.PathOptions{Algorithm: search.BFS})
	// Output: 213045
}

func ExampleWorkspace_Field() {
	grid := level(
		"S.#....",
		"..#.#..",
		"....#.S",
	)
	var w search.Workspace
	var field search.Field
	w.Field(&field, grid, []search.Cell{{X: 0, Y: 0}, {X: 6, Y: 2}}, search.FieldOptions{Limit: 4})
	printValues(grid, field.Distance)
	// Output:
	// 01#.432
	// 12#.#21
	// 234.#10
}

func ExampleField_Seek() {
	grid := level(
		"S#G",
		"...",
	)
	var w search.Workspace
	var toGoal search.Field // one field serves every agent that has this goal
	w.Field(&toGoal, grid, []search.Cell{{X: 2}}, search.FieldOptions{Inward: true})
	for at, ok := toGoal.Seek(grid, search.Cell{}); ok; at, ok = toGoal.Seek(grid, at) {
		fmt.Print(at)
	}
	// Output: {0 1}{1 1}{2 1}{2 0}
}

func ExampleField_Flee() {
	grid := level("#S..")
	var w search.Workspace
	var danger search.Field
	w.Field(&danger, grid, []search.Cell{{X: 0}}, search.FieldOptions{}) // a source may be solid
	fmt.Println(danger.Flee(grid, search.Cell{X: 1}))
	// Output: {2 0} true
}

func ExampleField_Path() {
	grid := level("G.3S")
	var w search.Workspace
	var field search.Field
	w.Field(&field, grid, []search.Cell{{X: 0}}, search.FieldOptions{Inward: true})
	cost, _ := field.Cost(3, 0)
	fmt.Println(field.Path(nil, grid, search.Cell{X: 3}), cost.Float64())
	// Output: [{3 0} {2 0} {1 0} {0 0}] 5
}

func ExampleWorkspace_Nearest() {
	grid := level(
		"A#S..B",
		".#....",
		"......",
	)
	var w search.Workspace
	result := w.Nearest(nil, grid, search.Cell{X: 2}, []search.Cell{{X: 0}, {X: 5}}, search.FieldOptions{})
	fmt.Println(result.Path[result.Steps()], "in", result.Steps(), "steps")
	// Output: {5 0} in 3 steps
}

func ExampleWorkspace_NearestFunc() {
	grid := level("#S.....")
	var w search.Workspace
	var danger search.Field
	w.Field(&danger, grid, []search.Cell{{X: 0}}, search.FieldOptions{Limit: 3})
	safe := func(c search.Cell) bool { return danger.Distance(c.X, c.Y) == search.Unreached }
	fmt.Println(w.NearestFunc(nil, grid, []search.Cell{{X: 1}}, safe, search.FieldOptions{}).Path)
	// Output: [{1 0} {2 0} {3 0} {4 0}]
}

func ExampleWorkspace_Rings() {
	grid := level(
		"S#.",
		"...",
	)
	var w search.Workspace
	var blast search.Rings
	w.Rings(&blast, grid, []search.Cell{{}}, search.RingOptions{Limit: 3, Obstacles: true})
	for i := range blast.Len() {
		fmt.Println(i, blast.Ring(i))
	}
	// Output:
	// 0 [{0 0}]
	// 1 [{1 0} {0 1}]
	// 2 [{1 1}]
	// 3 [{2 1}]
}

func ExampleWorkspace_Flood() {
	var w search.Workspace
	fmt.Println(w.Flood(nil, level("S.#.."), search.Cell{}))
	// Output: [{0 0} {1 0}]
}

func ExampleWorkspace_Regions() {
	grid := level(
		"..#..",
		".#...",
	)
	var w search.Workspace
	var regions search.Regions
	w.Regions(&regions, grid, 1)
	printValues(grid, regions.Label)
	fmt.Println(regions.Connected(search.Cell{}, search.Cell{X: 4}))
	// Output:
	// 11#22
	// 1#222
	// false
}

func ExampleWorkspace_Clearance() {
	grid := level(
		"....#",
		".....",
		".....",
	)
	var w search.Workspace
	var clearance search.Clearance
	w.Clearance(&clearance, grid)
	printValues(grid, clearance.At)
	// Output:
	// 2221#
	// 23321
	// 11111
}
