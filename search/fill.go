package search

import "math"

// Field fills f with every cell's distance from the nearest source. Sources are
// at distance 0 even if they are blocked; those outside a bounded grid are ignored.
func (w *Workspace) Field(f *Field, g *Grid, sources []Cell, opts FieldOptions) {
	w.begin()
	defer w.end()
	opts.Size = g.boundSize(opts.Size)
	countsSteps := opts.countsSteps(g)
	f.reserve(&g.shape, !countsSteps)
	f.empty()
	f.shape, f.opts = g.shape, opts

	// Sweeps are the fastest for each cell, but they begin by copying the whole
	// map. So a search that pays only for what it reaches goes first, and a sweep
	// takes over if that turns out to be much.
	patience := math.MaxInt
	if w.watch == nil && canSweep(g, &opts) {
		patience = g.area() / 128
		if opts.Limit > 0 {
			patience *= 4
		}
	}
	if countsSteps {
		w.sweep.reserve(&g.shape)
		w.dense.reserve(&g.shape)
		if len(sources) > patience/16 || !w.fillByWave(f, g, sources, patience) {
			w.sweepSteps(f, g, sources)
		}
	} else if !w.fillByTree(f, g, sources, patience) {
		w.sweep.costs(f, g, sources)
	}
}

// fillByWave gives up, and reports false, after reaching more cells than patience.
func (w *Workspace) fillByWave(f *Field, g *Grid, sources []Cell, patience int) bool {
	v := &w.waves[0]
	for v.start(g, f.opts.Size, w.watch, sources...); len(v.front) > 0; v.advanceWithin(f.opts.Limit) {
		if patience < 0 {
			return false
		}
		mark, laps := f.markFor(v.distance)
		for _, p := range v.front {
			v.show(p, func(c Cell) {
				i := f.index(c.X, c.Y)
				f.mark(i, mark)
				if laps > 0 {
					f.laps[i] = laps
				}
				patience--
			})
		}
	}
	return true
}

// fillByTree gives up, and reports false, after reaching more cells than patience.
func (w *Workspace) fillByTree(f *Field, g *Grid, sources []Cell, patience int) bool {
	w.sweep.reserve(&g.shape)
	w.sweep.reserveBuckets(&g.shape)
	t := &w.tree
	t.start(rules{FieldOptions: f.opts, grid: g, watch: w.watch}, sources...)
	f.form = exactForm
	for c, ok := t.next(); ok; c, ok = t.next() {
		if patience--; patience < 0 {
			return false
		}
		i := f.index(c.X, c.Y)
		f.mark(i, uint16(t.nodes[i].arrival)+1)
		f.costs[i] = t.nodes[i].cost
		t.expand(c)
	}
	return true
}
