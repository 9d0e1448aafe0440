package layout

import "github.com/hud-asteroids/engine/search/internal/hot"

// BlockSide is the side of a block: the square of cells that fits one vector register.
const BlockSide = 16

// Lanes is a block's cells: a lane of 16 bits for each column, with the top row lowest.
type Lanes [4]uint64

// Column returns the lane of column x, modulo 16.
func (l *Lanes) Column(x int) uint64 { return l[x>>2&3] >> (x & 3 * 16) & 0xffff }

// AddColumn sets some rows in that lane.
func (l *Lanes) AddColumn(x int, rows uint64) { l[x>>2&3] |= rows << (x & 3 * 16) }

// Flip inverts the bit of a cell.
func (l *Lanes) Flip(c Cell) { l[c.X>>2&3] ^= 1 << (c.X&3*16 + c.Y&15) }

// Exceeds reports whether l has a cell that other lacks.
func (l *Lanes) Exceeds(other *Lanes) bool {
	return l[0]&^other[0]|l[1]&^other[1]|l[2]&^other[2]|l[3]&^other[3] != 0
}

// BlockLayout has a tighter pitch than NewShape, as each of its cells is large.
func (s *Shape) BlockLayout() Shape {
	across, down := (s.Width+BlockSide-1)>>4, (s.Height+BlockSide-1)>>4
	return Shape{Width: across, Height: down, Pitch: across&^7 + 8, Topology: s.Topology}
}

// BlockCount is Indexes without the margins, for a layout of blocks.
func (s *Shape) BlockCount() int { return s.Indexes() - 2*Margin }

// BlockIndex is Index without the margins.
func (s *Shape) BlockIndex(x, y int) int { return (y+1)*s.Pitch + x }

// FilledLanes returns blocks with every cell of the grid set.
func (s *Shape) FilledLanes() []Lanes {
	blocks := s.BlockLayout()
	all := make([]Lanes, blocks.BlockCount())
	for top := 0; top < s.Height; top += BlockSide {
		for x := range s.Width {
			all[blocks.BlockIndex(x>>4, top>>4)].AddColumn(x, hot.LowBits(min(s.Height-top, BlockSide)))
		}
	}
	return all
}
