package search

import (
	"fmt"
	"strings"
)

// MaxSide is the greatest width or height of a [Grid].
const MaxSide = 8192

// Cell is a position on a grid. X grows to the right and Y downwards.
type Cell struct{ X, Y int }

// Topology says what lies past the edge of a grid.
type Topology uint8

const (
	// Bounded grids are walled in: outside cells read as blocked and ignore writes.
	Bounded Topology = iota
	// Torus grids join opposite edges: every coordinate is wrapped.
	Torus
)

// Grid says which cells are blocked and what each costs to enter.
// Searches only read it, so many may run on one grid at once while nobody writes.
type Grid struct {
	width, height int
	topology      Topology
	open          []bool
	costs         []uint8
	costCount     [256]int32
	lowest        uint8
	highest       uint8
	openCells     int
}

// NewGrid returns a grid whose cells are all open and cost 1.
func NewGrid(width, height int, topology Topology) (*Grid, error) {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return nil, fmt.Errorf("a grid of %d×%d cells is out of range: each side must be 1 to %d", width, height, MaxSide)
	}
	n := width * height
	g := &Grid{width: width, height: height, topology: topology, open: make([]bool, n), costs: make([]uint8, n), lowest: 1, highest: 1, openCells: n}
	for i := range n {
		g.open[i], g.costs[i] = true, 1
	}
	g.costCount[1] = int32(n)
	return g, nil
}

// ParseGrid builds a grid from a picture, one string a row: '#' is a wall,
// a digit is the cost of entering, and '.' or an ASCII letter is open at cost 1.
func ParseGrid(topology Topology, rows ...string) (*Grid, error) {
	width := 0
	if len(rows) > 0 {
		width = len(rows[0])
	}
	g, err := NewGrid(width, len(rows), topology)
	if err != nil {
		return nil, err
	}
	for y, row := range rows {
		for x, r := range row {
			switch {
			case r == '#':
				g.SetBlocked(x, y, true)
			case '0' <= r && r <= '9':
				g.SetCost(x, y, uint8(r-'0'))
			case r == '.', 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z':
			default:
				return nil, fmt.Errorf("cell (%d, %d) is %q: want '#', '.', a digit or a letter", x, y, r)
			}
		}
		if len(row) != width {
			return nil, fmt.Errorf("row %d has %d cells but row 0 has %d", y, len(row), width)
		}
	}
	return g, nil
}

// String draws the grid as [ParseGrid] reads it, with '+' for a cost above 9.
func (g *Grid) String() string {
	var b strings.Builder
	for y := range g.height {
		if y > 0 {
			b.WriteByte('\n')
		}
		for x := range g.width {
			if g.Blocked(x, y) {
				b.WriteByte('#')
			} else {
				b.WriteByte("0.23456789+"[min(g.Cost(x, y), 10)])
			}
		}
	}
	return b.String()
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
func (g *Grid) Wrap(c Cell) (Cell, bool) {
	if uint(c.X) < uint(g.width) && uint(c.Y) < uint(g.height) {
		return c, true
	}
	if g.topology != Torus {
		return c, false
	}
	return Cell{(c.X%g.width + g.width) % g.width, (c.Y%g.height + g.height) % g.height}, true
}

func (g *Grid) index(c Cell) int { return c.Y*g.width + c.X }

// Blocked reports whether the cell is a wall.
func (g *Grid) Blocked(x, y int) bool {
	c, ok := g.Wrap(Cell{x, y})
	return !ok || !g.open[g.index(c)]
}

// SetBlocked closes or opens a cell, in constant time.
func (g *Grid) SetBlocked(x, y int, blocked bool) {
	c, ok := g.Wrap(Cell{x, y})
	if !ok || g.open[g.index(c)] != blocked {
		return
	}
	g.open[g.index(c)] = !blocked
	if blocked {
		g.openCells--
	} else {
		g.openCells++
	}
}

// Cost returns the cost of entering the cell. A cell keeps its cost while blocked.
func (g *Grid) Cost(x, y int) uint8 {
	c, ok := g.Wrap(Cell{x, y})
	if !ok {
		return 1
	}
	return g.costs[g.index(c)]
}

// SetCost sets the cost of entering the cell.
func (g *Grid) SetCost(x, y int, cost uint8) {
	c, ok := g.Wrap(Cell{x, y})
	if !ok {
		return
	}
	g.costCount[g.costs[g.index(c)]]--
	g.costCount[cost]++
	g.costs[g.index(c)] = cost
	g.lowest, g.highest = min(g.lowest, cost), max(g.highest, cost)
	for g.costCount[g.lowest] == 0 {
		g.lowest++
	}
	for g.costCount[g.highest] == 0 {
		g.highest--
	}
}

// CostRange returns the lowest and highest cost of any cell, blocked or not.
func (g *Grid) CostRange() (lowest, highest uint8) { return g.lowest, g.highest }

// Fits reports whether an agent size cells wide can stand on the cell.
func (g *Grid) Fits(x, y, size int) bool {
	size = max(size, 1)
	for dy := range min(size, g.height+1) {
		for dx := range min(size, g.width+1) {
			if g.Blocked(x-(size-1)/2+dx, y-(size-1)/2+dy) {
				return false
			}
		}
	}
	return true
}

// OpenCells returns how many cells are not blocked.
func (g *Grid) OpenCells() int { return g.openCells }

// Clone returns an independent copy.
func (g *Grid) Clone() *Grid {
	clone := new(Grid)
	clone.CopyFrom(g)
	return clone
}

// CopyFrom makes g equal to src. It does not allocate if their sizes are equal.
func (g *Grid) CopyFrom(src *Grid) {
	open, costs := append(g.open[:0], src.open...), append(g.costs[:0], src.costs...)
	*g = *src
	g.open, g.costs = open, costs
}

// Estimate returns the cost between two cells if no wall stood between and every cell cost 1.
func (g *Grid) Estimate(from, to Cell, moves Moves) Cost {
	from, _ = g.Wrap(from)
	to, _ = g.Wrap(to)
	dx, dy := max(from.X-to.X, to.X-from.X), max(from.Y-to.Y, to.Y-from.Y)
	if g.topology == Torus {
		dx, dy = min(dx, g.width-dx), min(dy, g.height-dy)
	}
	if moves == Four {
		return Cost(dx+dy) * Straight
	}
	return Cost(max(dx, dy))*Straight + Cost(min(dx, dy))*(Diagonal-Straight)
}
