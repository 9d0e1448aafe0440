package query

import (
	"math"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Answer is what the searches for one query have found so far, and the work that they took.
type Answer struct {
	Outcome Outcome
	Path    []layout.Cell
	Cost    grid.Cost
	Work    int
}

// Outcome is how a stretch of searching ended.
type Outcome uint8

// The outcomes.
const (
	Unfinished Outcome = iota
	Arrived
	Exhausted
)

// The units of work that each kind of step counts for.
const (
	WorkPerPatch = 1 // a wave advances over one tile
	WorkPerFlood = 3 // a contour floods one tile
	WorkPerRun   = 3 // jump point search enters one run
	WorkPerNode  = 6 // a tree takes one cell, or tries its diagonals
	WorkPerScan  = 1 // jump point search scans one line, or jumps two rows
)

// Budget returns how much more work may go into an answer.
func (q *Query) Budget(a *Answer) int {
	if q.MaxWork <= 0 {
		return math.MaxInt
	}
	return q.MaxWork - a.Work
}

// Conclude records how and where a search ended. If that calls for its path, it empties the answer's
// and reports true. One that has run out of work replaces the path of an earlier search only by a closer one.
func (q *Query) Conclude(a *Answer, how Outcome, end layout.Cell, work int) bool {
	a.Outcome, a.Work = how, a.Work+work
	if how == Unfinished && len(a.Path) > 0 && q.Estimate(end, q.To) >= q.Estimate(a.Path[len(a.Path)-1], q.To) {
		return false
	}
	a.Path, a.Cost = a.Path[:0], 0
	return how != Exhausted || q.Partial
}

// SetUniformPath sets a path that costs as much as so many straight steps on the cheapest ground.
func (q *Query) SetUniformPath(a *Answer, path []layout.Cell, steps int) {
	a.Path, a.Cost = path, grid.Cost(steps)*grid.Straight*grid.Cost(q.Lowest)
}

// SetWalk is SetUniformPath for a path with no links.
func (q *Query) SetWalk(a *Answer, path []layout.Cell) { q.SetUniformPath(a, path, len(path)-1) }
