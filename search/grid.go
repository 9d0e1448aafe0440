package search

import (
	"bytes"
	"fmt"
	"weak"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Grid says which cells are blocked and what each costs to enter. Make one with
// [NewGrid] or [ParseGrid]. Searches only read it, so many may run on one grid
// at once while nobody writes.
//
// At 512×512 it takes 1.8 bytes a cell. That grows by 1.1 once it has had a one-way cell or a link, by 1.6 for a
// fence, by 1.1 for a curtain or an opacity, and by 4 for a zone.
type Grid struct {
	m     grid.Map
	walls layout.Bitmap // with a class, the cells that are not walls; without one, the open cells say so

	hasDependents bool // an edit may concern a class, a view, tables, an index or an observer
	observers     []*func(Edit)
	source        *Grid // of a view: the map, whose terrain and passages it shares
	views         []weak.Pointer[Grid]
	indexes       []weak.Pointer[index]

	tables     *Tables
	generation int // of the tables, when they were set
	shortcuts  int // how many cells and links are better than the tables take them for
}

// NewGrid returns a grid whose cells are all open and cost 1.
// Each side must be from 1 to [MaxSide].
func NewGrid(width, height int, topology Topology) (*Grid, error) {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return nil, fmt.Errorf("a grid of %d×%d cells is out of range: each side must be 1 to %d", width, height, MaxSide)
	}
	g := new(Grid)
	g.m.Reset(width, height, topology)
	return g, nil
}

// Width returns the number of columns.
func (g *Grid) Width() int { return g.m.Width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.m.Height }

// Topology returns what lies past the grid's edges.
func (g *Grid) Topology() Topology { return g.m.Topology }

// SetTopology changes what lies past the grid's edges. It fails, and changes nothing, for a torus of hexes with
// an odd number of staggered rows or columns, and for a bounded grid that would have a [Border] on its rim.
func (g *Grid) SetTopology(topology Topology) error { return g.reshape(topology, g.m.Lattice) }

func (g *Grid) reshape(topology Topology, lattice layout.Lattice) error {
	s := g.m.Shape
	if s.Topology, s.Lattice = topology, lattice; s == g.m.Shape {
		return nil
	}
	if !s.EdgesMesh() {
		lines := "rows"
		if lattice.IsFlat() {
			lines = "columns"
		}
		return fmt.Errorf("a map of %v hexes wraps only with an even number of %s, and this one has %d", Layout(lattice), lines, s.Period().Y)
	}
	if err := g.checkBorders(&s); err != nil {
		return err
	}
	g.origin().announceWhole(false)
	for v := range g.family {
		v.m.Shape = s
	}
	g.origin().announceWhole(true)
	return nil
}

// Wrap returns the cell that c names, and false if it is outside a bounded grid.
func (g *Grid) Wrap(c Cell) (Cell, bool) { return g.m.Wrap(c) }

// Blocked reports whether the cell is a wall or, on a grid with a [Class], closed to that class.
func (g *Grid) Blocked(x, y int) bool { return g.m.Blocked(x, y) }

// SetBlocked builds or clears a wall, in constant time. Nothing needs rebuilding afterwards.
func (g *Grid) SetBlocked(x, y int, blocked bool) {
	if g.hasDependents {
		g.setWall(Cell{x, y}, blocked)
	} else {
		g.m.SetOpen(Cell{x, y}, !blocked)
	}
}

// setWall is SetBlocked for a map that has dependents.
func (g *Grid) setWall(c Cell, wall bool) {
	g = g.origin()
	c, ok := g.m.Wrap(c)
	i := g.m.Index(c.X, c.Y)
	if !ok || g.floor().Has(i) != wall {
		return
	}
	g.announce(CellEdit, c, c, false)
	if g.m.Class.ChangesOpen {
		g.walls.Flip(i)
	}
	for v := range g.family {
		v.update(c, wall, g.m.Terrain[i])
	}
	g.announce(CellEdit, c, c, true)
}

// update follows an edit of one cell, whose terrain was another before, or the same.
func (g *Grid) update(c Cell, wall bool, before uint8) {
	i := g.m.Index(c.X, c.Y)
	now, tracked := g.m.Terrain[i], g.tracksTables()
	if tracked {
		g.shortcuts -= g.tables.t.IsShortcut(&g.m, i, before)
	}
	if now != before {
		g.m.Exchange(c, before, now)
	}
	g.m.SetOpen(c, !g.m.Class.Forbids[now] && (!wall || g.m.Class.IgnoresWalls) && (!g.m.Class.HeedsAccess() || !g.m.Denies(i)))
	if tracked {
		g.shortcuts += g.tables.t.IsShortcut(&g.m, i, now)
	}
}

// OpenCells returns how many cells are not blocked.
func (g *Grid) OpenCells() int { return g.m.OpenCells }

// Cost returns the cost of entering the cell. A cell keeps its cost while blocked.
// Terrain that the grid's [Class] forbids reads as the lowest cost on the grid.
func (g *Grid) Cost(x, y int) uint8 { return g.m.CostOf(x, y) }

// Terrain returns the byte that [Grid.SetCost] gave the cell, whatever a [Class] makes of it.
func (g *Grid) Terrain(x, y int) uint8 {
	c, ok := g.m.Wrap(Cell{x, y})
	if !ok {
		return 1
	}
	return g.m.Terrain[g.m.Index(c.X, c.Y)] ^ 1
}

// SetCost sets the cell's byte: the cost of entering it or, to a [Class], its terrain.
func (g *Grid) SetCost(x, y int, cost uint8) {
	c, ok := g.m.Wrap(Cell{x, y})
	i := g.m.Index(c.X, c.Y)
	if !ok || g.m.Terrain[i] == cost^1 {
		return
	}
	before := g.m.Terrain[i]
	if !g.hasDependents {
		g.m.Terrain[i] = cost ^ 1
		g.m.Exchange(c, before, cost^1)
		return
	}
	g.announce(CellEdit, c, c, false)
	g.m.Terrain[i] = cost ^ 1
	wall := !g.origin().floor().Has(i)
	for v := range g.family {
		v.update(c, wall, before)
	}
	g.announce(CellEdit, c, c, true)
}

// CostRange returns the lowest and highest cost of any cell, blocked or not, in constant time.
func (g *Grid) CostRange() (lowest, highest uint8) { return g.m.Lowest, g.m.Highest }

// Estimate returns the cost between two cells if no wall stood between and every
// cell cost 1: the Manhattan, octile or hex distance, the short way round a torus.
// [Grid.LowerBound] allows for costs and links.
func (g *Grid) Estimate(from, to Cell, moves Moves) Cost {
	from, _ = g.m.Wrap(from)
	to, _ = g.m.Wrap(to)
	return Cost(g.m.Estimate(from, to, grid.Named(moves)))
}

// Clone returns an independent copy, with the same layout, class, borders, opacities, exits, links and tables.
func (g *Grid) Clone() *Grid {
	clone := new(Grid)
	clone.CopyFrom(g)
	return clone
}

// CopyFrom makes g equal to src, like a clone. The views of g follow it, and if g
// is itself a view it ceases to be one. It does not allocate if g has held as much before.
func (g *Grid) CopyFrom(src *Grid) {
	if g == src {
		return
	}
	floor := src.origin().floor()
	if len(g.views)+len(g.observers)+len(g.indexes) > 0 && (!g.m.Equal(&src.m) || !bytes.Equal(g.floor(), floor)) {
		g.announceWhole(false)
		defer g.announceWhole(true)
	}
	if src.m.Class.ChangesOpen { // first, as the floor is g's own open cells if src is a view of g
		g.walls = append(g.walls[:0], floor...)
	}
	g.detach()
	g.m.CopyFrom(&src.m)
	g.tables, g.generation, g.shortcuts = src.tables, src.generation, src.shortcuts
	g.hasDependents = g.m.Class.ChangesOpen || g.tables != nil || len(g.views)+len(g.observers)+len(g.indexes) > 0
	for v := range g.family {
		if v != g {
			v.follow(g)
		}
	}
}

// Fits reports whether an agent size cells wide can stand on the cell: whether
// the square from x-(size-1)/2 to x+size/2, and the same in y, is open and has no [Fence] across it.
// A size below 1 means 1. On hexes, size 2 covers a triangle of 3 cells: this one and two neighbours
// to its right and below. Size 3 covers the cell and all 6, size 4 that triangle and the 9 round it, and so on.
func (g *Grid) Fits(x, y, size int) bool { return g.m.Fits(x, y, size) }
