package search

import (
	"slices"

	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/query"
)

// A few cells that are cheaper than the usual ground need not slow every search either. A path saves
// only so much on them, so one that beats the best over usual ground must meet one with little detour.
// Estimates rule out the cells that are far from the way, and uniform searches to and from it each of the rest.

// mostCheapCells is how many are worth those searches. Past that A* is the better bet.
const mostCheapCells = 6

// attemptUsual is attemptUniform for a map that has such cells.
func (w *Workspace) attemptUsual(p plan, q *query.Query, a *query.Answer) (algorithm Algorithm, answered bool) {
	usual := *q
	usual.Lowest = q.Usual
	h := uniformHints(p, &usual)
	a.Path = a.Path[:0]
	algorithm = w.run(p.attempt, &usual, a, &h, nil)
	if w.wipe(); len(a.Path) == 0 {
		return algorithm, true
	}
	walked, cost := q.Walkable(a.Path)
	if a.Outcome == query.Arrived && len(walked) == len(a.Path) && cost <= a.Cost && q.GoalCount <= query.MaxGoals {
		a.Cost = cost
		cheap, saving := cheapCellsNear(q, a, make([]Cell, 0, mostCheapCells+1))
		if len(cheap) <= mostCheapCells && !w.passesAny(p.attempt, &usual, a, &h, cheap, cost+saving) {
			return algorithm, true
		}
	}
	stopShort(q, a)
	return algorithm, q.Budget(a) <= 0
}

// cheapCellsNear fills buf with the cheap cells that a better path could enter, and returns the most that it could save on them.
func cheapCellsNear(q *query.Query, a *query.Answer, buf []Cell) (cheap []Cell, saving grid.Cost) {
	g, step, all := q.Grid, grid.Diagonal, grid.Cost(0)
	if q.Moves == Four {
		step = grid.Straight
	}
	for terrain, count := range g.OpenTerrains {
		all += grid.Cost(count*max(int(q.Usual)-int(g.Prices[terrain]), 0)) * step
	}
	longest := (a.Cost+all)/grid.Cost(q.Usual) + q.Gap
	if q.Lowest > 0 {
		longest = min(longest, a.Cost/grid.Cost(q.Lowest)+q.Gap)
	}
	reach := int(longest / grid.Straight)
	top, bottom := within(q.From.Y, reach, g.Height, g.Topology)
	left, right := within(q.From.X, reach, g.Width, g.Topology)
	a.Work += (bottom - top) / 16
	for row := top; row <= bottom && q.Budget(a) > 0; row++ {
		y := hot.Modulo(row, g.Height)
		if !g.MayBeCheaper(y, q.Usual) {
			continue
		}
		a.Work += (right - left) / 8
		for column := left; column <= right; column++ {
			c := Cell{hot.Modulo(column, g.Width), y}
			if i := g.Index(c.X, y); g.CostAt(i) < q.Usual && g.Rows.Has(i) && q.Fits(c) &&
				g.Estimate(q.From, c, q.Moves)+g.Estimate(c, q.To, q.Moves) <= longest {
				if buf, saving = append(buf, c), saving+grid.Cost(q.Usual-g.CostAt(i))*step; len(buf) == cap(buf) {
					return buf, saving
				}
			}
		}
	}
	return buf, saving
}

// within returns the ends of the stretch of an axis that is near a place. On a torus they are not wrapped.
func within(at, reach, side int, topology Topology) (first, last int) {
	if topology == Torus && 2*reach < side {
		return at - reach, at + reach
	} else if topology == Torus {
		return 0, side - 1
	}
	return max(at-reach, 0), min(at+reach, side-1)
}

// passesAny reports whether a path over uniform ground could pass one of some cells for less than a ceiling.
// It says so too if it runs out of work.
func (w *Workspace) passesAny(k kernel, q *query.Query, a *query.Answer, h *astar.Hints, cells []Cell, ceiling grid.Cost) bool {
	for _, c := range cells {
		there, onward := *q, *q
		there.To, there.GoalOpen, there.Partial, there.Gap, onward.From = c, true, false, 0, c
		there.FindGoals()
		legs := [...]*query.Query{&there, &onward}
		least := func(leg *query.Query) grid.Cost {
			return leg.LeastWalk(leg.From, leg.To) - leg.Gap*grid.Cost(leg.Lowest)
		}
		total := least(&there) + least(&onward)
		for n := 0; n < len(legs) && total < ceiling; n++ {
			found := query.Answer{Path: a.Path[len(a.Path):], Work: a.Work}
			w.run(k, legs[n], &found, h, nil)
			w.wipe()
			a.Path = slices.Grow(a.Path, len(found.Path)) // so that the buffer has room next time
			if a.Work = found.Work; found.Outcome == query.Unfinished {
				return true
			} else if total += found.Cost - least(legs[n]); found.Outcome == query.Exhausted {
				total = ceiling
			}
		}
		if total < ceiling {
			return true
		}
	}
	return q.Budget(a) <= 0
}
