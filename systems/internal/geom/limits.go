package geom

import "github.com/hud-asteroids/engine/search"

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
