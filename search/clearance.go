package search

// MaxClearance is the greatest value of [Clearance.At]. Ask [Grid.Fits] about wider agents.
const MaxClearance = 2*maxReach - 1

// maxReach leaves the top bit of a byte spare, as lower requires.
const maxReach = 127

// Clearance holds the size of the widest agent that fits on each cell, as the
// grid stood when [Workspace.Clearance] filled it. The zero value is all zeroes.
type Clearance struct {
	shape
	// reach is each cell's distance to the nearest wall in king's moves. Rows are
	// stride apart, with at least a vector of padding between them.
	reach  []uint8
	stride int
	// line is one row, and on either side two margins of what lies past the edge.
	line []uint8
}

const lineMargin = maxReach + 1

func clearanceStride(width int) int { return wholeVectors(width) + vectorBytes }

// Reserve makes room for grids up to this size. Growing forgets the sizes.
func (c *Clearance) Reserve(width, height int) {
	s := shapeToReserve(width, height)
	stride := clearanceStride(s.width)
	cells, line := (s.height+2)*stride+vectorBytes, stride+4*lineMargin
	if len(c.reach) < cells || len(c.line) < line {
		*c = Clearance{reach: atLeast(c.reach, cells), line: atLeast(c.line, line)}
	}
}

// row returns reach from the cell before the first of row y, which may be -1 or the height.
func (c *Clearance) row(y int) []uint8 { return c.reach[(y+1)*c.stride+vectorBytes-1:] }

// At returns the greatest size, up to [MaxClearance], for which [Grid.Fits] holds: 0 on a wall.
func (c *Clearance) At(x, y int) int {
	cell, ok := c.wrap(Cell{x, y})
	if !ok {
		return 0
	}
	// An odd agent is centred on its cell. An even one is centred on the corner that four cells share.
	here, below := c.row(cell.Y)[cell.X+1:], c.row(cell.Y + 1)[cell.X+1:]
	odd, even := 2*int(here[0])-1, 2*int(min(here[0], here[1], below[0], below[1]))
	return min(max(odd, even), MaxClearance)
}

// Clearance fills c. It visits no cells in any order, so it has nothing to show a watcher.
func (w *Workspace) Clearance(c *Clearance, g *Grid) {
	w.begin()
	defer w.end()
	c.Reserve(g.width, g.height)
	c.shape, c.stride = g.shape, clearanceStride(g.width)

	// A shortest way from a wall can take its sideways steps first, and then go
	// only down or only up. So measure along the rows, sweep down, and sweep up.
	clear(c.row(-1)[:c.stride])
	clear(c.row(g.height)[:c.stride])
	for y := range g.height {
		c.measureRow(g, y)
	}
	rows := g.height
	if g.topology == Torus {
		rows += min(maxReach, g.height/2) // go on until the last row is out of reach, or nearer the other way
	}
	for i := range rows {
		c.lowerRow(i%g.height, -1)
	}
	for i := range rows {
		c.lowerRow(g.height-1-i%g.height, +1)
	}
	if g.topology == Torus {
		copy(c.row(g.height)[:g.width+2], c.row(0))
	}
}

// measureRow sets reach to the distance to the nearest wall in the same row.
func (c *Clearance) measureRow(g *Grid, y int) {
	line, cells := bitmap(c.line[:c.stride+4*lineMargin]), c.line[2*lineMargin:]
	around := min(lineMargin, g.width) // how far past an edge a wall can matter
	outside := uint64(oneIf(g.topology == Torus)) * maxReach * eachByte
	for at := 0; at < len(line); at += 8 {
		line.putWord(at, outside)
	}
	for i, eight := range g.rows[g.index(0, y)/8:][:(g.width+7)/8] {
		bitmap(cells).putWord(8*i, bitsAsBytes[eight]*maxReach)
	}
	start, length := 2*lineMargin, g.width
	if g.topology == Torus {
		start, length = start-around, length+2*around
		copy(line[start:], cells[g.width-around:g.width])
		for x := range max(around, 8) { // this also covers the guards in the row's last byte
			cells[g.width+x] = cells[x]
		}
	}
	// Any distance is a sum of powers of two.
	for hop := 1; hop < maxReach && hop <= g.width; hop *= 2 {
		lower(line[start:start+wholeVectors(length)], line[start-hop:], line[start+hop:], line[start:], uint8(hop))
	}
	copy(c.row(y)[1:1+wholeVectors(g.width)], cells)
	c.padRow(y)
}

// lowerRow lets the row on one side of y shorten its reach.
func (c *Clearance) lowerRow(y, side int) {
	other := y + side
	if c.topology == Torus {
		other = modulo(other, c.height)
	}
	beside := c.row(other)
	lower(c.row(y)[1:1+wholeVectors(c.width)], beside, beside[1:], beside[2:], 1)
	c.padRow(y)
}

// padRow sets the cells just before and after a row to what lies past its ends.
func (c *Clearance) padRow(y int) {
	row := c.row(y)
	row[0], row[c.width+1] = 0, 0
	if c.topology == Torus {
		row[0], row[c.width+1] = row[c.width], row[1]
	}
}
