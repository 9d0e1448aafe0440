package search

import "math"

// Field fills f with every cell's distance from the nearest source. Sources are
// at distance 0 even if they are blocked; those outside a bounded grid are ignored.
func (w *Workspace) Field(f *Field, g *Grid, sources []Cell, opts FieldOptions) {
	w.begin()
	defer w.end()
	opts.Moves, opts.Size = opts.Moves.named(), g.boundSize(opts.Size)
	w.reserve(&g.shape, opts.kind(g))
	countsSteps := opts.countsSteps(g)
	f.reserve(&g.shape, !countsSteps)
	f.empty()
	f.shape, f.opts = g.shape, opts
	if countsSteps {
		w.fillSteps(f, g, sources, w.watch)
	} else {
		w.fillCosts(f, g, sources)
	}
}

// Every way to fill a field gives the same distances, so the choice is free to
// depend on the processor. Each reports false if it gives up, and the next starts over.

// corridorRun is the meanRun of a maze whose passages are one cell wide.
const corridorRun = 8

func (w *Workspace) fillSteps(f *Field, g *Grid, sources []Cell, watch func(Cell)) {
	if watch == nil && f.opts.Size == 1 {
		// Blocks pay where a front fills them. Vectors make that anywhere but in corridors.
		thickFront := len(sources) > g.area()/512 || useVectors() && g.meanRun() > corridorRun
		if thickFront && w.blocks.fill(f, g, sources) ||
			w.fillByWave(f, g, sources, watch, patience(g)) ||
			w.sweep.fillSteps(f, g, sources) {
			return
		}
	}
	w.fillByWave(f, g, sources, watch, math.MaxInt)
}

func (w *Workspace) fillCosts(f *Field, g *Grid, sources []Cell) {
	if !f.opts.canFillCosts(g) || w.watch != nil {
		w.fillByTree(f, g, sources, math.MaxInt)
	} else if !w.fillByTree(f, g, sources, patience(g)) {
		w.sweep.fillCosts(f, g, sources)
	}
}

// patience is how many cells a search may reach one by one before a sweep takes
// over, which is faster for each cell but begins by copying the whole map.
func patience(g *Grid) int { return g.area() / 128 }

// fillByWave gives up, and reports false, after reaching more cells than patience.
func (w *Workspace) fillByWave(f *Field, g *Grid, sources []Cell, watch func(Cell), patience int) bool {
	f.empty()
	v := &w.waves[0].wave
	v.wipe()
	for v.start(g, f.opts.Size, watch, sources...); len(v.front) > 0; v.advanceWithin(f.opts.Limit) {
		if patience < 0 {
			return false
		}
		mark, laps := f.markFor(v.distance)
		for _, p := range v.front {
			v.show(p, func(c Cell) {
				i := f.index(c.X, c.Y)
				f.marks[i] = mark
				f.note(i)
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
	f.empty()
	t := &w.tree
	t.start(rules{FieldOptions: f.opts, grid: g, watch: w.watch}, sources...)
	f.form = exactForm
	for batch := t.next(); len(batch) > 0; batch = t.next() {
		if patience -= len(batch); patience < 0 {
			return false
		}
		for _, i := range batch {
			how := t.origins[i]
			f.marks[i], f.costs[i] = uint16(how.direction())+1, t.costs[i].cost()
			if how.direction() == byLink {
				parent, _ := t.link(how).ends(t.Inward)
				f.marks[i], f.laps[i] = linkMark+uint16(parent.Y), uint16(parent.X)
			}
			f.note(int(i))
		}
		t.expand(batch)
	}
	return true
}
