package search

import "github.com/hud-asteroids/engine/search/internal/grid"

// Diagonals is the length of a diagonal step, by which the cost of the cell that it enters is multiplied.
// It has no effect with [Four], or on hexes. An unnamed value means [DiagonalRootTwo].
type Diagonals = grid.Diagonals

const (
	// DiagonalRootTwo is the true length, [Diagonal].
	DiagonalRootTwo Diagonals = grid.RootTwo
	// DiagonalOne is as long as a straight step, as in a classic roguelike.
	DiagonalOne Diagonals = grid.One
	// DiagonalOneAndAHalf makes two diagonal steps exactly as long as three straight ones.
	DiagonalOneAndAHalf Diagonals = grid.OneAndAHalf
)

// Rule is a game's own say on each step of a path, a field or a range, such as a price for climbing.
//
// A field keeps its rule for [Field.Seek] and [Field.Flee], so it cannot be saved in a file. [Mover], [Grid.Step],
// [Grid.Estimate], [Grid.LowerBound], [Regions] and smoothing know nothing of a search's Rule or [Diagonals].
type Rule interface {
	// Cost is asked about steps that the map allows, in the direction that they are walked. It is given the
	// cost of the cell entered, or of the link taken, and returns what to use in its place, or false to forbid the step.
	//
	// It cannot make a walk free or a link cheaper: too low an answer counts as 1, or as the cost that it was given if
	// that is 0 or a link's. One above [MaxLinkCost] counts as that. It may be asked about a step more
	// than once, and must answer alike.
	Cost(from, to Cell, cost int) (int, bool)
}

// RuleFunc makes a [Rule] of a function. A closure allocates when it is made, so keep it for the next search.
type RuleFunc func(from, to Cell, cost int) (int, bool)

// Cost calls f.
func (f RuleFunc) Cost(from, to Cell, cost int) (int, bool) { return f(from, to, cost) }
