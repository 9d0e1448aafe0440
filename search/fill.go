package search

import (
	"math"

	"github.com/hud-asteroids/engine/search/internal/field"
	"github.com/hud-asteroids/engine/search/internal/grid"
)

// Field fills f with every cell's distance from the nearest source. Sources are
// at distance 0 even if they are blocked; those outside a bounded grid are ignored.
func (w *Workspace) Field(f *Field, g *Grid, sources []Cell, opts FieldOptions) {
	w.begin()
	defer w.end()
	o := w.spreadRules(g, opts)
	f.d.Reserve(&g.m.Shape, !o.CountsSteps(&g.m))
	w.fill(&f.d, &g.m, sources, o, w.watch)
}

// spreadRules checks some options, and makes room for a search that follows them.
func (w *Workspace) spreadRules(g *Grid, opts FieldOptions) grid.Rules {
	o, kind := grid.Rules(opts), KindWeighted
	if o.Moves, o.Size = grid.Named(o.Moves), g.m.BoundSize(o.Size); o.CountsSteps(&g.m) {
		kind = KindField
	}
	w.reserve(&g.m.Shape, kind)
	return o
}

// fillKernel is a way to fill a field. All give the same distances, so the choice is free to depend on the processor.
type fillKernel uint8

// A brief search gives up after a small part of the map. A sweep then takes
// over, which is faster for each cell but begins by copying the whole map.
const (
	byBlocks fillKernel = iota
	byBriefWave
	bySweep
	byWave
	byBriefTree
	byCostSweep
	byTree
)

// planFill returns the first kernel to try. If one gives up, the next in the list above starts over.
func planFill(g *grid.Map, o *grid.Rules, sources int, watched bool) fillKernel {
	const corridorRun = 8 // the MeanRun of a maze whose passages are one cell wide
	switch steps := o.CountsSteps(g); {
	case !steps && !watched && field.CanSweepCosts(g, o):
		return byBriefTree
	case !steps:
		return byTree
	case watched || o.Size > 1:
		return byWave
	case sources > g.Area()/512 || field.UseVectors() && g.MeanRun() > corridorRun:
		return byBlocks // they pay where a front fills them, and vectors make that anywhere but in corridors
	default:
		return byBriefWave
	}
}

func (w *Workspace) fill(f *field.Distances, g *grid.Map, sources []Cell, o grid.Rules, watch func(Cell)) {
	f.Empty()
	f.Shape, f.Opts = g.Shape, o
	brief := g.Area() / 128
	for kernel, done := planFill(g, &o, len(sources), watch != nil), false; !done; kernel++ {
		switch kernel {
		case byBlocks:
			done = w.blocks.Fill(f, g, sources)
		case byBriefWave:
			done = f.FillByWave(w.waves.First(), g, sources, nil, brief)
		case bySweep:
			done = w.sweep.FillSteps(f, g, sources)
		case byWave:
			done = f.FillByWave(w.waves.First(), g, sources, watch, math.MaxInt)
		case byBriefTree:
			done = f.FillByTree(&w.tree, g, sources, nil, brief)
		case byCostSweep:
			w.sweep.FillCosts(f, g, sources)
			return
		case byTree:
			done = f.FillByTree(&w.tree, g, sources, watch, math.MaxInt)
		}
	}
}
