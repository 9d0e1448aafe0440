package wave

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
)

// Pair is the memory of the searches for a path, which may come from both ends.
type Pair struct {
	forward, backward linkedWave
	graph             linkGraph
}

// Reserve makes room for a grid, and for links if they are wanted.
func (p *Pair) Reserve(s *layout.Shape, links bool) {
	for _, v := range [...]*linkedWave{&p.forward, &p.backward} {
		if v.reserve(s); links {
			v.crossings, v.pending = hot.WithRoom(v.crossings, query.FewLinks), hot.WithRoom(v.pending, query.FewLinks)
		}
	}
	if links {
		p.graph.legs, p.graph.best = hot.WithRoom(p.graph.legs, (FewLegs+1)*(FewLegs+1)), hot.WithRoom(p.graph.best, FewLegs+1)
	}
}

// Wipe leaves no cell seen.
func (p *Pair) Wipe() {
	p.forward.Wipe()
	p.backward.Wipe()
}

// First returns a wave for a search that needs no pair.
func (p *Pair) First() *Wave { return &p.forward.Wave }

// Second returns another.
func (p *Pair) Second() *Wave { return &p.backward.Wave }

// FloodContours answers a query by contours alone.
func (p *Pair) FloodContours(q *query.Query, a *query.Answer) {
	s, best := startContours(p.First(), q, q.From, q.To), q.NewClosest()
	if q.MayFallShort() {
		s.closest = &best
	}
	how := s.flood(q.Budget(a), math.MaxInt)
	if how == query.Arrived && q.GoalOpen {
		best.Cell, best.Round = q.To, s.Distance
	}
	if q.Conclude(a, how, best.Cell, s.Work) {
		q.SetWalk(a, s.appendPath(a.Path, best.Cell, best.Round))
	}
}

// The measured points at which contours are overtaken.
const (
	probeWork  = 16 * query.WorkPerFlood // enough to tell open ground from a pocket
	mazeRounds = 32                      // contours, past which the estimate has proved no help
)

// TryContours looks for a whole path by contours for as long as they fare well, and else leaves the
// answer unfinished. It gives up sooner if jump points are to follow. It reports whether the goal is the better end to start from.
func (p *Pair) TryContours(q *query.Query, a *query.Answer, jumpsFollow bool) (fromGoal bool) {
	s, best, capped := startContours(p.First(), q, q.From, q.To), query.Closest{Cell: q.From}, q.MaxWork > 0
	if capped {
		best, s.closest = q.NewClosest(), &best
	}
	how := s.probe(q.Budget(a))
	if how == query.Unfinished && s.Work < q.Budget(a) {
		// A* wastes least when it starts from the more enclosed end: the one whose contours are smaller.
		// But a search that is cut short has a path only if it came from the start.
		other := startContours(p.Second(), q, q.To, q.From)
		if how = other.probe(q.Budget(a) - s.Work); how != query.Unfinished || other.Distance > s.Distance && !capped {
			s, other, fromGoal = other, s, true
		}
		a.Work += other.Work
	}
	if how == query.Unfinished && jumpsFollow { // each jump scans whole runs, which a short detour on a vast plain does not repay
		how = s.flood(min(q.Grid.MeanRun()/4, q.Budget(a)), math.MaxInt)
	} else if how == query.Unfinished {
		how = s.flood(q.Budget(a), mazeRounds+s.gained(s.goal)/16)
	}
	if how == query.Arrived {
		best.Cell, best.Round = s.goal, s.Distance
	}
	if q.Conclude(a, how, best.Cell, s.Work) && (capped || how == query.Arrived) {
		if q.SetWalk(a, s.appendPath(a.Path, best.Cell, best.Round)); fromGoal {
			slices.Reverse(a.Path)
		}
	}
	return fromGoal
}

// probe floods for as long as that makes good headway: a step nearer the goal for each unit of work.
func (s *contours) probe(budget int) query.Outcome {
	for {
		how := s.flood(min(s.Work+probeWork, budget), math.MaxInt)
		if how != query.Unfinished || s.Work >= budget || s.gained(s.tiles[s.waiting[len(s.waiting)-1]].corner()) < s.Work {
			return how
		}
	}
}
