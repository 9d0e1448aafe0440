package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
)

// Motion returns how far an entity moved in the latest Move phase. To draw it smoothly
// a fraction of the way to the next tick, take (1 − fraction) × Motion off its Position.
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

func (e *Engine) runMovement() {
	e.occupancy.MarkStale()
	e.contacts.Drift()
	e.traffic.ClaimPlaces()
	e.routes.Walk()
}
