package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// Bounds on what a route could gain rule out most searches after an opening.

// lowerBound returns the least that going from one cell to another could cost, even if cells
// come to cost as little as 1.
func (rs *Routes) lowerBound(n *Navigator, from, to search.Cell) search.Cost {
	grid := rs.Grid(n)
	switch lowest, _ := grid.CostRange(); {
	case lowest == 0:
		return 0
	case grid.Directed():
		return grid.LowerBound(from, to, n.moves) / search.Cost(lowest)
	}
	return grid.Estimate(from, to, n.moves)
}

// distanceBounds reports whether all that a navigator can get to from a cell for a cost lies within that distance.
func (rs *Routes) distanceBounds(n *Navigator, from search.Cell, cost search.Cost) bool {
	grid := rs.Grid(n)
	if grid.Directed() {
		for link := range grid.Links() {
			if grid.CanTake(link) && grid.Estimate(from, link.From, n.moves) < cost {
				return false
			}
		}
	}
	lowest, _ := grid.CostRange()
	return lowest > 0
}

// origin is the cell that the remaining cost is counted from.
func (rs *Routes) origin(n *Navigator) search.Cell { return rs.cell(n, n.Origin()) }

// leeway is how much less than the bound through a cell a route can cost that only
// passes beside it: with a wide agent's side, or by its corner on a diagonal.
func (r *rules) leeway() search.Cost {
	half := search.Cost(r.size / 2)
	if r.moves == search.Four {
		return 4 * half * search.Straight
	}
	return 2*half*search.Diagonal + 2*search.Straight - search.Diagonal
}

// couldGainAt reports whether a route could be better for a cell that has opened, or got cheaper.
func (rs *Routes) couldGainAt(n *Navigator, c search.Cell) bool {
	if n.status == search.Partial && !n.sealed && rs.couldEndNearer(n, c) {
		return true
	}
	return rs.couldGainBy(n, c, c, -n.leeway()) && (!rs.Model(n).LeadsNowhere(c) || c == n.end || (n.goal.Kind == components.SetGoal || n.goal.Kind == components.BesideGoal) && rs.IsGoal(n, c))
}

// couldGainBy reports whether a route could be cheaper by way of a stretch between two cells that has a price.
func (rs *Routes) couldGainBy(n *Navigator, enter, leave search.Cell, price search.Cost) bool {
	origin := rs.origin(n)
	spare := n.Remaining - rs.lowerBound(n, origin, enter) - price
	if spare <= 0 {
		return false
	}
	nearer := func(goal search.Cell) bool {
		return rs.lowerBound(n, leave, goal) < spare && rs.lowerBound(n, origin, goal) < n.Remaining
	}
	if n.status != search.Found || n.displaced() || n.goal.Kind == components.EntityGoal {
		return nearer(n.end)
	}
	return rs.anyGoalWithin(n, leave, spare, nearer)
}

// couldEndNearer reports whether an opened cell may be a better place for a partial route to stop.
func (rs *Routes) couldEndNearer(n *Navigator, c search.Cell) bool {
	grid := rs.Grid(n)
	for stand := range rs.occ.Cells(geom.StandsCovering(c, n.size)) {
		if grid.Estimate(stand, n.toward, n.moves) <= grid.Estimate(n.wanted, n.toward, n.moves) && rs.fits(n, stand) {
			return true
		}
	}
	return false
}
