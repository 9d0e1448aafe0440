package search

// closest tracks where a partial path ends. Every algorithm reaches cells that
// are equally close to the goal cheapest first, so the first of them is kept.
type closest struct {
	shape    *shape
	goal     Cell
	moves    Moves
	cell     Cell
	estimate Cost
	round    int // in which a wave or contours saw the cell
}

func (q *query) newClosest() closest {
	return closest{shape: &q.grid.shape, goal: q.to, moves: q.Moves, cell: q.from, estimate: q.grid.estimate(q.from, q.to, q.Moves)}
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
