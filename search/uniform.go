package search

import (
	"math"

	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/field"
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/landmark"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
)

// A few irregular cells, dear, one-way or fenced, need not slow every search. No path can cost less
// than it would if all the ground were as cheap as the cheapest and led every way.
// So search that uniform ground, with the fast algorithms. If the path found pays no more on
// the real map, it is the best there too. If some step of it is underpaid:
//
//   - in eight directions, jump again, but cross the irregular ground that it met step by step;
//   - in four, look for a way round that is just as short, and failing that
//     run A* with the distances over uniform ground as its heuristic.

// isNearlyUniform reports whether so few cells are irregular that a path may well meet none.
func isNearlyUniform(q *query.Query) bool {
	g := q.Grid
	fenced := g.Passages.FencedCells * hot.OneIf(g.HasFences() && q.Moves != Four) // waves and contours heed fences themselves
	return g.IrregularCells(q.Usual)+fenced <= g.OpenCells/16
}

// attemptUniform runs the attempt of a plan, and reports whether that has answered the query. If not, it may add
// to the hints of the exact search, and leave a path for that to fall back on if it runs out of work.
func (w *Workspace) attemptUniform(p plan, q *query.Query, a *query.Answer, exact *astar.Hints) (algorithm Algorithm, answered bool) {
	if q.Usual > q.Lowest {
		return w.attemptUsual(p, q, a)
	}
	h := uniformHints(p, q)
	for boxes, more := w.boxes[:0], true; more; {
		a.Path = a.Path[:0]
		algorithm = w.run(p.attempt, q, a, &h, boxes)
		if missesClosest(p.attempt, q, a) {
			return w.findClosest(q, a, exact), true
		}
		w.wipe()
		if algorithm != JPS && a.Outcome == query.Arrived && q.Lowest == q.Highest && !q.Grid.HasOneWay() {
			return algorithm, true // only fences are irregular, and it has heeded those
		}
		at := nextUnderpaid(q, a.Path, 1, boxes)
		if at >= len(a.Path) {
			return algorithm, true
		}
		if more = q.Moves != Four && q.Budget(a) > 0; more {
			boxes, more = addBoxes(q, a.Path, at, boxes)
		}
	}
	if q.Moves == Four && q.Budget(a) > 0 && len(q.Links) == 0 {
		if w.reroute(q, a, p.tables) {
			return algorithm, true
		}
		w.measureUniform(q, a, exact)
	}
	stopShort(q, a)
	return algorithm, q.Budget(a) <= 0
}

func uniformHints(p plan, q *query.Query) (h astar.Hints) {
	h.NoLinks = len(q.Links) == 0
	if p.tables != nil && p.tables.Base.Ground().Highest <= q.Lowest { // or they would overstate uniform costs
		h.Tables = p.tables
	}
	return h
}

// stopShort makes a path that is not known to be the best into one to fall back on.
func stopShort(q *query.Query, a *query.Answer) {
	a.Path, a.Cost = q.Walkable(a.Path[:len(a.Path)-hot.OneIf(len(a.Path) > 1)])
	a.Outcome = query.Unfinished
}

// nextUnderpaid returns the first place in a path, from some place on, that is entered for
// more than the search allowed or against an exit or a fence, and else the path's length.
func nextUnderpaid(q *query.Query, path []Cell, from int, boxes []layout.Box) int {
	g := q.Grid
	terrain, prices, closed := g.Terrain, &g.Prices, g.Passages.Closed
	fenced, oneWay := g.HasFences(), g.HasOneWay()
	for i := from; i < len(path); i++ {
		before, c := path[i-1], path[i]
		at := g.Index(c.X, c.Y)
		if prices[terrain[at]] == q.Lowest && (!oneWay || g.Barred(before) == 0) && (!fenced || closed[at] == 0 && (q.Size == 1 || !g.Straddles(c, q.Size+2))) {
			continue
		}
		step, _ := q.Between(before, c)
		paidInFull := inAny(boxes, before) && inAny(boxes, c)
		if !step.Open || !paidInFull && step.Cost > uniformCost(q, before, c) {
			return i
		}
	}
	return len(path)
}

// uniformCost returns what a move of a path costs on uniform ground.
func uniformCost(q *query.Query, from, to Cell) grid.Cost {
	m := q.Mover
	m.Ignores.Exits, m.Ignores.Fences = true, true
	cost := grid.Cost(math.MaxInt64)
	for far, step := range m.Around(from, false) {
		if far == to && step.Way == grid.ByLink {
			cost = min(cost, step.Cost)
		} else if far == to {
			cost = q.LeastWalk(from, to)
		}
	}
	return cost
}

// reroute leads a path in four directions round each underpaid step by a way that is just as
// short, and reports whether it could. Such a way is likeliest within a stretch that
// makes no detour, as that is one of many orders of the same steps:
//
//	a → → 5 → ↓        a → ↓ 5 . .
//	. . . . . b   to   . . → → → b
func (w *Workspace) reroute(q *query.Query, a *query.Answer, tables *landmark.Tables) bool {
	g, path, t := q.Grid, a.Path, &w.tree
	isDirect := func(first, last int) bool {
		return g.Estimate(path[first], path[last], Four) == grid.Cost(last-first)*grid.Cost(Straight)
	}
	for at := nextUnderpaid(q, path, 1, nil); at < len(path); {
		first, last := at-1, at
		for grew := true; grew; {
			earlier := first > 0 && isDirect(first-1, last)
			first -= hot.OneIf(earlier)
			later := last+1 < len(path) && isDirect(first, last+1)
			last += hot.OneIf(later)
			grew = earlier || later
		}
		local := query.Query{Mover: q.Mover, Ground: q.Ground, From: path[first], To: path[last], GoalOpen: true, MaxWork: min(8*query.WorkPerNode*(last-first), q.Budget(a))}
		local.FindGoals()
		t.Aim(&local, &astar.Hints{Tables: tables, NoLinks: true, Ceiling: q.LeastWalk(local.From, local.To)})
		_, how := t.Search(&local, local.MaxWork, nil)
		if a.Work += t.Work; how == query.Arrived {
			t.AppendPath(path[:first], path[last])
		}
		if w.wipe(); how != query.Arrived || q.Budget(a) <= 0 {
			return false
		}
		at = nextUnderpaid(q, path, last+1, nil)
	}
	return true
}

// measureUniform hints at the steps to the goals over uniform ground, to a little beyond the length of the path.
func (w *Workspace) measureUniform(q *query.Query, a *query.Answer, h *astar.Hints) {
	steps := len(a.Path) - 1
	limit := min(steps+layout.BlockSide, field.Lap-2*field.StageSteps)
	work := min(limit*limit, q.Grid.OpenCells) / 16
	reached := q.Grid.Estimate(a.Path[steps], q.To, Four) == q.Gap
	if !reached || q.GoalCount > query.MaxGoals || work >= q.Budget(a) || h.Tables != nil || q.Grid.OpenLinks > 0 {
		return
	}
	w.fill(&w.uniform, q.Grid, q.Goals[:q.GoalCount], grid.Rules{Size: q.Size, Limit: limit, IgnoreCosts: true, IgnoreLinks: true, IgnoreExits: true}, nil)
	h.Steps, h.Beyond, a.Work = w.uniform.Marks, uint16(limit), a.Work+work
}
