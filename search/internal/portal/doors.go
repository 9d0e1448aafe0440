package portal

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
)

// Crossings share a door if they lie within longestRun, and lead to each other within stripDepth of their side.
const longestRun, stripDepth = 8, 3

// findArcs lists the arcs of a chunk whose ground has been read. The chunk on an arc's far side finds the same one.
func (g *Graph) findArcs(corner cell) {
	t, m := &g.cells, g.Grid
	t.arcs = t.arcs[:0]
	last := cell{min(corner.X+ChunkSide, m.Width) - 1, min(corner.Y+ChunkSide, m.Height) - 1}
	width, height := last.X-corner.X+1, last.Y-corner.Y+1
	g.addSide(cell{last.X, corner.Y}, grid.South, grid.East, height)
	g.addSide(cell{corner.X, last.Y}, grid.East, grid.South, width)
	g.addSide(corner, grid.South, grid.West, height)
	g.addSide(corner, grid.East, grid.North, width)
	for y := corner.Y; y <= last.Y && (m.OpenLinks > 0 || m.HasOneWay()); y++ {
		for x := corner.X; x <= last.X; x++ {
			if c := (cell{x, y}); t.fits.has(localIndex(c)) {
				g.addLinks(c)
				if m.HasOneWay() && g.Moves != grid.Four && (x == corner.X || x == last.X || y == corner.Y || y == last.Y) {
					g.addDiagonals(c, corner, last)
				}
			}
		}
	}
	slices.SortFunc(t.arcs, func(a, b arc) int {
		return cmp.Or(cmp.Compare(a.near, b.near), cmp.Compare(a.far, b.far), cmp.Compare(a.in, b.in), cmp.Compare(a.out, b.out))
	})
}

// walk returns the far cell of a step from a wrapped cell, and its cost or never.
func (g *Graph) walk(from cell, d grid.Direction) (cell, uint32) {
	to, inside := g.Grid.Wrap(d.From(from, 1))
	open := inside && g.Fits(from) && g.Fits(to)
	if open && (d.Diagonal() || g.Grid.HasOneWay() || g.Grid.Fences(from) != 0) {
		open = g.Walks(from, false).Has(d)
	}
	if !open {
		return to, never
	}
	return to, g.stepCost(d, to)
}

func (g *Graph) crossing(near cell, d grid.Direction) arc {
	far, out := g.walk(near, d)
	a := arc{far: pack(far), in: never, out: out, near: uint32(localIndex(near))}
	if g.Grid.Contains(far.X, far.Y) {
		_, a.in = g.walk(far, d.Opposite())
	}
	return a
}

func (a arc) isOpen() bool   { return a.in != never || a.out != never }
func (a arc) isTwoWay() bool { return a.in != never && a.out != never }

// addSide gives doors to each run of crossings on a side. Whoever can use one crossing of a run can
// get to any other, and back, on both sides of it.
func (g *Graph) addSide(first cell, along, across grid.Direction, length int) {
	var (
		crossings  [ChunkSide]arc
		run        uint16
		inner, far strip
	)
	for i := range length {
		near := along.From(first, i)
		a := g.crossing(near, across)
		if crossings[i] = a; !a.isOpen() {
			continue
		}
		before := bits.Len16(run) - 1
		joins := run == 0 || before == i-1 && (!g.Grid.HasOneWay() && !g.Grid.HasFences() || g.continues(crossings[before], a, near, along))
		if !joins && a.isTwoWay() && crossings[before].isTwoWay() {
			if inner == (strip{}) {
				inner, far = g.readStrip(first, along, across.Opposite(), length), g.readStrip(across.From(first, 1), along, across, length)
			}
			joins = inner.joins(before, i) && far.joins(before, i)
		}
		if !joins {
			g.addRun(&crossings, run)
			run = 0
		}
		run |= 1 << i
	}
	g.addRun(&crossings, run)
}

func (g *Graph) continues(before, a arc, near cell, along grid.Direction) bool {
	return (a.in == never) == (before.in == never) && (a.out == never) == (before.out == never) &&
		g.crossing(near, along.Opposite()).isTwoWay() && g.crossing(a.far.cell(), along.Opposite()).isTwoWay()
}

// strip is the cells of a chunk along one side, in rows from that side inward, that can be left every way.
type strip [stripDepth]uint16

func (g *Graph) readStrip(first cell, along, inward grid.Direction, length int) (s strip) {
	first, _ = g.Grid.Wrap(first)
	for depth := range s {
		row := inward.From(first, depth)
		if !g.Grid.Contains(row.X, row.Y) || row.X/ChunkSide != first.X/ChunkSide || row.Y/ChunkSide != first.Y/ChunkSide {
			break
		}
		for i := range length {
			if c := along.From(row, i); g.Fits(c) && !g.IsHindered(c) {
				s[depth] |= 1 << i
			}
		}
	}
	return s
}

// joins reports whether two cells of the first row lead to each other.
func (s *strip) joins(a, b int) bool {
	for seen, last := (strip{s[0] & (1 << a)}), (strip{}); seen != last; {
		last = seen
		for depth, row := range last {
			seen[depth] = (row | row<<1 | row>>1 | last[max(depth-1, 0)] | last[min(depth+1, stripDepth-1)]) & s[depth]
		}
		if seen[0]>>b&1 != 0 {
			return true
		}
	}
	return false
}

// addRun cuts a run into pieces, and takes the cheapest crossing of each, nearest its middle.
func (g *Graph) addRun(crossings *[ChunkSide]arc, run uint16) {
	for run != 0 {
		first, end := bits.TrailingZeros16(run), bits.Len16(run)
		end = first + (end-first)/((end-first+longestRun-1)/longestRun)
		rank := func(i int) int64 {
			return (int64(crossings[i].in)+int64(crossings[i].out))*ChunkSide + int64(hot.Abs(2*i+1-first-end))
		}
		best := first
		for i := first; i < end; i++ {
			if run>>i&1 != 0 && rank(i) < rank(best) {
				best = i
			}
		}
		g.cells.arcs, run = append(g.cells.arcs, crossings[best]), run>>end<<end
	}
}

// addLinks adds a cell's links, whether or not the agent fits on their far ends. So an edit there changes nothing here.
func (g *Graph) addLinks(c cell) {
	for _, backwards := range [...]bool{false, true} {
		for far, move := range g.Mover.Crossings(c, backwards) {
			a := arc{far: pack(far), in: never, out: uint32(move.Cost / grid.Straight * straight), near: uint32(localIndex(c))}
			if backwards {
				a.in, a.out = a.out, a.in
			}
			g.cells.arcs = append(g.cells.arcs, a)
		}
	}
}

// addDiagonals adds the diagonal steps between a cell and other chunks that no two straight ones
// can stand in for, as happens only beside one-way cells.
func (g *Graph) addDiagonals(c, corner, last cell) {
	for d := grid.SouthEast; d < grid.Nowhere; d++ {
		if far := d.From(c, 1); corner.X <= far.X && far.X <= last.X && corner.Y <= far.Y && far.Y <= last.Y {
			continue
		}
		a := g.crossing(c, d)
		if a.out != never && g.goesRound(c, d) {
			a.out = never
		}
		if a.in != never && g.goesRound(a.far.cell(), d.Opposite()) {
			a.in = never
		}
		if a.isOpen() {
			g.cells.arcs = append(g.cells.arcs, a)
		}
	}
}

func (g *Graph) goesRound(from cell, diagonal grid.Direction) bool {
	by := func(first, second grid.Direction) bool {
		corner, cost := g.walk(from, first)
		if cost != never {
			_, cost = g.walk(corner, second)
		}
		return cost != never
	}
	one, other := diagonal-grid.SouthEast, (diagonal-grid.SouthEast+1)%4
	return by(one, other) || by(other, one)
}
