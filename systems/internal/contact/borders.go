package contact

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// border is the east or south side of an unwrapped cell. As an obstacle it is a box of no thickness.
type border search.CellSide

// along returns a step along the border, and across the step from its cell to the other.
func (b border) along() search.Cell { return search.Cell{X: b.across().Y, Y: b.across().X} }

func (b border) across() search.Cell {
	if b.Side == search.East {
		return search.Cell{X: 1}
	}
	return search.Cell{Y: 1}
}

func halfOf(step search.Cell) vec { return vec{X: fixed(step.X) * one / 2, Y: fixed(step.Y) * one / 2} }

func (b border) middle() vec { return components.Center(b.Cell).Add(halfOf(b.across())) }

// touch returns the shape that the centre of a solid one must enter to touch the border.
func (b border) touch(s shape) shape { return geom.Combine(s, shape{Half: halfOf(b.along())}) }

// eachBorder visits the borders of a kind between the cells of an area, until visit returns false. It reports whether it got to the end.
func (c *Contacts) eachBorder(area geom.Area, kind search.Border, visit func(border) bool) bool {
	level := c.occ.Level()
	if kind == search.Fence && !geom.FenceIn(level, area) || kind == search.Curtain && !c.occ.Bordered() {
		return true
	}
	if !c.occ.Torus {
		area = c.occ.Clip(area, 0)
	}
	for y := area.Top; y <= area.Bottom; y++ {
		for x := area.Left; x <= area.Right; x++ {
			if level.Border(x, y, search.East|search.South)&kind == 0 {
				continue
			}
			for _, side := range [...]search.Sides{search.East, search.South} {
				if level.Border(x, y, side)&kind != 0 && !visit(border{search.Cell{X: x, Y: y}, side}) {
					return false
				}
			}
		}
	}
	return true
}

// sweepFences has a sweep of a solid shape consider the fences of an area.
func (c *Contacts) sweepFences(w *wallSweep, s shape, area geom.Area) {
	c.eachBorder(area, search.Fence, func(b border) bool {
		if time, touches := w.meets(b.touch(s), b.middle()); touches {
			w.consider(time, b.touch(s), c.fenceOffset(b, w.At(time).Sub(b.middle())))
		}
		return true
	})
}

// fenceOffset is withoutSeams for a fence, which may go on as another or as the face of a wall.
func (c *Contacts) fenceOffset(b border, offset vec) vec {
	level, along, across := c.occ.Level(), b.along(), b.across()
	x, y := b.Cell.X+along.X*int(min(max(offset.X, -1), 1)), b.Cell.Y+along.Y*int(min(max(offset.Y, -1), 1))
	if level.Fences(x, y)&b.Side != 0 || level.Blocked(x, y) || level.Blocked(x+across.X, y+across.Y) {
		return vec{X: offset.X * fixed(across.X), Y: offset.Y * fixed(across.Y)}
	}
	return offset
}

// InSight is search.Grid.LineOfSight between any two positions, but nothing is seen from or in a wall that blocks sight.
// Workers may call it.
func (c *Contacts) InSight(from, to vec) bool {
	from = c.occ.Confine(from)
	way := c.occ.Delta(from, c.occ.Confine(to))
	// Halfway round a torus, either way will do.
	tiedX, tiedY := c.occ.Torus && way.X.Abs() == fixed(c.occ.Width)*(one/2), c.occ.Torus && way.Y.Abs() == fixed(c.occ.Height)*(one/2)
	return c.lightPasses(from, way) || tiedX && c.lightPasses(from, vec{X: -way.X, Y: way.Y}) ||
		tiedY && c.lightPasses(from, vec{X: way.X, Y: -way.Y}) || tiedX && tiedY && c.lightPasses(from, geom.Reverse(way))
}

func (c *Contacts) lightPasses(from, motion vec) (seen bool) {
	level, ray := c.occ.Level(), geom.Solid(shape{})
	misses := func(touch shape, middle vec) bool {
		_, touches := geom.Sweep(touch, from.Sub(middle), motion, one)
		return !touches
	}
	first, last := from.Cell(), from.Add(motion).Cell()
	c.occ.Along(ray, from, motion, one, func(area geom.Area, _ fixed) bool {
		seen = c.eachBorder(area, search.Curtain, func(b border) bool { return misses(b.touch(ray), b.middle()) })
		for y := area.Top; y <= area.Bottom && seen; y++ {
			for x := area.Left; x <= area.Right && seen; x++ {
				cell := search.Cell{X: x, Y: y}
				seen = !level.BlocksSight(x, y) || (cell == first || cell == last) && !level.Blocked(x, y) ||
					misses(geom.Combine(ray, geom.CellShape), components.Center(cell))
			}
		}
		return seen
	})
	return seen
}
