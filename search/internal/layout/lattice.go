package layout

import "github.com/hud-asteroids/engine/search/internal/hot"

// Lattice says whether cells are squares or hexes. The public search.Layout explains the values.
type Lattice uint8

// The lattices.
const (
	Square Lattice = iota
	PointyOdd
	PointyEven
	FlatOdd
	FlatEven
	Lattices
)

// Hexes are stored by column and row, and reckoned with in doubled coordinates. Those count half
// cells along a row, so that an offset means the same from every cell:
//
//	   -1,-1   1,-1
//	-2,0    0,0    2,0
//	   -1,1    1,1
//
// Flat hexes are pointy ones with X and Y exchanged.

// HexSteps are the offsets of the six neighbours in doubled coordinates, in turn.
var HexSteps = [6]Cell{{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}}

// IsFlat reports whether it is the columns that are staggered.
func (l Lattice) IsFlat() bool { return l >= FlatOdd }

// AsPointy exchanges X and Y on flat hexes. It undoes itself.
func (l Lattice) AsPointy(c Cell) Cell {
	if l.IsFlat() {
		return Cell{c.Y, c.X}
	}
	return c
}

// Shift is 1 for a row of pointy hexes, or a column of flat ones, that is moved on by half a cell.
func (l Lattice) Shift(row int) int { return (row + int(l) + 1) & 1 }

// Doubled returns the doubled coordinates of a hex. A square needs no others than its own.
func (l Lattice) Doubled(c Cell) Cell {
	if l == Square {
		return c
	}
	c = l.AsPointy(c)
	return Cell{2*c.X + l.Shift(c.Y), c.Y}
}

// Moved returns the hex at an offset in doubled coordinates, unwrapped.
func (l Lattice) Moved(c, by Cell) Cell {
	c = l.Doubled(c)
	return l.AsPointy(Cell{(c.X + by.X) >> 1, c.Y + by.Y})
}

// HexLength returns the number of steps in an offset in doubled coordinates.
func HexLength(offset Cell) int {
	x, y := hot.Abs(offset.X), hot.Abs(offset.Y)
	return max(y, (x+y)>>1)
}

// Period returns the size of a grid in the coordinates of Lattice.Doubled.
func (s *Shape) Period() Cell {
	size := s.Lattice.AsPointy(Cell{s.Width, s.Height})
	return Cell{size.X << hot.OneIf(s.Lattice != Square), size.Y}
}

// EdgesMesh is false for a torus of hexes whose first and last rows are shifted alike.
func (s *Shape) EdgesMesh() bool {
	return s.Topology != Torus || s.Lattice == Square || s.Period().Y%2 == 0
}
