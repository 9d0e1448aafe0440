package jps

import (
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// fan is the inner loop of jump point search in eight directions. From each cell of a
// diagonal it scans ahead along the row and the column, and lists the jump points:
//
//	a → → → #
//	↓ b → → → → J
//	↓ ↓ c → → #      J and K are hits; a wall ends the diagonal after c
//	# K ↓ #
//	    #
type fan struct {
	rows, columns lineScan
	skip          int // 1 to pass over a wall that ends beside the very next cell
	most          int // cells of the diagonal, from 1 to longestFan
	hits          [2*longestFan + 1]hit
}

const longestFan = 60

// lineScan is one half of a fan. A column is a row of the transposed grid.
type lineScan struct {
	open  layout.Bitmap
	pitch int
	first int // the index of the fan's first cell, which is open
	next  int // from one cell of the diagonal to the next
	step  int // along the line: 1 or -1
	limit int // how far from the first cell's line a scan must end in a hit, at least fan.most
}

// hit is a jump point: so many steps along the diagonal, and then along a row or a column.
type hit struct {
	stride        uint16
	slant, column uint8
}

// spreadPortable returns how many cells of the diagonal it scanned, how many hits
// it listed, and whether the agent can step on to the next cell without cutting a corner.
func (f *fan) spreadPortable() (cells, hits int, open bool) {
	for open = true; open && cells < f.most; cells++ {
		for column, s := range [...]*lineScan{&f.rows, &f.columns} {
			i, limit := s.first+cells*s.next, s.limit-cells
			stride, wall := 1, !s.open.Has(i+s.step)
			if wall {
				open = false
			} else if s.step > 0 {
				stride, wall = scanUp(s.open, i+f.skip, s.pitch, limit+1)
				stride += f.skip
			} else {
				stride, wall = scanDown(s.open, i-f.skip, s.pitch, limit+1)
				stride += f.skip
			}
			f.hits[hits] = hit{uint16(min(stride, limit)), uint8(cells), uint8(column)}
			hits += hot.OneIf(!wall || stride > limit)
		}
		open = open && f.rows.open.Has(f.rows.first+(cells+1)*f.rows.next)
	}
	return cells, hits, open
}

// scanUp returns the distance from index i up to the first wall, or the first
// cell beside which a wall has just ended. It examines 56 cells at a time, and
// returns longest once it has passed that many.
func scanUp(b layout.Bitmap, i, pitch, longest int) (stride int, wall bool) {
	ahead := ^uint64(1) << (i & 7)
	for at := i >> 3; at<<3 < i+longest; at, ahead = at+layout.WindowCells/8, ^layout.FirstRow {
		above, line, below := b.Word(at-pitch>>3), b.Word(at), b.Word(at+pitch>>3)
		if stops := (above&^(above<<1) | below&^(below<<1) | ^line) & ahead; stops != 0 {
			bit := bits.TrailingZeros64(stops)
			return at<<3 + bit - i, line>>(bit&63)&1 == 0
		}
	}
	return longest, false
}

// scanDown is scanUp in a mirror.
func scanDown(b layout.Bitmap, i, pitch, longest int) (stride int, wall bool) {
	ahead := hot.LowBits(layout.WindowCells + i&7)
	for at := (i - layout.WindowCells) >> 3; at<<3+layout.WindowCells+8 > i-longest; at, ahead = at-layout.WindowCells/8, hot.LowBits(layout.WindowCells) {
		above, line, below := b.Word(at-pitch>>3), b.Word(at), b.Word(at+pitch>>3)
		if stops := (above&^(above>>1) | below&^(below>>1) | ^line) & ahead; stops != 0 {
			bit := bits.Len64(stops) - 1
			return i - at<<3 - bit, line>>(bit&63)&1 == 0
		}
	}
	return longest, false
}
