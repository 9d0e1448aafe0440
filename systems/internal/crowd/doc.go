// Package crowd owns the flow fields, and the followers that walk down them.
//
// It reads Position and Follower from the world, views and changes from occupancy, and
// claims from traffic. It hands on positions, arrivals, stalls and crossings. The files read in this order:
//
//   - flows.go: the cache of fields, aim.go where a goal is, and changes.go when a field is stale.
//   - refresh.go: filling fields within the budget. job.go spreads a dear one over ticks.
//   - hint.go: a field boiled down to a follower's needs. escape.go is the same for bad cells, and zones.go for a crowd outside its zone.
//   - agent.go: a follower's record, and tally.go what it knows of the others.
//   - followers.go: the tick.
//   - cruise.go: the followers with nothing to do but walk on, who are nearly all.
//   - visit.go: the others.
//   - steering.go: choosing a course, and taking a step. pacing.go refuses to turn back for ever, and ring.go to go round.
//   - settling.go: the end of the trip. waiting.go ends one that gets nowhere.
//   - crossing.go: links.
//   - solid.go: keeping a body out of others' cells. detour.go goes round them, and yielding.go makes way.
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
