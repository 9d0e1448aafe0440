package contact

import (
	"cmp"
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
	// neighbours is all that it could meet in this tick, if it has turned and they are few.
	neighbours [12]int32
	count      int // of neighbours, or 0 if they are not listed
}

// travel bounds how far a mover can go in the rest of the tick, however it turns.
func (m *mover) travel() fixed { return m.Velocity.X.Abs() + m.Velocity.Y.Abs() + 2*maxTurns }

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

func (m *meeting) before(other *meeting) bool {
	return m.time < other.time || m.time == other.time && m.slot < other.slot
}

// meetings is a binary heap, earliest first.
type meetings []meeting

func (q *meetings) add(m meeting) {
	*q = append(*q, m)
	h, at := *q, len(*q)-1
	for ; at > 0 && m.before(&h[(at-1)/2]); at = (at - 1) / 2 {
		h[at] = h[(at-1)/2]
	}
	h[at] = m
}

func (q *meetings) next() meeting {
	h, last, at := *q, len(*q)-1, 0
	first, m := h[0], h[last]
	for child := 1; child < last; at, child = child, 2*child+1 {
		if child+1 < last && h[child+1].before(&h[child]) {
			child++
		}
		if !h[child].before(&m) {
			break
		}
		h[at] = h[child]
	}
	h[at], *q = m, h[:last]
	return first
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
		if m.fast = !c.broad.allowFor(m.body, m.travel()); m.fast {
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
	for _, slot := range c.inReach(m, now, min(next.time+1, one), wanted) {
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

// inReach returns the bodies that a mover may meet between two times. One that has turned may
// well be in a jam, and to turn many times more, so it lists its neighbours for the rest of the tick.
func (c *Contacts) inReach(m *mover, now, until fixed, wanted layers) []int32 {
	if at := m.At(now); m.plans == 2 && len(c.broad.trailing) == 0 {
		reach := m.body.Shape
		reach.Half = reach.Half.Add(vec{X: m.travel() + hair, Y: m.travel() + hair})
		for _, slot := range c.broad.near(reach, leg{From: at}, wanted) {
			b := c.occ.Body(slot)
			touch := geom.Combine(reach, b.Shape)
			if touch.Half = touch.Half.Add(vec{X: c.broad.margin, Y: c.broad.margin}); b == m.body || !geom.Inside(touch, c.occ.Delta(b.At, at)) {
				continue
			}
			if m.count == len(m.neighbours) {
				m.count = 0
				break
			}
			m.neighbours[m.count], m.count = slot, m.count+1
		}
	}
	if m.count > 0 {
		return m.neighbours[:m.count]
	}
	return c.broad.near(m.body.Shape, leg{From: m.At(now), Velocity: m.Velocity, Start: now, End: until}, wanted)
}

// nextBody returns the first impact between two times that would turn a mover or another
// body, on their relative motion, and a measure of how far apart they are then.
func (c *Contacts) nextBody(m *mover, b *body, now, until fixed) (hit impact, gap fixed, hits bool) {
	a := m.body
	other := c.movers.of(b.Slot)
	if other != nil && c.staysClear(m, other, now, until) {
		return hit, 0, false
	}
	turnsA, turnsB := stops(b, a), stops(a, b) && other != nil
	touch := geom.Combine(solidIf(turnsA, a.Shape), solidIf(turnsB, b.Shape))
	if turnsA && turnsB {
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

// staysClear is a quick test, which settles most pairs: whether two movers are apart by more than they close, or are discs that part.
func (c *Contacts) staysClear(a, b *mover, now, until fixed) bool {
	closing := a.Velocity.Sub(b.Velocity)
	if closing == (vec{}) {
		return true
	}
	touch, offset := geom.Combine(a.body.Shape, b.body.Shape), c.occ.Delta(b.At(now), a.At(now))
	touch.Radius += (closing.X.Abs() + closing.Y.Abs()).Mul(until-now) + hair
	if !geom.Inside(touch, offset) {
		return true
	}
	wraps := c.occ.Torus && 2*touch.Radius >= fixed(min(c.occ.Width, c.occ.Height))*one
	return touch.Half == vec{} && min(a.body.Shape.Radius, b.body.Shape.Radius) > 0 && !wraps && geom.Dot(offset, closing) > 0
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
