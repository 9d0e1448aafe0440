package search

import "fmt"

// Grid says which cells are blocked and what each costs to enter. Make one with
// [NewGrid] or [ParseGrid]. Searches only read it, so many may run on one grid
// at once while nobody writes.
type Grid struct {
	shape
	transposed shape

	// The open cells, a bit each, in the orders that searches read them.
	rows       bitmap   // indexed by shape
	columns    bitmap   // indexed by transposed
	tiles      []uint64 // 8×8 cells a word
	lanes      []lanes  // 16×16 cells a vector
	blockPitch int

	openCells int
	openRuns  int // stretches of open cells along the rows

	costs           []uint8 // each cost xor 1, so that a new grid is all zeroes
	cellsOfCost     [256]int32
	lowest, highest uint8
}

// NewGrid returns a grid whose cells are all open and cost 1.
// Each side must be from 1 to [MaxSide].
func NewGrid(width, height int, topology Topology) (*Grid, error) {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return nil, fmt.Errorf("a grid of %d×%d cells is out of range: each side must be 1 to %d", width, height, MaxSide)
	}
	g := &Grid{
		shape:      newShape(width, height, topology),
		transposed: newShape(height, width, Bounded),
		openCells:  width * height,
		openRuns:   height,
		lowest:     1,
		highest:    1,
	}
	g.rows, g.columns, g.tiles = g.filledBitmap(), g.transposed.filledBitmap(), g.filledTiles()
	g.lanes, g.blockPitch = g.filledLanes(), g.blockLayout().pitch
	g.costs = make([]uint8, g.indexes())
	g.cellsOfCost[1] = int32(g.area())
	return g, nil
}

// Width returns the number of columns.
func (g *Grid) Width() int { return g.width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.height }

// Topology returns what lies past the grid's edges.
func (g *Grid) Topology() Topology { return g.topology }

// SetTopology changes what lies past the grid's edges.
func (g *Grid) SetTopology(topology Topology) { g.topology = topology }

// Wrap returns the cell that c names, and false if it is outside a bounded grid.
func (g *Grid) Wrap(c Cell) (Cell, bool) { return g.wrap(c) }

// Blocked reports whether the cell is a wall.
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

// SetBlocked closes or opens a cell, in constant time. Nothing needs rebuilding afterwards.
func (g *Grid) SetBlocked(x, y int, blocked bool) {
	c, ok := g.wrap(Cell{x, y})
	i := g.index(c.X, c.Y)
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

// meanRun returns the mean length of a run of open cells, in quarters of a cell: how roomy the map is.
func (g *Grid) meanRun() int { return 4 * g.openCells / max(g.openRuns, 1) }

// OpenCells returns how many cells are not blocked.
func (g *Grid) OpenCells() int { return g.openCells }

// Cost returns the cost of entering the cell. A cell keeps its cost while blocked.
func (g *Grid) Cost(x, y int) uint8 {
	c, ok := g.wrap(Cell{x, y})
	if !ok {
		return 1
	}
	return g.costAt(g.index(c.X, c.Y))
}

func (g *Grid) costAt(index int) uint8 { return g.costs[index] ^ 1 }

// SetCost sets the cost of entering the cell.
func (g *Grid) SetCost(x, y int, cost uint8) {
	c, ok := g.wrap(Cell{x, y})
	if !ok {
		return
	}
	i := g.index(c.X, c.Y)
	g.cellsOfCost[g.costAt(i)]--
	g.cellsOfCost[cost]++
	g.costs[i] = cost ^ 1
	g.lowest, g.highest = min(g.lowest, cost), max(g.highest, cost)
	for g.cellsOfCost[g.lowest] == 0 {
		g.lowest++
	}
	for g.cellsOfCost[g.highest] == 0 {
		g.highest--
	}
}

// CostRange returns the lowest and highest cost of any cell, blocked or not, in constant time.
func (g *Grid) CostRange() (lowest, highest uint8) { return g.lowest, g.highest }

// Estimate returns the cost between two cells if no wall stood between and every
// cell cost 1: the Manhattan or octile distance, the short way round a torus.
func (g *Grid) Estimate(from, to Cell, moves Moves) Cost {
	from, _ = g.wrap(from)
	to, _ = g.wrap(to)
	return g.estimate(from, to, moves.named())
}

// Clone returns an independent copy.
func (g *Grid) Clone() *Grid {
	clone := new(Grid)
	clone.CopyFrom(g)
	return clone
}

// CopyFrom makes g equal to src. It does not allocate if their sizes are equal.
func (g *Grid) CopyFrom(src *Grid) {
	rows, columns := append(g.rows[:0], src.rows...), append(g.columns[:0], src.columns...)
	tiles, costs := append(g.tiles[:0], src.tiles...), append(g.costs[:0], src.costs...)
	lanes := append(g.lanes[:0], src.lanes...)
	*g = *src
	g.rows, g.columns, g.tiles, g.lanes, g.costs = rows, columns, tiles, lanes, costs
}
