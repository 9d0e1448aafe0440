package nav

import (
	"cmp"
	"math"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/route"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// job is one navigator's search.
type job struct {
	slot    int32
	cleared bool // its route is open again, and needs none
	suspect bool // see isSuspect
	// onWorker is set if a worker has tried it. putOff is set if that could not finish, or the hierarchy could not.
	onWorker, putOff bool

	worker      int
	first, last int // its cells in that worker's planner
	work        int
	outcome
}

type outcome struct {
	status      search.Status
	end, toward search.Cell
	cost        search.Cost
	escape      int32 // how many steps lead out of bad cells
	rough       int32
	expires     bool
	blind       bool // its rough part takes no account of costs
	// sealed is set if what lasts bars every way, and needless if the hierarchy showed with no search that the answer stands.
	sealed, needless bool
	// Only for a timed plan: barred says how other agents keep it short of its goal, and holdsOut that it waits for its old guide to open.
	barred   step.Cause
	holdsOut bool
}

// searchOverhead is the work charged for a search however short, for storing and indexing it.
const searchOverhead = 64

// planner is what one worker needs beyond its workspace.
type planner struct {
	forecast search.Forecast
	timed    []search.Cell
	found    []packed // the routes of this batch
}

func (p *planner) keep(cells []search.Cell) {
	p.found = route.AppendPacked(p.found, cells)
}

// batch is the routes as work for the workers. A piece writes only to its job and to
// its worker's scratch.
type batch Routes

func (b *batch) Do(w *parallel.Worker, piece int) {
	rs := (*Routes)(b)
	if j := &rs.jobs[piece]; !j.cleared && !j.suspect {
		j.onWorker = true
		rs.run(w, j)
	}
}

func (rs *Routes) run(w *parallel.Worker, j *job) {
	p := &rs.planners[w.Number]
	j.worker, j.first, j.work = w.Number, len(p.found), searchOverhead
	rs.plan(w, j)
	j.last = len(p.found)
	j.work += j.last - j.first
}

func (rs *Routes) plan(w *parallel.Worker, j *job) {
	n, p := rs.At(j.slot), &rs.planners[w.Number]
	switch {
	case !rs.occ.Has(n.here):
		j.status, j.end, p.found = search.OutOfBounds, n.here, append(p.found, 0)
	case rs.fits(n, n.here):
		rs.planFrom(w, j, n.here)
	default:
		rs.planEscape(w, j)
	}
}

func (rs *Routes) planFrom(w *parallel.Worker, j *job, start search.Cell) {
	n := rs.At(j.slot)
	if q := (query{Routes: rs, n: n, w: w, j: j, grid: rs.Grid(n), start: start}); n.Timed() {
		rs.Timed(n).plan(&q)
	} else {
		j.record(w, start, q.find())
		rs.planners[w.Number].keep(w.Path)
	}
}

// record makes a search's result the outcome, and leaves at least its start in the worker's Path.
func (j *job) record(w *parallel.Worker, start search.Cell, result search.Result) {
	if w.Path = result.Path; len(w.Path) == 0 {
		w.Path = append(w.Path, start)
	}
	j.status, j.cost, j.end = result.Status, result.Cost, w.Path[len(w.Path)-1]
}

// shoresOnceFound is how many ways off a bad cell are compared, if one of those leads to the goal.
const shoresOnceFound = 4

// planEscape plans from a bad cell. It tries the shores in turn, as the nearest may not lead to the goal.
func (rs *Routes) planEscape(w *parallel.Worker, j *job) {
	const floods = 64
	n, p := rs.At(j.slot), &rs.planners[w.Number]
	exits := w.Finder.Exits(rs.Model(n), n.here, func(c search.Cell) search.Cost { return rs.estimate(n, c) })
	j.work += w.Finder.Work()
	best, bestCost := outcome{status: search.StartBlocked, end: n.here}, search.Cost(0)
	p.found = append(p.found, geom.Pack(n.here))
	for i, exit := range exits {
		if best.status == search.Found && (exit.Rank >= bestCost || i >= shoresOnceFound) || j.work > floods*rs.occ.Size() && i > 0 || j.putOff {
			break
		}
		first := len(p.found)
		p.found = w.Finder.AppendWayTo(p.found, exit)
		p.found = p.found[:len(p.found)-1]
		j.outcome = outcome{escape: int32(len(p.found) - first)}
		rs.planFrom(w, j, exit.Cell)
		if cost := exit.Cost + j.cost; i == 0 || cmp.Or(cmp.Compare(rs.shortfall(n, &j.outcome), rs.shortfall(n, &best)), cmp.Compare(cost, bestCost)) < 0 {
			best, bestCost, p.found = j.outcome, cost, append(p.found[:j.first], p.found[first:]...)
		} else {
			p.found = p.found[:first]
		}
	}
	j.outcome, j.sealed = best, false // another shore may open
}

// estimate ranks an exit by its distance to a navigator's goal, or by 0 if that is many cells.
func (rs *Routes) estimate(n *Navigator, c search.Cell) search.Cost {
	if n.Timed() && rs.Timed(n).shuns(c) {
		return 4 * search.MaxSide * step.Penalty
	}
	if n.goal.Kind != components.CellGoal {
		return 0
	}
	return rs.Grid(n).Estimate(c, n.goal.Cell, n.moves)
}

// shortfall returns how far from its goal a route ends.
func (rs *Routes) shortfall(n *Navigator, found *outcome) search.Cost {
	switch found.status {
	case search.Found:
		return 0
	case search.Partial:
		return 1 + rs.Grid(n).Estimate(found.end, found.toward, n.moves)
	default:
		return math.MaxInt64
	}
}
