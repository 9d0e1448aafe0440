package components

import (
	"math/bits"

	"github.com/hud-asteroids/engine/search"
)

// Fixed is a number of cells with 16 binary places.
type Fixed int32

const places = 16

// One is one cell. Write other lengths from it: 3 * One / 2.
const One Fixed = 1 << places

// Floor returns the cell coordinate that f lies in. It rounds down below zero too.
func (f Fixed) Floor() int { return int(f >> places) }

// Mul returns f × g, rounded toward zero so that no direction is favoured.
func (f Fixed) Mul(g Fixed) Fixed { return Fixed(int64(f) * int64(g) / int64(One)) }

// Abs returns f without its sign.
func (f Fixed) Abs() Fixed { return max(f, -f) }

// Float64 returns f in cells, for drawing. Keep the result out of the simulation.
func (f Fixed) Float64() float64 { return float64(f) / float64(One) }

// Vec is a position, an offset or a velocity. X grows to the right and Y downward.
type Vec struct{ X, Y Fixed }

// Center returns the middle of a cell.
func Center(c search.Cell) Vec { return Vec{Fixed(c.X)*One + One/2, Fixed(c.Y)*One + One/2} }

// Cell returns the cell that v lies in.
func (v Vec) Cell() search.Cell { return search.Cell{X: v.X.Floor(), Y: v.Y.Floor()} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v − w. Between positions use the engine's Delta, which knows about wrap.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v × f.
func (v Vec) Scale(f Fixed) Vec { return Vec{v.X.Mul(f), v.Y.Mul(f)} }

// Length returns the length of v, rounded down.
func (v Vec) Length() Fixed {
	if v.X == 0 || v.Y == 0 {
		return (v.X + v.Y).Abs()
	}
	x, y := int64(v.X), int64(v.Y)
	return Fixed(sqrt(uint64(x*x) + uint64(y*y)))
}

// WithLength returns a vector that points as v does and has the given length.
// The zero vector stays zero.
func (v Vec) WithLength(length Fixed) Vec {
	if v.X == 0 || v.Y == 0 { // along an axis, as on most of a route, there is nothing to divide
		return Vec{min(max(v.X, -1), 1) * length, min(max(v.Y, -1), 1) * length}
	}
	now := int64(v.Length())
	return Vec{Fixed(int64(v.X) * int64(length) / now), Fixed(int64(v.Y) * int64(length) / now)}
}

// sqrt is Newton's method from above, which stops at the floor of the root of n > 0.
func sqrt(n uint64) uint64 {
	root := uint64(1) << ((bits.Len64(n) + 1) / 2)
	for {
		next := (root + n/root) / 2
		if next >= root {
			return root
		}
		root = next
	}
}
