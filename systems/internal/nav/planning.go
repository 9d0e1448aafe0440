package nav

import (
	"cmp"
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
)

// job is one navigator's search.
type job struct {
	slot int32
	// Either of these makes the search needless.
	cleared, hopeless bool

	worker      int
	first, last int // its cells in that worker's planner
	outcome
}

type outcome struct {
	status      search.Status
	end, toward search.Cell
	cost        search.Cost
	firstFree   int32
	expires     bool
	flooded     bool // the search had somewhere to go
	// pathWork is apart from the rest, as a batch may do it where one worker would have known better.
	work, pathWork int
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
	p.found = appendPacked(p.found, cells)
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
	start := n.here
	if !rs.occ.Has(start) {
		j.status, j.end, p.found = search.OutOfBounds, start, append(p.found, 0)
		return
	}
	if !rs.fits(n, start) {
		way := rs.occ.WayOut(w, rs.walls(n), start, n.size, func(c search.Cell) bool { return rs.fits(n, c) })
		j.work += way.Work
		if way.Status != search.Found {
			j.status, j.end, p.found = search.StartBlocked, start, append(p.found, geom.Pack(start))
			return
		}
		j.firstFree, start = int32(way.Steps()), way.Path[way.Steps()]
		p.keep(way.Path[:j.firstFree])
	}

	result := rs.findGuide(w, j, start)
	if len(result.Path) == 0 {
		result.Path = append(result.Path, start)
	}
	w.Path = result.Path
	j.status, j.cost, j.end = result.Status, result.Cost, w.Path[len(w.Path)-1]
	j.pathWork += result.Work
	if n.Timed() {
		rs.planInTime(w, j)
	} else {
		p.keep(w.Path)
	}
}

// findGuide is findPath with the short cuts and the detour that a timed plan's guide needs,
// as it is searched for again and again.
func (rs *Routes) findGuide(w *parallel.Worker, j *job, start search.Cell) search.Result {
	n := rs.At(j.slot)
	if j.hopeless {
		return search.Result{Status: search.Unreachable, Path: w.Path[:0]}
	}
	if n.due == ForecastChanged && n.status == search.Partial && rs.fits(n, n.end) {
		same := w.Workspace.Path(w.Path, rs.Grid(n), start, n.end, search.PathOptions{Size: n.size})
		if same.Status == search.Found {
			same.Status, j.toward = search.Partial, n.toward
			return same
		}
	}
	if n.Timed() && n.wary && n.status == search.Found {
		around := rs.findPath(w, j, rs.occ.View(n.crowdedView).Grid(), start)
		if around.Status == search.Found {
			return around
		}
		j.pathWork += around.Work
	}
	return rs.findPath(w, j, rs.Grid(n), start)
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
	if rs.seeksAmongMany(n) {
		return rs.findAmongMany(w, j, grid, start)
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
