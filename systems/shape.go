package systems

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

type shape = components.Shape

// cellShape is a cell as an obstacle.
var cellShape = components.Box(one, one)

// combine returns the shape that a's centre must enter for a to touch b.
func combine(a, b shape) shape { return shape{Half: a.Half.Add(b.Half), Radius: a.Radius + b.Radius} }

// inside reports whether an offset from a shape's centre is strictly within it. It is
// the one rule of solidity: footprints, sweeps and push-out all come down to it.
func inside(s shape, offset vec) bool {
	dx, dy := offset.X.Abs()-s.Half.X, offset.Y.Abs()-s.Half.Y
	if dx < 0 && dy < 0 {
		return true
	}
	x, y, r := int64(max(dx, 0)), int64(max(dy, 0)), int64(s.Radius)
	return x*x+y*y < r*r
}

// reach returns how far a shape extends from its centre.
func reach(s shape) vec { return vec{X: s.Half.X + s.Radius, Y: s.Half.Y + s.Radius} }

// solid thickens a point or a line by the least amount, so that it cannot slip along
// the seam between two cells.
func solid(s shape) shape {
	if s.Radius <= 0 {
		return shape{Half: vec{X: max(s.Half.X, 1), Y: max(s.Half.Y, 1)}}
	}
	return s
}

// bounds returns the cells around a shape. An edge that only meets a cell is not in
// it, and a point is in the cell that it rounds down to.
func bounds(s shape, at vec) area {
	r := reach(s)
	return area{(at.X - r.X).Floor(), (at.Y - r.Y).Floor(), (at.X + max(r.X-1, 0)).Floor(), (at.Y + max(r.Y-1, 0)).Floor()}
}

// swept returns a shape and a place that cover s all the way from a position by a motion.
func swept(s shape, from, motion vec) (shape, vec) {
	s.Half = s.Half.Add(vec{X: (motion.X.Abs() + 1) / 2, Y: (motion.Y.Abs() + 1) / 2})
	return s, from.Add(vec{X: motion.X / 2, Y: motion.Y / 2})
}

// footprint appends the cells that a shape overlaps, wrapped. On a torus narrower than
// the shape a cell may come more than once.
func (s space) footprint(buf []search.Cell, body shape, at vec) []search.Cell {
	box, touch := bounds(body, at), combine(body, cellShape)
	if !s.torus {
		box = s.clip(box, 0)
	}
	covers := func(x, y int) bool { return inside(touch, components.Center(search.Cell{X: x, Y: y}).Sub(at)) }
	for y := box.top; y <= box.bottom; y++ {
		// A shape is convex, so only the ends of a row can be outside it.
		left, right := box.left, box.right
		for body.Radius > 0 && left <= right && !covers(left, y) {
			left++
		}
		for body.Radius > 0 && left < right && !covers(right, y) {
			right--
		}
		for x := left; x <= right; x++ {
			c, _ := s.cell(x, y)
			buf = append(buf, c)
		}
	}
	return buf
}

// firstTouch returns the earliest fraction of a motion at which an offset is inside s.
func firstTouch(s shape, from, motion vec) (fixed, bool) {
	if inside(s, from) {
		return 0, true
	}
	return bisectTouch(s, from, motion, 0, one)
}

// bisectTouch looks in (early, late], earlier half first. A stretch whose bounding box
// misses the shape is dropped whole, so a clear miss costs one test.
func bisectTouch(s shape, from, motion vec, early, late fixed) (fixed, bool) {
	start, end := from.Add(motion.Scale(early)), from.Add(motion.Scale(late))
	if late-early == 1 || start == end {
		return late, inside(s, end)
	}
	if !inside(swept(s, start, end.Sub(start))) {
		return 0, false
	}
	middle := (early + late) / 2
	if t, ok := bisectTouch(s, from, motion, early, middle); ok {
		return t, true
	}
	return bisectTouch(s, from, motion, middle, late)
}

// An agent routed at size n stands in the middle of the n×n square that search.Grid.Fits
// tests. For an even n that is the lower right corner of its cell, not the centre.

// sizeOf returns the side of the smallest square of cells that holds a shape.
func sizeOf(s shape) int {
	r := reach(s)
	return max(1, (2*max(r.X, r.Y) + one - 1).Floor())
}

func cornerShift(size int) vec {
	half := fixed(^size&1) * (one / 2)
	return vec{X: half, Y: half}
}

// waypoint returns where an agent of a size stands in a cell.
func waypoint(c search.Cell, size int) vec { return components.Center(c).Add(cornerShift(size)) }

// standingIn returns the cell that an agent of a size is in, and whether that is on the map.
func (s space) standingIn(at vec, size int) (search.Cell, bool) {
	c := at.Sub(cornerShift(size)).Cell()
	return s.cell(c.X, c.Y)
}

// square returns the cells that an agent of a size needs in order to stand in c.
func square(c search.Cell, size int) area {
	return area{c.X - (size-1)/2, c.Y - (size-1)/2, c.X + size/2, c.Y + size/2}
}

// standsCovering returns the cells whose square includes c.
func standsCovering(c search.Cell, size int) area {
	return area{c.X - size/2, c.Y - size/2, c.X + (size-1)/2, c.Y + (size-1)/2}
}

// Footprint appends the cells that a body of this shape would fill at a position.
func (e *Engine) Footprint(buf []search.Cell, s components.Shape, at components.Vec) []search.Cell {
	return e.occupancy.footprint(buf, s, at)
}
