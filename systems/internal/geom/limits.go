package geom

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
)

// Within these limits no sum of places, sizes and a tick's motion overflows.
const (
	// MaxSpeed is the most that a body moves along an axis in a tick.
	MaxSpeed = 4096 * one
	// MaxExtent is the largest radius, and the largest half-size.
	MaxExtent = 4096 * one
	// MaxApart is the most that two positions differ by along an axis.
	MaxApart = highest - lowest

	lowest, highest = -4096 * one, (search.MaxSide + 4096) * one
)

func clamp(v vec, low, high fixed) vec {
	return vec{X: min(max(v.X, low), high), Y: min(max(v.Y, low), high)}
}

// LimitSpeed saturates each axis of a velocity.
func LimitSpeed(v vec) vec { return clamp(v, -MaxSpeed, MaxSpeed) }

// LimitShape saturates a shape's sizes, and takes negative ones as zero.
func LimitShape(s shape) shape {
	return shape{Half: clamp(s.Half, 0, MaxExtent), Radius: min(max(s.Radius, 0), MaxExtent)}
}

// Confine wraps a position onto a torus, and saturates one far off a bounded map.
func (s Space) Confine(at vec) vec {
	if s.Torus {
		return s.Wrap(at)
	}
	return clamp(at, lowest, highest)
}

// Plausible reports whether cells from a file are such as positions give: wrapped on a torus,
// and otherwise no further off the map than a position can be.
func (s Space) Plausible(cells ...search.Cell) bool {
	return !slices.ContainsFunc(cells, func(c search.Cell) bool {
		wrapped, _ := s.Cell(c.X, c.Y)
		return wrapped != c || !(Area{c.X, c.Y, c.X, c.Y}).Plausible()
	})
}

// Plausible reports whether an area from a file is within reach of positions and shapes.
func (a Area) Plausible() bool {
	const farthest = 1 << 17
	return min(a.Left, a.Top, a.Right, a.Bottom) > -farthest && max(a.Left, a.Top, a.Right, a.Bottom) < farthest
}
