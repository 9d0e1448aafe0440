package occupancy

import (
	"slices"
	"sort"

	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// A body's tick is straight legs, end to end in time, and everything that follows a body
// through the tick reads them with LegAt. Most bodies go straight, and store none. What a
// user's system adds to a body's motion is spread evenly over its legs.

// Leg is a stretch of a tick, from Start to End, that a body spends at one velocity.
type Leg struct {
	From, Velocity vec
	Start, End     fixed
}

// At returns where the body is at a time. It is not wrapped.
func (l Leg) At(time fixed) vec { return l.From.Add(l.Velocity.Scale(time - l.Start)) }

// trip is how a body has moved in this tick.
type trip struct {
	// Motion is how far it went in the Move phase.
	Motion             vec
	pushed             vec // how far it was pushed out after that
	firstLeg, legCount int32
}

// Moved reports whether the body has gone anywhere in this tick, if only there and back.
func (t *trip) Moved() bool { return t.Motion != vec{} || t.legCount > 0 }

// BeginTick forgets the last tick's motion.
func (m *Map) BeginTick() {
	m.stale, m.legs = true, m.legs[:0]
	// This keeps the list short when pathing, which empties it, is off.
	m.forecastChanges = slices.DeleteFunc(m.forecastChanges, func(c ForecastChange) bool { return c.tick < m.clock.Now()-1 })
	bodies := m.Bodies()
	for i := range bodies {
		bodies[i].trip = trip{}
	}
}

// SetMoving says whether it is the Move phase. A position written then counts as motion.
func (m *Map) SetMoving(moving bool) { m.moving = moving }

// Origin returns where a body began the tick. It is not wrapped.
func (b *Body) Origin() vec { return b.expected.Sub(b.pushed).Sub(b.Motion) }

// LegAt returns the leg that a body is on at a time, from 0 to just under One.
func (m *Map) LegAt(b *Body, time fixed) Leg {
	if b.legCount == 0 {
		return Leg{From: b.Origin(), Velocity: b.Motion, End: one}
	}
	legs := m.legs[b.firstLeg:][:b.legCount+1]
	leg := legs[sort.Search(int(b.legCount)-1, func(i int) bool { return legs[i].End > time })]
	added := b.Motion.Sub(legs[b.legCount].From)
	leg.From, leg.Velocity = b.Origin().Add(leg.From).Add(added.Scale(leg.Start)), leg.Velocity.Add(added)
	return leg
}

// Travel bounds how far apart any two places of a body's tick are, along either axis.
func (m *Map) Travel(b *Body) fixed {
	if b.legCount == 0 {
		return geom.Span(b.Motion)
	}
	var travel int64
	for time := fixed(0); time < one; {
		leg := m.LegAt(b, time)
		travel += int64(geom.Span(leg.Velocity).Mul(leg.End-leg.Start)) + 2
		time = leg.End
	}
	return fixed(min(travel, int64(geom.MaxSpeed)))
}

// Drifted records that a body's velocity took it by a motion to a position, on some legs,
// or straight if there are none. If it was turned by nothing but walls, which forecasts
// know about, foreseen is set and velocity is its new one.
func (m *Map) Drifted(b *Body, to, motion vec, legs []Leg, velocity vec, foreseen bool) {
	if foreseen && b.Mobility == Drifting {
		b.Velocity = velocity
	}
	b.Motion, b.expected = b.Motion.Add(motion), to
	if len(legs) == 0 {
		return
	}
	first := len(m.legs)
	for _, leg := range legs {
		leg.From = leg.From.Sub(legs[0].From)
		m.legs = append(m.legs, leg)
	}
	m.closeLegs(b, first, motion)
	b.Placed = true // rounding can leave it a hair inside a curve
}

// Walked records the straight stretches by which an agent has just moved, at a speed
// from the start of the tick or, if that is 0, evenly over all of it. After a Teleport,
// give only those that followed.
func (m *Map) Walked(b *Body, stretches []vec, speed fixed) {
	var length int64
	var motion vec
	for _, stretch := range stretches {
		length, motion = length+int64(stretch.Length()), motion.Add(stretch)
	}
	if length == 0 {
		return
	}
	b.Motion, b.expected, b.Placed = b.Motion.Add(motion), m.Wrap(b.expected.Add(motion)), true
	// Rounding takes a few units off each stretch, which is no reason to stop early.
	perTick := int64(speed)
	if length+4*int64(len(stretches)) >= perTick {
		if perTick = length; len(stretches) == 1 {
			return
		}
	}
	first, leg, covered := len(m.legs), Leg{}, int64(0)
	for _, stretch := range stretches {
		covered += int64(stretch.Length())
		if leg.End = fixed(covered * int64(one) / perTick); leg.End > leg.Start {
			leg.Velocity = geom.Per(stretch, leg.End-leg.Start)
			m.legs = append(m.legs, leg)
		}
		leg = Leg{From: leg.From.Add(stretch), Start: leg.End, End: one}
	}
	if leg.Start < one {
		m.legs = append(m.legs, leg)
	}
	m.closeLegs(b, first, motion)
}

// closeLegs gives a body the legs from first on. They are stored as offsets from where
// they begin, and followed by an empty one that says where they end.
func (m *Map) closeLegs(b *Body, first int, motion vec) {
	b.firstLeg, b.legCount = int32(first), int32(len(m.legs)-first)
	m.legs = append(m.legs, Leg{From: motion})
}

// Push redraws a body at once, moved by an offset that is no part of its motion.
func (m *Map) Push(b *Body, by vec) {
	b.pushed = b.pushed.Add(by)
	m.jump(b, b.At.Add(by))
}

// Teleport redraws a body at once at a place that it jumped to, and forgets how it has
// moved in this tick, so that nothing is swept. The caller writes the Position.
func (m *Map) Teleport(b *Body, to vec) {
	b.trip = trip{}
	m.jump(b, to)
}

func (m *Map) jump(b *Body, to vec) {
	to = m.Confine(to)
	m.noteCourse(b)
	b.At, b.expected, b.Placed = to, to, true
	m.redraw(b)
	m.noteCourse(b)
}

// SetPlaced records whether a body may be in a wall, once that has been looked at.
func (m *Map) SetPlaced(b *Body, placed bool) { b.Placed = placed }
