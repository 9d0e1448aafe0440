package geom

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// An agent routed at size n stands in the middle of the n×n square that search.Grid.Fits
// tests. For an even n that is the lower right corner of its cell, not the centre.

// SizeOf returns the side of the smallest square of cells that holds a shape.
func SizeOf(s shape) int {
	r := Reach(s)
	return max(1, (2*max(r.X, r.Y) + one - 1).Floor())
}

func cornerShift(size int) vec {
	half := fixed(^size&1) * (one / 2)
	return vec{X: half, Y: half}
}

// Waypoint returns where an agent of a size stands in a cell.
func Waypoint(c search.Cell, size int) vec { return components.Center(c).Add(cornerShift(size)) }

// CellOf returns the cell that an agent of a size is in, unwrapped.
func CellOf(at vec, size int) search.Cell { return at.Sub(cornerShift(size)).Cell() }

// StandingIn returns the cell that an agent of a size is in, and whether that is on the map.
func (s Space) StandingIn(at vec, size int) (search.Cell, bool) {
	c := CellOf(at, size)
	return s.Cell(c.X, c.Y)
}

// Square returns the cells that an agent of a size needs in order to stand in c.
func Square(c search.Cell, size int) Area {
	return Area{c.X - (size-1)/2, c.Y - (size-1)/2, c.X + size/2, c.Y + size/2}
}

// StandsCovering returns the cells whose square includes c.
func StandsCovering(c search.Cell, size int) Area {
	return Area{c.X - size/2, c.Y - size/2, c.X + (size-1)/2, c.Y + (size-1)/2}
}
