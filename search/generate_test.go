package search_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// generatedShape floods the first open region, and counts its cells and the
// links between neighbours.
func generatedShape(g *search.Grid) (cells, links int) {
	reached := map[search.Cell]bool{}
	var flood func(c search.Cell)
	flood = func(c search.Cell) {
		reached[c] = true
		for _, step := range []search.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			if next, _ := g.Wrap(search.Cell{X: c.X + step.X, Y: c.Y + step.Y}); next != c && !g.Blocked(next.X, next.Y) {
				links++
				if !reached[next] {
					flood(next)
				}
			}
		}
	}
	for _, c := range sightCells(g) {
		if !g.Blocked(c.X, c.Y) {
			flood(c)
			break
		}
	}
	return len(reached), links / 2
}

// generateMany checks what both generators promise, then hands each map to check.
func generateMany(t *testing.T, generate func(*search.Workspace, *search.Grid, uint64), check func(g *search.Grid, links int) bool) {
	r := rand.New(rand.NewPCG(5, 5))
	var w search.Workspace
	w.Watch(func(search.Cell) { t.Fatal("a generator's own searches were watched") })
	for range 200 {
		seed, limit := r.Uint64(), []int{4, 12, 70}[r.IntN(3)]
		g, _ := search.NewGrid(1+r.IntN(limit), 1+r.IntN(limit), search.Topology(r.IntN(2)))
		dirty := g.Clone()
		for _, c := range sightCells(g) {
			dirty.SetBlocked(c.X, c.Y, r.IntN(2) == 0)
			dirty.SetCost(c.X, c.Y, uint8(r.IntN(6)))
		}
		generate(new(search.Workspace), g, seed)
		generate(&w, dirty, seed)
		if lowest, highest := dirty.CostRange(); dirty.String() != g.String() || lowest != 1 || highest != 1 {
			t.Fatalf("seed %d depends on what was there before:\n%v\n\n%v", seed, g, dirty)
		}
		if cells, links := generatedShape(g); cells == 0 || cells != g.OpenCells() || !check(g, links) {
			t.Fatalf("seed %d, topology %v: %d cells reached, with %d links:\n%v", seed, g.Topology(), cells, links, g)
		}
	}

	a, _ := search.NewGrid(40, 30, search.Torus)
	b := a.Clone()
	generate(&w, a, 1)
	generate(&w, b, 2)
	if a.String() == b.String() {
		t.Error("two seeds give one map")
	}
}

func TestMazeIsATreeThatFillsTheGrid(t *testing.T) {
	generateMany(t, (*search.Workspace).Maze, func(g *search.Grid, links int) bool {
		rooms := (g.Width() + 1) / 2 * ((g.Height() + 1) / 2)
		if g.Topology() == search.Torus {
			rooms = max(g.Width()/2, 1) * max(g.Height()/2, 1)
		}
		return !g.Blocked(0, 0) && g.OpenCells() == 2*rooms-1 && links == g.OpenCells()-1
	})
}

func TestCaveIsConnectedAndRoomy(t *testing.T) {
	generateMany(t, (*search.Workspace).Cave, func(g *search.Grid, _ int) bool {
		area := g.Width() * g.Height()
		return 5*g.OpenCells() >= 2*area && (min(g.Width(), g.Height()) < 20 || 10*g.OpenCells() < 9*area)
	})
}

func ExampleWorkspace_Maze() {
	g, _ := search.NewGrid(15, 5, search.Bounded)
	var w search.Workspace
	w.Maze(g, 1)
	fmt.Println(g)
	// Output:
	// .#...........#.
	// .#.#########.#.
	// ...#.....#...#.
	// ####.#####.###.
	// ...............
}

func ExampleWorkspace_Cave() {
	g, _ := search.NewGrid(40, 12, search.Bounded)
	var w search.Workspace
	w.Cave(g, 1)
	fmt.Println(g)
	// Output:
	// #######..#######...#########..##########
	// ######................####......########
	// #####..................##..............#
	// #####..................................#
	// ######..........#......................#
	// ######..........##....................##
	// ######..........#....................###
	// #####.....###........................###
	// ###......#####.......................###
	// ##.......######......................###
	// ###......############..##............###
	// ##########################..######..####
}
