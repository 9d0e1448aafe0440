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
	// Normal is the direction out of B toward A where they touched, one cell long. It is
	// zero only for two at rest on the same spot.
	Normal components.Vec
	// Began is set unless the pair also touched in the tick before.
	Began bool
}

// Separation is the event of a pair that touched in the tick before, and in this one did
// not. A and B are as in their last [Collision]. Either may have been removed since.
type Separation struct{ A, B donburi.Entity }

func (e *Engine) runCollision() {
	touches, ended := e.contacts.Collide()
	for i := range touches {
		t := &touches[i]
		Emit(e, Collision{A: t.A, B: t.B, Time: t.Time, At: t.At, Normal: t.Normal, Began: t.Began})
	}
	for _, pair := range ended {
		Emit(e, Separation{pair.A, pair.B})
	}
	e.contacts.PushOut()
}
