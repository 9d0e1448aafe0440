// Package query holds what every kernel for paths is given, a [Query], and what it fills in, an [Answer].
package query

import (
	"math"
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Query is one request for a path, with its cells wrapped. No search changes it.
type Query struct {
	grid.Mover
	grid.Pricing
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

// Estimate is that of the map, for the query's steps.
func (q *Query) Estimate(from, to layout.Cell) grid.Cost {
	return q.Grid.EstimateWith(from, to, q.Moves, q.Diagonals)
}

// LeastWalk is that of the mover, for the cells that are open now.
func (q *Query) LeastWalk(from, to layout.Cell) grid.Cost {
	return grid.Cost(q.Lowest) * q.Estimate(from, to)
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
				for fits := q.fitsOnEight(x, y); fits != 0; fits &= fits - 1 {
					q.addGoal(layout.Cell{x + bits.TrailingZeros8(fits), y})
				}
			}
		}
		if q.Gap < grid.Cost(reach+1)*grid.Straight || reach >= max(g.Width, g.Height) {
			return
		}
	}
}

// fitsOnEight sets bit i if the agent fits on the cell (x+i, y).
func (q *Query) fitsOnEight(x, y int) uint8 {
	fits := uint8(0xff)
	if q.Grid.Lattice != layout.Square || q.Grid.FenceWithin(x-(q.Size-1)/2, y-(q.Size-1)/2, q.Size+7, q.Size) {
		for i := range 8 {
			fits &^= uint8(hot.OneIf(!q.Fits(layout.Cell{x + i, y}))) << i
		}
		return fits
	}
	for row := y - (q.Size-1)/2; row <= y+q.Size/2 && fits != 0; row++ {
		fits &= q.Grid.FittingRow(x-(q.Size-1)/2, row, q.Size)
	}
	return fits
}

func (q *Query) addGoal(c layout.Cell) {
	c, _ = q.Grid.Wrap(c)
	gap := q.Estimate(c, q.To)
	if gap < q.Gap {
		q.Gap, q.GoalCount = gap, 0
	}
	if gap == q.Gap {
		q.Goals[q.GoalCount%MaxGoals] = c
		q.GoalCount++
	}
}
