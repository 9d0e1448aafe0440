package search_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// sightGrid returns a small grid of any shape, topology and density.
func sightGrid(r *rand.Rand) *search.Grid {
	g, _ := search.NewGrid(1+r.IntN(16), 1+r.IntN(16), search.Topology(r.IntN(2)))
	walls := r.IntN(40)
	for _, c := range sightCells(g) {
		g.SetBlocked(c.X, c.Y, r.IntN(100) < walls)
	}
	return g
}

func sightCells(g *search.Grid) (cells []search.Cell) {
	for i := range g.Width() * g.Height() {
		cells = append(cells, search.Cell{X: i % g.Width(), Y: i / g.Width()})
	}
	return cells
}

func sightCell(r *rand.Rand, g *search.Grid) search.Cell {
	return search.Cell{X: r.IntN(g.Width()), Y: r.IntN(g.Height())}
}

// sightOffsets lists every shortest offset from one cell to another.
func sightOffsets(g *search.Grid, from, to search.Cell) (offsets []search.Cell) {
	ways := func(d, side int) []int {
		if g.Topology() == search.Bounded {
			return []int{d}
		}
		return slices.DeleteFunc([]int{d - side, d, d + side}, func(d int) bool { return 2*max(d, -d) > side })
	}
	for _, dx := range ways(to.X-from.X, g.Width()) {
		for _, dy := range ways(to.Y-from.Y, g.Height()) {
			offsets = append(offsets, search.Cell{X: dx, Y: dy})
		}
	}
	return offsets
}

// sightTouched tests every square in the bounding box of the line from (0, 0)
// to end. A square is touched if the line passes between or through its corners.
func sightTouched(end search.Cell, visit func(c search.Cell, onlyAtCorner bool)) {
	for y := min(end.Y, 0); y <= max(end.Y, 0); y++ {
		for x := min(end.X, 0); x <= max(end.X, 0); x++ {
			off, extent := 2*(x*end.Y-y*end.X), max(end.X, -end.X)+max(end.Y, -end.Y)
			if off = max(off, -off); off <= extent && (x != 0 || y != 0) {
				visit(search.Cell{X: x, Y: y}, off == extent)
			}
		}
	}
}

func sightOracle(g *search.Grid, from, to search.Cell) bool {
	return slices.ContainsFunc(sightOffsets(g, from, to), func(end search.Cell) bool {
		open := true
		sightTouched(end, func(c search.Cell, _ bool) {
			open = open && (c == end || !g.Blocked(from.X+c.X, from.Y+c.Y))
		})
		return open
	})
}

func TestLineOfSightMatchesGeometry(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		g := sightGrid(r)
		for range 40 {
			a, b := sightCell(r, g), sightCell(r, g)
			if want := sightOracle(g, a, b); g.LineOfSight(a, b) != want || g.LineOfSight(b, a) != want {
				t.Fatalf("between %v and %v want %v both ways, topology %v:\n%v", a, b, want, g.Topology(), g)
			}
		}
	}
}

func TestSightOutsideTheGrid(t *testing.T) {
	var w search.Workspace
	g, _ := search.NewGrid(3, 3, search.Bounded)
	outside := search.Cell{X: -1}
	if g.LineOfSight(search.Cell{}, outside) || g.LineOfSight(outside, search.Cell{}) || len(w.FieldOfView(nil, g, outside, 5)) > 0 {
		t.Error("sight leaves a bounded grid")
	}
	_ = g.SetTopology(search.Torus)
	if !g.LineOfSight(search.Cell{X: 300}, outside) || len(w.FieldOfView(nil, g, outside, math.MaxInt)) != 9 {
		t.Error("a torus does not wrap the ends")
	}
}

func TestSmoothKeepsOnlyNeededWaypoints(t *testing.T) {
	for _, c := range []struct {
		name     string
		topology search.Topology
		rows     []string
		to       search.Cell
		want     string
	}{
		{"clips no corner", search.Bounded, []string{"S#", ".G"}, search.Cell{X: 1, Y: 1}, "[{0 0} {0 1} {1 1}]"},
		{"open floor", search.Bounded, []string{"S...", "...G"}, search.Cell{X: 3, Y: 1}, "[{0 0} {3 1}]"},
		{"keeps out of the swamp", search.Bounded, []string{"S9G", ".9.", "..."}, search.Cell{X: 2}, "[{0 0} {0 2} {2 2} {2 0}]"},
		{"straight through mixed costs", search.Bounded, []string{"S192G"}, search.Cell{X: 4}, "[{0 0} {4 0}]"},
		{"across the seam", search.Torus, []string{"S.#.G.."}, search.Cell{X: 4}, "[{0 0} {4 0}]"},
		{"never halfway round", search.Torus, []string{"S#.G.."}, search.Cell{X: 3}, "[{0 0} {4 0} {3 0}]"},
		{"start on goal", search.Bounded, []string{"S"}, search.Cell{}, "[{0 0}]"},
		{"no path", search.Bounded, []string{"S#G"}, search.Cell{X: 2}, "[]"},
	} {
		var w search.Workspace
		g, _ := search.ParseGrid(c.topology, c.rows...)
		path := w.Path(nil, g, search.Cell{}, c.to, search.PathOptions{}).Path
		if got := fmt.Sprint(g.Smooth(path)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

// sightPrice charges each line its length times the dearest cell that it enters.
// For a path of single steps, that is the path's cost.
func sightPrice(g *search.Grid, path []search.Cell) (price float64) {
	for i, from := range path[:len(path)-1] {
		line := sightOffsets(g, from, path[i+1])[0]
		var costs []uint8
		sightTouched(line, func(c search.Cell, onlyAtCorner bool) {
			if !onlyAtCorner {
				costs = append(costs, g.Cost(from.X+c.X, from.Y+c.Y))
			}
		})
		length := math.Hypot(float64(line.X), float64(line.Y))
		if len(costs) > 0 {
			price += length * float64(slices.Max(costs))
		}
	}
	return price
}

// sightStraight reports whether a path is one step, repeated.
func sightStraight(g *search.Grid, path []search.Cell) bool {
	for i := 2; i < len(path); i++ {
		if sightOffsets(g, path[i-1], path[i])[0] != sightOffsets(g, path[0], path[1])[0] {
			return false
		}
	}
	return true
}

func TestSmoothIsClearAndNeverDearer(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var w search.Workspace
	before, after := 0, 0
	for range 3000 {
		g := sightGrid(r)
		for range r.IntN(2) * r.IntN(60) {
			c := sightCell(r, g)
			g.SetCost(c.X, c.Y, uint8(r.IntN(5)))
		}
		path := w.Path(nil, g, sightCell(r, g), sightCell(r, g), search.PathOptions{Moves: search.Moves(r.IntN(2))}).Path
		if len(path) < 2 {
			continue
		}
		smooth := g.Smooth(slices.Clone(path))
		before, after = before+len(path), after+len(smooth)
		if smooth[0] != path[0] || smooth[len(smooth)-1] != path[len(path)-1] {
			t.Fatalf("%v lost an end of %v", smooth, path)
		}
		for i := range len(smooth) - 1 {
			line := smooth[i : i+2]
			stretch := path[slices.Index(path, line[0]) : slices.Index(path, line[1])+1]
			dearer := !sightStraight(g, stretch) && sightPrice(g, line) > sightPrice(g, stretch)+1e-9
			if dearer || !sightOracle(g, line[0], line[1]) {
				t.Fatalf("%v for %v is dearer (%v) or blocked, topology %v:\n%v", line, stretch, dearer, g.Topology(), g)
			}
		}
	}
	if 3*after > 2*before {
		t.Errorf("smoothing kept %d of %d cells", after, before)
	}
}

func TestSightAndGeneratorsDoNotAllocate(t *testing.T) {
	for _, topology := range []search.Topology{search.Bounded, search.Torus} {
		var w search.Workspace
		g, _ := search.NewGrid(40, 30, topology)
		w.Maze(g, 1)
		from, to := search.Cell{}, search.Cell{X: 20, Y: 14}
		path := w.Path(nil, g, from, to, search.PathOptions{}).Path
		buf := make([]search.Cell, 0, 40*30)
		for _, c := range []struct {
			name string
			run  func()
		}{
			{"LineOfSight", func() { g.LineOfSight(from, to) }},
			{"Smooth", func() { g.Smooth(append(buf, path...)) }},
			{"Maze", func() { w.Maze(g, 2) }},
			{"Cave", func() { w.Cave(g, 2) }},
			{"FieldOfView", func() { w.FieldOfView(buf, g, to, 50) }},
		} {
			if allocs := testing.AllocsPerRun(3, c.run); allocs != 0 {
				t.Errorf("%s allocates %v times with topology %v", c.name, allocs, topology)
			}
		}
	}
}

func ExampleGrid_LineOfSight() {
	g, _ := search.ParseGrid(search.Bounded,
		"A...B",
		"..#..",
		"....C",
	)
	fmt.Println(g.LineOfSight(search.Cell{}, search.Cell{X: 4}), g.LineOfSight(search.Cell{}, search.Cell{X: 4, Y: 2}))
	// Output: true false
}

func ExampleGrid_Smooth() {
	g, _ := search.ParseGrid(search.Bounded,
		"S....",
		"####.",
		"G....",
	)
	var w search.Workspace
	result := w.Path(nil, g, search.Cell{}, search.Cell{Y: 2}, search.PathOptions{})
	fmt.Println(g.Smooth(result.Path))
	// Output: [{0 0} {4 0} {4 2} {0 2}]
}
