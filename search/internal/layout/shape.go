// Package layout packs cells into memory: flat arrays with guards round them, bitmaps,
// tiles of 8×8 cells in a word, and blocks of 16×16 in a vector.
package layout

import "github.com/hud-asteroids/engine/search/internal/hot"

// MaxSide is the greatest width or height of a grid.
const MaxSide = 8192

// Cell is a position. It has no name of its own, so a slice of them passes between packages uncopied.
type Cell = struct{ X, Y int }

// Topology says what lies past the edge of a grid.
type Topology uint8

// The topologies.
const (
	Bounded Topology = iota
	Torus
)

// Shape is a grid's size and topology, and the index of each cell in a flat
// array. Guards surround the cells, so index±1 and index±pitch always exist:
//
//	margin  - - - - - - - -
//	        a b c d e - - -    pitch is a multiple of 16, so every row starts
//	        f g h i j - - -    a byte of bits, and a vector of distances
//	        - - - - - - - -  margin
type Shape struct {
	Width    int      `was:"width"`
	Height   int      `was:"height"`
	Pitch    int      `was:"pitch"`
	Topology Topology `was:"topology"`
	Lattice  Lattice
}

// Margin lets a scan load a whole word at any cell.
const Margin = 64

// NewShape chooses the pitch for a size.
func NewShape(width, height int, topology Topology) Shape {
	return Shape{Width: width, Height: height, Pitch: width&^15 + 16, Topology: topology}
}

// ShapeToReserve is NewShape for sizes that nobody has checked.
func ShapeToReserve(width, height int) Shape {
	return NewShape(hot.Clamp(width, 1, MaxSide), hot.Clamp(height, 1, MaxSide), Bounded)
}

// Area returns the number of cells.
func (s *Shape) Area() int { return s.Width * s.Height }

// Indexes returns the length of a flat array, guards included.
func (s *Shape) Indexes() int { return Margin + (s.Height+2)*s.Pitch + Margin }

// Index returns the place of a wrapped cell in a flat array.
func (s *Shape) Index(x, y int) int { return Margin + (y+1)*s.Pitch + x }

// CellAt undoes Index.
func (s *Shape) CellAt(index uint32) Cell {
	index -= Margin
	return Cell{int(index % uint32(s.Pitch)), int(index/uint32(s.Pitch)) - 1}
}

// Contains reports whether a cell is on the grid without wrapping.
func (s *Shape) Contains(x, y int) bool {
	return uint(x) < uint(s.Width) && uint(y) < uint(s.Height)
}

// Wrap returns the cell that c names, and false if it is outside a bounded grid.
func (s *Shape) Wrap(c Cell) (Cell, bool) {
	if uint(c.X) < uint(s.Width) && uint(c.Y) < uint(s.Height) { // with Contains, the public wrapper is too large to inline
		return c, true
	}
	if s.Topology != Torus {
		return c, false
	}
	return Cell{hot.Modulo(c.X, s.Width), hot.Modulo(c.Y, s.Height)}, true
}

// OnSeam reports whether a step from c can wrap round a torus.
func (s *Shape) OnSeam(c Cell) bool {
	return s.Topology == Torus && (c.X == 0 || c.Y == 0 || c.X == s.Width-1 || c.Y == s.Height-1)
}

// Box is the cells from low to high, both included.
type Box struct{ Low, High Cell }

// Has reports whether c is in the box.
func (b Box) Has(c Cell) bool {
	return uint(c.X-b.Low.X) <= uint(b.High.X-b.Low.X) && uint(c.Y-b.Low.Y) <= uint(b.High.Y-b.Low.Y)
}

// Grown returns the box with so many more cells on every side.
func (b Box) Grown(by int) Box {
	return Box{Cell{b.Low.X - by, b.Low.Y - by}, Cell{b.High.X + by, b.High.Y + by}}
}

// With returns the smallest box that holds both b and c.
func (b Box) With(c Cell) Box {
	return Box{Cell{min(b.Low.X, c.X), min(b.Low.Y, c.Y)}, Cell{max(b.High.X, c.X), max(b.High.Y, c.Y)}}
}

// BoundSize returns a size, at least 1 and small enough to loop over, that fits wherever size does.
func (s *Shape) BoundSize(size int) int { return hot.Clamp(size, 1, s.Width+s.Height+1) }
