package search

import (
	"math"
	"slices"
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
	// the cheapest path to the reachable cell closest to it by [Grid.Estimate].
	Partial bool
	// MaxWork caps [Result.Work]; 0 is no cap. A search that reaches the cap
	// finishes the step it is on, and gives the status [Partial] and a path to
	// the closest cell that it has seen.
	MaxWork int
}

// The units of [Result.Work] that each kind of step counts for.
const (
	workPerPatch = 1 // a wave advances over one tile
	workPerFlood = 3 // a contour floods one tile
	workPerRun   = 3 // jump point search enters one run
	workPerNode  = 6 // a tree settles one cell, or tries its diagonals
	workPerScan  = 1 // jump point search scans one line, or jumps two rows
)

// Path finds a cheapest path between two cells and writes it into buf[:0], which
// grows only if it is too short. Every algorithm gives the same status and cost.
func (w *Workspace) Path(buf []Cell, g *Grid, from, to Cell, opts PathOptions) Result {
	w.begin()
	defer w.end()
	from, fromInside := g.wrap(from)
	to, toInside := g.wrap(to)
	q := query{PathOptions: opts, grid: g, from: from, to: to, watch: w.watch}
	q.Moves, q.Size = opts.Moves.named(), g.boundSize(opts.Size)
	q.goalOpen = toInside && g.Fits(to.X, to.Y, q.Size)
	q.result = Result{Path: buf[:0], Algorithm: q.chooseAlgorithm()}
	switch {
	case !fromInside || !toInside:
		q.result.Status = OutOfBounds
	case !g.Fits(from.X, from.Y, q.Size):
		q.result.Status = StartBlocked
	case !q.goalOpen && !q.Partial:
		q.result.Status = GoalBlocked
	default:
		if !q.goalOpen {
			q.gap = q.nearestFit()
		}
		w.reserve(&g.shape, q.kind())
		w.answer(&q)
	}
	return q.result
}

// query is one call of Path, with its cells wrapped.
type query struct {
	PathOptions
	grid     *Grid
	from, to Cell
	goalOpen bool
	gap      Cost // the estimate to the goal from the closest cell on which the agent fits
	watch    func(Cell)
	result   Result
}

func (q *query) kind() Kind {
	if a := q.result.Algorithm; q.Moves != Four || a == ZeroOne || a == Dijkstra || a == AStar {
		return KindWeighted
	}
	return KindPath
}

// answer runs the algorithm that the result names.
func (w *Workspace) answer(q *query) {
	switch a := q.result.Algorithm; {
	case a == Contour && q.Algorithm != Contour && !q.mayFallShort():
		w.adapt(q)
	case a == Contour:
		q.floodContours(&w.waves[0])
	case a == BFS, a == Bidirectional:
		q.spreadWaves(&w.waves[0], &w.waves[1])
	case a == JPS && q.Moves == Four:
		if !q.jumpRuns(&w.runs) { // the runs are too short for its memory
			q.result.Algorithm = Bidirectional
			w.answer(q)
		}
	default:
		q.growTree(&w.tree, a)
	}
}

// outcome is how a stretch of searching ended.
type outcome uint8

const (
	unfinished outcome = iota
	arrived
	exhausted
)

// budget returns how much more work the search may do.
func (q *query) budget() int {
	if q.MaxWork <= 0 {
		return math.MaxInt
	}
	return q.MaxWork - q.result.Work
}

// mayFallShort reports whether the search must keep track of the cell closest to the goal.
func (q *query) mayFallShort() bool { return q.Partial || q.MaxWork > 0 }

// conclude sets the status, and reports whether it calls for a path.
func (q *query) conclude(how outcome, work int) bool {
	q.result.Work += work
	switch {
	case how == arrived && q.goalOpen:
		q.result.Status = Found
	case how == exhausted && !q.Partial:
		q.result.Status = Unreachable
	default:
		q.result.Status = Partial
	}
	return q.result.Status != Unreachable
}

// setEvenPath sets a path of straight steps over cells that all cost the same.
func (q *query) setEvenPath(path []Cell) {
	q.result.Path = path
	q.result.Cost = Cost(len(path)-1) * Straight * Cost(q.grid.lowest)
}

func (q *query) floodContours(v *wave) {
	s, best := startContours(v, q, q.from, q.to), q.newClosest()
	if q.mayFallShort() {
		s.closest = &best
	}
	how := s.flood(q.budget(), math.MaxInt)
	if how == arrived && q.goalOpen {
		best.cell, best.round = q.to, s.distance
	}
	if q.conclude(how, s.work) {
		q.setEvenPath(s.appendPath(q.result.Path, best.cell, best.round))
	}
}

func (q *query) jumpRuns(r *runs) (finished bool) {
	last, how := r.search(q.grid, q.from, q.to, q.watch)
	if q.conclude(how, r.work) && how == arrived {
		q.setEvenPath(r.appendPath(q.result.Path, last, q.to.X))
	}
	return how != unfinished
}

// spreadWaves is BFS. If it is bidirectional a second wave comes from the goal,
// and whichever has the shorter front moves.
func (q *query) spreadWaves(forward, backward *wave) {
	twoWay := q.result.Algorithm == Bidirectional
	forward.start(q.grid, q.Size, q.watch, q.from)
	backward.start(q.grid, q.Size, nil)
	if twoWay {
		backward.watch = q.watch
	}
	if q.goalOpen {
		backward.restart(q.to)
	}
	best, how := q.newClosest(), unfinished
	meeting, met := forward.meets(&backward.board)
	for !met && how == unfinished && forward.work+backward.work < q.budget() {
		mover, other := forward, backward
		if twoWay && 0 < len(backward.front) && len(backward.front) < len(forward.front) {
			mover, other = backward, forward
		}
		mover.advance()
		meeting, met = mover.meets(&other.board)
		if mover == forward && q.mayFallShort() {
			for _, p := range forward.front {
				best.considerTile(forward.tiles[p.tile].corner(), p.cells, forward.distance)
			}
		}
		if len(mover.front) == 0 && (mover == forward || !q.Partial) || !q.goalOpen && best.unbeatable() {
			how = exhausted
		}
	}
	if met {
		how, best.cell, best.round = arrived, meeting, forward.distance
	}
	if !q.conclude(how, forward.work+backward.work) {
		return
	}
	path := forward.appendPath(q.result.Path, best.cell, best.round)
	if met {
		path = backward.appendPath(path[:best.round], meeting, backward.distance)
		slices.Reverse(path[best.round:])
	}
	q.setEvenPath(path)
}

func (q *query) growTree(t *tree, algorithm Algorithm) {
	r := rules{FieldOptions: FieldOptions{Moves: q.Moves, Size: q.Size}, grid: q.grid, watch: q.watch}
	if algorithm == AStar || algorithm == JPS {
		t.start(r)
		t.guide.start(q)
		t.aim(q.from)
	} else {
		t.start(r, q.from)
	}
	best, how := q.newClosest(), unfinished
	for how == arrived || t.work < q.budget() {
		c, ok := t.next()
		if !ok {
			if how != arrived {
				how = exhausted
			}
			break
		}
		if q.mayFallShort() || c == q.to {
			best.considerInTree(c, t)
		}
		switch {
		case c == best.cell && best.unbeatable():
			how, t.ceiling = arrived, t.cost(c)-1 // the rest of this bucket may hold a cheaper way
		case algorithm == JPS:
			t.jump(c)
		default:
			t.expand(c)
		}
	}
	// After a first attempt, a capped second one counts only if it got closer.
	worse := len(q.result.Path) > 0 && how == unfinished &&
		best.estimate >= q.grid.estimate(q.result.Path[q.result.Steps()], q.to, q.Moves)
	if q.conclude(how, t.work) && !worse {
		q.result.Algorithm = algorithm
		q.result.Path, q.result.Cost = t.appendPath(q.result.Path[:0], best.cell)
		if algorithm == JPS && how != arrived {
			q.result.Path, q.result.Cost = t.withoutLoops(q.result.Path)
		}
	}
	if algorithm == JPS && how == exhausted && q.Partial { // the closest cell need not be a jump point
		t.wipe()
		q.growTree(t, AStar)
	}
}
