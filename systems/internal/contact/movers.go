package contact

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// movers is the drifting bodies that other bodies can stop. As each may turn another, their
// impacts are taken in order of time: every mover has its next one in a queue, and looks again
// when it, or what it was to meet, has turned.
type movers struct {
	all    []mover
	bySlot []int32 // a body's number in all, from 1
	queue  meetings
	past   []pastLeg // from 1
	legs   []leg
	// stoppable is the layers of the movers, and solid is the layers that stop any of them.
	stoppable, solid layers
}

type mover struct {
	course
	body               *body
	position, velocity *vec
	plans              int32 // how often it has looked ahead
	latest             int32 // its last finished leg
	fast, deflected    bool  // it lays trails; a body has turned it
}

type pastLeg struct {
	leg
	previous int32
}

// meeting is a mover's next impact, with a body or, for slot 0, a wall.
type meeting struct {
	impact
	slot, other int32
	// It holds while the mover's plans and the other's turns are still these.
	plans, turns int32
}

// meetings is a heap, earliest first. It grows and shrinks in place, as heap.Push would allocate.
type meetings []meeting

func (q *meetings) Len() int      { return len(*q) }
func (q *meetings) Swap(i, j int) { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *meetings) Push(any)      {}
func (q *meetings) Pop() any      { return nil }
func (q *meetings) Less(i, j int) bool {
	a, b := &(*q)[i], &(*q)[j]
	return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.slot, b.slot)) < 0
}

func (q *meetings) add(m meeting) {
	*q = append(*q, m)
	heap.Push(q, nil)
}

func (q *meetings) next() (m meeting) {
	heap.Pop(q)
	m, *q = (*q)[len(*q)-1], (*q)[:len(*q)-1]
	return m
}

func newMovers(bodies int) movers {
	return movers{
		all: make([]mover, 0, bodies), bySlot: make([]int32, 0, bodies+1), queue: make(meetings, 0, 2*bodies),
		past: make([]pastLeg, 1, 2*bodies+1), legs: make([]leg, 0, maxTurns+1),
	}
}

func (ms *movers) add(b *body, position, velocity *vec) {
	ms.all = append(ms.all, mover{course: newCourse(b, b.At, geom.LimitSpeed(*velocity)), body: b, position: position, velocity: velocity})
	ms.stoppable, ms.solid = ms.stoppable|b.Layer, ms.solid|b.StoppedBy
}

// of returns the mover of a slot, or nil.
func (ms *movers) of(slot int32) *mover {
	if i := ms.bySlot[slot]; i != 0 {
		return &ms.all[i-1]
	}
	return nil
}

func (c *Contacts) driftTogether() {
	ms := &c.movers
	ms.bySlot = store.Extend(ms.bySlot, len(c.occ.Bodies()))
	c.broad.track(ms.solid)
	for i := range ms.all {
		m := &ms.all[i]
		ms.bySlot[m.body.Slot] = int32(i + 1)
		if m.fast = !c.broad.allowFor(m.body, m.Velocity.X.Abs()+m.Velocity.Y.Abs()+2*maxTurns); m.fast {
			c.broad.layTrail(m.body, m.leg)
		}
	}
	for i := range ms.all {
		c.lookAhead(&ms.all[i], 0)
	}
	for len(ms.queue) > 0 {
		c.meet(ms.queue.next())
	}
	for i := range ms.all {
		m, legs := &ms.all[i], ms.legs[:0]
		for at := m.latest; at != 0; at = ms.past[at].previous {
			legs = append(legs, ms.past[at].leg)
		}
		slices.Reverse(legs)
		c.arrive(m.body, &m.course, legs, m.position, m.velocity, !m.deflected)
		ms.bySlot[m.body.Slot] = 0
	}
	c.broad.rest()
	ms.all, ms.past, ms.stoppable, ms.solid = ms.all[:0], ms.past[:1], 0, 0
}

// legOf returns the leg that a body is on at a time, as far as is known.
func (c *Contacts) legOf(b *body, time fixed) leg {
	if m := c.movers.of(b.Slot); m != nil {
		return m.leg
	}
	return c.occ.LegAt(b, time)
}

// lookAhead queues a mover's next impact after a time.
func (c *Contacts) lookAhead(m *mover, now fixed) {
	a := m.body
	m.plans++
	next, least := meeting{impact: impact{time: one}, slot: a.Slot, plans: m.plans}, fixed(0)
	if hit, hits := c.nextWall(a, &m.course); hits {
		next.impact = impact{max(hit.time, now), hit.normal}
	}
	wanted := a.StoppedBy
	// Those that it stops have seen its first leg for themselves.
	if m.plans > 1 && a.Role == components.Obstacle && a.Layer&c.movers.solid != 0 {
		wanted |= c.movers.stoppable
	}
	for _, slot := range c.broad.near(a.Shape, leg{From: m.At(now), Velocity: m.Velocity, Start: now, End: min(next.time+1, one)}, wanted) {
		// Of two at once the nearer counts, which along a row of boxes is the face and not the seam.
		hit, gap, hits := c.nextBody(m, c.occ.Body(slot), now, min(next.time+1, one))
		if hits && (hit.time < next.time || next.other != 0 && cmp.Or(cmp.Compare(gap, least), cmp.Compare(slot, next.other)) < 0) {
			next.impact, next.other, least = hit, slot, gap
		}
	}
	if other := c.movers.of(next.other); other != nil {
		next.turns = other.turns
	}
	if next.time < one {
		c.movers.queue.add(next)
	}
}

// nextBody returns the first impact between two times that would turn a mover or another
// body, on their relative motion, and a measure of how far apart they are then.
func (c *Contacts) nextBody(m *mover, b *body, now, until fixed) (hit impact, gap fixed, hits bool) {
	a := m.body
	turnsA, turnsB := stops(b, a), stops(a, b) && c.movers.of(b.Slot) != nil
	touch := geom.Combine(solidIf(turnsA, a.Shape), solidIf(turnsB, b.Shape))
	if other := c.movers.of(b.Slot); turnsA && turnsB {
		if geom.Inside(shrunk(touch), c.occ.Delta(other.At(now), m.At(now))) {
			return hit, 0, false // they were put there, and push-out will part them
		}
		if touch.Radius > 0 && m.turns+other.turns > 0 {
			touch.Radius += hair / 4 // a turn rounds a body's place, so leave room for that
		}
	}
	for now < until && (turnsA || turnsB) {
		other := c.legOf(b, now)
		offsetAt := func(t fixed) vec { return c.occ.Delta(other.At(t), m.At(t)) }
		closing := m.Velocity.Sub(other.Velocity)
		if time, touches := c.occ.Sweep(touch, offsetAt(now), closing, min(other.End, until)-now); touches {
			time = lastOutside(now+time, now, func(t fixed) bool { return geom.Inside(touch, offsetAt(t)) })
			offset := offsetAt(time)
			normal := geom.Normal(touch, offset, closing)
			// One that is run into from behind is not turned, but pushed out later.
			if geom.Dot(closing, normal) < 0 && (turnsA && geom.Dot(m.Velocity, normal) < 0 || turnsB && geom.Dot(other.Velocity, normal) > 0) {
				return impact{time, normal}, offset.X.Abs() - touch.Half.X + offset.Y.Abs() - touch.Half.Y, true
			}
		}
		now = other.End
	}
	return hit, 0, false
}

func solidIf(stopped bool, s shape) shape {
	if stopped {
		return geom.Solid(s)
	}
	return s
}

func (c *Contacts) meet(next meeting) {
	m, other := c.movers.of(next.slot), c.movers.of(next.other)
	switch {
	case m.plans != next.plans:
		return
	case other != nil && other.turns != next.turns:
	case next.other == 0:
		c.noteStop(m.body, nil, m.At(next.time), vec{}, next.impact)
		c.turn(m, next.impact, vec{})
	default:
		a, b := m.body, c.occ.Body(next.other)
		ofA, ofB := m.leg, c.legOf(b, next.time)
		c.noteStop(a, b, ofA.At(next.time), ofB.At(next.time), next.impact)
		if stops(b, a) && geom.Dot(ofA.Velocity, next.normal) < 0 {
			m.deflected = true
			c.turn(m, next.impact, ofB.Velocity)
		}
		if other != nil && stops(a, b) && geom.Dot(ofB.Velocity, next.normal) > 0 {
			other.deflected = true
			c.turn(other, impact{next.time, geom.Reverse(next.normal)}, ofA.Velocity)
			c.lookAhead(other, next.time)
		}
	}
	c.lookAhead(m, next.time)
}

func (c *Contacts) turn(m *mover, hit impact, other vec) {
	ms := &c.movers
	ms.past = append(ms.past, pastLeg{m.turn(hit, other), m.latest})
	m.latest = int32(len(ms.past) - 1)
	if m.fast {
		c.broad.layTrail(m.body, m.leg)
	}
}
