package search

import (
	"math"
	"slices"
)

// itinerary finds a path over links in four directions by searching for few of its walks.
// It is A* on a small graph, whose edges are legs: from the start or a link's far end
// to a link's mouth or the goal. A leg counts at its Manhattan distance until it
// is the most promising, and only then do contours find out more.
//
//	S ──── a ⇢ a′ ──── b ⇢ b′ ──── G    three legs, of the (links + 1)² that there are
//
// That is quick on open ground, where the estimates are good. Among many walls
// it runs out of work, and leaves the query to waves.
type itinerary struct {
	legs []leg
	best []leg // for each link and then the goal, the leg that reaches it first, once that is exact
}

type leg struct {
	from, to int8 // places in query.links; -1 is the start, and its length the goal
	exact    bool
	rounds   int32 // of contours: each adds 2 steps to the Manhattan distance
	rest     Cost  // the estimate from the leg's end, its link included
	total    Cost  // the estimate of a whole path by this leg
}

// fewLegs is the most links for which an itinerary is tried.
const fewLegs = 32

func (it *itinerary) reserve() {
	it.legs, it.best = withRoom(it.legs, (fewLegs+1)*(fewLegs+1)), withRoom(it.best, fewLegs+1)
}

func (q *query) suitsItinerary() bool {
	g := q.grid
	return q.Algorithm != Bidirectional && g.openLinks > 0 && len(q.links) <= fewLegs && q.goalOpen && g.hasContours()
}

// place returns where a leg starts or, if it is an end, where it ends.
func (q *query) place(k int8, end bool) Cell {
	switch {
	case k < 0:
		return q.from
	case int(k) == len(q.links):
		return q.to
	}
	_, far := q.links[k].ends(end)
	return far
}

// plan reports whether it found the path.
func (it *itinerary) plan(q *query, v *wave, u *guide) bool {
	g, goal := q.grid, int8(len(q.links))
	step, maxWork := Straight*Cost(g.lowest), q.result.Work+min(g.openCells/48, q.budget())
	u.start(q)
	it.legs, it.best = it.legs[:0], it.best[:goal+1]
	clear(it.best)
	it.setOut(q, u, -1, 0)
	for len(it.legs) > 0 && q.result.Work < maxWork {
		at, runnerUp := 0, Cost(math.MaxInt64)
		for k, lowest := 1, it.legs[0].total; k < len(it.legs); k++ {
			total := it.legs[k].total
			if runnerUp = min(runnerUp, max(total, lowest)); total < lowest {
				at, lowest = k, total
			}
		}
		q.result.Work += 1 + len(it.legs)/16
		l := &it.legs[at]
		if !l.exact {
			// A leg is searched afresh each time, so go well past the point at which it loses its lead.
			s := startContours(v, q, q.place(l.from, false), q.place(l.to, true))
			how := s.flood(maxWork-q.result.Work, 2*int(l.rounds)+8+int(min((runnerUp-l.total)/step, MaxSide)))
			rounds := max(int32(s.distance), l.rounds)
			l.exact, l.rounds, l.total = how == arrived, rounds, l.total+2*Cost(rounds-l.rounds)*step
			if q.result.Work += s.work; how == exhausted {
				it.legs = slices.Delete(it.legs, at, at+1)
			}
			v.wipe()
			continue
		}
		done := *l
		if it.best[done.to] = done; done.to == goal {
			q.result.Path, q.result.Cost, q.result.Status = it.appendPath(q, v, goal), done.total, Found
			return true
		}
		it.legs = slices.DeleteFunc(it.legs, func(other leg) bool { return other.to == done.to })
		it.setOut(q, u, done.to, done.total-done.rest+q.links[done.to].price())
	}
	return false
}

// setOut adds the legs from a place that is reached at some cost.
func (it *itinerary) setOut(q *query, u *guide, from int8, cost Cost) {
	start := q.place(from, false)
	for to := range int8(len(it.best)) {
		if rest := Cost(0); !it.best[to].exact {
			if int(to) < len(q.links) {
				rest = q.links[to].rest
			}
			it.legs = append(it.legs, leg{from: from, to: to, rest: rest, total: cost + u.walk(start, q.place(to, true)) + rest})
		}
	}
}

// appendPath searches again for the legs that lead to a place, and appends them.
func (it *itinerary) appendPath(q *query, v *wave, to int8) []Cell {
	path, from := q.result.Path, it.best[to].from
	if from >= 0 {
		path = it.appendPath(q, v, from)
	}
	s := startContours(v, q, q.place(from, false), q.place(to, true))
	s.flood(math.MaxInt, math.MaxInt)
	path = s.appendPath(path, s.goal, s.distance)
	q.result.Work += s.work
	v.wipe()
	return path
}
