package grid

import (
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Fits reports whether all that an agent covers on a cell is open, with no fence across it.
func (g *Map) Fits(x, y, size int) bool {
	if size <= 1 {
		return !g.Blocked(x, y)
	}
	if !g.FitsWalls(x, y, size) {
		return false
	}
	c, _ := g.Wrap(layout.Cell{x, y})
	return !g.HasFences() || !g.Straddles(c, g.BoundSize(size))
}

// FitsWalls is Fits if there were no fences.
func (g *Map) FitsWalls(x, y, size int) bool {
	if size <= 1 {
		return !g.Blocked(x, y)
	}
	c, ok := g.Wrap(layout.Cell{x, y})
	if !ok {
		return false
	}
	if size = g.BoundSize(size); g.Lattice != layout.Square {
		return g.fitsOnHexes(c, size)
	}
	return g.IsOpen(c.X-(size-1)/2, c.Y-(size-1)/2, size, size)
}

// IsOpen reports whether all of a rectangle is open.
func (g *Map) IsOpen(left, top, width, height int) bool {
	for y := top; y < top+height; y++ {
		for done := 0; done < width; done += layout.WindowCells {
			if n := min(width-done, layout.WindowCells); g.OpenRun(left+done, y, n) != hot.LowBits(n) {
				return false
			}
		}
	}
	return true
}

// OpenRun returns a bit for each open cell among n, at most WindowCells, from (x, y) rightwards.
func (g *Map) OpenRun(x, y, n int) uint64 {
	if g.Contains(x, y) && x+n <= g.Width {
		return g.Rows.Window(g.Index(x, y)) & hot.LowBits(n)
	}
	var run uint64
	for done := 0; done < n; { // a piece for each time that the run crosses an edge
		c, inside := g.Wrap(layout.Cell{x + done, y})
		length := n - done
		if inside {
			length = min(length, g.Width-c.X)
			run |= g.Rows.Window(g.Index(c.X, c.Y)) & hot.LowBits(length) << done
		} else if c.X < 0 {
			length = -c.X
		}
		done += length
	}
	return run
}

// FittingTile is Fits for all the cells of the tile whose corner is (left, top).
func (g *Map) FittingTile(left, top, size int) uint64 {
	cells := g.tileBetweenWalls(left, top, size)
	if g.FenceWithin(left-(size-1)/2, top-(size-1)/2, size+7, size+7) {
		for rest := cells; rest != 0; rest &= rest - 1 {
			if c := layout.FirstCell(layout.Cell{left, top}, rest); g.Straddles(c, size) {
				cells &^= layout.TileBit(c)
			}
		}
	}
	return cells
}

func (g *Map) tileBetweenWalls(left, top, size int) uint64 {
	cells := g.InsideTile(left, top)
	if size <= 3 && cells != 0 && (g.Topology != layout.Torus || left > 0 && top > 0 && left+8 < g.Width && top+8 < g.Height) {
		return g.erodedTile(g.TileIndex(layout.Cell{left, top}), size == 3)
	}
	left, top = left-(size-1)/2, top-(size-1)/2
	for row := 0; row < size+7 && cells != 0; row++ {
		// This row of the grid lies under agents on the tile's rows row-size+1 to row.
		under := layout.FirstRows(row+1) &^ layout.FirstRows(row+1-size)
		cells &^= under & (layout.FirstColumn * uint64(^g.FittingRow(left, top+row, size)))
	}
	return cells
}

// erodedTile is FittingTile for size 2 or 3, by shifting the walls of the tiles around onto it.
func (g *Map) erodedTile(i int, three bool) uint64 {
	pitch := g.TilePitch()
	row := func(i int) uint64 {
		t := (*[3]uint64)(g.Tiles[i-1:])
		fits := t[1] & (t[1]>>1&^layout.LastColumn | layout.CrossWest(t[2]))
		if three {
			fits &= t[1]<<1&^layout.FirstColumn | layout.CrossEast(t[0])
		}
		return fits
	}
	here := row(i)
	fits := here & (here>>8 | layout.CrossNorth(row(i+pitch)))
	if three {
		fits &= here<<8 | layout.CrossSouth(row(i-pitch))
	}
	return fits
}

// FittingRow sets bit i if the size cells from (x+i, y) rightwards are open.
func (g *Map) FittingRow(x, y, size int) uint8 {
	const chunk = layout.WindowCells - 7
	fits := uint8(0xff)
	for ; size > 0; x, size = x+chunk, size-chunk {
		n := min(size, chunk)
		run := g.OpenRun(x, y, n+7)
		for length := 1; length < n; length *= 2 { // each bit stands for length open cells
			run &= run >> min(length, n-length)
		}
		fits &= uint8(run)
	}
	return fits
}
