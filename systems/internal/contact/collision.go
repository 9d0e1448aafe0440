package contact

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// pair is two bodies, or a body and donburi.Null for a wall.
type pair struct {
	A, B  donburi.Entity
	slots uint64 // the lower slot in the high half, so that pairs sort alike whichever is A
}

func (p pair) is(q pair) bool { return p.A == q.A && p.B == q.B || p.A == q.B && p.B == q.A }

// Touch is a collision, with the slots of its pair to sort by.
type Touch struct {
	components.Collision
	slots uint64
}

func (t *Touch) pair() pair { return pair{t.A, t.B, t.slots} }

// reports says whether a touch of two bodies is reported with the first as its A.
func reports(a, b *body) bool {
	return a.Collides&b.Layer != 0 && (a.Slot < b.Slot || b.Collides&a.Layer == 0)
}

// pairOf pairs two bodies, or a body and a wall for nil.
func pairOf(a, b *body) pair {
	if b == nil {
		return pair{A: a.Entity, slots: uint64(a.Slot)}
	}
	return pair{a.Entity, b.Entity, uint64(min(a.Slot, b.Slot))<<32 | uint64(max(a.Slot, b.Slot))}
}

func (c *Contacts) touch(a, b *body, at vec, hit impact) Touch {
	p := pairOf(a, b)
	return Touch{components.Collision{A: p.A, B: p.B, Time: hit.time, At: c.occ.Confine(at), Normal: geom.Resize(hit.normal, one)}, p.slots}
}

// Collide returns this tick's touches, earliest first, and the pairs that have stopped
// touching. They are good until the next call.
func (c *Contacts) Collide() (touches []Touch, ended []components.Separation) {
	c.found = c.found[:0]
	if c.stopsTick == c.clock.Now() {
		c.found = append(c.found, c.stops...)
	}
	bodies := c.occ.Bodies()
	var sought layers
	for i := range bodies {
		sought |= bodies[i].Collides
	}
	if sought != 0 {
		c.broad.track(sought)
		for i := range bodies {
			if b := &bodies[i]; b.Collides != 0 {
				c.sweep(b)
			}
		}
		c.broad.rest()
	}
	slices.SortStableFunc(c.found, func(x, y Touch) int { return cmp.Or(cmp.Compare(x.slots, y.slots), cmp.Compare(x.Time, y.Time)) })
	c.found = slices.CompactFunc(c.found, func(x, y Touch) bool { return x.slots == y.slots })
	c.compareWithLastTick()
	slices.SortFunc(c.found, func(x, y Touch) int { return cmp.Or(cmp.Compare(x.Time, y.Time), cmp.Compare(x.slots, y.slots)) })
	return c.found, c.ended
}

// sweep finds what a body touched of what it watches for.
func (c *Contacts) sweep(a *body) {
	watchesWalls := a.Collides&^a.StoppedBy&walls != 0
	for time := fixed(0); time < one; {
		l := c.occ.LegAt(a, time)
		time = l.End
		if watchesWalls {
			if hit, hits := c.firstWall(a.Shape, l, false); hits {
				hit.normal = cmp.Or(hit.normal, geom.Reverse(l.Velocity))
				c.found, watchesWalls = append(c.found, c.touch(a, nil, l.At(hit.time), hit)), false
			}
		}
		for _, slot := range c.broad.near(a.Shape, l, a.Collides) {
			if b := c.occ.Body(slot); b != a && reports(a, b) {
				c.sweepPair(a, b, l)
			}
		}
	}
}

// sweepPair follows one leg of a body against the legs that another is on meanwhile.
func (c *Contacts) sweepPair(a, b *body, l leg) {
	touch := geom.Solid(geom.Combine(a.Shape, b.Shape))
	for now := l.Start; now < l.End; {
		other := c.occ.LegAt(b, now)
		if hit, hits := c.firstTouch(touch, l, other, now); hits {
			c.found = append(c.found, c.touch(a, b, l.At(hit.time), hit))
			return
		}
		now = other.End
	}
}

// firstTouch returns when, from a time on, the offset between two legs is first inside a shape.
func (c *Contacts) firstTouch(touch shape, l, other leg, now fixed) (impact, bool) {
	closing := l.Velocity.Sub(other.Velocity)
	time, touches := c.occ.Sweep(touch, c.occ.Delta(other.At(now), l.At(now)), closing, min(l.End, other.End)-now)
	if !touches {
		return impact{}, false
	}
	time += now
	return impact{time, cmp.Or(geom.Normal(touch, c.occ.Delta(other.At(time), l.At(time)), closing), geom.Reverse(closing))}, true
}

// compareWithLastTick marks the touches that began and lists the pairs that ended. Both
// ticks' pairs are in order of slots.
func (c *Contacts) compareWithLastTick() {
	before := c.touching
	c.ended = c.ended[:0]
	for i := range c.found {
		t := &c.found[i]
		t.Began = true
		for ; len(before) > 0 && before[0].slots <= t.slots; before = before[1:] {
			if before[0].is(t.pair()) { // a slot may have a new owner
				t.Began = false
			} else {
				c.end(before[0])
			}
		}
	}
	for _, p := range before {
		c.end(p)
	}
	c.touching = c.touching[:0]
	for i := range c.found {
		c.touching = append(c.touching, c.found[i].pair())
	}
}

func (c *Contacts) end(p pair) { c.ended = append(c.ended, components.Separation{A: p.A, B: p.B}) }
