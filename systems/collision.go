package systems

import "github.com/hud-asteroids/engine/components"

// Collision is the event of two bodies touching. [components.Collision] describes its fields.
type Collision = components.Collision

// Separation is the event of a pair that has stopped touching: see [components.Separation].
type Separation = components.Separation

func (e *Engine) runCollision() {
	touches, ended := e.contacts.Collide()
	for i := range touches {
		Emit(e, touches[i].Collision)
	}
	for _, pair := range ended {
		Emit(e, pair)
	}
	e.contacts.PushOut()
}
