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

// Footprint appends the cells that a shape overlaps, wrapped. On a torus narrower than
// the shape a cell may come more than once.
func (s Space) Footprint(buf []search.Cell, body shape, at vec) []search.Cell {
	box, touch := Bounds(body, at), Combine(body, CellShape)
	if !s.Torus {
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

// FirstTouch returns the earliest fraction of a motion at which an offset is inside s.
func FirstTouch(s shape, from, motion vec) (fixed, bool) {
	if Inside(s, from) {
		return 0, true
	}
	return bisectTouch(s, from, motion, 0, one)
}

// bisectTouch looks in (early, late], earlier half first. A stretch whose bounding box
// misses the shape is dropped whole, so a clear miss costs one test.
func bisectTouch(s shape, from, motion vec, early, late fixed) (fixed, bool) {
	start, end := from.Add(motion.Scale(early)), from.Add(motion.Scale(late))
	if late-early == 1 || start == end {
		return late, Inside(s, end)
	}
	if !Inside(Swept(s, start, end.Sub(start))) {
		return 0, false
	}
	middle := (early + late) / 2
	if t, ok := bisectTouch(s, from, motion, early, middle); ok {
		return t, true
	}
	return bisectTouch(s, from, motion, middle, late)
}
