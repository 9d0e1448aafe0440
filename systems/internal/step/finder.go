package step

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Finder is A* for the few cells round a mover, where a grid cannot say what a step costs: among
// other movers, and on bad cells. It is scratch, and its results are good until its next search.
type Finder struct {
	nodes  []node
	byCell store.Multimap
	open   []entry // a binary heap
	exits  []Exit
	links  []search.Link // those of the map, in order, if the mover may stray over them
	work   int           // of the latest search

	// For the way back to a zone. It is not the worker's workspace, as a game may ask for that way during a search there.
	workspace *search.Workspace
	way       []search.Cell
}

// Work returns what the latest search cost, in the units of search.Result.Work.
func (f *Finder) Work() int { return f.work }

const workPerNode = 24

type node struct {
	cell   geom.Packed
	parent int32 // or -1
	cost   search.Cost
}

type entry struct {
	rank, cost search.Cost
	node       int32
}

// before prefers the node that is farther along, where two promise alike.
func (e entry) before(other entry) bool {
	return e.rank < other.rank || e.rank == other.rank && (e.cost > other.cost || e.cost == other.cost && e.node < other.node)
}

// NewFinder returns a finder with room for any search that keeps to its usual limits.
func NewFinder() Finder {
	const room = 2 * escapeCells
	return Finder{nodes: make([]node, 0, room), byCell: store.NewMultimap(room), open: make([]entry, 0, room), exits: make([]Exit, 0, room/8), workspace: new(search.Workspace)}
}

func (f *Finder) begin(from search.Cell) {
	f.byCell.Clear()
	f.nodes, f.open, f.work = f.nodes[:0], f.open[:0], 0
	f.reach(from, -1, 0, 0)
}

// find returns a cell's node, or -1.
func (f *Finder) find(c search.Cell) int32 {
	for i := range f.byCell.Values(int(geom.Pack(c))) {
		return i
	}
	return -1
}

// reach queues a cell, unless it has been reached as cheaply.
func (f *Finder) reach(c search.Cell, parent int32, cost, estimate search.Cost) {
	i := f.find(c)
	if i < 0 {
		i, f.nodes = int32(len(f.nodes)), append(f.nodes, node{})
		f.byCell.Add(int(geom.Pack(c)), i)
	} else if f.nodes[i].cost <= cost {
		return
	}
	f.nodes[i] = node{geom.Pack(c), parent, cost}
	f.open = append(f.open, entry{cost + estimate, cost, i})
	for at := len(f.open) - 1; at > 0 && f.open[at].before(f.open[(at-1)/2]); at = (at - 1) / 2 {
		f.open[at], f.open[(at-1)/2] = f.open[(at-1)/2], f.open[at]
	}
}

// next takes the most promising node off the queue, or returns -1.
func (f *Finder) next() int32 {
	for len(f.open) > 0 {
		best, last := f.open[0], len(f.open)-1
		f.open[0], f.open = f.open[last], f.open[:last]
		for at, child := 0, 1; child < last; at, child = child, 2*child+1 {
			if child+1 < last && f.open[child+1].before(f.open[child]) {
				child++
			}
			if !f.open[child].before(f.open[at]) {
				break
			}
			f.open[at], f.open[child] = f.open[child], f.open[at]
		}
		if best.cost == f.nodes[best.node].cost {
			f.work += workPerNode
			return best.node
		}
	}
	return -1
}

func (f *Finder) appendWay(buf []geom.Packed, last int32) []geom.Packed {
	first := len(buf)
	for i := last; i >= 0; i = f.nodes[i].parent {
		buf = append(buf, f.nodes[i].cell)
	}
	slices.Reverse(buf[first:])
	return buf
}

// Toll returns what a step costs beyond its terrain, or false if it is barred.
type Toll func(from, to search.Cell) (search.Cost, bool)

// Aim is what [Finder.Way] looks for.
type Aim struct {
	// To is the cell to get to, unless Arrived is set. That is asked about each cell, cheapest first.
	To      search.Cell
	Arrived func(search.Cell) bool
	Toll    Toll
	// The way must cost under Under with its tolls, and be found for so much Work.
	Under search.Cost
	Work  int
}

// Way appends the cheapest walk from a cell with tolls counted, both ends included, and reports whether it found one.
func (f *Finder) Way(buf []geom.Packed, m Model, from search.Cell, aim *Aim) ([]geom.Packed, bool) {
	lowest, _ := m.Grid.CostRange()
	if aim.Arrived != nil {
		lowest = 0
	}
	f.begin(from)
	for f.work < aim.Work {
		i := f.next()
		if i < 0 {
			break
		}
		c, cost := f.nodes[i].cell.Cell(), f.nodes[i].cost
		if aim.Arrived == nil && c == aim.To || aim.Arrived != nil && aim.Arrived(c) {
			return f.appendWay(buf, i), true
		}
		for next, step := range m.StepsFrom(c) {
			rest := m.Grid.Estimate(next, aim.To, m.Moves) * search.Cost(lowest)
			if known := f.find(next); step.Link || cost+step.Cost+rest >= aim.Under || known >= 0 && f.nodes[known].cost <= cost+step.Cost {
				continue
			}
			if extra, ok := aim.Toll(c, next); ok && cost+step.Cost+extra+rest < aim.Under {
				f.reach(next, i, cost+step.Cost+extra, rest)
			}
		}
	}
	return buf, false
}
