package geom

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// CellShape is a cell as an obstacle.
var CellShape = components.Box(one, one)

// Combine returns the shape that a's centre must enter for a to touch b.
func Combine(a, b shape) shape { return shape{Half: a.Half.Add(b.Half), Radius: a.Radius + b.Radius} }

// Inside reports whether an offset from a shape's centre is strictly within it. It is
// the one rule of solidity: footprints, sweeps and push-out all come down to it.
func Inside(s shape, offset vec) bool {
	dx, dy := offset.X.Abs()-s.Half.X, offset.Y.Abs()-s.Half.Y
	if dx < 0 && dy < 0 {
		return true
	}
	x, y, r := int64(max(dx, 0)), int64(max(dy, 0)), int64(s.Radius)
	return x*x+y*y < r*r
}

// Reach returns how far a shape extends from its centre.
func Reach(s shape) vec { return vec{X: s.Half.X + s.Radius, Y: s.Half.Y + s.Radius} }

// Solid thickens a point or a line by the least amount, so that it cannot slip along
// the seam between two cells.
func Solid(s shape) shape {
	if s.Radius <= 0 {
		return shape{Half: vec{X: max(s.Half.X, 1), Y: max(s.Half.Y, 1)}}
	}
	return s
}

// Bounds returns the cells around a shape. An edge that only meets a cell is not in
// it, and a point is in the cell that it rounds down to.
func Bounds(s shape, at vec) Area {
	r := Reach(s)
	return Area{(at.X - r.X).Floor(), (at.Y - r.Y).Floor(), (at.X + max(r.X-1, 0)).Floor(), (at.Y + max(r.Y-1, 0)).Floor()}
}

// Swept returns a shape and a place that cover s all the way from a position by a motion.
func Swept(s shape, from, motion vec) (shape, vec) {
	s.Half = s.Half.Add(vec{X: (motion.X.Abs() + 1) / 2, Y: (motion.Y.Abs() + 1) / 2})
	return s, from.Add(vec{X: motion.X / 2, Y: motion.Y / 2})
}

// Footprint appends the cells that a shape overlaps, wrapped, each once.
func (s Space) Footprint(buf []search.Cell, body shape, at vec) []search.Cell {
	box, touch := Bounds(body, at), Combine(body, CellShape)
	if s.Torus {
		box.Left, box.Right = nearestLap(box.Left, box.Right, at.X, s.Width)
		box.Top, box.Bottom = nearestLap(box.Top, box.Bottom, at.Y, s.Height)
	} else {
		box = s.Clip(box, 0)
	}
	covers := func(x, y int) bool { return Inside(touch, components.Center(search.Cell{X: x, Y: y}).Sub(at)) }
	for y := box.Top; y <= box.Bottom; y++ {
		// A shape is convex, so only the ends of a row can be outside it.
		left, right := box.Left, box.Right
		for body.Radius > 0 && left <= right && !covers(left, y) {
			left++
		}
		for body.Radius > 0 && left < right && !covers(right, y) {
			right--
		}
		for x := left; x <= right; x++ {
			c, _ := s.Cell(x, y)
			buf = append(buf, c)
		}
	}
	return buf
}

// nearestLap cuts a span that laps a torus down to the image of each cell that is nearest a place.
func nearestLap(low, high int, at fixed, side int) (first, last int) {
	if high-low < side {
		return low, high
	}
	first = (at - fixed(side-1)*(one/2)).Floor()
	return first, first + side - 1
}
