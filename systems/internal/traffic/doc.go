// Package traffic decides who enters which cell next among units, which are the navigators whose
// bodies are obstacles, and moves them. They do not block each other's routes while under way,
// which would mean a search on every step.
//
// It reads navigators and their routes from nav, groups from orders, and followers from occupancy.
// It hands back steps and mended routes, and tells crowds which cells are claimed.
//
// A unit that is between steps tries the tactics of tactics.go in order. They come in three stages:
//
//  1. Each settles only its next step, by priority inheritance with backtracking (PIBT: Okumura et al., 2019).
//     choose.go asks those in the way to move, options.go ranks the steps, and lanes.go looks for a freer lane.
//  2. Where that gets nowhere, knot.go plans for all who are in the way, clearing.go finds their moves, and plans.go plays them.
//  3. Failing that, the unit is routed round them (standstill.go), or else it stalls.
//
// progress.go has the measure that makes this end, and waking.go says when an agent may start again. The other files:
//
//   - claims.go: a unit claims the cells that it stands on, and those that its step passes over.
//     conflicts.go says who is in the way.
//   - advance.go: a step may enter cells that an earlier step is leaving, and lags just enough.
//   - links.go: steps over links. timed.go: units with a horizon.
//   - spots.go: units that want one place settle round it. groups.go lets those to whom any spot
//     will do change theirs. piles.go spreads a heap.
//   - saved.go: what a file keeps for good. restore.go checks the rest.
package traffic

import "github.com/hud-asteroids/engine/components"

type (
	fixed = components.Fixed
	vec   = components.Vec
)

const one = components.One
