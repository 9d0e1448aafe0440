package jps

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// plane is the cells on which an agent fits, by rows or by columns, for a search
// that jumps. For a wide agent that is the grid with its walls grown, which is
// worked out a line at a time, as far as the search goes:
//
//	. . . . .        . . . . #
//	. . . . .        . # # . #    an agent of size 2 covers its own
//	. . # . .   →    . # # . #    cell, and one more to the right,
//	. . . . .        # # # # #    below, and below to the right
type plane struct {
	layout.Shape // transposed for columns
	open         layout.Bitmap

	grid       *grid.Map
	size       int
	transposed bool
	first, end int           // the lines that are worked out
	memory     layout.Bitmap // for open
}

// WidestJumper is the greatest size that a plane serves.
const WidestJumper = 3

func (p *plane) reserve(s *layout.Shape) { p.memory = hot.AtLeast(p.memory, s.BitmapBytes()+8) }

func (p *plane) start(g *grid.Map, size int, transposed bool) {
	p.Shape, p.open, p.grid, p.size, p.transposed = g.Shape, g.Rows, g, size, transposed
	if transposed {
		p.Shape, p.open = g.Transposed, g.Columns
	}
	if p.first, p.end = -layout.MaxSide*layout.MaxSide, layout.MaxSide*layout.MaxSide; size > 1 {
		p.open, p.first, p.end = p.memory, layout.MaxSide, -layout.MaxSide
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
		p.first, p.end = hot.Clamp(first, 0, p.Height), hot.Clamp(first, 0, p.Height)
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
		clear(p.open[:p.Index(0, 0)/8])
	}
	if end > p.Height {
		clear(p.open[p.Index(0, p.Height)/8 : p.BitmapBytes()])
	}
	if first, end = max(first, 0), min(end, p.Height); first >= end {
		return
	}
	walls := p.grid.Rows
	if p.transposed {
		walls = p.grid.Columns
	}
	// Size 3 needs what lies before a cell too. Size 2 looks at the cell itself in its place.
	pitch, before := p.Pitch/8, p.size&1*p.Pitch/8
	ignoreLeft := uint64(p.size&1 - 1)
	stack := func(at int) uint64 { return walls.Word(at-before) & walls.Word(at) & walls.Word(at+pitch) }
	open, at, stop := p.open, p.Index(0, first)/8, p.Index(0, end)/8
	kept := open.Word(stop)
	for last, here := uint64(0), stack(at); at < stop; at += 8 {
		next := stack(min(at+8, stop))
		open.PutWord(at, (here<<1|last>>63|ignoreLeft)&here&(here>>1|next<<63))
		last, here = here, next
	}
	p.open.PutWord(stop, kept)
	if p.grid.Topology == layout.Torus {
		p.openSeams(first, end)
	}
}

// openSeams opens the cells at the edges of a torus on which the agent fits by overhanging.
func (p *plane) openSeams(first, end int) {
	for y := first; y < end; y++ {
		stride := max(p.Width-1, 1)
		if y == 0 || y == p.Height-1 {
			stride = 1
		}
		for x := 0; x < p.Width; x += stride {
			if !p.transposed && p.grid.FitsWalls(x, y, p.size) || p.transposed && p.grid.FitsWalls(y, x, p.size) {
				p.open.Set(p.Index(x, y))
			}
		}
	}
}
