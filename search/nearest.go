package search

import (
	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/wave"
)

// Nearest finds a cheapest path from a cell to whichever of some targets is nearest by path, and
// writes it into buf[:0]. The status is [Found] or [Unreachable], or [Partial] at MaxWork. The start
// may be blocked, and may itself be a target; any other blocked target is passed over.
// With Inward the path is priced, and obeys exits and links, as walked from its end.
func (w *Workspace) Nearest(buf []Cell, g *Grid, from Cell, targets []Cell, opts FieldOptions) Result {
	w.begin()
	defer w.end()
	m, o := &g.m, w.spreadRules(g, opts)
	wanted := w.waves.Second() // it never advances: it only marks the targets
	wanted.Start(m, 1, nil, targets...)
	switch {
	case !wanted.Spreading() && o.CountsSteps(m):
		return Result{Status: Unreachable, Path: buf[:0], Algorithm: BFS}
	case !wanted.Spreading():
		return Result{Status: Unreachable, Path: buf[:0], Algorithm: Dijkstra}
	case o.CountsSteps(m):
		return w.nearestByWave(buf, m, []Cell{from}, &o, func(v *wave.Wave) (Cell, bool) { return v.Meets(wanted) })
	default:
		return w.nearestByTree(buf, m, []Cell{from}, &o, wanted.HasSeen)
	}
}

// NearestFunc finds a cheapest path from any of the sources to the nearest cell
// that accept likes, and writes it into buf[:0]. The status is as in
// [Workspace.Nearest]. Accept is asked about each cell once, nearest first, beginning
// with the sources, which may be blocked.
func (w *Workspace) NearestFunc(buf []Cell, g *Grid, sources []Cell, accept func(Cell) bool, opts FieldOptions) Result {
	w.begin()
	defer w.end()
	m, o := &g.m, w.spreadRules(g, opts)
	if !o.CountsSteps(m) {
		return w.nearestByTree(buf, m, sources, &o, accept)
	}
	return w.nearestByWave(buf, m, sources, &o, func(v *wave.Wave) (Cell, bool) { return v.Find(accept) })
}

// nearestByWave advances a wave until pick finds a cell in its front.
func (w *Workspace) nearestByWave(buf []Cell, g *grid.Map, sources []Cell, opts *grid.Rules, pick func(*wave.Wave) (Cell, bool)) Result {
	v := w.waves.First()
	for v.Start(g, opts.Size, w.watch, sources...); v.Spreading(); v.AdvanceWithin(opts.Limit) {
		if c, ok := pick(v); ok {
			return Result{Path: v.AppendPath(buf[:0], c, v.Distance), Cost: Cost(v.Distance) * Straight, Work: v.Work, Algorithm: BFS}
		}
		if opts.Spent(v.Work) {
			return Result{Status: Partial, Path: buf[:0], Work: v.Work, Algorithm: BFS}
		}
	}
	return Result{Status: Unreachable, Path: buf[:0], Work: v.Work, Algorithm: BFS}
}

func (w *Workspace) nearestByTree(buf []Cell, g *grid.Map, sources []Cell, opts *grid.Rules, accept func(Cell) bool) Result {
	t := &w.tree
	t.Start(g, *opts, astar.CheapestFirst, w.watch, sources...)
	for batch := t.Next(); len(batch) > 0; batch = t.Next() {
		if c := g.CellAt(batch[0]); accept(c) {
			path, cost := t.AppendPath(buf[:0], c)
			return Result{Path: path, Cost: Cost(cost), Work: t.Work, Algorithm: Dijkstra}
		}
		if opts.Spent(t.Work) {
			return Result{Status: Partial, Path: buf[:0], Work: t.Work, Algorithm: Dijkstra}
		}
		t.Expand(batch)
	}
	return Result{Status: Unreachable, Path: buf[:0], Work: t.Work, Algorithm: Dijkstra}
}
