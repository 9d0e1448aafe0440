package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
)

// Motion returns how far an entity moved in the latest Move phase, from end to end.
func (e *Engine) Motion(entity donburi.Entity) components.Vec {
	if b := e.occupancy.Find(entity); b != nil {
		return b.Motion
	}
	if n := e.routes.Find(entity); n != nil {
		return n.Motion()
	}
	if motion, ok := e.followers.Motion(entity); ok && Get(e, components.Follower, entity) != nil {
		return motion
	}
	if velocity := Get(e, components.Velocity, entity); velocity != nil {
		return *velocity
	}
	return components.Vec{}
}

// MotionAfter returns the part of an entity's [Engine.Motion] that came after a fraction of
// the tick, following a body round its corners and bounces. To draw the entity smoothly that
// fraction of the way to the next tick, take this off its Position.
func (e *Engine) MotionAfter(entity donburi.Entity, fraction components.Fixed) components.Vec {
	fraction = min(max(fraction, 0), components.One)
	if b := e.occupancy.Find(entity); b != nil && fraction < components.One {
		return b.Origin().Add(b.Motion).Sub(e.occupancy.LegAt(b, fraction).At(fraction))
	}
	return e.Motion(entity).Scale(components.One - fraction)
}

// Teleport puts an entity at a position at once, in any phase. It touches nothing on the way,
// where a Position written in the Move phase is swept, and its motion so far in this tick is
// forgotten. It does nothing to an entity that has no Position.
func (e *Engine) Teleport(entity donburi.Entity, to components.Vec) {
	position := Get(e, components.Position, entity)
	if position == nil {
		return
	}
	*position = e.occupancy.Confine(to)
	if b := e.occupancy.Find(entity); b != nil {
		e.occupancy.Teleport(b, *position)
	}
}

func (e *Engine) runMovement() {
	e.occupancy.MarkStale()
	e.routes.Walk()
	e.traffic.Run(e.hasSolidFollowers())
	e.announceRoutes()
	e.contacts.Drift() // last, so that it knows where the navigators went
}

func (e *Engine) hasSolidFollowers() bool {
	for range e.world.Tables(components.Follower, components.Body) {
		return true
	}
	return false
}

// Facing returns the way that an entity is going, for its sprite. That of a navigator or a
// follower turns smoothly, and lasts while it stands. For whatever drifts it is that of its
// Velocity. What has never moved has its navigator's FirstFacing, or else 0.
func (e *Engine) Facing(entity donburi.Entity) components.Angle {
	if facing, ok := e.followers.Facing(entity); ok {
		return facing.Angle()
	}
	velocity := Get(e, components.Velocity, entity)
	if velocity != nil && *velocity != (components.Vec{}) && e.routes.Find(entity) == nil {
		return velocity.Angle()
	}
	facing := e.routes.Facing(entity)
	if nav := Get(e, components.Navigator, entity); nav != nil && facing == (components.Vec{}) {
		return nav.FirstFacing
	}
	return facing.Angle()
}
