package search

// Fits reports whether an agent size cells wide can stand on the cell: whether
// the square from x-(size-1)/2 to x+size/2, and the same in y, is open.
// A size below 1 means 1.
func (g *Grid) Fits(x, y, size int) bool {
	if size <= 1 {
		return !g.Blocked(x, y)
	}
	c, ok := g.wrap(Cell{x, y})
	if !ok {
		return false
	}
	size = g.boundSize(size)
	return g.isOpen(c.X-(size-1)/2, c.Y-(size-1)/2, size, size)
}

// isOpen reports whether all of a rectangle is open.
func (g *Grid) isOpen(left, top, width, height int) bool {
	for y := top; y < top+height; y++ {
		for done := 0; done < width; done += windowCells {
			if n := min(width-done, windowCells); g.openRun(left+done, y, n) != lowBits(n) {
				return false
			}
		}
	}
	return true
}

// boundSize returns a size, at least 1 and small enough to loop over, that fits wherever size does.
func (s *shape) boundSize(size int) int { return clamp(size, 1, max(s.width, s.height)+1) }

// openRun returns a bit for each open cell among n, at most windowCells, from (x, y) rightwards.
func (g *Grid) openRun(x, y, n int) uint64 {
	if g.contains(x, y) && x+n <= g.width {
		return g.rows.window(g.index(x, y)) & lowBits(n)
	}
	var run uint64
	for done := 0; done < n; { // a piece for each time that the run crosses an edge
		c, inside := g.wrap(Cell{x + done, y})
		length := n - done
		if inside {
			length = min(length, g.width-c.X)
			run |= g.rows.window(g.index(c.X, c.Y)) & lowBits(length) << done
		} else if c.X < 0 {
			length = -c.X
		}
		done += length
	}
	return run
}

// fittingTile is Fits for all the cells of the tile whose corner is (left, top).
func (g *Grid) fittingTile(left, top, size int) uint64 {
	cells := g.insideTile(left, top)
	if size <= 3 && cells != 0 && (g.topology != Torus || left > 0 && top > 0 && left+8 < g.width && top+8 < g.height) {
		return g.erodedTile(g.tileIndex(Cell{left, top}), size == 3)
	}
	left, top = left-(size-1)/2, top-(size-1)/2
	for row := 0; row < size+7 && cells != 0; row++ {
		// This row of the grid lies under agents on the tile's rows row-size+1 to row.
		under := firstRows(row+1) &^ firstRows(row+1-size)
		cells &^= under & (firstColumn * uint64(^g.fittingRow(left, top+row, size)))
	}
	return cells
}

// erodedTile is fittingTile for size 2 or 3, by shifting the walls of the tiles around onto it.
func (g *Grid) erodedTile(i int, three bool) uint64 {
	pitch := g.tilePitch()
	row := func(i int) uint64 {
		t := (*[3]uint64)(g.tiles[i-1:])
		fits := t[1] & (t[1]>>1&^lastColumn | crossWest(t[2]))
		if three {
			fits &= t[1]<<1&^firstColumn | crossEast(t[0])
		}
		return fits
	}
	here := row(i)
	fits := here & (here>>8 | crossNorth(row(i+pitch)))
	if three {
		fits &= here<<8 | crossSouth(row(i-pitch))
	}
	return fits
}

// fittingRow sets bit i if the size cells from (x+i, y) rightwards are open.
func (g *Grid) fittingRow(x, y, size int) uint8 {
	const chunk = windowCells - 7
	fits := uint8(0xff)
	for ; size > 0; x, size = x+chunk, size-chunk {
		n := min(size, chunk)
		run := g.openRun(x, y, n+7)
		for length := 1; length < n; length *= 2 { // each bit stands for length open cells
			run &= run >> min(length, n-length)
		}
		fits &= uint8(run)
	}
	return fits
}
