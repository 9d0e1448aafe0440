package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
)

// Collision is the event of two bodies touching, at any moment of a tick. A pair is
// reported once a tick for as long as it touches, and a tick's pairs come earliest first.
type Collision struct {
	// A is a body whose Collides has B's layer. B is donburi.Null for a wall.
	A, B donburi.Entity
	// Time is the fraction of the tick at which they first touched, and At is where A was
	// just before: still outside a wall, so that a blast there stays on its side.
	Time components.Fixed
	At   components.Vec
}

func (e *Engine) runCollision() {
	for _, touch := range e.contacts.Collide() {
		Emit(e, Collision(touch))
	}
	e.contacts.PushOut()
}
