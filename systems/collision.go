package systems

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// Collision is the event of two bodies touching, at any moment of a tick. A pair is
// reported once a tick for as long as it touches, and a tick's pairs come earliest first.
type Collision struct {
	// A is a body whose Collides has B's layer. B is donburi.Null for a wall.
	A, B donburi.Entity
	// Time is the fraction of the tick at which they first touched, and At is where A was
	// just before: still outside a wall, so that a blast there stays on its side.
	Time components.Fixed
	At   components.Vec
}

// collision sweeps bodies against each other, and pushes them out of what stops them.
type collision struct {
	engine *Engine
	occ    *occupancy
	found  []Collision
}

func newCollision(e *Engine) *collision {
	return &collision{e, e.occupancy, make([]Collision, 0, e.config.Capacity.Events)}
}

func (c *collision) run() {
	c.found = c.found[:0]
	if m := c.engine.movement; m.stopsTick == c.engine.tick {
		c.found = append(c.found, m.stops...)
	}
	bodies := c.occ.bodies.items
	var sought layers
	for i := range bodies {
		sought |= bodies[i].Collides
	}
	for i := range bodies {
		if b := &bodies[i]; b.Collides != 0 || b.Layer&sought != 0 && c.speedOf(b) > 0 {
			c.sweep(b)
		}
	}
	c.report()
	c.pushOutAll()
}

// leg is a straight stretch of a body's motion, and the part of the tick that it took.
type leg struct {
	from, motion    vec
	start, duration fixed
}

// legsOf returns the stretches of a body's motion if it turned a corner, or else nil.
func (c *collision) legsOf(b *body) []vec {
	if b.legs.length == 0 {
		return nil
	}
	legs := c.engine.movement.legs[b.legs.start:][:b.legs.length]
	rest := b.motion
	for _, stretch := range legs {
		rest = rest.Sub(stretch)
	}
	if rest != (vec{}) { // a user's system moved it too
		return nil
	}
	return legs
}

// speedOf bounds how far a body went along either axis.
func (c *collision) speedOf(b *body) fixed {
	var travel fixed
	for _, stretch := range c.legsOf(b) {
		travel += stretch.Length()
	}
	return max(travel, b.motion.X.Abs(), b.motion.Y.Abs())
}

// sweep finds what a body touched among those that moved no faster. It follows the body
// round corners, and takes the others as going straight.
func (c *collision) sweep(a *body) {
	speed, next := c.speedOf(a), leg{from: a.at.Sub(a.motion), motion: a.motion, duration: one}
	legs := c.legsOf(a)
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
func (c *collision) sweepLeg(a *body, l leg, speed fixed) {
	if a.Collides&^a.StoppedBy&components.Walls != 0 {
		c.occ.obstaclesNear(a.Shape, l.from, l.motion, obstruction{layers: components.Walls}, func(touch shape, offset vec, _ obstacleHit) {
			if t, ok := firstTouch(touch, offset, l.motion); ok {
				c.add(a.entity, donburi.Null, l, t)
			}
		})
	}
	near, middle := swept(solid(a.Shape), l.from, l.motion)
	near.Half = near.Half.Add(vec{X: speed, Y: speed})
	box := bounds(near, middle)
	if !c.occ.torus {
		box = c.occ.clip(box, 0)
	}
	for y := box.top; y <= box.bottom; y++ {
		for x := box.left; x <= box.right; x++ {
			cell, _ := c.occ.cell(x, y)
			for b := range c.occ.bodiesIn(cell) {
				if b != a && a.Collides&b.Layer|b.Collides&a.Layer != 0 && c.speedOf(b) <= speed {
					// On a torus, take the image of b that is at this cell.
					here := components.Center(search.Cell{X: x, Y: y})
					start := here.Add(c.occ.delta(here, b.at)).Sub(b.motion)
					c.test(a, b, l, leg{start.Add(b.motion.Scale(l.start)), b.motion.Scale(l.duration), l.start, l.duration})
				}
			}
		}
	}
}

func (c *collision) test(a, b *body, ofA, ofB leg) {
	t, ok := firstTouch(solid(combine(a.Shape, b.Shape)), ofA.from.Sub(ofB.from), ofA.motion.Sub(ofB.motion))
	switch {
	case !ok:
	case a.Collides&b.Layer == 0 || b.Collides&a.Layer != 0 && b.entity < a.entity:
		c.add(b.entity, a.entity, ofB, t)
	default:
		c.add(a.entity, b.entity, ofA, t)
	}
}

func (c *collision) add(a, b donburi.Entity, ofA leg, t fixed) {
	hit := Collision{A: a, B: b, Time: ofA.start + t.Mul(ofA.duration), At: c.occ.wrap(ofA.from.Add(ofA.motion.Scale(max(t-1, 0))))}
	if len(c.found) == 0 || c.found[len(c.found)-1] != hit {
		c.found = append(c.found, hit)
	}
}

// report emits the earliest touch of each pair.
func (c *collision) report() {
	byPair := func(x, y Collision) int {
		return cmp.Or(cmp.Compare(min(x.A, x.B), min(y.A, y.B)), cmp.Compare(max(x.A, x.B), max(y.A, y.B)))
	}
	slices.SortStableFunc(c.found, func(x, y Collision) int { return cmp.Or(byPair(x, y), cmp.Compare(x.Time, y.Time)) })
	c.found = slices.CompactFunc(c.found, func(x, y Collision) bool { return byPair(x, y) == 0 })
	slices.SortFunc(c.found, func(x, y Collision) int { return cmp.Or(cmp.Compare(x.Time, y.Time), byPair(x, y)) })
	for _, hit := range c.found {
		Emit(c.engine, hit)
	}
}
