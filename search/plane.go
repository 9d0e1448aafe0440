package search

// plane is the cells on which an agent fits, by rows or by columns, for a search
// that jumps. For a wide agent that is the grid with its walls grown, which is
// worked out a line at a time, as far as the search goes:
//
//	. . . . .        . . . . #
//	. . . . .        . # # . #    an agent of size 2 covers its own
//	. . # . .   →    . # # . #    cell, and one more to the right,
//	. . . . .        # # # # #    below, and below to the right
type plane struct {
	shape // transposed for columns
	open  bitmap

	grid       *Grid
	size       int
	transposed bool
	first, end int    // the lines that are worked out
	memory     bitmap // for open
}

// widestJumper is the greatest size that a plane serves.
const widestJumper = 3

func (p *plane) reserve(s *shape) { p.memory = atLeast(p.memory, s.bitmapBytes()+8) }

func (p *plane) start(g *Grid, size int, transposed bool) {
	p.shape, p.open, p.grid, p.size, p.transposed = g.shape, g.rows, g, size, transposed
	if transposed {
		p.shape, p.open = g.transposed, g.columns
	}
	if p.first, p.end = -MaxSide*MaxSide, MaxSide*MaxSide; size > 1 {
		p.open, p.first, p.end = p.memory, MaxSide, -MaxSide
	}
}

// cover makes open true of some lines, and of the one on either side.
func (p *plane) cover(first, last int) {
	if first <= p.first || last+1 >= p.end {
		p.extend(first-1, last+2)
	}
}

func (p *plane) extend(first, end int) {
	const stretch = 4 // lines beyond those asked for, to make fewer calls
	if p.first > p.end {
		p.first, p.end = clamp(first, 0, p.height), clamp(first, 0, p.height)
	}
	if first < p.first {
		p.erode(first-stretch, p.first)
		p.first = first - stretch
	}
	if end > p.end {
		p.erode(p.end, end+stretch)
		p.end = end + stretch
	}
}

// erode works out some lines. They follow each other in memory with guards between, so it takes them as one.
func (p *plane) erode(first, end int) {
	if first < 0 {
		clear(p.open[:p.index(0, 0)/8])
	}
	if end > p.height {
		clear(p.open[p.index(0, p.height)/8 : p.bitmapBytes()])
	}
	if first, end = max(first, 0), min(end, p.height); first >= end {
		return
	}
	walls := p.grid.rows
	if p.transposed {
		walls = p.grid.columns
	}
	// Size 3 needs what lies before a cell too. Size 2 looks at the cell itself in its place.
	pitch, before := p.pitch/8, p.size&1*p.pitch/8
	ignoreLeft := uint64(p.size&1 - 1)
	stack := func(at int) uint64 { return walls.word(at-before) & walls.word(at) & walls.word(at+pitch) }
	open, at, stop := p.open, p.index(0, first)/8, p.index(0, end)/8
	kept := open.word(stop)
	for last, here := uint64(0), stack(at); at < stop; at += 8 {
		next := stack(min(at+8, stop))
		open.putWord(at, (here<<1|last>>63|ignoreLeft)&here&(here>>1|next<<63))
		last, here = here, next
	}
	p.open.putWord(stop, kept)
	if p.grid.topology == Torus {
		p.mendSeams(first, end)
	}
}

// mendSeams opens the cells at the edges of a torus on which the agent fits by overhanging.
func (p *plane) mendSeams(first, end int) {
	for y := first; y < end; y++ {
		stride := max(p.width-1, 1)
		if y == 0 || y == p.height-1 {
			stride = 1
		}
		for x := 0; x < p.width; x += stride {
			if !p.transposed && p.grid.Fits(x, y, p.size) || p.transposed && p.grid.Fits(y, x, p.size) {
				p.open.set(p.index(x, y))
			}
		}
	}
}
