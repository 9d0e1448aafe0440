package nav

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// A goal beside a cell is often walled in, as for a job deep in the rock. Reach says so with no search.

// lastingModel returns how a navigator with some rules may step among what stays put.
func (rs *Routes) lastingModel(r *rules) step.Model {
	return rs.occ.View(rs.occ.ViewOf(r.viewer().Lasting())).Model(r.moves, r.size)
}

func (q *query) reach() *search.Reach { return q.occ.ReachOf(q.lastingModel(&q.n.rules).Mover) }

// checkBeside lists the cells of the goal that what lasts leaves a way to, and answers if that settles it.
func (q *query) checkBeside() (result search.Result, answered bool) {
	if q.j.onWorker {
		q.j.putOff = true
		return q.noWay(), true
	}
	reach, open := q.reach(), 0
	for _, c := range q.goalCells(q.n) {
		if reach.Connects(q.start, c) {
			q.soleGoal, open = c, open+1
		}
	}
	if q.hasSoleGoal = open == 1; open > 0 || q.n.partial {
		return result, false
	}
	q.j.sealed, q.j.needless = true, true
	return q.noWay(), true
}

// exactBeside heads straight for the one side that is open, if there is no other. That is far quicker than a flood.
func (q *query) exactBeside() search.Result {
	if q.hasSoleGoal && q.fits(q.soleGoal) {
		return q.pathTo(q.soleGoal, false)
	}
	return q.exactNearest()
}

// reviewBeside invalidates a route if a fence has come between its end and the cell.
func (rs *Routes) reviewBeside(n *Navigator) {
	if grid := rs.Grid(n); n.status == search.Found && grid.Fenced() && !rs.occ.IsBeside(grid, n.wanted, n.size, n.goal.Cell) {
		n.invalidate(TargetsChanged)
		n.depart()
	}
}
