package search_test

import (
	"fmt"
	"log"

	"github.com/hud-asteroids/engine/search"
)

func ExampleWorkspace_Range() {
	grid := level("S.....")
	start, friend, beside := search.Cell{}, search.Cell{X: 1}, search.Cell{X: 3}
	var w search.Workspace
	var moves search.Range
	w.Range(&moves, grid, start, 4, search.RangeOptions{
		PassOnly: func(c search.Cell) bool { return c == friend },
		EndsMove: func(c search.Cell) bool { return c == beside }, // an enemy
	})
	for _, c := range moves.Cells() {
		cost, _ := moves.Cost(c)
		fmt.Println(cost.Float64(), moves.Path(nil, c))
	}
	// Output:
	// 0 [{0 0}]
	// 2 [{0 0} {1 0} {2 0}]
	// 3 [{0 0} {1 0} {2 0} {3 0}]
}

func ExampleGrid_SetLayout() {
	grid := level(
		"S#.",
		".#.",
		"..G",
	)
	if err := grid.SetLayout(search.PointyOdd); err != nil {
		log.Fatal(err)
	}
	var w search.Workspace
	fmt.Println(w.Path(nil, grid, search.Cell{}, search.Cell{X: 2, Y: 2}, search.PathOptions{}).Path)
	// Output: [{0 0} {0 1} {1 2} {2 2}]
}

func ExampleTiling() {
	tiling := search.Tiling{Layout: search.FlatOdd, Width: 64, Height: 56, Side: 32}
	fmt.Println(tiling.Center(search.Cell{X: 1}))
	fmt.Println(tiling.CellAt(60, 50))
	// Output:
	// 80 56
	// {1 0}
}

func ExampleRule() {
	grid, heights := level("...", "..."), [2][3]int{{0, 2, 2}, {0, 1, 2}}
	climb := search.RuleFunc(func(from, to search.Cell, cost int) (int, bool) {
		rise := heights[to.Y][to.X] - heights[from.Y][from.X]
		return cost + max(rise, 0), rise <= 1
	})
	var w search.Workspace
	way := w.Path(nil, grid, search.Cell{}, search.Cell{X: 1}, search.PathOptions{Rule: climb})
	fmt.Println(way.Cost.Float64(), way.Path)
	// Output: 5 [{0 0} {0 1} {1 1} {1 0}]
}

func ExampleDiagonals() {
	grid := level("...", "...", "...")
	var w search.Workspace
	for _, diagonals := range []search.Diagonals{search.DiagonalRootTwo, search.DiagonalOne, search.DiagonalOneAndAHalf} {
		way := w.Path(nil, grid, search.Cell{}, search.Cell{X: 2, Y: 2}, search.PathOptions{Moves: search.Eight, Diagonals: diagonals})
		fmt.Printf("%.3f\n", way.Cost.Float64())
	}
	// Output:
	// 2.828
	// 2.000
	// 3.000
}

func ExampleWorkspace_FieldFrom() {
	grid := level("........")
	apple, gold := search.Cell{}, search.Cell{X: 7}
	var w search.Workspace
	var desire search.Field
	w.FieldFrom(&desire, grid, []search.Source{{Cell: apple}, {Cell: gold, Value: -4}}, search.FieldOptions{Inward: true})
	fmt.Println(desire.Seek(grid, search.Cell{X: 2}))
	// Output: {3 0} true
}

// A monster in a dead end runs past the hero, where Flee would back it into the corner.
func ExampleWorkspace_FieldFrom_fleeing() {
	grid := level(
		".MH.............",
		"#...############",
	)
	var w search.Workspace
	var danger, safety search.Field
	hero := search.Cell{X: 2}
	w.Field(&danger, grid, []search.Cell{hero}, search.FieldOptions{})
	var havens []search.Source
	for _, c := range w.Flood(nil, grid, hero) {
		havens = append(havens, search.Source{Cell: c, Value: -2 * danger.Distance(c.X, c.Y)})
	}
	dodge := search.RuleFunc(func(_, to search.Cell, cost int) (int, bool) { return cost, to != hero })
	w.FieldFrom(&safety, grid, havens, search.FieldOptions{Inward: true, Rule: dodge})

	cornered, _ := danger.Flee(grid, search.Cell{X: 1})
	way := safety.Path(nil, grid, search.Cell{X: 1})
	fmt.Println(cornered.X <= 1, way[:5], way[len(way)-1])
	// Output: true [{1 0} {1 1} {2 1} {3 1} {3 0}] {15 0}
}
