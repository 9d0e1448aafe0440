package occupancy

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// BeginTick forgets the last tick's motion.
func (m *Map) BeginTick() {
	m.stale, m.legs = true, m.legs[:0]
	// This keeps the list short when pathing, which empties it, is off.
	m.forecastChanges = slices.DeleteFunc(m.forecastChanges, func(c ForecastChange) bool { return c.tick < m.clock.Now()-1 })
	bodies := m.Bodies()
	for i := range bodies {
		bodies[i].Motion, bodies[i].legCount = vec{}, 0
	}
}

// SetMoving says whether it is the Move phase. A position written then counts as motion.
func (m *Map) SetMoving(moving bool) { m.moving = moving }

// Drifted records that a body's velocity took it to a position. If it was turned by
// nothing but walls, which forecasts know about, foreseen is set and velocity is its new one.
func (m *Map) Drifted(b *Body, to, motion, velocity vec, foreseen bool) {
	if foreseen && b.Mobility == Drifting {
		b.Velocity = velocity
	}
	b.Motion, b.expected = b.Motion.Add(motion), to
}

// Walked records the straight stretches by which an agent has just moved, at a speed
// from the start of the tick or, if that is 0, evenly over all of it.
func (m *Map) Walked(b *Body, legs []vec, _ fixed) {
	if len(legs) > 1 {
		b.firstLeg, b.legCount = int32(len(m.legs)), int32(len(legs))
		m.legs = append(m.legs, legs...)
	}
}

// Legs returns the stretches of a body's motion if it turned a corner, or else nil.
func (m *Map) Legs(b *Body) []vec {
	if b.legCount == 0 {
		return nil
	}
	legs, rest := m.legs[b.firstLeg:][:b.legCount], b.Motion
	for _, leg := range legs {
		rest = rest.Sub(leg)
	}
	if rest != (vec{}) { // a user's system moved it too
		return nil
	}
	return legs
}

// Place redraws a body at once at a position that it jumped to.
func (m *Map) Place(b *Body, at vec) {
	b.Motion = vec{}
	m.update(b, b.BodyData, at, b.Velocity, b.Mobility)
}

// Teleport redraws a body at once at a place that it jumped to, and forgets how it has
// moved in this tick, so that nothing is swept. The caller writes the Position.
func (m *Map) Teleport(b *Body, to vec) {
	b.Motion, b.legCount, b.expected = vec{}, 0, to
	m.noteCourse(b)
	m.update(b, b.BodyData, to, b.Velocity, b.Mobility)
	m.noteCourse(b)
	b.Placed = true
}

// SetPlaced records whether a body may be in a wall, once that has been looked at.
func (m *Map) SetPlaced(b *Body, placed bool) { b.Placed = placed }

// ForecastChange is something that no forecast made before it could have shown: a drifting
// obstacle appearing, vanishing or changing course, or a blast.
type ForecastChange struct {
	Cell  search.Cell
	Layer layers
	// Speed is along its faster axis, and Extent is how many cells it covers at once.
	Speed  fixed
	Extent int
	tick   int
}

// IsHazard reports whether forecasts predict the body.
func (b *Body) IsHazard() bool { return b.Mobility == Drifting && b.Role == components.Obstacle }

// Course describes where a hazard may get to.
func (b *Body) Course() ForecastChange {
	speed := max(b.Velocity.X.Abs(), b.Velocity.Y.Abs())
	return ForecastChange{Cell: b.At.Cell(), Layer: b.Layer, Speed: speed, Extent: geom.SizeOf(b.Shape)}
}

func (m *Map) noteCourse(b *Body) {
	if b.IsHazard() {
		m.AddForecastChange(b.Course())
	}
}

// AddForecastChange tells the navigators that plan in time.
func (m *Map) AddForecastChange(c ForecastChange) {
	c.tick = m.clock.Now()
	m.forecastChanges = append(m.forecastChanges, c)
}

// ForecastChanges returns those since the last ClearForecastChanges.
func (m *Map) ForecastChanges() []ForecastChange { return m.forecastChanges }

// ClearForecastChanges forgets the changes, once every plan has been checked against them.
func (m *Map) ClearForecastChanges() { m.forecastChanges = m.forecastChanges[:0] }
