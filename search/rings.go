package search

import (
	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/wave"
)

// RingOptions adjusts [Workspace.Rings].
type RingOptions struct {
	// Limit is the last ring; 0 is no limit.
	Limit int
	// Obstacles makes each blocked cell that the wave touches join the ring, and stop the wave there.
	Obstacles bool
}

// Rings holds cells grouped by their number of steps from some sources, until
// [Workspace.Rings] fills it again. The zero value has no rings.
type Rings struct {
	cells []Cell
	ends  []int32 // where each ring ends in cells
}

// Reserve makes room for so many cells in all.
func (r *Rings) Reserve(cells int) {
	r.cells, r.ends = hot.WithRoom(r.cells, cells), hot.WithRoom(r.ends, cells)
}

// Len returns the number of rings. None of them is empty.
func (r *Rings) Len() int { return len(r.ends) }

// Cells returns the cells of all the rings, nearest first.
func (r *Rings) Cells() []Cell { return r.cells }

// Ring returns the cells that are i steps from the nearest source: none if there is no such ring.
func (r *Rings) Ring(i int) []Cell {
	if i < 0 || i >= len(r.ends) {
		return nil
	}
	start := int32(0)
	if i > 0 {
		start = r.ends[i-1]
	}
	return r.cells[start:r.ends[i]:r.ends[i]]
}

// Rings fills r with the wave that spreads from the sources in four directions, or six on hexes,
// whatever the costs, exits and links. Ring 0 is the sources, which may be blocked.
func (w *Workspace) Rings(r *Rings, g *Grid, sources []Cell, opts RingOptions) {
	w.begin()
	defer w.end()
	w.reserve(&g.m.Shape, KindField)
	size := 1
	if opts.Obstacles {
		size = wave.ThroughWalls
	}
	r.cells, r.ends = r.cells[:0], r.ends[:0]
	if g.m.Lattice != layout.Square {
		w.hexRings(r, &g.m, sources, opts)
		return
	}
	v := w.waves.First()
	for v.Start(&g.m, size, w.watch, sources...); v.Spreading(); v.AdvanceWithin(opts.Limit) {
		r.cells = v.AppendFront(r.cells)
		r.ends = append(r.ends, int32(len(r.cells)))
		if opts.Obstacles && v.Distance > 0 {
			v.StopAtWalls()
		}
	}
}

func (w *Workspace) hexRings(r *Rings, g *grid.Map, sources []Cell, opts RingOptions) {
	w.reserve(&g.Shape, KindWeighted)
	t := &w.tree
	t.Start(g, grid.Rules{Limit: opts.Limit}, astar.AnyOrder, w.watch, sources...)
	for batch := t.Next(); len(batch) > 0; batch = t.Next() {
		for _, i := range batch {
			c := g.CellAt(i)
			ring := int(t.Cost(c) / grid.Straight)
			r.cells = append(r.cells, c)
			r.ends = append(r.ends[:ring], int32(len(r.cells)))
			if ring == 0 || !g.Blocked(c.X, c.Y) {
				t.OfferSides(c, func(next Cell) bool { return opts.Obstacles || !g.Blocked(next.X, next.Y) })
			}
		}
	}
}
