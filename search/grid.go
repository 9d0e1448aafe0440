package search

import (
	"fmt"
	"weak"
)

// Grid says which cells are blocked and what each costs to enter. Make one with
// [NewGrid] or [ParseGrid]. Searches only read it, so many may run on one grid
// at once while nobody writes.
type Grid struct {
	shape
	openSet

	terrain []uint8 // each cell's byte xor 1, so that a new grid is all zeroes
	tariff

	class     movement
	walls     bitmap // with a class, the cells that are not walls; without one, rows says so
	passages  *passages
	openLinks int // how many the class can take

	tied    bool // an edit may concern a class, a view, tables or an observer
	observe func(Edit)
	source  *Grid // of a view: the map, whose terrain and passages it shares
	views   []weak.Pointer[Grid]

	tables     *Tables
	generation int // of the tables, when they were set
	shortcuts  int // how many cells and links are better than the tables take them for
}

// openSet is the open cells, a bit each, in the orders that searches read them.
type openSet struct {
	transposed shape
	rows       bitmap   // indexed by shape
	columns    bitmap   // indexed by transposed
	tiles      []uint64 // 8×8 cells a word
	lanes      []lanes  // 16×16 cells a vector
	blockPitch int

	openCells int
	openRuns  int // stretches of open cells along the rows
}

// NewGrid returns a grid whose cells are all open and cost 1.
// Each side must be from 1 to [MaxSide].
func NewGrid(width, height int, topology Topology) (*Grid, error) {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return nil, fmt.Errorf("a grid of %d×%d cells is out of range: each side must be 1 to %d", width, height, MaxSide)
	}
	g := &Grid{shape: newShape(width, height, topology), passages: new(passages)}
	g.transposed, g.openCells, g.openRuns = newShape(height, width, Bounded), width*height, height
	g.rows, g.columns, g.tiles = g.filledBitmap(), g.transposed.filledBitmap(), g.filledTiles()
	g.lanes, g.blockPitch = g.filledLanes(), g.blockLayout().pitch
	g.terrain = make([]uint8, g.indexes())
	g.cellsOf[0] = int32(g.area())
	g.reprice(&g.class)
	return g, nil
}

// Width returns the number of columns.
func (g *Grid) Width() int { return g.width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.height }

// Topology returns what lies past the grid's edges.
func (g *Grid) Topology() Topology { return g.topology }

// SetTopology changes what lies past the grid's edges.
func (g *Grid) SetTopology(topology Topology) {
	g.origin().announceWhole(false)
	for v := range g.family {
		v.topology = topology
	}
	g.origin().announceWhole(true)
}

// Wrap returns the cell that c names, and false if it is outside a bounded grid.
func (g *Grid) Wrap(c Cell) (Cell, bool) { return g.wrap(c) }

// Blocked reports whether the cell is a wall or, on a grid with a [Class], closed to that class.
func (g *Grid) Blocked(x, y int) bool {
	// Written out without helpers, to stay within what the compiler will inline.
	if uint(x) >= uint(g.width) || uint(y) >= uint(g.height) {
		if g.topology != Torus {
			return true
		}
		x, y = (x%g.width+g.width)%g.width, (y%g.height+g.height)%g.height
	}
	x += margin + (y+1)*g.pitch
	return g.rows[x>>3]>>(x&7)&1 == 0
}

// SetBlocked builds or clears a wall, in constant time. Nothing needs rebuilding afterwards.
func (g *Grid) SetBlocked(x, y int, blocked bool) { g.setBlocked(Cell{x, y}, blocked, g.tied) }

// setBlocked changes only the open set of g, unless it is to treat g as tied.
func (g *Grid) setBlocked(c Cell, blocked, tied bool) {
	c, ok := g.wrap(c)
	i := g.index(c.X, c.Y)
	if ok && tied {
		g.origin().setWall(c, blocked)
		return
	}
	if !ok || g.rows.has(i) != blocked {
		return
	}
	opened := 1 - 2*oneIf(blocked)
	g.openCells += opened
	g.openRuns += opened * (1 - oneIf(g.rows.has(i-1)) - oneIf(g.rows.has(i+1)))
	g.rows.flip(i)
	g.columns.flip(g.transposed.index(c.Y, c.X))
	g.tiles[g.tileIndex(c)] ^= tileBit(c)
	g.lanes[(c.Y>>4+1)*g.blockPitch+c.X>>4].flip(c)
}

// setWall is SetBlocked for a map that is tied.
func (g *Grid) setWall(c Cell, wall bool) {
	i := g.index(c.X, c.Y)
	if g.floor().has(i) != wall {
		return
	}
	g.announce(CellEdit, c, c, false)
	if g.class.changesOpen {
		g.walls.flip(i)
	}
	for v := range g.family {
		v.update(c, wall, g.terrain[i])
	}
	g.announce(CellEdit, c, c, true)
}

// update follows an edit of one cell, whose terrain was another before, or the same.
func (g *Grid) update(c Cell, wall bool, before uint8) {
	i := g.index(c.X, c.Y)
	now, tracked := g.terrain[i], g.tracksTables()
	if tracked {
		g.shortcuts -= g.isShortcut(i, before)
	}
	g.setBlocked(c, g.class.forbids[now] || wall && !g.class.ignoresWalls, false)
	if tracked {
		g.shortcuts += g.isShortcut(i, now)
	}
	if now != before {
		g.exchange(before, now, &g.class)
	}
}

// meanRun returns the mean length of a run of open cells, in quarters of a cell: how roomy the map is.
func (g *Grid) meanRun() int { return 4 * g.openCells / max(g.openRuns, 1) }

// OpenCells returns how many cells are not blocked.
func (g *Grid) OpenCells() int { return g.openCells }

// Cost returns the cost of entering the cell. A cell keeps its cost while blocked.
// Terrain that the grid's [Class] forbids reads as the lowest cost on the grid.
func (g *Grid) Cost(x, y int) uint8 {
	c, ok := g.wrap(Cell{x, y})
	if !ok {
		return 1
	}
	return g.costAt(g.index(c.X, c.Y))
}

func (g *Grid) costAt(index int) uint8 { return g.prices[g.terrain[index]] }

// Terrain returns the byte that [Grid.SetCost] gave the cell, whatever a [Class] makes of it.
func (g *Grid) Terrain(x, y int) uint8 {
	c, ok := g.wrap(Cell{x, y})
	if !ok {
		return 1
	}
	return g.terrain[g.index(c.X, c.Y)] ^ 1
}

// SetCost sets the cell's byte: the cost of entering it or, to a [Class], its terrain.
func (g *Grid) SetCost(x, y int, cost uint8) {
	c, ok := g.wrap(Cell{x, y})
	i := g.index(c.X, c.Y)
	if !ok || g.terrain[i] == cost^1 {
		return
	}
	before := g.terrain[i]
	if !g.tied {
		g.terrain[i] = cost ^ 1
		g.exchange(before, cost^1, &g.class)
		return
	}
	g.announce(CellEdit, c, c, false)
	g.terrain[i] = cost ^ 1
	wall := !g.origin().floor().has(i)
	for v := range g.family {
		v.update(c, wall, before)
	}
	g.announce(CellEdit, c, c, true)
}

// CostRange returns the lowest and highest cost of any cell, blocked or not, in constant time.
func (g *Grid) CostRange() (lowest, highest uint8) { return g.lowest, g.highest }

// Estimate returns the cost between two cells if no wall stood between and every
// cell cost 1: the Manhattan or octile distance, the short way round a torus.
// [Grid.LowerBound] allows for costs and links.
func (g *Grid) Estimate(from, to Cell, moves Moves) Cost {
	from, _ = g.wrap(from)
	to, _ = g.wrap(to)
	return g.estimate(from, to, moves.named())
}

// Clone returns an independent copy, with the same class, exits, links and tables.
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
	g.announceWhole(false)
	defer g.announceWhole(true)
	floor := src.origin().floor()
	g.detach()
	g.shape, g.openLinks, g.tied = src.shape, src.openLinks, src.class.changesOpen || src.tables != nil || len(g.views) > 0 || g.observe != nil
	g.class = src.class
	g.tariff = src.tariff
	g.tables, g.generation, g.shortcuts = src.tables, src.generation, src.shortcuts
	if g.class.changesOpen {
		g.walls = append(g.walls[:0], floor...)
	}
	g.copyOpen(&src.openSet)
	g.terrain = append(g.terrain[:0], src.terrain...)
	if g.passages == nil {
		g.passages = new(passages)
	}
	g.passages.copyFrom(src.passages)
	for v := range g.family {
		if v != g {
			v.follow(g)
		}
	}
}

func (s *openSet) copyOpen(src *openSet) {
	rows, columns := append(s.rows[:0], src.rows...), append(s.columns[:0], src.columns...)
	tiles, lanes := append(s.tiles[:0], src.tiles...), append(s.lanes[:0], src.lanes...)
	*s = *src
	s.rows, s.columns, s.tiles, s.lanes = rows, columns, tiles, lanes
}
