// Package crowd owns the flow fields, and the followers that walk down them.
//
// It reads Position and Follower from the world, views and changes from occupancy, and
// claims from traffic. It hands on positions, arrivals and crossings. The files read in this order:
//
//   - flows.go: the cache of fields, and changes.go when one is stale.
//   - hint.go: a field boiled down to a follower's needs.
//   - agent.go: a follower's record, and tally.go what it knows of the others.
//   - followers.go: the tick.
//   - cruise.go: the followers with nothing to do but walk on, who are nearly all.
//   - visit.go: the others.
//   - steering.go: choosing a course, and taking a step.
//   - settling.go: the end of the trip.
//   - crossing.go: links.
//   - solid.go: keeping a body out of navigators' claims. yielding.go makes way for them.
//   - saved.go: what a file keeps for good. restore.go checks the rest, and derives what is left out.
package crowd

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

type (
	fixed  = components.Fixed
	vec    = components.Vec
	layers = components.Layers
	packed = geom.Packed
)

const one = components.One
