package search

import (
	"math"
	"math/bits"
)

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

// findGoals lists the goal or, if that is blocked, the closest cells on which the agent fits.
// A search can stop on one of those, and need not flood the map in hope of a closer one.
func (q *query) findGoals() {
	g, goal := q.grid, q.to
	if q.goalOpen {
		q.goals[0], q.goalCount = goal, 1
		return
	}
	for reach := 1; ; reach *= 2 { // a square that grows until it is sure to hold them all
		q.gap, q.goalCount = math.MaxInt64, 0
		across, down := min(reach, g.width), min(reach, g.height)
		for y := goal.Y - down; y <= goal.Y+down; y++ {
			for x := goal.X - across; x <= goal.X+across; x += 8 {
				fits := uint8(0xff)
				for row := y - (q.Size-1)/2; row <= y+q.Size/2 && fits != 0; row++ {
					fits &= g.fittingRow(x-(q.Size-1)/2, row, q.Size)
				}
				for ; fits != 0; fits &= fits - 1 {
					q.addGoal(Cell{x + bits.TrailingZeros8(fits), y})
				}
			}
		}
		if q.gap < Cost(reach+1)*Straight || reach >= max(g.width, g.height) {
			return
		}
	}
}

func (q *query) addGoal(c Cell) {
	c, _ = q.grid.wrap(c)
	gap := q.grid.estimate(c, q.to, q.Moves)
	if gap < q.gap {
		q.gap, q.goalCount = gap, 0
	}
	if gap == q.gap {
		q.goals[q.goalCount%maxGoals] = c
		q.goalCount++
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
