package astar

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/landmark"
	"github.com/hud-asteroids/engine/search/internal/query"
	"github.com/hud-asteroids/engine/search/internal/queue"
)

// Hints are what A* may know beyond its query. The zero value is nothing.
type Hints struct {
	Tables  *landmark.Tables
	Steps   []uint16 // by index, one more than the steps to a goal if costs were uniform, or 0
	Beyond  uint16   // the least steps from a cell that has 0
	NoLinks bool
	Ceiling grid.Cost // if it is not 0, nothing dearer is wanted
}

// StartDijkstra begins a search for a path with no heuristic.
func (t *Tree) StartDijkstra(q *query.Query) {
	t.Start(q.Grid, grid.Rules{Moves: q.Moves, Size: q.Size, Pricing: q.Pricing}, Order(q.Diagonals == grid.One), q.Watch, q.From) // see straightFirst
}

// Aim begins A*.
func (t *Tree) Aim(q *query.Query, h *Hints) {
	t.Start(q.Grid, grid.Rules{Moves: q.Moves, Size: q.Size, IgnoreLinks: h.NoLinks, Pricing: q.Pricing}, AnyOrder, q.Watch)
	if t.heuristic.start(q, h); !t.plain {
		t.cone.start(t)
	}
	t.aimed, t.straightFirst, t.Queue.Exact, t.batchSize = true, t.Diagonals == grid.One, false, queue.MaxBatch
	if h.Ceiling > 0 {
		t.ceiling = h.Ceiling
	}
	t.Queue.Shift = queue.WholeStep - uint(hot.OneIf(t.Moves != grid.Four))
	t.Offer(q.From, 0, ComingBy(grid.Nowhere, 0))
}

// Finish runs the search that was begun, and reports whether its path is now the answer.
func (t *Tree) Finish(q *query.Query, a *query.Answer) bool {
	best, how := t.Search(q, q.Budget(a), nil)
	wanted := q.Conclude(a, how, best.Cell, t.Work)
	if wanted {
		if a.Path, a.Cost = t.AppendPath(a.Path, best.Cell); !t.plain && how == query.Unfinished {
			a.Cost = t.reprice(a.Path)
		}
	}
	return wanted || how == query.Exhausted
}

// Search goes on until it has the best way to a goal, or has run out of cells or of work.
// If there is a jump, that offers the successors of a cell in place of its neighbours.
func (t *Tree) Search(q *query.Query, budget int, jump func(index uint32)) (best query.Closest, how query.Outcome) {
	if jump != nil {
		t.Queue.Shift, t.batchSize = queue.WholeStep, queue.MaxBatch/2
	}
	best = q.NewClosest()
	goal, widening := uint32(q.Grid.Index(q.To.X, q.To.Y)), 3*query.WorkPerNode*(1+int(best.Estimate/grid.Straight))
	tables := t.heuristic.landmarks.Tables != nil
	widens, mayFallShort := t.aimed && jump == nil && (q.Moves == grid.Four || !tables), q.MayFallShort()
	if !t.plain && q.Highest > q.Lowest { // over terrain few ways tie
		widening /= 6
	}
	for widensAt := 0; how == query.Arrived || t.Work < budget; {
		if widens && t.Work >= widensAt {
			// Where the estimate is exact many ways tie, and a batch follows as many of them
			// side by side to the goal. It widens only as that becomes a small part of the work.
			times := t.Work / widening
			t.batchSize, widensAt = min(1+hot.OneIf(tables)+times, queue.MaxBatch), (times+1)*widening
		}
		batch := t.Next()
		if len(batch) == 0 {
			if how != query.Arrived {
				how = query.Exhausted
			}
			break
		}
		for _, i := range batch {
			if i == goal || mayFallShort {
				c := q.Grid.CellAt(i)
				if gap := q.Estimate(c, q.To); gap < best.Estimate || gap == best.Estimate && t.Cost(c) < t.Cost(best.Cell) {
					best.Cell, best.Estimate = c, gap
				}
				if c == best.Cell && best.Unbeatable() {
					how, t.ceiling = query.Arrived, t.Cost(c)-1 // the rest of this bucket may hold a cheaper way
					continue
				}
			}
			if jump != nil {
				jump(i)
			}
		}
		if jump == nil {
			t.Expand(batch)
		}
	}
	return best, how
}

// LinkBounds returns, for each link of a query, the least that the way from its mouth to the goal by it can cost.
func (t *Tree) LinkBounds(q *query.Query) []grid.Cost {
	t.heuristic.start(q, &Hints{})
	return t.heuristic.rests
}
