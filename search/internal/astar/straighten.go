package astar

import "github.com/hud-asteroids/engine/search/internal/grid"

// longestStairs is the most steps that are sorted at once.
const longestStairs = 48

// Straighten sorts each flight of stairs in the way that was found into two runs, wherever that costs no more.
//
//	a b . . . .        a b c d . .
//	. . c d . .   →    . . . . e .
//	. . . . e f        . . . . . f
func (w *Window) Straighten() {
	heading := grid.Nowhere
	for at := w.from; w.ways[at] != grid.Nowhere; {
		for most := longestStairs; ; {
			s := w.stairsFrom(at, most)
			if s.turns < 2 {
				break
			}
			if s.ways[1] == heading || s.ways[0] != heading && s.steps[1] > s.steps[0] {
				s.flip()
			}
			if w.lay(at, &s) {
				break
			}
			if s.flip(); w.lay(at, &s) {
				break
			}
			most = (s.steps[0] + s.steps[1]) * 2 / 3
		}
		for heading = w.ways[at]; w.ways[at] == heading; {
			at += placeOffsets[heading]
		}
	}
}

// stairs is a stretch of a way that takes only two directions.
type stairs struct {
	ways  [2]grid.Direction
	steps [2]int
	turns int
	cost  grid.Cost
}

func (s *stairs) flip() {
	s.ways[0], s.ways[1], s.steps[0], s.steps[1] = s.ways[1], s.ways[0], s.steps[1], s.steps[0]
}

func (w *Window) stairsFrom(at place, most int) stairs {
	s, last := stairs{ways: [2]grid.Direction{w.ways[at], grid.Nowhere}}, w.ways[at]
	s.cost = w.costs[at].cost()
	for ; most > 0 && w.ways[at] != grid.Nowhere; most-- {
		d, which := w.ways[at], 0
		if d != s.ways[0] {
			if s.steps[1] > 0 && d != s.ways[1] {
				break
			}
			s.ways[1], which = d, 1
		}
		if s.steps[which]++; d != last {
			s.turns++
		}
		last, at = d, at+placeOffsets[d]
	}
	s.cost -= w.costs[at].cost()
	return s
}

// lay puts two runs in place of some stairs, and is false if they are closed or cost something else.
func (w *Window) lay(first place, s *stairs) bool {
	var costs [longestStairs]grid.Cost
	steps := s.steps[0] + s.steps[1]
	way := func(i int) grid.Direction {
		if i < s.steps[0] {
			return s.ways[0]
		}
		return s.ways[1]
	}
	w.Work += steps / 2
	var total grid.Cost
	for i, at := 0, first; i < steps; i++ {
		at += placeOffsets[way(i)]
		c := w.cell(at)
		if onRim(at) || !w.Grid.Contains(c.X, c.Y) {
			return false
		}
		costs[i] = way(i).Length() * grid.Cost(w.Grid.CostAt(w.Grid.Index(c.X, c.Y)))
		if total += costs[i]; costs[i] == 0 { // over free cells the runs could cross the rest of the way
			return false
		}
	}
	if total != s.cost {
		return false
	}
	for i, at := 0, first; i < steps; i, at = i+1, at+placeOffsets[way(i)] {
		if !w.Walks(w.cell(at), false).Has(way(i)) {
			return false
		}
	}
	for i, at, rest := 0, first, w.costs[first].cost(); i < steps; i, at, rest = i+1, at+placeOffsets[way(i)], rest-costs[i] {
		w.costs[at], w.ways[at] = invert(rest), way(i)
	}
	return true
}
