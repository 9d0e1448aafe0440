package search

import (
	"slices"

	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
)

// PathOptions adjusts [Workspace.Path]. The zero value asks for the cheapest
// path in four directions, for an agent one cell wide.
type PathOptions struct {
	Moves Moves
	// Size is the agent's width in cells, as in [Grid.Fits]; 0 means 1.
	// A wide agent pays the cost of its own cell only.
	Size      int
	Algorithm Algorithm
	// Partial makes a blocked or unreachable goal give the status [Partial], and
	// the cheapest path to the reachable cell closest to it by [Grid.Estimate],
	// with diagonals as long as Diagonals says.
	Partial bool
	// MaxWork caps [Result.Work]; 0 is no cap. A search that reaches the cap
	// finishes the step it is on, and gives the status [Partial] and a path to
	// the closest cell that it has seen.
	MaxWork int
	// Diagonals and Rule change what steps cost. With either, as on hexes, only [AStar] and [Dijkstra] serve.
	Diagonals Diagonals
	Rule      Rule
}

// Path finds a cheapest path between two cells and writes it into buf[:0], which
// grows only if it is too short. Every algorithm gives the same status and cost.
func (w *Workspace) Path(buf []Cell, g *Grid, from, to Cell, opts PathOptions) Result {
	w.begin()
	defer w.end()
	from, fromInside := g.m.Wrap(from)
	to, toInside := g.m.Wrap(to)
	q := query.Query{Mover: g.m.NewMover(opts.Moves, opts.Size), Ground: g.m.Ground(), From: from, To: to, Partial: opts.Partial, MaxWork: opts.MaxWork, Watch: w.watch}
	if q.Pricing = q.NewPricing(opts.Diagonals, opts.Rule); q.Rule != nil {
		q.Lowest = uint8(grid.LeastPrice(int(q.Lowest)))
	}
	q.GoalOpen = toInside && q.Fits(to)
	refuse := func(status Status) Result {
		return Result{Status: status, Path: buf[:0], Algorithm: chooseAlgorithm(&q, opts.Algorithm, isUniform(&q))}
	}
	switch {
	case !fromInside || !toInside:
		return refuse(OutOfBounds)
	case !q.Fits(from):
		return refuse(StartBlocked)
	case !q.GoalOpen && !q.Partial:
		return refuse(GoalBlocked)
	}
	if q.FindGoals(); g.m.OpenLinks > 0 {
		w.reserve(&g.m.Shape, KindWeighted)
		q.ListShortCuts(w.links)
		w.links = q.Links
	}

	var a query.Answer
	a.Path = buf[:0]
	algorithm := w.execute(choosePlan(g, &q, opts.Algorithm), &q, &a)
	if g.m.OpenLinks > len(q.Links) && !takesEveryLink(algorithm) && a.Outcome != query.Unfinished && q.ListRivals(&a) {
		w.links = q.Links
		w.wipe()
		stopShort(&q, &a)
		algorithm = w.execute(choosePlan(g, &q, opts.Algorithm), &q, &a)
	}
	status := Partial
	if a.Outcome == query.Arrived && q.GoalOpen {
		status = Found
	} else if a.Outcome == query.Exhausted && !q.Partial {
		status = Unreachable
	}
	return Result{status, a.Path, Cost(a.Cost), a.Work, algorithm}
}

func takesEveryLink(a Algorithm) bool { return a == AStar || a == Dijkstra || a == ZeroOne }

// execute runs a plan, and returns the algorithm that gave the answer.
func (w *Workspace) execute(p plan, q *query.Query, a *query.Answer) Algorithm {
	w.reserve(&q.Grid.Shape, p.memory)
	h := astar.Hints{Tables: p.tables}
	if p.attempt != noKernel {
		if algorithm, answered := w.attemptUniform(p, q, a, &h); answered {
			return algorithm
		}
	}
	algorithm := w.run(p.exact, q, a, &h, nil)
	if missesClosest(p.exact, q, a) {
		return w.findClosest(q, a, &h)
	}
	return algorithm
}

// run runs one kernel, and returns the algorithm that it ended with. Only jump points heed the boxes.
func (w *Workspace) run(k kernel, q *query.Query, a *query.Answer, h *astar.Hints, boxes []layout.Box) Algorithm {
	switch k {
	case contoursThenWaves, contoursThenRuns:
		return w.adapt(q, a, k == contoursThenRuns)
	case contoursAlone:
		w.waves.FloodContours(q, a)
		return Contour
	case linkGraphThenWaves:
		if w.waves.SearchLinkGraph(q, a, w.tree.LinkBounds(q)) {
			return Contour
		}
		return w.runsOrWaves(q, a, false)
	case oneWave:
		w.waves.BreadthFirst(q, a, false)
		return BFS
	case twoWaves, runsThenWaves:
		return w.runsOrWaves(q, a, k == runsThenWaves)
	case jumpPoints:
		w.jumper.Path(q, a, &w.tree, h, boxes)
		return JPS
	case aStar:
		w.tree.Aim(q, h)
	default:
		w.tree.StartDijkstra(q)
	}
	w.tree.Finish(q, a)
	return Algorithm(k)
}

// adapt finds a whole path in four directions over uniform costs. No one algorithm
// is the fastest on every map, so it starts with contours and watches how they fare.
func (w *Workspace) adapt(q *query.Query, a *query.Answer, jump bool) Algorithm {
	fromGoal := w.waves.TryContours(q, a, jump)
	if a.Outcome != query.Unfinished || q.Budget(a) <= 0 {
		return Contour
	}
	if w.wipe(); !fromGoal {
		return w.runsOrWaves(q, a, jump)
	}
	back := q.Reversed()
	algorithm := w.runsOrWaves(&back, a, jump)
	slices.Reverse(a.Path)
	return algorithm
}

// runsOrWaves searches from both ends, unless it is to jump along runs and those finish.
func (w *Workspace) runsOrWaves(q *query.Query, a *query.Answer, jump bool) Algorithm {
	if jump {
		if w.runs.Path(q, a); a.Outcome != query.Unfinished || q.Budget(a) <= 0 {
			return JPS
		}
	}
	w.waves.BreadthFirst(q, a, true)
	return Bidirectional
}

// missesClosest reports whether a partial path may not end on the closest cell, which need not be a jump point.
func missesClosest(k kernel, q *query.Query, a *query.Answer) bool {
	return k == jumpPoints && q.Partial && a.Outcome == query.Exhausted
}

// findClosest improves such a path by A*.
func (w *Workspace) findClosest(q *query.Query, a *query.Answer, h *astar.Hints) Algorithm {
	w.wipe()
	a.Path, a.Cost = q.Walkable(a.Path)
	if w.tree.Aim(q, h); w.tree.Finish(q, a) {
		return AStar
	}
	return JPS
}
