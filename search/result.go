package search

import (
	"fmt"

	"github.com/hud-asteroids/engine/search/internal/grid"
)

// Cost is the price of a path in fixed point. A step costs [Straight] or
// [Diagonal] times the cost of the cell that it enters.
type Cost int64

// The costs of one step into a cell of cost 1. Their ratio is a convergent of
// the continued fraction of √2: no fraction with a smaller denominator lies
// between it and √2, so integer costs rank paths exactly as real numbers would.
const (
	Straight Cost = Cost(grid.Straight) // 225058681
	Diagonal Cost = Cost(grid.Diagonal) // 318281039
)

// Float64 returns the cost in straight steps, for display.
func (c Cost) Float64() float64 { return float64(c) / float64(Straight) }

// Status says how a search ended. Its zero value is [Found], so a [Result] that no search has filled reads as
// found, with an empty path. One that was really found has at least its start.
type Status uint8

const (
	// Found means that the path is a cheapest one to the goal.
	Found Status = iota
	// Unreachable means that there is no path.
	Unreachable
	// Partial means that the path ends short of the goal (see [PathOptions]), or a timed one short of its horizon, or that the work ran out.
	Partial
	// StartBlocked means that the agent does not fit on the start.
	StartBlocked
	// GoalBlocked means that the agent does not fit on the goal.
	GoalBlocked
	// OutOfBounds means that the start or the goal is outside a bounded grid.
	OutOfBounds
	// Unsupported means that the search serves only square cells at the map's own costs. [Workspace.Path] serves all.
	Unsupported
)

var statusNames = [...]string{"found", "unreachable", "partial", "start-blocked", "goal-blocked", "out-of-bounds", "unsupported"}

// String returns the status in lower case, such as "start-blocked".
func (s Status) String() string {
	if int(s) >= len(statusNames) {
		return fmt.Sprintf("Status(%d)", s)
	}
	return statusNames[s]
}

// MarshalText returns the same word as [Status.String].
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Result is the answer to a search for one path.
type Result struct {
	Status Status
	// Path is the caller's buffer, refilled. It includes both ends, and is
	// empty unless the status is Found or Partial.
	Path []Cell
	// Cost is the sum of the path's steps.
	Cost Cost
	// Work measures the effort spent. It is the same on every CPU, and one unit
	// takes roughly as long as one cell of a plain breadth-first search.
	Work int
	// Algorithm is the one that gave the answer. [Workspace.TimedPath] leaves it [Auto].
	Algorithm Algorithm
}

// Steps returns the number of moves in the path.
func (r Result) Steps() int { return max(len(r.Path)-1, 0) }
