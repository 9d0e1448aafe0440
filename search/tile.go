package search

import "math/bits"

// A tile is 8×8 cells in one word, so that one instruction acts on 64 cells.
// Shifting the word moves them all a step; a mask stops them wrapping into the next row.
//
//	 0  1  2  3  4  5  6  7        >>8
//	 8  9 10 11 12 13 14 15         N
//	 :                    :   >>1 W   E <<1
//	56 57 58 59 60 61 62 63         S
//	                               <<8
const (
	firstColumn uint64 = 0x0101010101010101
	lastColumn         = firstColumn << 7
	firstRow    uint64 = 0xff
)

// neighbours returns the cells of the same tile that are one step from any of cells.
func neighbours(cells uint64) uint64 {
	return (cells<<1)&^firstColumn | (cells>>1)&^lastColumn | cells<<8 | cells>>8
}

// Each of these returns the cells of the adjacent tile that are one step from any of cells.
func crossEast(cells uint64) uint64  { return (cells >> 7) & firstColumn }
func crossWest(cells uint64) uint64  { return (cells & firstColumn) << 7 }
func crossSouth(cells uint64) uint64 { return cells >> 56 }
func crossNorth(cells uint64) uint64 { return cells << 56 }

// firstColumns and firstRows return the first n columns or rows of a tile, for any n.
func firstColumns(n int) uint64 { return firstColumn * lowBits(clamp(n, 0, 8)) }
func firstRows(n int) uint64    { return lowBits(8 * clamp(n, 0, 8)) }

func tileBit(c Cell) uint64 { return 1 << ((c.Y&7)<<3 | c.X&7) }

// firstCell returns the cell of the lowest bit of cells, in the tile whose corner is given.
func firstCell(corner Cell, cells uint64) Cell {
	bit := bits.TrailingZeros64(cells)
	return Cell{corner.X + bit&7, corner.Y + bit>>3}
}

// Tiles are stored row by row, inside a ring of empty guard tiles.
func (s *shape) tilePitch() int       { return (s.width+7)>>3 + 2 }
func (s *shape) tileCount() int       { return ((s.height+7)>>3 + 2) * s.tilePitch() }
func (s *shape) tileIndex(c Cell) int { return (c.Y>>3+1)*s.tilePitch() + c.X>>3 + 1 }

// insideTile returns the cells of the tile at (left, top) that belong to the grid.
func (s *shape) insideTile(left, top int) uint64 {
	if left < 0 || top < 0 {
		return 0
	}
	return firstColumns(s.width-left) & firstRows(s.height-top)
}

func (s *shape) filledTiles() []uint64 {
	tiles := make([]uint64, s.tileCount())
	for top := 0; top < s.height; top += 8 {
		for left := 0; left < s.width; left += 8 {
			tiles[s.tileIndex(Cell{left, top})] = s.insideTile(left, top)
		}
	}
	return tiles
}

// slideUp moves cells towards higher bits, shift bits a step, for as long as they
// enter cells of track, and keeps every cell passed. It doubles its stride each
// time, so three moves cover the seven steps across a tile.
func slideUp(cells, track uint64, shift uint) uint64 {
	cells |= cells << shift & track
	track &= track << shift
	cells |= cells << (2 * shift) & track
	track &= track << (2 * shift)
	return cells | cells<<(4*shift)&track
}

// slideDown is slideUp towards lower bits.
func slideDown(cells, track uint64, shift uint) uint64 {
	cells |= cells >> shift & track
	track &= track >> shift
	cells |= cells >> (2 * shift) & track
	track &= track >> (2 * shift)
	return cells | cells>>(4*shift)&track
}
