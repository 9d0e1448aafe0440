package search

import (
	"math"

	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/field"
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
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

// Source is a cell from which [Workspace.FieldFrom] spreads.
type Source struct {
	Cell Cell
	// Value is what it starts at, in straight steps of cost 1. The lower, the more it attracts. It is held to 32 bits.
	Value int
}

// FieldFrom is [Workspace.Field] for sources with starting values, as in a map of desire or of fleeing. A cell's
// [Field.Cost] is the least of any source's value plus its distance, and Limit caps that sum. A source that is
// beaten by another is an ordinary cell, so [Field.Seek] passes over it.
func (w *Workspace) FieldFrom(f *Field, g *Grid, sources []Source, opts FieldOptions) {
	w.begin()
	defer w.end()
	w.reserve(&g.m.Shape, KindWeighted)
	f.d.Reserve(&g.m.Shape, true)
	f.d.Empty()
	o, lowest := w.spreadRules(g, opts), 0
	value := func(s Source) int { return hot.Clamp(s.Value, math.MinInt32, math.MaxInt32) }
	for _, s := range sources {
		if _, inside := g.Wrap(s.Cell); inside {
			lowest = min(lowest, value(s))
		}
	}
	// The tree counts up from the lowest value.
	f.d.Shape, f.d.Opts, f.d.Base = g.m.Shape, o, grid.Cost(lowest)*grid.Straight
	if o.Limit > 0 {
		o.Limit = min(o.Limit, math.MaxInt+lowest) - lowest
	}
	w.tree.Start(&g.m, o, astar.AnyOrder, w.watch)
	for _, s := range sources {
		if c, inside := g.Wrap(s.Cell); inside {
			w.tree.Offer(c, grid.Cost(value(s))*grid.Straight-f.d.Base, astar.ComingBy(grid.Nowhere, 0))
		}
	}
	f.d.FollowTree(&w.tree, math.MaxInt)
}

// spreadRules checks some options, and makes room for a search that follows them.
func (w *Workspace) spreadRules(g *Grid, opts FieldOptions) grid.Rules {
	m, kind := g.m.NewMover(opts.Moves, opts.Size), KindWeighted
	o := grid.Rules{
		Moves: m.Moves, Size: m.Size, Limit: opts.Limit, MaxWork: opts.MaxWork, Pricing: m.NewPricing(opts.Diagonals, opts.Rule),
		Inward: opts.Inward, IgnoreCosts: opts.IgnoreCosts, IgnoreLinks: opts.IgnoreLinks, IgnoreExits: opts.IgnoreExits,
	}
	if o.CountsSteps(&g.m) {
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
	// Only waves and trees take the cells nearest first, and the same on every processor.
	switch steps, inOrder := o.CountsSteps(g), watched || o.MaxWork > 0; {
	case !steps && !inOrder && field.CanSweepCosts(g, o):
		return byBriefTree
	case !steps:
		return byTree
	case inOrder || o.Size > 1:
		return byWave
	case g.HasFences() && g.Passages.FencedCells > field.FewFences:
		return byBriefWave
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
