// Package crowd owns the flow fields, and the followers that walk down them.
//
// It reads Position and Follower from the world, and views and changes from occupancy. It
// hands on positions and arrivals. flows.go caches the fields, hint.go boils a field down
// to a follower's needs, followers.go is the tick, steering.go a follower's step, and
// settling.go the end of the trip.
package crowd

import "github.com/hud-asteroids/engine/components"

type (
	fixed  = components.Fixed
	vec    = components.Vec
	layers = components.Layers
)

const one = components.One
