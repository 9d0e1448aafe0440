package search

// Nearest finds a cheapest path from a cell to the nearest of some targets, and
// writes it into buf[:0]. The status is [Found] or [Unreachable]. The start may be
// blocked, and may itself be a target; any other blocked target is passed over.
// With Inward the path is priced, and obeys exits and links, as walked from its end.
func (w *Workspace) Nearest(buf []Cell, g *Grid, from Cell, targets []Cell, opts FieldOptions) Result {
	w.begin()
	defer w.end()
	opts.Moves, opts.Size = opts.Moves.named(), g.boundSize(opts.Size)
	w.reserve(&g.shape, opts.kind(g))
	wanted := &w.waves[1].wave // it never advances: it only marks the targets
	wanted.start(g, 1, nil, targets...)
	switch {
	case len(wanted.front) == 0:
		return Result{Status: Unreachable, Path: buf[:0], Algorithm: opts.algorithm(g)}
	case opts.countsSteps(g):
		return w.nearestByWave(buf, g, []Cell{from}, &opts, func(v *wave) (Cell, bool) { return v.meets(&wanted.board) })
	default:
		return w.nearestByTree(buf, g, []Cell{from}, &opts, wanted.hasSeen)
	}
}

// NearestFunc finds a cheapest path from any of the sources to the nearest cell
// that accept likes, and writes it into buf[:0]. The status is [Found] or
// [Unreachable]. Accept is asked about each cell once, nearest first, beginning
// with the sources, which may be blocked.
func (w *Workspace) NearestFunc(buf []Cell, g *Grid, sources []Cell, accept func(Cell) bool, opts FieldOptions) Result {
	w.begin()
	defer w.end()
	opts.Moves, opts.Size = opts.Moves.named(), g.boundSize(opts.Size)
	w.reserve(&g.shape, opts.kind(g))
	if !opts.countsSteps(g) {
		return w.nearestByTree(buf, g, sources, &opts, accept)
	}
	return w.nearestByWave(buf, g, sources, &opts, func(v *wave) (Cell, bool) {
		for _, p := range v.front {
			for corner := v.tiles[p.tile].corner(); p.cells != 0; p.cells &= p.cells - 1 {
				v.work++
				if c := firstCell(corner, p.cells); accept(c) {
					return c, true
				}
			}
		}
		return Cell{}, false
	})
}

func (o *FieldOptions) algorithm(g *Grid) Algorithm {
	if o.countsSteps(g) {
		return BFS
	}
	return Dijkstra
}

// nearestByWave advances a wave until pick finds a cell in its front.
func (w *Workspace) nearestByWave(buf []Cell, g *Grid, sources []Cell, opts *FieldOptions, pick func(*wave) (Cell, bool)) Result {
	v := &w.waves[0].wave
	for v.start(g, opts.Size, w.watch, sources...); len(v.front) > 0; v.advanceWithin(opts.Limit) {
		if c, ok := pick(v); ok {
			return Result{Path: v.appendPath(buf[:0], c, v.distance), Cost: Cost(v.distance) * Straight, Work: v.work, Algorithm: BFS}
		}
	}
	return Result{Status: Unreachable, Path: buf[:0], Work: v.work, Algorithm: BFS}
}

func (w *Workspace) nearestByTree(buf []Cell, g *Grid, sources []Cell, opts *FieldOptions, accept func(Cell) bool) Result {
	t := &w.tree
	t.start(rules{FieldOptions: *opts, grid: g, watch: w.watch, ordered: true}, sources...)
	for batch := t.next(); len(batch) > 0; batch = t.next() {
		if c := g.cellAt(batch[0]); accept(c) {
			path, cost := t.appendPath(buf[:0], c)
			return Result{Path: path, Cost: cost, Work: t.work, Algorithm: Dijkstra}
		}
		t.expand(batch)
	}
	return Result{Status: Unreachable, Path: buf[:0], Work: t.work, Algorithm: Dijkstra}
}
