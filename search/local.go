package search

import (
	"slices"

	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
)

// LocalRange is how far apart, in columns and in rows, the two cells of a [Workspace.LocalPath] may be.
const LocalRange = astar.WindowSide - 16

// Around is the cost to some cell from each of the 3×3 cells round another, row by row. It is [Unreached] where no way is known.
type Around [9]Cost

// LocalPath finds the cheapest path between two cells that stays within the 64×64 cells round them and takes
// no link. Over uneven costs it is much quicker than [Workspace.Path]. It heeds Moves, Size and MaxWork, and the status
// is [Found] or [Unreachable], or [Unsupported] on hexes or with Diagonals or a Rule. Unless around is nil it fills that in for the start's neighbours, at little more work.
// Otherwise, between cells that are well apart, it chooses a path with few turns.
func (w *Workspace) LocalPath(buf []Cell, g *Grid, from, to Cell, opts PathOptions, around *Around) Result {
	w.begin()
	defer w.end()
	m := g.m.NewMover(opts.Moves, opts.Size)
	from, _ = g.Wrap(from)
	to, _ = g.Wrap(to)
	offset := Cell{to.X - from.X, to.Y - from.Y}
	if g.Topology() == Torus {
		offset = Cell{hot.Modulo(offset.X+g.Width()/2, g.Width()) - g.Width()/2, hot.Modulo(offset.Y+g.Height()/2, g.Height()) - g.Height()/2}
	}
	result := Result{Status: Unreachable, Path: buf[:0], Algorithm: AStar}
	apart := max(hot.Abs(offset.X), hot.Abs(offset.Y))
	if !isPlain(m, opts) {
		result.Status = Unsupported
	}
	found := result.Status != Unsupported && apart <= LocalRange && m.Fits(from) && m.Fits(to)
	if found {
		defer func() { w.window.Grid = nil }()
		w.reserve(&g.m.Shape, KindWeighted)
		found = w.window.Search(m, from, offset, around != nil, opts.MaxWork)
		if found && around == nil && apart >= RefineSteps/2 { // short ones are many, and soon replaced
			w.window.Straighten()
		}
		result.Work = w.window.Work
	}
	for i := 0; around != nil && i < len(around); i++ {
		around[i] = Unreached
		if found {
			if cost, known := w.window.CostFrom(i%3-1, i/3-1); known {
				around[i] = Cost(cost)
			}
		}
	}
	if found {
		cost, _ := w.window.CostFrom(0, 0)
		result.Status, result.Path, result.Cost = Found, w.window.AppendPath(result.Path), Cost(cost)
	}
	return result
}

// RefineSteps is how many steps of a path [Workspace.Refine] searches at once.
const RefineSteps = 32

// Refine makes a path cheaper in place, by a [Workspace.LocalPath] over each stretch of [RefineSteps], half a
// stretch apart. It heeds Moves and Size. The path must be one that can be walked. It is [Unsupported] where LocalPath is.
func (w *Workspace) Refine(path []Cell, g *Grid, opts PathOptions) Result {
	m, work := g.m.NewMover(opts.Moves, opts.Size), 0
	if !isPlain(m, opts) {
		return Result{Status: Unsupported, Path: path[:0]}
	}
	for first, done := 0, false; !done && first+2 < len(path); first += RefineSteps / 2 {
		last := min(first+RefineSteps, len(path)-1)
		stretch := w.LocalPath(w.stretch, g, path[first], path[last], PathOptions{Moves: opts.Moves, Size: opts.Size}, nil)
		w.stretch, work, done = stretch.Path, work+stretch.Work, last == len(path)-1
		if _, cost := m.Walkable(path[first : last+1]); stretch.Status == Found && stretch.Cost <= Cost(cost) {
			path = slices.Replace(path, first, last+1, stretch.Path...)
		}
	}
	_, cost := m.Walkable(path)
	return Result{Path: path, Cost: Cost(cost), Work: work}
}

func isPlain(m grid.Mover, opts PathOptions) bool {
	pricing := m.NewPricing(opts.Diagonals, opts.Rule)
	return pricing.IsPlain(m.Grid)
}
