package contact

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// Collide returns this tick's touches, earliest first. They are good until the next call.
func (c *Contacts) Collide() []Touch {
	c.found = c.found[:0]
	if c.stopsTick == c.clock.Now() {
		c.found = append(c.found, c.stops...)
	}
	bodies := c.occ.Bodies()
	var sought layers
	for i := range bodies {
		sought |= bodies[i].Collides
	}
	for i := range bodies {
		if b := &bodies[i]; b.Collides != 0 || b.Layer&sought != 0 && c.speedOf(b) > 0 {
			c.sweep(b)
		}
	}
	c.keepEarliest()
	return c.found
}

// leg is a straight stretch of a body's motion, and the part of the tick that it took.
type leg struct {
	from, motion    vec
	start, duration fixed
}

// speedOf bounds how far a body went along either axis.
func (c *Contacts) speedOf(b *occupancy.Body) fixed {
	var travel fixed
	for _, stretch := range c.occ.Legs(b) {
		travel += stretch.Length()
	}
	return max(travel, b.Motion.X.Abs(), b.Motion.Y.Abs())
}

// sweep finds what a body touched among those that moved no faster. It follows the body
// round corners, and takes the others as going straight.
func (c *Contacts) sweep(a *occupancy.Body) {
	speed, next := c.speedOf(a), leg{from: a.At.Sub(a.Motion), motion: a.Motion, duration: one}
	legs := c.occ.Legs(a)
	if legs == nil || speed == 0 {
		c.sweepLeg(a, next, speed)
		return
	}
	for _, next.motion = range legs {
		next.duration = fixed(int64(next.motion.Length()) * int64(one) / int64(speed))
		c.sweepLeg(a, next, speed)
		next.from, next.start = next.from.Add(next.motion), next.start+next.duration
	}
}

// sweepLeg looks in the grid, which holds where the others ended: within speed of where they were met.
func (c *Contacts) sweepLeg(a *occupancy.Body, l leg, speed fixed) {
	if a.Collides&^a.StoppedBy&components.Walls != 0 {
		c.obstaclesNear(a.Shape, l.from, l.motion, obstruction{layers: components.Walls}, func(touch shape, offset vec, _ obstacleHit) {
			if t, ok := geom.FirstTouch(touch, offset, l.motion); ok {
				c.add(a.Entity, donburi.Null, l, t)
			}
		})
	}
	near, middle := geom.Swept(geom.Solid(a.Shape), l.from, l.motion)
	near.Half = near.Half.Add(vec{X: speed, Y: speed})
	box := geom.Bounds(near, middle)
	if !c.occ.Torus {
		box = c.occ.Clip(box, 0)
	}
	for y := box.Top; y <= box.Bottom; y++ {
		for x := box.Left; x <= box.Right; x++ {
			cell, _ := c.occ.Cell(x, y)
			for b := range c.occ.BodiesIn(cell) {
				if b != a && a.Collides&b.Layer|b.Collides&a.Layer != 0 && c.speedOf(b) <= speed {
					// On a torus, take the image of b that is at this cell.
					here := components.Center(search.Cell{X: x, Y: y})
					start := here.Add(c.occ.Delta(here, b.At)).Sub(b.Motion)
					c.test(a, b, l, leg{start.Add(b.Motion.Scale(l.start)), b.Motion.Scale(l.duration), l.start, l.duration})
				}
			}
		}
	}
}

func (c *Contacts) test(a, b *occupancy.Body, ofA, ofB leg) {
	t, ok := geom.FirstTouch(geom.Solid(geom.Combine(a.Shape, b.Shape)), ofA.from.Sub(ofB.from), ofA.motion.Sub(ofB.motion))
	switch {
	case !ok:
	case a.Collides&b.Layer == 0 || b.Collides&a.Layer != 0 && b.Entity < a.Entity:
		c.add(b.Entity, a.Entity, ofB, t)
	default:
		c.add(a.Entity, b.Entity, ofA, t)
	}
}

func (c *Contacts) add(a, b donburi.Entity, ofA leg, t fixed) {
	hit := Touch{A: a, B: b, Time: ofA.start + t.Mul(ofA.duration), At: c.occ.Wrap(ofA.from.Add(ofA.motion.Scale(max(t-1, 0))))}
	if len(c.found) == 0 || c.found[len(c.found)-1] != hit {
		c.found = append(c.found, hit)
	}
}

// keepEarliest keeps the earliest touch of each pair.
func (c *Contacts) keepEarliest() {
	byPair := func(x, y Touch) int {
		return cmp.Or(cmp.Compare(min(x.A, x.B), min(y.A, y.B)), cmp.Compare(max(x.A, x.B), max(y.A, y.B)))
	}
	slices.SortStableFunc(c.found, func(x, y Touch) int { return cmp.Or(byPair(x, y), cmp.Compare(x.Time, y.Time)) })
	c.found = slices.CompactFunc(c.found, func(x, y Touch) bool { return byPair(x, y) == 0 })
	slices.SortFunc(c.found, func(x, y Touch) int { return cmp.Or(cmp.Compare(x.Time, y.Time), byPair(x, y)) })
}
