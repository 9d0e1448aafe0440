package search

import (
	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Flood writes into buf[:0] the cells that can be reached from one in four
// directions, or six on hexes, nearest first. It begins with from, which may be blocked. It
// obeys one-way cells, and takes links at their cost.
func (w *Workspace) Flood(buf []Cell, g *Grid, from Cell) []Cell {
	w.begin()
	defer w.end()
	o := w.spreadRules(g, FieldOptions{IgnoreCosts: true})
	buf = buf[:0]
	if t := &w.tree; !o.CountsSteps(&g.m) {
		t.Start(&g.m, o, astar.AnyOrder, w.watch, from)
		for batch := t.Next(); len(batch) > 0; batch = t.Next() {
			for _, i := range batch {
				buf = append(buf, g.m.CellAt(i))
			}
			t.Expand(batch)
		}
		return buf
	}
	v := w.waves.First()
	for v.Start(&g.m, 1, w.watch, from); v.Spreading(); v.Advance() {
		buf = v.AppendFront(buf)
	}
	return buf
}

// Regions says which cells are joined by a path, as the grid stood when
// [Workspace.Regions] filled it. The answer is the same for all [Moves], since no
// diagonal step squeezes between two walls. The zero value has no regions.
//
// Regions ignore which way things lead: a one-way step or an open link joins its
// cells as if it led both ways. So there is never a path between two regions, but
// on a grid that has those there may be none within one.
type Regions struct {
	shape  layout.Shape
	labels []int32
	count  int
}

// Reserve makes room for grids up to this size. Growing forgets the regions.
func (r *Regions) Reserve(width, height int) {
	if s := layout.ShapeToReserve(width, height); len(r.labels) < s.Indexes() {
		*r = Regions{labels: make([]int32, s.Indexes())}
	}
}

// Count returns the number of regions.
func (r *Regions) Count() int { return r.count }

// Label returns the cell's region, from 1 to Count, or 0 where the agent does not fit.
func (r *Regions) Label(x, y int) int {
	c, ok := r.shape.Wrap(Cell{x, y})
	if !ok {
		return 0
	}
	return int(r.labels[r.shape.Index(c.X, c.Y)])
}

// Connected reports, in constant time, whether two cells are in one region: whether
// a path joins them, or would if one-way steps and links led both ways.
func (r *Regions) Connected(a, b Cell) bool {
	label := r.Label(a.X, a.Y)
	return label != 0 && label == r.Label(b.X, b.Y)
}

// Regions labels the connected regions for an agent size cells wide, where 0 means 1.
func (w *Workspace) Regions(r *Regions, g *Grid, size int) {
	w.begin()
	defer w.end()
	w.reserve(&g.m.Shape, KindField)
	r.Reserve(g.m.Width, g.m.Height)
	r.shape = g.m.Shape
	clear(r.labels[:g.m.Indexes()])
	if g.m.Lattice != layout.Square {
		w.reserve(&g.m.Shape, KindWeighted)
		r.count = w.tree.LabelRegions(g.m.NewMover(Four, size), r.labels, w.watch)
		return
	}
	r.count = w.waves.First().LabelRegions(g.m.NewMover(Four, size), r.labels, w.watch)
}
