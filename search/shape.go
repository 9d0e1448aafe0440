package search

import "math/bits"

// MaxSide is the greatest width or height of a [Grid].
const MaxSide = 8192

// Cell is a position on a grid. X grows to the right and Y downwards.
type Cell struct{ X, Y int }

// Topology says what lies past the edge of a grid.
type Topology uint8

const (
	// Bounded grids are walled in: outside cells read as blocked and ignore writes.
	Bounded Topology = iota
	// Torus grids join opposite edges: every coordinate is wrapped.
	Torus
)

// shape is a grid's size and topology, and the index of each cell in a flat
// array. Guards surround the cells, so index±1 and index±pitch always exist:
//
//	margin  - - - - - - - -
//	        a b c d e - - -    pitch is a multiple of 16, so every row starts
//	        f g h i j - - -    a byte of bits, and a vector of distances
//	        - - - - - - - -  margin
type shape struct {
	width, height int
	pitch         int
	topology      Topology
}

// margin lets a scan load a whole word at any cell.
const margin = 64

func newShape(width, height int, topology Topology) shape {
	return shape{width: width, height: height, pitch: width&^15 + 16, topology: topology}
}

// shapeToReserve is newShape for sizes that nobody has checked.
func shapeToReserve(width, height int) shape {
	return newShape(clamp(width, 1, MaxSide), clamp(height, 1, MaxSide), Bounded)
}

func (s *shape) area() int { return s.width * s.height }

// indexes returns the length of a flat array, guards included.
func (s *shape) indexes() int { return margin + (s.height+2)*s.pitch + margin }

func (s *shape) index(x, y int) int { return margin + (y+1)*s.pitch + x }

func (s *shape) cellAt(index uint32) Cell {
	index -= margin
	return Cell{int(index % uint32(s.pitch)), int(index/uint32(s.pitch)) - 1}
}

func (s *shape) contains(x, y int) bool {
	return uint(x) < uint(s.width) && uint(y) < uint(s.height)
}

// wrap returns the cell that c names, and false if it is outside a bounded grid.
func (s *shape) wrap(c Cell) (Cell, bool) {
	if s.contains(c.X, c.Y) {
		return c, true
	}
	if s.topology != Torus {
		return c, false
	}
	return Cell{modulo(c.X, s.width), modulo(c.Y, s.height)}, true
}

// onSeam reports whether a step from c can wrap round a torus.
func (s *shape) onSeam(c Cell) bool {
	return s.topology == Torus && (c.X == 0 || c.Y == 0 || c.X == s.width-1 || c.Y == s.height-1)
}

// estimate is [Grid.Estimate] for cells that are already wrapped.
func (s *shape) estimate(from, to Cell, moves Moves) Cost {
	dx, dy := abs(from.X-to.X), abs(from.Y-to.Y)
	if s.topology == Torus {
		dx, dy = min(dx, s.width-dx), min(dy, s.height-dy)
	}
	if moves == Four {
		return Cost(dx+dy) * Straight
	}
	return Cost(max(dx, dy))*Straight + Cost(min(dx, dy))*(Diagonal-Straight)
}

// modulo is a % n, but never negative.
func modulo(a, n int) int { return (a%n + n) % n }

// abs has no branch to mispredict.
func abs(n int) int {
	sign := n >> (bits.UintSize - 1)
	return n ^ sign - sign
}

func clamp(v, lowest, highest int) int { return max(lowest, min(v, highest)) }

// oneIf compiles without a branch. Inner loops use it to append to a list
// conditionally: always store, then grow the list by oneIf(wanted).
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// atLeast returns s if it has n elements or more, and else n zeroes.
func atLeast[T any](s []T, n int) []T {
	if len(s) >= n {
		return s
	}
	return make([]T, n)
}

// withRoom returns s if it has capacity for n elements, and else a copy that has.
func withRoom[T any](s []T, n int) []T {
	if cap(s) >= n {
		return s
	}
	return append(make([]T, 0, n), s...)
}
