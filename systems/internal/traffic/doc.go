// Package traffic decides who enters which cell next, among navigators whose bodies are
// obstacles, and moves them. They do not block each other's routes while under way, which
// would mean a search on every step.
//
// It reads navigators and their routes from nav, and followers from occupancy. It hands
// back steps and mended routes, and tells crowds which cells are claimed.
//
// The method is priority inheritance with backtracking (PIBT: Okumura et al., 2019), with
// the steps out of time with each other:
//
//   - claims.go: an agent claims the cells that it stands on, and those that its step passes over.
//   - choose.go: agents between steps choose in order of priority. Each tries its options best
//     first, and one that stands in the way must choose at once, or the next option is tried.
//     conflicts.go says who is in the way.
//   - options.go: the options, ranked by a local search along the cached route.
//   - swap.go: in a corridor one backs out and draws the other after it (Okumura's LaCAM*, 2023).
//   - advance.go: a step may enter cells that an earlier step is leaving, and lags just enough.
//   - detour.go: one that is held up looks for a way round. patience.go ends waits that lead nowhere.
//   - aside.go: errands to passing places, where one push is not enough. links.go: steps over links.
//   - spots.go: agents that want one place settle round it. group.go deals places out beforehand,
//     and aisles.go leaves ways in among those. points.go finds the nearest. piles.go spreads a heap.
//   - saved.go: what a file keeps for good. restore.go checks the rest.
package traffic

import "github.com/hud-asteroids/engine/components"

type (
	fixed = components.Fixed
	vec   = components.Vec
)

const one = components.One
