package nav

import (
	"cmp"
	"math"
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/route"
)

// job is one navigator's search.
type job struct {
	slot int32
	// Either of these makes the search needless.
	cleared, hopeless bool

	worker      int
	first, last int // its cells in that worker's planner
	// pathWork is apart from the rest, as a batch may do it where one worker would have known better.
	work, pathWork int
	outcome
}

type outcome struct {
	status      search.Status
	end, toward search.Cell
	cost        search.Cost
	escape      int32 // how many steps lead out of bad cells
	expires     bool
	flooded     bool // the search had somewhere to go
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
	j, p := &rs.jobs[piece], &rs.planners[w.Number]
	if j.cleared || j.hopeless && !rs.At(j.slot).Timed() {
		return
	}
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
	if n := rs.At(j.slot); n.Timed() {
		rs.Timed(n).plan(w, j, start)
	} else {
		j.record(w, start, rs.findPath(w, j, rs.Grid(n), start))
		rs.planners[w.Number].keep(w.Path)
	}
}

// record makes a search's result the outcome, and leaves at least its start in the worker's Path.
func (j *job) record(w *parallel.Worker, start search.Cell, result search.Result) {
	if w.Path = result.Path; len(w.Path) == 0 {
		w.Path = append(w.Path, start)
	}
	j.status, j.cost, j.end = result.Status, result.Cost, w.Path[len(w.Path)-1]
	j.pathWork += result.Work
}

// planEscape plans from a bad cell. It tries the shores in turn, as the nearest may not lead to the goal.
func (rs *Routes) planEscape(w *parallel.Worker, j *job) {
	const shoresOnceFound, floods = 4, 4
	n, p := rs.At(j.slot), &rs.planners[w.Number]
	exits := w.Finder.Exits(rs.Model(n), n.here, func(c search.Cell) search.Cost { return rs.estimate(n, c) })
	j.work += w.Finder.Work()
	best, bestCost := outcome{status: search.StartBlocked, end: n.here}, search.Cost(0)
	p.found = append(p.found, geom.Pack(n.here))
	for i, exit := range exits {
		if best.status == search.Found && (exit.Rank >= bestCost || i >= shoresOnceFound) || j.pathWork > floods*rs.occ.Size() {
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
	j.outcome = best
}

// estimate returns the distance from a cell to a navigator's goal, or 0 if that is many cells.
func (rs *Routes) estimate(n *Navigator, c search.Cell) search.Cost {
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

func (rs *Routes) findPath(w *parallel.Worker, j *job, grid *search.Grid, start search.Cell) search.Result {
	n := rs.At(j.slot)
	if n.goal.Kind == components.CellGoal {
		return n.pathTo(w, j, grid, start, n.goal.Cell, n.partial)
	}
	if n.goal.Kind == components.EntityGoal {
		return rs.findQuarry(w, j, grid, start)
	}
	result := rs.findNearest(w, j, grid, start)
	if result.Status == search.Found || !n.partial {
		return result
	}
	w.Cells = rs.occ.GoalCells(w.Cells[:0], n.goal, n.entity)
	if len(w.Cells) == 0 {
		return result
	}
	j.pathWork += result.Work
	closest := slices.MinFunc(w.Cells, func(a, b search.Cell) int {
		return cmp.Or(cmp.Compare(grid.Estimate(start, a, n.moves), grid.Estimate(start, b, n.moves)), cmp.Compare(geom.Pack(a), geom.Pack(b)))
	})
	return n.pathTo(w, j, grid, start, closest, true)
}

func (n *Navigator) pathTo(w *parallel.Worker, j *job, grid *search.Grid, start, goal search.Cell, partial bool) search.Result {
	j.flooded, j.toward = true, goal
	return w.Workspace.Path(w.Path, grid, start, goal, search.PathOptions{Moves: n.moves, Size: n.size, Partial: partial})
}

func (rs *Routes) findNearest(w *parallel.Worker, j *job, grid *search.Grid, start search.Cell) search.Result {
	n := rs.At(j.slot)
	j.flooded = false
	if rs.findsByTest(n) {
		return rs.findByTest(w, j, grid, start)
	}
	w.Cells = rs.occ.GoalCells(w.Cells[:0], n.goal, n.entity)
	for _, goal := range w.Cells {
		j.flooded = j.flooded || grid.Fits(goal.X, goal.Y, n.size)
	}
	if !j.flooded {
		return search.Result{Status: search.Unreachable, Path: w.Path[:0]}
	}
	return w.Workspace.Nearest(w.Path, grid, start, w.Cells, search.FieldOptions{Moves: n.moves, Size: n.size})
}
