package contact

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// impact is a moment of contact. The normal points at the mover, and has any length.
type impact struct {
	time   fixed
	normal vec
}

// lastOutside steps back from a time of contact, as far as the earliest, while rounding has a mover inside.
func lastOutside(time, earliest fixed, inside func(fixed) bool) fixed {
	for step := fixed(1); time > earliest && inside(time); step *= 2 {
		time = max(time-step, earliest)
	}
	return time
}

// firstWall returns where a shape first touches a wall or a fence on a leg. With onlyInward, a wall
// that it starts in counts only if it is heading deeper, so that it can get out. It uses no
// scratch, so workers may call it.
func (c *Contacts) firstWall(s shape, l leg, onlyInward bool) (impact, bool) {
	s = geom.Solid(s)
	touch := geom.Combine(s, geom.CellShape)
	w := wallSweep{leg: l, onlyInward: onlyInward}
	c.occ.Along(s, l.From, l.Velocity, l.End-l.Start, func(area geom.Area, begins fixed) bool {
		if w.hits && w.first.time < w.Start+begins {
			return false
		}
		c.eachWall(area, func(cell search.Cell) bool {
			middle := components.Center(cell)
			if time, touches := w.meets(touch, middle); touches {
				w.consider(time, touch, c.withoutSeams(cell, w.At(time).Sub(middle)))
			}
			return true
		})
		if c.occ.Level().Fenced() {
			c.sweepFences(&w, s, area)
		}
		return true
	})
	return w.first, w.hits
}

// wallSweep keeps the first impact on a leg.
type wallSweep struct {
	leg
	first            impact
	hits, onlyInward bool
}

// meets returns when the leg touches a shape at a place.
func (w *wallSweep) meets(touch shape, middle vec) (fixed, bool) {
	time, touches := geom.Sweep(touch, w.From.Sub(middle), w.Velocity, w.End-w.Start)
	if touches {
		time = lastOutside(w.Start+time, w.Start, func(t fixed) bool { return geom.Inside(touch, w.At(t).Sub(middle)) })
	}
	return time, touches
}

// consider keeps an impact at an offset from a shape, if it is the first.
func (w *wallSweep) consider(time fixed, touch shape, offset vec) {
	normal := geom.Normal(touch, offset, w.Velocity)
	sooner := !w.hits || time < w.first.time || time == w.first.time && w.first.normal == vec{}
	if sooner && (!w.onlyInward || geom.Dot(w.Velocity, normal) < 0) {
		w.first, w.hits = impact{time, normal}, true
	}
}

// withoutSeams drops each part of an offset from a wall that points into another wall, so
// that a row of cells answers as one flat face.
func (c *Contacts) withoutSeams(wall search.Cell, offset vec) vec {
	if c.occ.Level().Blocked(wall.X+int(min(max(offset.X, -1), 1)), wall.Y) {
		offset.X = 0
	}
	if c.occ.Level().Blocked(wall.X, wall.Y+int(min(max(offset.Y, -1), 1))) {
		offset.Y = 0
	}
	return offset
}

// eachWall visits the walls of an area, unwrapped, and those just beyond a bounded map,
// until visit returns false. It reports whether it got to the end.
func (c *Contacts) eachWall(area geom.Area, visit func(search.Cell) bool) bool {
	if !c.occ.Torus {
		area = c.occ.Clip(area, 1)
	}
	level := c.occ.Level()
	for y := area.Top; y <= area.Bottom; y++ {
		for x := area.Left; x <= area.Right; x++ {
			if level.Blocked(x, y) && !visit(search.Cell{X: x, Y: y}) {
				return false
			}
		}
	}
	return true
}

func (c *Contacts) isWall(at vec) bool { return c.occ.Level().Blocked(at.X.Floor(), at.Y.Floor()) }

// inWall reports whether a shape at rest overlaps a wall or a fence.
func (c *Contacts) inWall(s shape, at vec) bool {
	s = geom.Solid(s)
	touch, area := geom.Combine(s, geom.CellShape), c.around(s, at)
	return c.isWall(at) || !c.eachWall(area, func(cell search.Cell) bool {
		return !geom.Inside(touch, at.Sub(components.Center(cell)))
	}) || !c.eachBorder(area, search.Fence, func(b border) bool { return !geom.Inside(b.touch(s), at.Sub(b.middle())) })
}

// around returns the cells that a shape at rest may overlap.
func (c *Contacts) around(s shape, at vec) (cells geom.Area) {
	c.occ.Along(s, at, vec{}, 0, func(area geom.Area, _ fixed) bool {
		cells = area
		return false
	})
	return cells
}
