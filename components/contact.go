package components

import "github.com/yohamta/donburi"

// Collision is the event of two bodies touching, at any moment of a tick. A pair is
// reported once a tick for as long as it touches, and a tick's pairs come earliest first.
type Collision struct {
	// A is a body whose Collides has B's layer. B is donburi.Null for a wall.
	A, B donburi.Entity
	// Time is the fraction of the tick at which they first touched, and At is where A was
	// just before: still outside a wall, so that a blast there stays on its side.
	Time Fixed
	At   Vec
	// Normal is the direction out of B toward A where they touched, one cell long. It is
	// zero only for two at rest on the same spot.
	Normal Vec
	// Began is set unless the pair also touched in the tick before.
	Began bool
}

// Separation is the event of a pair that touched in the tick before, and in this one did
// not. A and B are as in their last [Collision]. Either may have been removed since.
type Separation struct{ A, B donburi.Entity }

// Hit is the first thing in the way of a cast.
type Hit struct {
	// Entity is what was hit, or donburi.Null for a wall.
	Entity donburi.Entity
	// At is where the shape's middle had got to, still just outside. Normal is the direction
	// out of what it hit, one cell long.
	At, Normal Vec
	// Distance is how far it went, which is 0 if it started inside.
	Distance Fixed
}

// Neighbor is a body that the engine's Nearest found.
type Neighbor struct {
	Entity donburi.Entity
	// Offset leads to its middle, the short way round a torus, and Distance is the length of that.
	Offset   Vec
	Distance Fixed
}
