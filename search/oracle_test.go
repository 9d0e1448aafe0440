package search_test

import (
	"container/heap"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// This file holds the plain, slow answers that the searches are held to. They
// read the grid only through Blocked, Cost and Wrap.

type cell = search.Cell

var trialFactor = flag.Int("trials", 1, "multiply the number of random trials")

func plainFits(g *search.Grid, c cell, size int) bool {
	size = max(size, 1)
	for y := c.Y - (size-1)/2; y <= c.Y+size/2; y++ {
		for x := c.X - (size-1)/2; x <= c.X+size/2; x++ {
			if g.Blocked(x, y) {
				return false
			}
		}
	}
	return true
}

// plainSteps calls visit with each neighbour that the corner rule allows, blocked or not, and the step's length.
func plainSteps(g *search.Grid, c cell, o search.FieldOptions, visit func(next cell, length search.Cost)) {
	for _, side := range hexSides(g.Layout(), c) {
		if next, inside := g.Wrap(side.to); inside {
			visit(next, search.Straight)
		}
	}
	for dy := -1; dy <= 1 && g.Layout() == search.Square; dy++ {
		for dx := -1; dx <= 1; dx++ {
			next, inside := g.Wrap(cell{c.X + dx, c.Y + dy})
			switch {
			case !inside || dx == 0 && dy == 0:
			case dx == 0 || dy == 0:
				visit(next, search.Straight)
			case o.Moves != search.Four:
				a, b := plainFits(g, cell{next.X, c.Y}, o.Size), plainFits(g, cell{c.X, next.Y}, o.Size)
				if a && b || o.Moves == search.EightCutCorners && (a || b) {
					visit(next, search.Diagonal)
				}
			}
		}
	}
}

// plainWeight returns what a step costs for each unit of length, where near is the nearer to a source.
func plainWeight(g *search.Grid, near, far cell, o search.FieldOptions) search.Cost {
	switch {
	case o.IgnoreCosts:
		return 1
	case o.Inward:
		return search.Cost(g.Cost(near.X, near.Y))
	default:
		return search.Cost(g.Cost(far.X, far.Y))
	}
}

type plainEntry struct {
	cell cell
	cost search.Cost
}

type plainHeap []plainEntry

func (h plainHeap) Len() int           { return len(h) }
func (h plainHeap) Less(i, j int) bool { return h[i].cost < h[j].cost }
func (h plainHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *plainHeap) Push(e any)        { *h = append(*h, e.(plainEntry)) }
func (h *plainHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// plainDijkstra returns the cost of every cell that can be reached.
func plainDijkstra(g *search.Grid, sources []cell, o search.FieldOptions) map[cell]search.Cost {
	costs := map[cell]search.Cost{}
	var open plainHeap
	for _, source := range sources {
		if c, inside := g.Wrap(source); inside {
			heap.Push(&open, plainEntry{c, 0})
		}
	}
	for len(open) > 0 {
		e := heap.Pop(&open).(plainEntry)
		if _, done := costs[e.cell]; done || o.Limit > 0 && e.cost > search.Cost(o.Limit)*search.Straight {
			continue
		}
		costs[e.cell] = e.cost
		plainSteps(g, e.cell, o, func(next cell, length search.Cost) {
			if _, done := costs[next]; !done && plainFits(g, next, o.Size) {
				heap.Push(&open, plainEntry{next, e.cost + length*plainWeight(g, e.cell, next, o)})
			}
		})
	}
	return costs
}

// plainBFS returns the ring of every cell that a wave touches.
func plainBFS(g *search.Grid, sources []cell, o search.RingOptions) map[cell]int {
	rings := map[cell]int{}
	var queue []cell
	add := func(c cell, ring int) {
		if _, seen := rings[c]; !seen {
			rings[c], queue = ring, append(queue, c)
		}
	}
	for _, source := range sources {
		if c, inside := g.Wrap(source); inside {
			add(c, 0)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		if rings[c] > 0 && (g.Blocked(c.X, c.Y) || rings[c] == o.Limit) {
			continue
		}
		plainSteps(g, c, search.FieldOptions{}, func(next cell, _ search.Cost) {
			if o.Obstacles || !g.Blocked(next.X, next.Y) {
				add(next, rings[c]+1)
			}
		})
	}
	return rings
}

// walk returns the cost of a path that leads away from a source, or why it cannot be walked.
func walk(g *search.Grid, path []cell, o search.FieldOptions) (total search.Cost, err error) {
	seen := map[cell]bool{}
	for i, c := range path {
		if wrapped, inside := g.Wrap(c); !inside || wrapped != c || seen[c] {
			return 0, fmt.Errorf("%v is outside or repeated in %v", c, path)
		}
		seen[c] = true
		if i == 0 {
			continue
		}
		var shortest search.Cost // on a narrow torus two directions can join the same cells
		plainSteps(g, path[i-1], o, func(next cell, length search.Cost) {
			if next == c && (shortest == 0 || length < shortest) {
				shortest = length
			}
		})
		if shortest == 0 || !plainFits(g, c, o.Size) {
			return 0, fmt.Errorf("no step leads to %v in %v", c, path)
		}
		total += shortest * plainWeight(g, path[i-1], c, o)
	}
	return total, nil
}

// dice makes seeded random input.
type dice struct{ *rand.Rand }

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// trials runs a property on many seeds, each with a random grid, and shows the grid of a failure.
func trials(t *testing.T, count int, property func(d dice, g *search.Grid) error) {
	t.Helper()
	t.Parallel()
	runTrials(t, count, property)
}

func runTrials(t *testing.T, count int, property func(d dice, g *search.Grid) error) {
	t.Helper()
	if testing.Short() {
		count /= 10
	}
	for seed := range uint64(count * *trialFactor) {
		d := dice{rand.New(rand.NewPCG(seed, 1))}
		g := d.grid()
		if err := property(d, g); err != nil {
			t.Fatalf("seed %d, %d×%d, topology %d: %v\n%v", seed, g.Width(), g.Height(), g.Topology(), err, g)
		}
	}
}

// side favours the sizes at which tiles, words and vectors begin and end.
func (d dice) side() int {
	return oneOf(d, 1, 2, 3, 4, 5, 7, 8, 9, 10, 12, 15, 16, 17, 24, 30, 31, 32, 33, 40, 56, 63, 64, 65, 66)
}

func (d dice) grid() *search.Grid {
	width, height := d.side(), d.side()
	if d.IntN(16) == 0 {
		width, height = oneOf(d, 120, 128, 129, 300), 1+d.IntN(12)
		if d.IntN(2) == 0 {
			width, height = height, width
		}
	}
	g := newGrid(width, height, oneOf(d, search.Bounded, search.Torus))
	rubble := oneOf(d, 0, 0, 1, 5, 15, 30, 45)
	lowest := oneOf(d, 0, 1, 1, 3, 200)
	spread := min(oneOf(d, 1, 1, 2, 9, 256), 256-lowest)
	if d.IntN(2) == 0 {
		lowest, spread = 1, 1
	}
	eachCell(g, func(c cell) {
		g.SetBlocked(c.X, c.Y, d.IntN(100) < rubble)
		g.SetCost(c.X, c.Y, uint8(lowest+d.IntN(spread)))
	})
	for range d.IntN(8) {
		c, step := d.cell(g), oneOf(d, cell{1, 0}, cell{0, 1}, cell{1, 1})
		for i := range d.IntN(50) {
			g.SetBlocked(c.X+i*step.X, c.Y+i*step.Y, true)
		}
	}
	return g
}

// cell is now and then outside the grid.
func (d dice) cell(g *search.Grid) cell {
	if d.IntN(20) == 0 {
		return cell{d.IntN(5*g.Width()) - 2*g.Width(), d.IntN(5*g.Height()) - 2*g.Height()}
	}
	return cell{d.IntN(g.Width()), d.IntN(g.Height())}
}

func (d dice) cells(g *search.Grid) []cell {
	cells := make([]cell, oneOf(d, 0, 1, 1, 1, 1, 2, 3, 10, 60))
	for i := range cells {
		cells[i] = d.cell(g)
	}
	return cells
}

func (d dice) fieldOptions() search.FieldOptions {
	return search.FieldOptions{
		Moves:       oneOf(d, search.Four, search.Four, search.Four, search.Eight, search.Eight, search.EightCutCorners),
		Size:        oneOf(d, 0, 1, 1, 1, 1, 1, 2, 3, 4),
		Limit:       oneOf(d, 0, 0, 0, 0, 1, 2, 3, 7, 20, 300),
		Inward:      d.IntN(2) == 0,
		IgnoreCosts: d.IntN(4) == 0,
	}
}

func newGrid(width, height int, topology search.Topology) *search.Grid {
	g, err := search.NewGrid(width, height, topology)
	if err != nil {
		panic(err)
	}
	return g
}

func eachCell(g *search.Grid, visit func(cell)) {
	for y := range g.Height() {
		for x := range g.Width() {
			visit(cell{x, y})
		}
	}
}

// drawn returns the grid of a picture whose rows are joined by '/', and its cells S and G.
func drawn(topology search.Topology, picture string) (g *search.Grid, start, goal cell) {
	rows := strings.Split(picture, "/")
	g, err := search.ParseGrid(topology, rows...)
	if err != nil {
		panic(err)
	}
	for y, row := range rows {
		if x := strings.IndexByte(row, 'S'); x >= 0 {
			start = cell{x, y}
		}
		if x := strings.IndexByte(row, 'G'); x >= 0 {
			goal = cell{x, y}
		}
	}
	return g, start, goal
}
