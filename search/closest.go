package search

import "math/bits"

// closest tracks where a partial path ends. Of the cells that are equally
// close to the goal it keeps the cheapest, which waves and contours reach first.
type closest struct {
	shape    *shape
	goal     Cell
	moves    Moves
	cell     Cell
	estimate Cost
	gap      Cost // no cell can have a lower estimate
	round    int  // in which a wave or contours saw the cell
}

func (q *query) newClosest() closest {
	return closest{shape: &q.grid.shape, goal: q.to, moves: q.Moves, cell: q.from, estimate: q.grid.estimate(q.from, q.to, q.Moves), gap: q.gap}
}

// unbeatable reports whether the search has come as close as any can.
func (best *closest) unbeatable() bool { return best.estimate == best.gap }

// nearestFit returns the estimate to a blocked goal from the closest cell on which the agent
// fits. A search can stop on such a cell, and need not flood the map in hope of a closer one.
func (q *query) nearestFit() Cost {
	g, goal := q.grid, q.to
	least := g.estimate(q.from, goal, q.Moves)
	for reach := 1; ; reach *= 2 { // a square that grows until it is sure to hold the answer
		for top := goal.Y - min(reach, g.height); top <= goal.Y+min(reach, g.height); top++ {
			for left := goal.X - min(reach, g.width); left <= goal.X+min(reach, g.width); left += 8 {
				fits := uint8(0xff)
				for y := top - (q.Size-1)/2; y <= top+q.Size/2 && fits != 0; y++ {
					fits &= g.fittingRow(left-(q.Size-1)/2, y, q.Size)
				}
				for ; fits != 0; fits &= fits - 1 {
					least = min(least, g.Estimate(Cell{left + bits.TrailingZeros8(fits), top}, goal, q.Moves))
				}
			}
		}
		if least <= Cost(reach+1)*Straight || reach >= max(g.width, g.height) {
			return least
		}
	}
}

func (best *closest) considerInTree(c Cell, t *tree) {
	estimate := best.shape.estimate(c, best.goal, best.moves)
	if estimate < best.estimate || estimate == best.estimate && t.cost(c) < t.cost(best.cell) {
		best.cell, best.estimate = c, estimate
	}
}

func (best *closest) consider(c Cell, round int) {
	if estimate := best.shape.estimate(c, best.goal, best.moves); estimate < best.estimate {
		best.cell, best.estimate, best.round = c, estimate, round
	}
}

func (best *closest) considerTile(corner Cell, cells uint64, round int) {
	const acrossTile = 14 * Straight
	if best.shape.estimate(corner, best.goal, Four)-acrossTile >= best.estimate {
		return
	}
	for ; cells != 0; cells &= cells - 1 {
		best.consider(firstCell(corner, cells), round)
	}
}
