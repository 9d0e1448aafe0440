package search

import (
	"math"
	"slices"
)

// serves reports whether the algorithm finds the best cost for a query.
func (a Algorithm) serves(q *query) bool {
	g := q.grid
	even := g.lowest > 0 && (q.hopeful || g.lowest == g.highest && !g.hasOneWay())
	switch a {
	case BFS, Bidirectional:
		return even && q.Moves == Four && q.linksAreWholeSteps()
	case Contour:
		return even && q.Moves == Four && g.openLinks == 0 && g.hasContours()
	case JPS:
		if q.Moves == Four {
			return even && q.Size <= widestJumper && g.openLinks == 0 && g.topology != Torus && !q.mayFallShort()
		}
		return even && q.Size <= widestJumper && len(q.links) <= fewLinks && q.goalCount <= maxGoals
	case ZeroOne:
		return q.Moves == Four && g.highest <= 1 && g.openLinks == 0
	default:
		return a == Dijkstra || a == AStar
	}
}

func (s *shape) hasContours() bool { return s.topology != Torus || s.width%2 == 0 && s.height%2 == 0 }

// fewLinks is the most open links that the searches for even ground allow for.
const fewLinks = 128

// linksAreWholeSteps reports whether a wave can count the cost of each link in its rounds.
func (q *query) linksAreWholeSteps() bool {
	return len(q.links) <= fewLinks && !slices.ContainsFunc(q.links, func(l crossable) bool { return l.Cost%int(q.grid.lowest) != 0 })
}

// chooseAlgorithm returns the algorithm asked for if it serves, and else the fastest that does.
func (q *query) chooseAlgorithm() Algorithm {
	for _, a := range [...]Algorithm{q.Algorithm, Contour, Bidirectional, JPS, ZeroOne} {
		if a.serves(q) {
			return a
		}
	}
	return AStar
}

// The measured points at which one search in four directions overtakes another.
const (
	probeWork  = 16 * workPerFlood // enough to tell open ground from a pocket
	longRun    = 4 * 11            // the meanRun from which jumping beats flooding
	mazeRounds = 32                // contours, past which the estimate has proved no guide
)

// adapt finds a whole path in four directions over even costs. No one algorithm
// is the fastest on every map, so it starts with contours and watches how they fare.
func (w *Workspace) adapt(q *query) {
	s := startContours(&w.waves[0].wave, q, q.from, q.to)
	how := s.probe()
	backwards := false
	if how == unfinished {
		// A* wastes least when it starts from the more enclosed end: the one whose contours are smaller.
		other := startContours(&w.waves[1].wave, q, q.to, q.from)
		if how = other.probe(); how != unfinished || other.distance > s.distance {
			s, other, backwards = other, s, true
		}
		q.result.Work += other.work
	}
	jump := JPS.serves(q) && q.grid.meanRun() >= longRun
	if how == unfinished && jump { // each jump scans whole runs, which a short detour on a vast plain does not repay
		how = s.flood(q.grid.meanRun()/4, math.MaxInt)
	} else if how == unfinished {
		how = s.flood(math.MaxInt, mazeRounds+s.gained(s.goal)/16)
	}
	if how != unfinished {
		if q.conclude(how, s.work) {
			q.setWalk(s.appendPath(q.result.Path, s.goal, s.distance))
		}
	} else {
		q.result.Work += s.work
		q.from, q.to, q.goals[0], q.result.Algorithm = s.from, s.goal, s.goal, Bidirectional
		if jump {
			q.result.Algorithm = JPS
		}
		w.wipe()
		w.answer(q)
	}
	if backwards {
		slices.Reverse(q.result.Path)
	}
}

// probe floods for as long as that makes good headway: a step nearer the goal for each unit of work.
func (s *contours) probe() outcome {
	for {
		how := s.flood(s.work+probeWork, math.MaxInt)
		if how != unfinished || s.gained(s.tiles[s.waiting[len(s.waiting)-1]].corner()) < s.work {
			return how
		}
	}
}
