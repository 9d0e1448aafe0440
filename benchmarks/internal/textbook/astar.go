// Package textbook is the yardstick for paths in eight directions: A* as the
// books give it, written with care. It has a binary heap without interfaces, flat
// arrays that are never cleared, the octile bound, and ties broken towards the goal.
package textbook

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
)

// AStar searches one bounded map whose cells all cost 1. It never cuts a corner.
type AStar struct {
	pitch  int
	open   []bool // inside a border of walls
	nodes  []node
	heap   []entry
	search uint32
}

type node struct {
	cost   search.Cost
	parent int32
	search uint32 // the node is stale unless this is the current search
}

type entry struct {
	total, cost search.Cost
	x, y        int32
}

// NewAStar copies the walls of a grid.
func NewAStar(g *search.Grid) *AStar {
	a := &AStar{pitch: g.Width() + 2}
	a.open, a.nodes = make([]bool, a.pitch*(g.Height()+2)), make([]node, a.pitch*(g.Height()+2))
	for y := range g.Height() {
		for x := range g.Width() {
			a.open[a.index(x, y)] = !g.Blocked(x, y)
		}
	}
	return a
}

func (a *AStar) index(x, y int) int { return (y+1)*a.pitch + x + 1 }

var steps = [...]search.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}}

// Path writes a cheapest path into buf[:0] and returns it with its cost. It is empty if there is none.
func (a *AStar) Path(buf []search.Cell, from, to search.Cell) ([]search.Cell, search.Cost) {
	a.search++
	a.heap = append(a.heap[:0], entry{x: int32(from.X), y: int32(from.Y)})
	a.nodes[a.index(from.X, from.Y)] = node{parent: -1, search: a.search}
	for len(a.heap) > 0 {
		e := a.pop()
		here := a.index(int(e.x), int(e.y))
		if e.cost > a.nodes[here].cost {
			continue
		}
		if here == a.index(to.X, to.Y) {
			return a.trace(buf[:0], here), e.cost
		}
		for i, step := range &steps {
			next, cost := here+step.X+step.Y*a.pitch, e.cost+search.Straight
			if !a.open[next] {
				continue
			}
			if i >= 4 {
				if !a.open[here+step.X] || !a.open[here+step.Y*a.pitch] {
					continue
				}
				cost = e.cost + search.Diagonal
			}
			if n := &a.nodes[next]; n.search != a.search || cost < n.cost {
				*n = node{cost, int32(here), a.search}
				x, y := int(e.x)+step.X, int(e.y)+step.Y
				a.push(entry{cost + octile(x-to.X, y-to.Y), cost, int32(x), int32(y)})
			}
		}
	}
	return buf[:0], 0
}

func octile(dx, dy int) search.Cost {
	dx, dy = max(dx, -dx), max(dy, -dy)
	return search.Cost(max(dx, dy))*search.Straight + search.Cost(min(dx, dy))*(search.Diagonal-search.Straight)
}

func (a *AStar) trace(path []search.Cell, end int) []search.Cell {
	for i := end; i >= 0; i = int(a.nodes[i].parent) {
		path = append(path, search.Cell{X: i%a.pitch - 1, Y: i/a.pitch - 1})
	}
	slices.Reverse(path)
	return path
}

func (e *entry) before(other *entry) bool {
	return e.total < other.total || e.total == other.total && e.cost > other.cost
}

func (a *AStar) push(e entry) {
	a.heap = append(a.heap, e)
	i := len(a.heap) - 1
	for ; i > 0 && e.before(&a.heap[(i-1)/2]); i = (i - 1) / 2 {
		a.heap[i] = a.heap[(i-1)/2]
	}
	a.heap[i] = e
}

func (a *AStar) pop() entry {
	heap, n := a.heap, len(a.heap)-1
	top, last, i := heap[0], heap[n], 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && heap[child+1].before(&heap[child]) {
			child++
		}
		if !heap[child].before(&last) {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], a.heap = last, heap[:n]
	return top
}
