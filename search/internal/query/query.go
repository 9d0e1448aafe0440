// Package query holds what every kernel for paths is given, a [Query], and what it fills in, an [Answer].
package query

import (
	"math"
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Query is one request for a path, with its cells wrapped. No search changes it.
type Query struct {
	grid.Mover
	grid.Ground // a search for uniform costs takes every cell to cost the lowest
	From, To    layout.Cell
	GoalOpen    bool
	Partial     bool
	MaxWork     int
	Watch       func(layout.Cell)
	Links       []*grid.Link // those to allow for: see links.go

	// The search may end on any of the cells closest to the goal on which the agent fits.
	Gap       grid.Cost // their estimate to the goal
	Goals     [MaxGoals]layout.Cell
	GoalCount int // if it is over MaxGoals, not all are listed
}

// The most goals that a query lists, and the most links that the searches for uniform costs allow for.
const (
	MaxGoals = 12
	FewLinks = 128
)

// Reversed returns the query from the goal, which must be open, to the start.
func (q *Query) Reversed() Query {
	back := *q
	back.From, back.To, back.Goals[0] = q.To, q.From, q.From
	return back
}

// LeastWalk is that of the mover, for the cells that are open now.
func (q *Query) LeastWalk(from, to layout.Cell) grid.Cost {
	return grid.Cost(q.Lowest) * q.Grid.Estimate(from, to, q.Moves)
}

// MayFallShort reports whether the search must keep track of the cell closest to the goal.
func (q *Query) MayFallShort() bool { return q.Partial || q.MaxWork > 0 }

// FindGoals lists the goal or, if that is blocked, the closest cells on which the agent fits.
// A search can stop on one of those, and need not flood the map for a closer one.
func (q *Query) FindGoals() {
	g, goal := q.Grid, q.To
	if q.GoalOpen {
		q.Goals[0], q.GoalCount = goal, 1
		return
	}
	for reach := 1; ; reach *= 2 { // a square that grows until it is sure to hold them all
		q.Gap, q.GoalCount = math.MaxInt64, 0
		across, down := min(reach, g.Width), min(reach, g.Height)
		for y := goal.Y - down; y <= goal.Y+down; y++ {
			for x := goal.X - across; x <= goal.X+across; x += 8 {
				fits := uint8(0xff)
				for row := y - (q.Size-1)/2; row <= y+q.Size/2 && fits != 0; row++ {
					fits &= g.FittingRow(x-(q.Size-1)/2, row, q.Size)
				}
				for ; fits != 0; fits &= fits - 1 {
					q.addGoal(layout.Cell{x + bits.TrailingZeros8(fits), y})
				}
			}
		}
		if q.Gap < grid.Cost(reach+1)*grid.Straight || reach >= max(g.Width, g.Height) {
			return
		}
	}
}

func (q *Query) addGoal(c layout.Cell) {
	c, _ = q.Grid.Wrap(c)
	gap := q.Grid.Estimate(c, q.To, q.Moves)
	if gap < q.Gap {
		q.Gap, q.GoalCount = gap, 0
	}
	if gap == q.Gap {
		q.Goals[q.GoalCount%MaxGoals] = c
		q.GoalCount++
	}
}
