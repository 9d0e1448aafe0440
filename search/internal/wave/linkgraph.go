package wave

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
)

// linkGraph finds a path over links in four directions by searching for few of its walks.
// It is A* on a small graph, whose edges are legs: from the start or a link's far end
// to a link's mouth or the goal. A leg counts at its Manhattan distance until it
// is the most promising, and only then do contours find out more.
//
//	S ──── a ⇢ a′ ──── b ⇢ b′ ──── G    three legs, of the (links + 1)² that there are
//
// That is quick on open ground, where the estimates are good. Among many walls
// it runs out of work, and leaves the query to waves.
type linkGraph struct {
	legs []leg
	best []leg // for each link and then the goal, the leg that reaches it first, once that is exact
}

type leg struct {
	from, to int8 // places in query.links; -1 is the start, and its length the goal
	exact    bool
	rounds   int32     // of contours: each adds 2 steps to the Manhattan distance
	rest     grid.Cost // the estimate from the leg's end, its link included
	total    grid.Cost // the estimate of a whole path by this leg
}

// FewLegs is the most links for which a linkGraph is tried.
const FewLegs = 32

// place returns where a leg starts or, if it is an end, where it ends.
func place(q *query.Query, k int8, end bool) layout.Cell {
	switch {
	case k < 0:
		return q.From
	case int(k) == len(q.Links):
		return q.To
	}
	_, far := q.Links[k].Ends(end)
	return far
}

// SearchLinkGraph reports whether it found the path. For each link, rests has the least that the way from its mouth can cost.
func (p *Pair) SearchLinkGraph(q *query.Query, a *query.Answer, rests []grid.Cost) bool {
	lg, v, g, goal := &p.graph, p.First(), q.Grid, int8(len(q.Links))
	step, maxWork := grid.Straight*grid.Cost(q.Lowest), a.Work+min(g.OpenCells/48, q.Budget(a))
	lg.legs, lg.best = lg.legs[:0], lg.best[:goal+1]
	clear(lg.best)
	lg.setOut(q, rests, -1, 0)
	for len(lg.legs) > 0 && a.Work < maxWork {
		at, runnerUp := 0, grid.Cost(math.MaxInt64)
		for k, lowest := 1, lg.legs[0].total; k < len(lg.legs); k++ {
			total := lg.legs[k].total
			if runnerUp = min(runnerUp, max(total, lowest)); total < lowest {
				at, lowest = k, total
			}
		}
		a.Work += 1 + len(lg.legs)/16
		l := &lg.legs[at]
		if !l.exact {
			// A leg is searched afresh each time, so go well past the point at which it loses its lead.
			s := startContours(v, q, place(q, l.from, false), place(q, l.to, true))
			how := s.flood(maxWork-a.Work, 2*int(l.rounds)+8+int(min((runnerUp-l.total)/step, layout.MaxSide)))
			rounds := max(int32(s.Distance), l.rounds)
			l.exact, l.rounds, l.total = how == query.Arrived, rounds, l.total+2*grid.Cost(rounds-l.rounds)*step
			if a.Work += s.Work; how == query.Exhausted {
				lg.legs = slices.Delete(lg.legs, at, at+1)
			}
			v.Wipe()
			continue
		}
		done := *l
		if lg.best[done.to] = done; done.to == goal {
			a.Path, a.Cost, a.Outcome = lg.appendPath(q, a, v, goal), done.total, query.Arrived
			return true
		}
		lg.legs = slices.DeleteFunc(lg.legs, func(other leg) bool { return other.to == done.to })
		lg.setOut(q, rests, done.to, done.total-done.rest+q.Links[done.to].Price())
	}
	return false
}

// setOut adds the legs from a place that is reached at some cost.
func (lg *linkGraph) setOut(q *query.Query, rests []grid.Cost, from int8, cost grid.Cost) {
	start := place(q, from, false)
	for to := range int8(len(lg.best)) {
		if rest := grid.Cost(0); !lg.best[to].exact {
			if int(to) < len(q.Links) {
				rest = rests[to]
			}
			lg.legs = append(lg.legs, leg{from: from, to: to, rest: rest, total: cost + q.LeastWalk(start, place(q, to, true)) + rest})
		}
	}
}

// appendPath searches again for the legs that lead to a place, and appends them.
func (lg *linkGraph) appendPath(q *query.Query, a *query.Answer, v *Wave, to int8) []layout.Cell {
	path, from := a.Path[:0], lg.best[to].from
	if from >= 0 {
		path = lg.appendPath(q, a, v, from)
	}
	s := startContours(v, q, place(q, from, false), place(q, to, true))
	s.flood(math.MaxInt, math.MaxInt)
	path = s.appendPath(path, s.goal, s.Distance)
	a.Work += s.Work
	v.Wipe()
	return path
}
