package layout

import (
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/hot"
)

// A tile is 8×8 cells in one word, so that one instruction acts on 64 cells.
// Shifting the word moves them all a step; a mask stops them wrapping into the next row.
//
//	 0  1  2  3  4  5  6  7        >>8
//	 8  9 10 11 12 13 14 15         N
//	 :                    :   >>1 W   E <<1
//	56 57 58 59 60 61 62 63         S
//	                               <<8
const (
	FirstColumn uint64 = 0x0101010101010101
	LastColumn         = FirstColumn << 7
	FirstRow    uint64 = 0xff
)

// Neighbours returns the cells of the same tile that are one step from any of cells.
func Neighbours(cells uint64) uint64 {
	return (cells<<1)&^FirstColumn | (cells>>1)&^LastColumn | cells<<8 | cells>>8
}

// CrossEast returns the cells of the tile to the east that are one step from any of cells.
func CrossEast(cells uint64) uint64 { return (cells >> 7) & FirstColumn }

// CrossWest is CrossEast for the tile to the west.
func CrossWest(cells uint64) uint64 { return (cells & FirstColumn) << 7 }

// CrossSouth is CrossEast for the tile to the south.
func CrossSouth(cells uint64) uint64 { return cells >> 56 }

// CrossNorth is CrossEast for the tile to the north.
func CrossNorth(cells uint64) uint64 { return cells << 56 }

// FirstColumns returns the first n columns of a tile, for any n.
func FirstColumns(n int) uint64 { return FirstColumn * hot.LowBits(hot.Clamp(n, 0, 8)) }

// FirstRows returns the first n rows of a tile, for any n.
func FirstRows(n int) uint64 { return hot.LowBits(8 * hot.Clamp(n, 0, 8)) }

// TileBit returns the bit of a cell within its tile.
func TileBit(c Cell) uint64 { return 1 << ((c.Y&7)<<3 | c.X&7) }

// FirstCell returns the cell of the lowest bit of cells, in the tile whose corner is given.
func FirstCell(corner Cell, cells uint64) Cell {
	bit := bits.TrailingZeros64(cells)
	return Cell{corner.X + bit&7, corner.Y + bit>>3}
}

// TilePitch returns the length of a row of tiles. They are stored inside a ring of empty guard tiles.
func (s *Shape) TilePitch() int { return (s.Width+7)>>3 + 2 }

// TileCount returns the number of tiles, guards included.
func (s *Shape) TileCount() int { return ((s.Height+7)>>3 + 2) * s.TilePitch() }

// TileIndex returns the place of the tile that holds a wrapped cell.
func (s *Shape) TileIndex(c Cell) int { return (c.Y>>3+1)*s.TilePitch() + c.X>>3 + 1 }

// InsideTile returns the cells of the tile at (left, top) that belong to the grid.
func (s *Shape) InsideTile(left, top int) uint64 {
	if left < 0 || top < 0 {
		return 0
	}
	return FirstColumns(s.Width-left) & FirstRows(s.Height-top)
}

// FilledTiles returns tiles with every cell of the grid set.
func (s *Shape) FilledTiles() []uint64 {
	tiles := make([]uint64, s.TileCount())
	for top := 0; top < s.Height; top += 8 {
		for left := 0; left < s.Width; left += 8 {
			tiles[s.TileIndex(Cell{left, top})] = s.InsideTile(left, top)
		}
	}
	return tiles
}

// SlideUp moves cells towards higher bits, shift bits a step, for as long as they
// enter cells of track, and keeps every cell passed. It doubles its stride each
// time, so three moves cover the seven steps across a tile.
func SlideUp(cells, track uint64, shift uint) uint64 {
	cells |= cells << shift & track
	track &= track << shift
	cells |= cells << (2 * shift) & track
	track &= track << (2 * shift)
	return cells | cells<<(4*shift)&track
}

// SlideDown is SlideUp towards lower bits.
func SlideDown(cells, track uint64, shift uint) uint64 {
	cells |= cells >> shift & track
	track &= track >> shift
	cells |= cells >> (2 * shift) & track
	track &= track >> (2 * shift)
	return cells | cells>>(4*shift)&track
}
