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
	// Time is the fraction of the tick at which they first touched, and At is where A was.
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
		if b := &bodies[i]; b.Collides != 0 || b.Layer&sought != 0 && b.motion != (vec{}) {
			c.sweep(b)
		}
	}
	c.report()
	c.pushOutAll()
}

func (c *collision) pushOutAll() {
	for i := range c.occ.bodies.items {
		if b := &c.occ.bodies.items[i]; b.StoppedBy&^components.Walls != 0 || b.StoppedBy != 0 && (b.placed || c.occ.wallsBuilt) {
			c.pushOut(b)
		}
	}
	c.occ.wallsBuilt = false
}

func speedOf(b *body) fixed { return max(b.motion.X.Abs(), b.motion.Y.Abs()) }

// sweep finds what a body touched among those that moved no faster. The grid holds
// where they ended, which is then within this body's own pace of where they met.
func (c *collision) sweep(a *body) {
	from, speed := a.at.Sub(a.motion), speedOf(a)
	if a.Collides&^a.StoppedBy&components.Walls != 0 {
		c.sweepWalls(a, from)
	}
	near, middle := swept(solid(a.Shape), from, a.motion)
	near.Half = near.Half.Add(vec{X: speed, Y: speed})
	box := bounds(near, middle)
	if !c.occ.torus {
		box = c.occ.clip(box, 0)
	}
	for y := box.top; y <= box.bottom; y++ {
		for x := box.left; x <= box.right; x++ {
			cell, _ := c.occ.cell(x, y)
			for b := range c.occ.bodiesIn(cell) {
				if b != a && a.Collides&b.Layer|b.Collides&a.Layer != 0 && speedOf(b) <= speed {
					// On a torus, take the image of b that is at this cell.
					here := components.Center(search.Cell{X: x, Y: y})
					c.test(a, b, from.Sub(here.Add(c.occ.delta(here, b.at)).Sub(b.motion)))
				}
			}
		}
	}
}

func (c *collision) sweepWalls(a *body, from vec) {
	c.occ.obstaclesNear(a.Shape, from, a.motion, obstruction{layers: components.Walls}, func(touch shape, offset vec, _ obstacleHit) {
		if t, ok := firstTouch(touch, offset, a.motion); ok {
			c.add(a, donburi.Null, t)
		}
	})
}

func (c *collision) test(a, b *body, offset vec) {
	t, ok := firstTouch(combine(a.Shape, b.Shape), offset, a.motion.Sub(b.motion))
	if !ok {
		return
	}
	if a.Collides&b.Layer == 0 || b.Collides&a.Layer != 0 && b.entity < a.entity {
		a, b = b, a
	}
	c.add(a, b.entity, t)
}

func (c *collision) add(a *body, b donburi.Entity, t fixed) {
	hit := Collision{A: a.entity, B: b, Time: t, At: c.occ.wrap(a.at.Sub(a.motion).Add(a.motion.Scale(t)))}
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

func (c *collision) pushOut(b *body) {
	by := obstruction{b.StoppedBy, b.entity}
	if b.placed = c.occ.obstructed(b.Shape, b.at, by); !b.placed {
		return
	}
	spot, ok := c.occ.nearestSpot(b.Shape, b.at, by, anywhere)
	if position := Get(c.engine, components.Position, b.entity); ok && position != nil {
		// Redrawn now, so that the next body pushed out does not land in the same place.
		*position, b.motion = spot, vec{}
		c.occ.update(c.occ.bodies.slot(b.entity), b.BodyData, spot, b.velocity, b.gait)
	}
}
