package contact

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// wedge remembers that a body found room nowhere, which took a flood of the map to learn.
type wedge struct {
	entity  donburi.Entity
	until   int                // no retry before this tick
	changes occupancy.Bookmark // nor while the log ends here
}

// PushOut moves every body that is inside what stops it to the nearest free place.
func (c *Contacts) PushOut() {
	bodies, wallsBuilt := c.occ.Bodies(), c.occ.TakeWallsBuilt()
	c.wedges = store.Extend(c.wedges, len(bodies))
	// One that is pushed may land on another, which it stops but is not stopped by.
	const maxPasses = 8
	for range maxPasses {
		var solid, pushed layers
		for i := range bodies {
			b := &bodies[i]
			solid |= b.StoppedBy
			if (b.StoppedBy&c.occ.BodyLayers() != 0 || b.StoppedBy != 0 && (b.Placed || wallsBuilt)) && c.pushOut(b) {
				pushed |= b.Layer
			}
		}
		if solid&pushed == 0 {
			return
		}
	}
}

// pushOut reports whether it moved the body, and did more than ease it in a jam.
func (c *Contacts) pushOut(b *body) bool {
	wedged := &c.wedges[b.Slot]
	c.occ.SetPlaced(b, c.obstructed(b.Shape, b.At, b.StoppedBy, b.Entity))
	if !b.Placed {
		*wedged = wedge{}
		return false
	}
	if wedged.entity == b.Entity && (c.clock.Now() < wedged.until || c.occ.Latest() == wedged.changes) {
		return false
	}
	push, ok := vec{}, false
	if !c.obstructed(shrunk(b.Shape), b.At, b.StoppedBy, b.Entity) {
		push, ok = c.nudge(b)
	}
	if !ok {
		push, ok = c.wayOut(b)
	}
	if position := ecs.Get(c.world, components.Position, b.Entity); ok && position != nil {
		// Redrawn now, so that the next body pushed out does not land in the same place.
		c.occ.Push(b, push)
		*position, *wedged = b.At, wedge{}
		return geom.Span(push) > hair || !c.obstructed(b.Shape, b.At, b.StoppedBy, b.Entity)
	}
	*wedged = wedge{b.Entity, c.clock.Now() + store.TicksPerSecond, c.occ.Latest()}
	return false
}

// wayOut returns the least push that frees a body. It looks ever further on the side that
// the body came from. Only if there is no room there does it take any side, or walk the
// map for a free cell.
func (c *Contacts) wayOut(b *body) (vec, bool) {
	const deepPile = 8 // under more bodies than this, the exact search would cost their square
	depth, covers := c.noteCover(b)
	for beyond := one / 2; beyond <= 8*one && covers <= deepPile; beyond *= 4 {
		if push, ok := c.leastPush(b, depth+beyond); ok {
			return push, true
		}
	}
	spot, ok := c.NearestSpot(b.Shape, b.At, b.StoppedBy, b.Entity, func(search.Cell) bool { return true })
	walked, within := c.occ.Delta(b.At, spot), depth+8*one
	searched := len(c.escape.sides) == 0 && c.escape.anchor == vec{} && (!ok || walked.Length() <= within)
	if searched || covers > deepPile {
		return walked, ok
	}
	if ok {
		within = min(geom.Span(walked), 32*one) * 3 / 2
	}
	c.escape.sides, c.escape.anchor = c.escape.sides[:0], vec{}
	if push, found := c.leastPush(b, within); found && (!ok || geom.Dot(push, push) < geom.Dot(walked, walked)) {
		return push, true
	}
	return walked, ok
}

// noteCover finds which side of what covers it a body came from, and returns how deep
// in it is, at least, and under how many bodies.
func (c *Contacts) noteCover(b *body) (depth fixed, covers int) {
	e := &c.escape
	e.sides, e.anchor = e.sides[:0], vec{}
	if c.isWall(b.At) {
		e.anchor = b.Origin().Sub(b.At)
	}
	for _, slot := range c.broad.near(b.Shape, leg{From: b.At}, b.StoppedBy) {
		other := c.occ.Body(slot)
		touch, offset := geom.Combine(geom.Solid(b.Shape), other.Shape), c.occ.Delta(other.At, b.At)
		if !stops(other, b) || !geom.Inside(touch, offset) {
			continue
		}
		covers++
		depth = max(depth, min(depthIn(touch, offset), geom.MaxExtent))
		for now := fixed(0); now < one && (b.Moved() || other.Moved()); {
			own, its := c.occ.LegAt(b, now), c.occ.LegAt(other, now)
			if hit, hits := c.firstTouch(touch, own, its, now); hits {
				back := c.occ.Delta(its.At(hit.time), own.At(hit.time)).Add(geom.Resize(hit.normal, arcSlack)).Sub(offset)
				e.sides = append(e.sides, side{geom.Reverse(offset), hit.normal, back})
				depth = max(depth, min(geom.Span(back), geom.MaxExtent))
				break
			}
			now = min(own.End, its.End)
		}
	}
	return depth, covers
}

// obstructed reports whether a shape at rest is in an obstacle on some layers, other than the body of except.
func (c *Contacts) obstructed(s shape, at vec, solid layers, except donburi.Entity) bool {
	if solid&walls != 0 && c.inWall(s, at) {
		return true
	}
	for _, slot := range c.broad.near(s, leg{From: at}, solid) {
		b := c.occ.Body(slot)
		if b.Role == components.Obstacle && b.Entity != except && geom.Inside(geom.Combine(geom.Solid(s), b.Shape), c.occ.Delta(b.At, at)) {
			return true
		}
	}
	return false
}

// NearestSpot returns the nearest waypoint that will do, and at which a shape is clear of the
// obstacles on some layers. The body of except does not count.
func (c *Contacts) NearestSpot(s shape, near vec, solid layers, except donburi.Entity, willDo func(search.Cell) bool) (vec, bool) {
	s = geom.LimitShape(s)
	size := geom.SizeOf(s)
	return c.occ.NearestSpot(c.worker, c.occ.Walls(^solid), near, size, func(cell search.Cell) bool {
		return willDo(cell) && !c.obstructed(s, geom.Waypoint(cell, size), solid, except)
	})
}
