package search

import (
	"cmp"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// RangeOptions adjusts [Workspace.Range]. The zero value is for an agent one cell wide, in four directions or on hexes.
// A closure allocates when it is put in here, so keep the options for the next search.
type RangeOptions struct {
	// Moves, Size, Diagonals and Rule are as in [PathOptions].
	Moves     Moves
	Size      int
	Diagonals Diagonals
	Rule      Rule
	// EndsMove picks the cells that end a move, as in an enemy's zone of control. The start may always be left.
	EndsMove func(Cell) bool
	// PassOnly picks the cells that can be passed but not stopped on, such as a friend's. The start is never one.
	PassOnly func(Cell) bool
}

// Range holds where one move can end, until [Workspace.Range] fills it again. It needs
// the grid no longer, and its size follows the move, not the map. The zero value is empty.
type Range struct {
	shape   layout.Shape
	cells   []Cell
	reached []reachedCell // in order of index, with those that are only passed
}

type reachedCell struct {
	index, parent uint32 // the start is its own parent
	cost          Cost
	canStop       bool
}

// Reserve makes room for moves that reach so many cells.
func (r *Range) Reserve(cells int) {
	r.cells, r.reached = hot.WithRoom(r.cells, cells), hot.WithRoom(r.reached, cells)
}

// Cells returns the cells on which the move can end, cheapest first. The first is the start.
func (r *Range) Cells() []Cell { return r.cells }

// Cost returns the least cost of a move to a cell, and whether it is one of the [Range.Cells].
func (r *Range) Cost(to Cell) (Cost, bool) {
	end := r.stopAt(to)
	return end.cost, end.canStop
}

// Path writes into buf[:0] a cheapest move to a cell, both ends included. It is empty unless that is one of the [Range.Cells].
func (r *Range) Path(buf []Cell, to Cell) []Cell {
	buf = buf[:0]
	for at, more := r.stopAt(to), true; more && at.index != 0; at, more = r.find(at.parent), at.parent != at.index {
		buf = append(buf, r.shape.CellAt(at.index))
	}
	slices.Reverse(buf)
	return buf
}

// stopAt returns the zero value unless the move can end on the cell.
func (r *Range) stopAt(c Cell) reachedCell {
	if c, inside := r.shape.Wrap(c); inside {
		if end := r.find(uint32(r.shape.Index(c.X, c.Y))); end.canStop {
			return end
		}
	}
	return reachedCell{}
}

func (r *Range) find(index uint32) reachedCell {
	if at, found := slices.BinarySearchFunc(r.reached, reachedCell{index: index}, byIndex); found {
		return r.reached[at]
	}
	return reachedCell{}
}

func byIndex(a, b reachedCell) int { return cmp.Compare(a.index, b.index) }

// Range fills r with the cells to which a move from one cell costs at most some points, in straight steps of cost 1.
// With no points that is the start alone. The start may be blocked; if it is outside a bounded grid, r is empty.
// EndsMove and PassOnly are asked about a cell at most once.
func (w *Workspace) Range(r *Range, g *Grid, from Cell, points int, opts RangeOptions) {
	w.begin()
	defer w.end()
	w.reserve(&g.m.Shape, KindWeighted)
	o := w.spreadRules(g, FieldOptions{Moves: opts.Moves, Size: opts.Size, Limit: points, Diagonals: opts.Diagonals, Rule: opts.Rule})
	r.shape, r.cells, r.reached = g.m.Shape, r.cells[:0], r.reached[:0]
	t := &w.tree
	t.Start(&g.m, o, astar.CheapestFirst, w.watch, from)
	for batch := t.Next(); len(batch) > 0; batch = t.Next() {
		c, isStart := g.m.CellAt(batch[0]), len(r.reached) == 0
		parent, canStop := t.Parent(c), isStart || opts.PassOnly == nil || !opts.PassOnly(c)
		r.reached = append(r.reached, reachedCell{batch[0], uint32(g.m.Index(parent.X, parent.Y)), Cost(t.Cost(c)), canStop})
		if canStop {
			r.cells = append(r.cells, c)
		}
		if points > 0 && (isStart || opts.EndsMove == nil || !opts.EndsMove(c)) {
			t.Expand(batch)
		}
	}
	slices.SortFunc(r.reached, byIndex)
}
