package contact

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// castStride is how much of a cast is swept at once, so that a near hit ends it early and a
// far one is placed as exactly.
const castStride = 4 * one

// Cast moves a shape by a motion, and returns the first wall or body on some layers that it
// touches. Only the bodies that counts likes are considered.
func (c *Contacts) Cast(s shape, from, motion vec, wanted layers, counts func(*body) bool) (components.Hit, bool) {
	return c.cast(s, from, motion, wanted&walls != 0, wanted, counts)
}

// MeetsBody reports whether a ray touches a body that Cast would, whatever walls it passes.
func (c *Contacts) MeetsBody(from, motion vec, wanted layers, counts func(*body) bool) (meets bool) {
	if wanted&c.occ.BodyLayers() != 0 {
		_, meets = c.cast(shape{}, from, motion, false, wanted, counts)
	}
	return meets
}

func (c *Contacts) cast(s shape, from, motion vec, heedWalls bool, wanted layers, counts func(*body) bool) (components.Hit, bool) {
	s, from = geom.LimitShape(s), c.occ.Confine(from)
	if span := max(int64(motion.X), -int64(motion.X), int64(motion.Y), -int64(motion.Y)); span > int64(geom.MaxSpeed) {
		motion = fractionOf(motion, int64(geom.MaxSpeed), span)
	}
	reach := geom.Reach(s)
	strides := int64(geom.Span(motion)/max(castStride, min(reach.X, reach.Y))) + 1
	for i, done := int64(1), (vec{}); i <= strides; i++ {
		next := fractionOf(motion, i, strides)
		l := leg{From: from.Add(done), Velocity: next.Sub(done), End: one}
		if hit, entity, hits := c.castLeg(s, l, heedWalls, wanted, counts); hits {
			at, normal := l.At(hit.time), geom.Resize(cmp.Or(hit.normal, geom.Reverse(motion)), one)
			return components.Hit{Entity: entity, At: c.occ.Confine(at), Normal: normal, Distance: at.Sub(from).Length()}, true
		}
		done = next
	}
	return components.Hit{}, false
}

func fractionOf(v vec, over, under int64) vec {
	return vec{X: fixed(int64(v.X) * over / under), Y: fixed(int64(v.Y) * over / under)}
}

func (c *Contacts) castLeg(s shape, l leg, heedWalls bool, wanted layers, counts func(*body) bool) (first impact, entity donburi.Entity, hits bool) {
	if heedWalls {
		if first, hits = c.firstWall(s, l, false); !c.occ.Torus && !c.occ.Has(l.From.Cell()) && !hits {
			first, hits = impact{}, true // beyond the edge everything is wall
		}
	}
	var firstSlot int32
	for _, slot := range c.broad.near(s, l, wanted) {
		b := c.occ.Body(slot)
		hit, touches := c.firstTouch(geom.Solid(geom.Combine(s, b.Shape)), l, leg{From: b.At, End: one}, 0)
		if touches && (!hits || hit.time < first.time || hit.time == first.time && slot < firstSlot) && counts(b) {
			first, entity, firstSlot, hits = hit, b.Entity, slot, true
		}
	}
	return first, entity, hits
}

// Overlapping appends the bodies on some layers that overlap a shape and that counts likes, in order of slots.
func (c *Contacts) Overlapping(buf []donburi.Entity, s shape, at vec, wanted layers, counts func(*body) bool) []donburi.Entity {
	s, at = geom.LimitShape(s), c.occ.Confine(at)
	slots := c.broad.near(s, leg{From: at}, wanted)
	slices.Sort(slots)
	for _, slot := range slots {
		if b := c.occ.Body(slot); geom.Inside(geom.Solid(geom.Combine(s, b.Shape)), c.occ.Delta(b.At, at)) && counts(b) {
			buf = append(buf, b.Entity)
		}
	}
	return buf
}

// Nearest passes to visit the bodies on some layers whose middles are within a distance of a
// place, nearest first and then by slot, until it returns false. Visit may cast. If that is
// likely after a few, it looks close by first.
func (c *Contacts) Nearest(at vec, within fixed, few bool, wanted layers, visit func(components.Neighbor) bool) {
	at = c.occ.Confine(at)
	bySlot := func(n components.Neighbor) int32 { return c.occ.Slot(n.Entity) }
	outer := within
	if few {
		outer = min(4*one, within)
	}
	for inner := fixed(-1); inner < within; {
		c.neighbors = c.neighbors[:0]
		for _, slot := range c.broad.near(shape{Radius: min(outer, geom.MaxApart)}, leg{From: at}, wanted) {
			b := c.occ.Body(slot)
			if offset := c.occ.Delta(at, b.At); geom.Span(offset) <= outer {
				if distance := offset.Length(); distance > inner && distance <= outer {
					c.neighbors = append(c.neighbors, components.Neighbor{Entity: b.Entity, Offset: offset, Distance: distance})
				}
			}
		}
		slices.SortFunc(c.neighbors, func(p, q components.Neighbor) int {
			if p.Distance != q.Distance {
				return cmp.Compare(p.Distance, q.Distance)
			}
			return cmp.Compare(bySlot(p), bySlot(q))
		})
		for _, n := range c.neighbors {
			if !visit(n) {
				return
			}
		}
		// Each round looks twice as far, and one that would hold the whole map is the last.
		if inner = outer; outer.Floor() >= max(c.occ.Width, c.occ.Height) {
			outer = within
		} else {
			outer = min(2*outer, within)
		}
	}
}
