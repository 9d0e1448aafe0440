package field

import (
	"sort"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Clearance is a distance transform of the walls.
type Clearance struct {
	layout.Shape `was:"shape"`
	// reach is each cell's distance to the nearest wall in king's moves. Rows are
	// stride apart, with at least a vector of padding between them.
	reach  []uint8
	stride int
	// line is one row, and on either side two margins of what lies past the edge.
	line []uint8
	// fences is a copy of the map's, or empty. They are few, so At tries sizes against them.
	fences grid.FenceTiles
}

// MaxReach leaves the top bit of a byte spare, as lower requires.
const MaxReach = 127

const lineMargin = MaxReach + 1

func clearanceStride(width int) int { return wholeVectors(width) + vectorBytes }

// row returns reach from the cell before the first of row y, which may be -1 or the height.
func (c *Clearance) row(y int) []uint8 { return c.reach[(y+1)*c.stride+vectorBytes-1:] }

// measureRow sets reach to the distance to the nearest wall in the same row.
func (c *Clearance) measureRow(g *grid.Map, y int) {
	line, cells := layout.Bitmap(c.line[:c.stride+4*lineMargin]), c.line[2*lineMargin:]
	around := min(lineMargin, g.Width) // how far past an edge a wall can matter
	outside := uint64(hot.OneIf(g.Topology == layout.Torus)) * MaxReach * eachByte
	for at := 0; at < len(line); at += 8 {
		line.PutWord(at, outside)
	}
	for i, eight := range g.Rows[g.Index(0, y)/8:][:(g.Width+7)/8] {
		layout.Bitmap(cells).PutWord(8*i, layout.BitsAsBytes[eight]*MaxReach)
	}
	start, length := 2*lineMargin, g.Width
	if g.Topology == layout.Torus {
		start, length = start-around, length+2*around
		copy(line[start:], cells[g.Width-around:g.Width])
		for x := range max(around, 8) { // this also covers the guards in the row's last byte
			cells[g.Width+x] = cells[x]
		}
	}
	// Any distance is a sum of powers of two.
	for hop := 1; hop < MaxReach && hop <= g.Width; hop *= 2 {
		lower(line[start:start+wholeVectors(length)], line[start-hop:], line[start+hop:], line[start:], uint8(hop))
	}
	copy(c.row(y)[1:1+wholeVectors(g.Width)], cells)
	c.padRow(y)
}

// lowerRow lets the row on one side of y shorten its reach.
func (c *Clearance) lowerRow(y, side int) {
	other := y + side
	if c.Topology == layout.Torus {
		other = hot.Modulo(other, c.Height)
	}
	beside := c.row(other)
	lower(c.row(y)[1:1+wholeVectors(c.Width)], beside, beside[1:], beside[2:], 1)
	c.padRow(y)
}

// padRow sets the cells just before and after a row to what lies past its ends.
func (c *Clearance) padRow(y int) {
	row := c.row(y)
	row[0], row[c.Width+1] = 0, 0
	if c.Topology == layout.Torus {
		row[0], row[c.Width+1] = row[c.Width], row[1]
	}
}

// Reserve makes room for grids up to this size.
func (c *Clearance) Reserve(width, height int) {
	s := layout.ShapeToReserve(width, height)
	stride := clearanceStride(s.Width)
	cells, line := (s.Height+2)*stride+vectorBytes, stride+4*lineMargin
	if len(c.reach) < cells || len(c.line) < line {
		*c = Clearance{reach: hot.AtLeast(c.reach, cells), line: hot.AtLeast(c.line, line)}
	}
}

// At returns the size of the widest agent that fits on a cell.
func (c *Clearance) At(x, y int) int {
	cell, ok := c.Wrap(layout.Cell{x, y})
	if !ok {
		return 0
	}
	// An odd agent is centred on its cell. An even one is centred on the corner that four cells share, or three hexes.
	here, below := c.row(cell.Y)[cell.X+1:], c.row(cell.Y + 1)[cell.X+1:]
	odd, even := 2*int(here[0])-1, 2*int(min(here[0], here[1], below[0], below[1]))
	if c.Lattice != layout.Square {
		even = 2 * int(min(here[0], c.reachBeside(cell, layout.HexSteps[0]), c.reachBeside(cell, layout.HexSteps[1])))
	}
	size := min(max(odd, even), 2*MaxReach-1)
	if len(c.fences) == 0 {
		return size
	}
	return sort.Search(size, func(less int) bool { return c.fences.Within(&c.Shape, cell.X-less/2, cell.Y-less/2, less+1, less+1) })
}

// Measure fills c.
func (c *Clearance) Measure(g *grid.Map) {
	c.Reserve(g.Width, g.Height)
	c.Shape, c.stride, c.fences = g.Shape, clearanceStride(g.Width), append(c.fences[:0], g.HeededTiles()...)
	if g.Lattice != layout.Square {
		c.measureHexes(g)
		return
	}

	// A shortest way from a wall can take its sideways steps first, and then go
	// only down or only up. So measure along the rows, sweep down, and sweep up.
	clear(c.row(-1)[:c.stride])
	clear(c.row(g.Height)[:c.stride])
	for y := range g.Height {
		c.measureRow(g, y)
	}
	rows := g.Height
	if g.Topology == layout.Torus {
		rows += min(MaxReach, g.Height/2) // go on until the last row is out of reach, or nearer the other way
	}
	for i := range rows {
		c.lowerRow(i%g.Height, -1)
	}
	for i := range rows {
		c.lowerRow(g.Height-1-i%g.Height, +1)
	}
	if g.Topology == layout.Torus {
		copy(c.row(g.Height)[:g.Width+2], c.row(0))
	}
}
