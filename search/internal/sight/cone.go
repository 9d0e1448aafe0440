package sight

import (
	"math"
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Cone is the directions in which an eye looks. The zero value is all of them.
type Cone struct {
	facing  layout.Cell // as Lattice.Doubled counts
	stretch int64       // the square of a row's height, in the units of X
	narrow  bool        // it spans at most half a turn
	// spread is 1 + the cosine of its angle, in units of cosineOne. That is twice the squared cosine of half the angle.
	spread uint64
}

const cosineOne = 1 << 16

// NewCone returns the cone of so many degrees from a cell toward the one at an offset.
func NewCone(l layout.Lattice, from, facing layout.Cell, degrees int) Cone {
	if degrees <= 0 || degrees >= 360 || facing == (layout.Cell{}) {
		return Cone{}
	}
	for max(facing.X, facing.Y) > layout.MaxSide || min(facing.X, facing.Y) < -layout.MaxSide { // so that the products fit
		facing = layout.Cell{facing.X / 2, facing.Y / 2}
	}
	near, far := l.Doubled(from), l.Doubled(layout.Cell{from.X + facing.X, from.Y + facing.Y})
	// No whole degree's cosine is near enough to a tie for processors to round it differently.
	spread := cosineOne + math.Round(cosineOne*math.Cos(float64(degrees)*math.Pi/180))
	return Cone{layout.Cell{far.X - near.X, far.Y - near.Y}, int64(1 + 2*hot.OneIf(l != layout.Square)), degrees <= 180, uint64(spread)}
}

func (c *Cone) isWhole() bool { return c.stretch == 0 }

func (c *Cone) dot(a, b layout.Cell) int64 {
	return int64(a.X)*int64(b.X) + c.stretch*int64(a.Y)*int64(b.Y)
}

// has reports whether an offset from the eye lies in the cone or on its edge.
func (c *Cone) has(offset layout.Cell) bool {
	along := c.dot(offset, c.facing)
	if along >= 0 && !c.narrow || along < 0 && c.narrow {
		return !c.narrow
	}
	high, low := bits.Mul64(uint64(along*along), 2*cosineOne)
	edgeHigh, edgeLow := bits.Mul64(uint64(c.dot(offset, offset)*c.dot(c.facing, c.facing)), c.spread)
	return high == edgeHigh && low == edgeLow || c.narrow == (high > edgeHigh || high == edgeHigh && low > edgeLow)
}
