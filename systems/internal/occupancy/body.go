package occupancy

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// Mobility is how an obstacle moves, which decides who must plan around it.
type Mobility uint8

const (
	// Resting obstacles are planned around by everyone.
	Resting Mobility = iota
	// Drifting ones move by velocity: a navigator with a horizon foresees them instead.
	Drifting
	// Travelling ones move as agents: other agents give way to them instead.
	Travelling
	mobilities
)

// Stance is what a navigator's body is doing. Its Velocity counts only while it is Loose.
type Stance uint8

const (
	// Loose is the stance of a body that no route moves.
	Loose Stance = iota
	// EnRoute takes a body out of the grids that routes are planned on, which is how a
	// navigator ignores its own footprint.
	EnRoute
	// Standing makes it a resting obstacle.
	Standing
)

// Body is an entity as it was last drawn. Other packages only read it.
type Body struct {
	components.BodyData
	Entity donburi.Entity
	// Slot numbers the body from 1, for as long as it lives.
	Slot     int32
	At       vec
	Velocity vec
	trip
	Mobility Mobility
	// Placed is set if it was put where it is, not swept there, so that it may be in a wall.
	Placed bool
	// Stance is what pathing says of a navigator, and ParkedFor the team, if any, whose
	// routes lead through it while it is Standing.
	Stance    Stance
	ParkedFor Team

	cells    int32 // its first occupant
	listed   int32 // its place among the targets of its Layer, from 1
	outline  outline
	expected vec // where drifting or walking left it: no forecast has it anywhere else
}

// OnMap reports whether the body is in any cell.
func (b *Body) OnMap() bool { return b.cells != 0 }

// BodyLayers returns every layer that a body has ever been on.
func (m *Map) BodyLayers() layers { return m.bodyLayers }

// Body returns the body in a slot. That of slot 0, or of a free one, is zero.
func (m *Map) Body(slot int32) *Body { return m.bodies.At(slot) }

// Bodies returns every body by its slot.
func (m *Map) Bodies() []Body { return m.bodies.Records() }

// Find returns an entity's body, or nil.
func (m *Map) Find(entity donburi.Entity) *Body { return m.bodies.Find(entity) }

// Slot returns the slot of an entity's body, or 0.
func (m *Map) Slot(entity donburi.Entity) int32 { return m.bodies.Slot(entity) }

// MarkStale notes that something may have written to a body.
func (m *Map) MarkStale() { m.stale = true }

// Stale reports whether the map needs a Sync.
func (m *Map) Stale() bool { return m.stale }

// AllExist reports whether every body's entity is sure to be in the world still.
func (m *Map) AllExist() bool { return m.removals == m.world.Removals() }

// Sync compares every body with the world, and redraws only those that differ.
func (m *Map) Sync() {
	m.stale, m.removals = false, m.world.Removals()
	for table := range m.world.Tables(components.Position, components.Body) {
		positions, velocities, shapes := m.positions.Of(table), m.velocities.Of(table), m.shapes.Of(table)
		follows := table.Has(components.Follower)
		for row, entity := range table.Entities {
			var velocity vec
			if velocities != nil {
				velocity = *velocities[row]
			}
			m.compare(m.bodies.Mark(entity), shapes[row], *positions[row], velocity, follows)
		}
	}
	m.bodies.Sweep(m.erase)
}

// SyncOne syncs one entity, so that set-up code sees on the grid what it has just made.
func (m *Map) SyncOne(entity donburi.Entity) {
	slot, data, at := m.bodies.Slot(entity), ecs.Get(m.world, components.Body, entity), ecs.Get(m.world, components.Position, entity)
	if data == nil || at == nil {
		if slot != 0 {
			m.erase(slot)
			m.bodies.Drop(slot)
		}
		return
	}
	if slot == 0 {
		slot = m.bodies.Add(entity)
	}
	var velocity vec
	if v := ecs.Get(m.world, components.Velocity, entity); v != nil {
		velocity = *v
	}
	m.compare(slot, data, *at, velocity, ecs.Get(m.world, components.Follower, entity) != nil)
}

// SyncPosition is SyncOne for a body of which only the Position has been written.
func (m *Map) SyncPosition(b *Body, at vec) {
	if at != b.At {
		m.update(b, b.BodyData, m.Confine(at), b.Velocity, b.Mobility)
	}
}

func (m *Map) erase(slot int32) {
	b := m.Body(slot)
	m.noteCourse(b)
	m.draw(b, nil)
	m.unlistTarget(b)
}

func (m *Map) compare(slot int32, now *components.BodyData, at, velocity vec, follows bool) {
	b, data, mobility := m.Body(slot), *now, Resting
	data.Layer = cmp.Or(data.Layer, components.DefaultLayer)
	if follows || b.Stance == EnRoute {
		mobility, velocity = Travelling, vec{}
	} else if b.Stance == Standing {
		velocity = vec{}
	} else if velocity != (vec{}) {
		mobility = Drifting
	}
	if b.At == b.expected && at == b.At && velocity == b.Velocity && mobility == b.Mobility && data == b.BodyData {
		return // never a new one, whose Layer is still zero
	}
	data.Shape, at, velocity = geom.LimitShape(data.Shape), m.Confine(at), geom.LimitSpeed(velocity)
	if b.Slot == 0 {
		*b = Body{Entity: m.bodies.Entity(slot), Slot: slot, BodyData: data, At: at, expected: at, Mobility: mobility, Placed: true}
	}
	m.update(b, data, at, velocity, mobility)
}

func (m *Map) update(b *Body, data components.BodyData, at, velocity vec, mobility Mobility) {
	unforeseen := at != b.expected || velocity != b.Velocity || data != b.BodyData
	if unforeseen {
		m.noteCourse(b)
		b.Placed = true
	}
	m.bodyLayers |= data.Layer
	if at != b.expected && m.moving {
		b.Motion = geom.LimitSpeed(b.Motion.Add(m.Delta(b.expected, at)))
	}
	if data.Layer != b.Layer || data.Role != b.Role || mobility != b.Mobility {
		m.draw(b, nil)
		m.unlistTarget(b)
	}
	b.BodyData, b.At, b.expected, b.Velocity, b.Mobility = data, at, at, velocity, mobility
	m.redraw(b)
	m.listTarget(b)
	if unforeseen {
		m.noteCourse(b)
	}
}

// SetStance says what a navigator's body is doing, and for which team it would make way.
func (m *Map) SetStance(b *Body, stance Stance, parkedFor Team) {
	if b.Stance != stance || b.ParkedFor != parkedFor {
		m.changeStance(b, stance, parkedFor)
	}
}

func (m *Map) changeStance(b *Body, stance Stance, parkedFor Team) {
	if parkedFor != b.ParkedFor {
		m.draw(b, nil)
	}
	b.Stance, b.ParkedFor = stance, parkedFor
	mobility := Resting
	if stance == EnRoute {
		mobility = Travelling
	}
	m.update(b, b.BodyData, b.At, vec{}, mobility)
	m.stale = m.stale || stance == Loose // it may have a velocity
}
