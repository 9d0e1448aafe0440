package astar

import (
	"math"
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/queue"
)

// WindowSide is the width of the square that a Window searches.
const WindowSide = 64

// Window is A* between two cells that are near each other, inward from the goal, and over no link. All of
// its memory stays in the processor's nearest caches, which makes it some times as fast as a [Tree].
type Window struct {
	grid.Mover
	Work   int
	corner layout.Cell // unwrapped
	from   place
	lowest grid.Cost

	costs [WindowSide * WindowSide]inverted
	ways  [WindowSide * WindowSide]grid.Direction

	// The queue is a ring of buckets, which spans more than the dearest step and its estimate.
	heads   [ringSize]int32
	filled  [ringSize / 64]uint64
	entries []windowEntry // from 1
}

// place numbers the cells of a window, row by row.
type place = uint16

const (
	ringSize  = 2048
	lastPlace = WindowSide*WindowSide - 1
	// windowWork is that of beginning a search, and placeWork that of a cell.
	windowWork, placeWork = 48, 4
)

var placeOffsets = [8]place{1, WindowSide, math.MaxUint16, 1<<16 - WindowSide, WindowSide + 1, WindowSide - 1, 1<<16 - WindowSide - 1, 1<<16 - WindowSide + 1}

type windowEntry struct {
	cost inverted
	next int32
	at   place
}

// NewWindow returns a window with room for any usual search.
func NewWindow() *Window { return &Window{entries: make([]windowEntry, 0, 3*WindowSide*WindowSide)} }

// Search reports whether it finds a way for so much work, from a wrapped cell by an offset that fits
// in the window. With around set it goes on until it knows the ways from that cell's neighbours too.
func (w *Window) Search(m grid.Mover, from, offset layout.Cell, around bool, maxWork int) bool {
	start := layout.Cell{(WindowSide - offset.X) / 2, (WindowSide - offset.Y) / 2}
	w.Mover, w.Work, w.lowest = m, windowWork, grid.Cost(m.Grid.Lowest)
	w.corner, w.from = layout.Cell{from.X - start.X, from.Y - start.Y}, place(start.Y*WindowSide+start.X)
	clear(w.costs[:])
	w.entries = w.entries[:1]
	goal := w.from + place(offset.Y*WindowSide+offset.X)
	level := uint64(w.estimate(goal)) >> queue.WholeStep
	w.offer(goal, invert(0), grid.Nowhere)
	var beyond grid.Cost // how far past the start's cost there is still something to learn
	if around {
		beyond = grid.Diagonal*(grid.Cost(m.Grid.CostOf(from.X, from.Y))+w.lowest) + 1
	}
	defer w.emptyQueue()
	for idle := 0; idle <= len(w.filled); {
		ahead := w.filled[level%ringSize/64] >> (level % 64)
		if ahead == 0 {
			level, idle = (level/64+1)*64, idle+1
			continue
		}
		level, idle = level+uint64(bits.TrailingZeros64(ahead)), 0
		bucket := level % ringSize
		for head := &w.heads[bucket]; *head != 0; {
			if known := w.costs[w.from&lastPlace]; known != 0 && grid.Cost(level<<queue.WholeStep) >= known.cost()+beyond {
				return true
			}
			if maxWork > 0 && w.Work >= maxWork {
				return false
			}
			e := &w.entries[*head]
			if *head = e.next; e.cost == w.costs[e.at&lastPlace] {
				w.expand(e.at, e.cost)
			}
		}
		w.filled[bucket/64] &^= 1 << (bucket % 64)
	}
	return w.costs[w.from] != 0
}

func (w *Window) emptyQueue() {
	for word, filled := range w.filled {
		for ; filled != 0; filled &= filled - 1 {
			w.heads[word*64+bits.TrailingZeros64(filled)] = 0
		}
	}
	clear(w.filled[:])
}

func (w *Window) estimate(at place) grid.Cost {
	dx, dy := hot.Abs(int(at%WindowSide)-int(w.from%WindowSide)), hot.Abs(int(at/WindowSide)-int(w.from/WindowSide))
	if w.Moves == grid.Four {
		return w.lowest * grid.Cost(dx+dy) * grid.Straight
	}
	return w.lowest * (grid.Cost(max(dx, dy))*grid.Straight + grid.Cost(min(dx, dy))*(grid.Diagonal-grid.Straight))
}

func (w *Window) offer(at place, cost inverted, way grid.Direction) {
	w.costs[at&lastPlace], w.ways[at&lastPlace] = cost, way
	bucket := uint64(cost.cost()+w.estimate(at)) >> queue.WholeStep % ringSize
	w.entries = append(w.entries, windowEntry{cost, w.heads[bucket], at})
	w.heads[bucket] = int32(len(w.entries) - 1)
	w.filled[bucket/64] |= 1 << (bucket % 64)
}

func (w *Window) cell(at place) layout.Cell {
	c, _ := w.Grid.Wrap(layout.Cell{w.corner.X + int(at%WindowSide), w.corner.Y + int(at/WindowSide)})
	return c
}

func onRim(at place) bool { return at%WindowSide-1 >= WindowSide-2 || at/WindowSide-1 >= WindowSide-2 }

func (w *Window) expand(at place, cost inverted) {
	if onRim(at) {
		return
	}
	w.Work += placeWork
	g, c := w.Grid, w.cell(at)
	i := g.Index(c.X, c.Y)
	var steps grid.Directions
	if w.Size == 1 && !g.HasOneWay() && !g.OnSeam(c) {
		steps = grid.ExitsFrom[w.Moves][g.Rows.Square(uint(i), uint(g.Pitch))%512] &^ g.Fences(c)
	} else {
		steps = w.Walks(c, true)
	}
	price := inverted(g.CostAt(i))
	near, far := cost-price*inverted(grid.Straight), cost-price*inverted(grid.Diagonal)
	// Which neighbours gain is worked out with no branch, as the processor cannot guess it.
	gains := func(d grid.Direction, offer inverted) grid.Directions {
		return grid.Directions(hot.OneIf(offer > w.costs[(at+placeOffsets[d])&lastPlace])) << d
	}
	steps &= gains(0, near) | gains(1, near) | gains(2, near) | gains(3, near) | gains(4, far) | gains(5, far) | gains(6, far) | gains(7, far)
	for ; steps != 0; steps = steps.Rest() {
		d, offer := steps.First(), near
		if d.Diagonal() {
			offer = far
		}
		w.offer(at+placeOffsets[d&7], offer, d.Opposite())
	}
}

// CostFrom returns the cost of the way from the start, or from its neighbour at an offset, if one was found.
func (w *Window) CostFrom(dx, dy int) (grid.Cost, bool) {
	known := w.costs[w.from+place(dy*WindowSide+dx)]
	return known.cost(), known != 0
}

// AppendPath appends the way that was found.
func (w *Window) AppendPath(path []layout.Cell) []layout.Cell {
	for at := w.from; ; at += placeOffsets[w.ways[at]] {
		if path = append(path, w.cell(at)); w.ways[at] == grid.Nowhere {
			return path
		}
	}
}
