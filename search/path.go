package search

import "math"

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
	workPerNode  = 6 // a tree takes one cell, or tries its diagonals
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
	q.result = Result{Path: buf[:0]}
	switch {
	case !fromInside || !toInside:
		q.result.Status = OutOfBounds
	case !g.Fits(from.X, from.Y, q.Size):
		q.result.Status = StartBlocked
	case !q.goalOpen && !q.Partial:
		q.result.Status = GoalBlocked
	default:
		w.solve(&q)
		return q.result
	}
	q.result.Algorithm = q.chooseAlgorithm()
	return q.result
}

// solve answers a query that needs a search.
func (w *Workspace) solve(q *query) {
	g := q.grid
	q.findGoals()
	if g.openLinks > 0 {
		w.reserve(&g.shape, KindWeighted)
		w.links = g.appendCrossable(w.links[:0], q.Size)
		q.links = w.links
	}
	sure := q.chooseAlgorithm()
	q.result.Algorithm = sure
	w.reserve(&g.shape, q.kind())
	if slow := sure == AStar || sure == ZeroOne; slow && sure != q.Algorithm && g.nearlyEven() && w.hope(q) {
		return
	}
	q.result.Algorithm = sure
	w.answer(q)
}

// query is one call of Path, with its cells wrapped.
type query struct {
	PathOptions
	grid     *Grid
	from, to Cell
	goalOpen bool
	watch    func(Cell)
	result   Result

	// The search may end on any of the cells closest to the goal on which the agent fits.
	gap       Cost // their estimate to the goal
	goals     [maxGoals]Cell
	goalCount int // if it is over maxGoals, not all are listed

	links []crossable // every link that the agent can take

	hopeful    bool   // take the ground to be even: see hope.go
	rough      []box  // but for these
	evenGround *Field // if there is one, the steps to the goals over even ground
	ceiling    Cost   // if it is not 0, A* looks for nothing dearer
}

const maxGoals = 12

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
		q.floodContours(&w.waves[0].wave)
	case a == Bidirectional && q.suitsItinerary() && w.itinerary.plan(q, &w.waves[0].wave, &w.tree.guide):
		q.result.Algorithm = Contour
	case a == BFS, a == Bidirectional:
		q.spreadWaves(&w.waves[0], &w.waves[1])
	case a == JPS && q.Moves == Four:
		if !q.jumpRuns(&w.runs) { // the runs are too short for its memory
			q.result.Algorithm = Bidirectional
			w.answer(q)
		}
	case a == JPS && w.jumper.beeline(q):
	default:
		w.growTree(q, a)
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

// setEvenPath sets a path that costs as much as so many straight steps on even ground.
func (q *query) setEvenPath(path []Cell, steps int) {
	q.result.Path, q.result.Cost = path, Cost(steps)*Straight*Cost(q.grid.lowest)
}

// setWalk is setEvenPath for a path with no links.
func (q *query) setWalk(path []Cell) { q.setEvenPath(path, len(path)-1) }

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
		q.setWalk(s.appendPath(q.result.Path, best.cell, best.round))
	}
}

func (q *query) jumpRuns(r *runs) (finished bool) {
	last, how := r.search(q)
	if q.conclude(how, r.work) && how == arrived {
		q.setWalk(r.appendPath(q.result.Path, last, q.to.X))
	}
	return how != unfinished
}
