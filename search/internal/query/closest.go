package query

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Closest tracks where a partial path ends. Of the cells that are equally
// close to the goal it keeps the cheapest, which waves and contours reach first.
type Closest struct {
	grid     *grid.Map
	goal     layout.Cell
	moves    grid.Moves
	Cell     layout.Cell
	Estimate grid.Cost
	gap      grid.Cost // no cell can have a lower estimate
	Round    int       // in which a wave or contours saw the cell
}

// NewClosest begins with the start as the closest cell.
func (q *Query) NewClosest() Closest {
	return Closest{grid: q.Grid, goal: q.To, moves: q.Moves, Cell: q.From, Estimate: q.Estimate(q.From, q.To), gap: q.Gap}
}

// Unbeatable reports whether the search has come as close as any can.
func (best *Closest) Unbeatable() bool { return best.Estimate == best.gap }

// ConsiderTile keeps the closest of some cells of a tile, if it beats the best so far.
func (best *Closest) ConsiderTile(corner layout.Cell, cells uint64, round int) {
	const acrossTile = 14 * grid.Straight
	if best.grid.Estimate(corner, best.goal, grid.Four)-acrossTile >= best.Estimate {
		return
	}
	for ; cells != 0; cells &= cells - 1 {
		c := layout.FirstCell(corner, cells)
		if estimate := best.grid.Estimate(c, best.goal, best.moves); estimate < best.Estimate {
			best.Cell, best.Estimate, best.Round = c, estimate, round
		}
	}
}
