package systems

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// job is one route's search, which may run on any worker and only reads the engine.
type job struct {
	route *route
	// Either of these makes the search needless.
	cleared, hopeless bool

	worker      *worker
	first, last int // its cells in worker.routes
	outcome
}

type outcome struct {
	status    search.Status
	end       search.Cell
	cost      search.Cost
	firstFree int32
	expires   bool
	flooded   bool // the search had somewhere to go
	// pathWork is apart from the rest, as a batch may do it where one worker would have known better.
	work, pathWork int
}

// searchOverhead is the work charged for a search however short, for storing and indexing it.
const searchOverhead = 64

func (p *pathing) do(w *worker, piece int) {
	j := &p.jobs[piece]
	if j.cleared || j.hopeless && !j.route.timed() {
		return
	}
	j.worker, j.first, j.work = w, len(w.routes), searchOverhead
	p.plan(w, j)
	j.last = len(w.routes)
	j.work += j.last - j.first
}

func (p *pathing) plan(w *worker, j *job) {
	r := j.route
	start := r.here
	if !p.occ.has(start) {
		j.status, j.end, w.routes = search.OutOfBounds, start, append(w.routes, 0)
		return
	}
	if !r.fits(start) {
		way := p.occ.wayOut(w, r.router.walls, start, r.size, r.fits)
		j.work += way.Work
		if way.Status != search.Found {
			j.status, j.end, w.routes = search.StartBlocked, start, append(w.routes, pack(start))
			return
		}
		j.firstFree, start = int32(way.Steps()), way.Path[way.Steps()]
		w.keep(way.Path[:j.firstFree])
	}

	result := p.findWay(w, j, start)
	if len(result.Path) == 0 {
		result.Path = append(result.Path, start)
	}
	w.path = result.Path
	j.status, j.cost, j.end = result.Status, result.Cost, w.path[len(w.path)-1]
	j.pathWork += result.Work
	if r.timed() {
		p.planInTime(w, j)
	} else {
		w.keep(w.path)
	}
}

// findWay is findPath with the short cuts and the detour that a timed plan's guide needs,
// as it is searched for again and again.
func (p *pathing) findWay(w *worker, j *job, start search.Cell) search.Result {
	r, grid := j.route, j.route.router.grid
	if j.hopeless {
		return search.Result{Status: search.Unreachable, Path: w.path[:0]}
	}
	if r.due == ForecastChanged && r.status == search.Partial && r.fits(r.end) {
		same := w.workspace.Path(w.path, grid, start, r.end, search.PathOptions{Size: r.size})
		if same.Status == search.Found {
			same.Status = search.Partial
			return same
		}
	}
	if r.timed() && r.wary && r.status == search.Found {
		around := p.findPath(w, j, r.traffic, start)
		if around.Status == search.Found {
			return around
		}
		j.pathWork += around.Work
	}
	return p.findPath(w, j, grid, start)
}

func (p *pathing) findPath(w *worker, j *job, grid *search.Grid, start search.Cell) search.Result {
	r := j.route
	if j.flooded = r.goal.Kind == components.CellGoal; j.flooded {
		return w.workspace.Path(w.path, grid, start, r.goal.Cell, search.PathOptions{Moves: r.moves, Size: r.size, Partial: r.partial})
	}
	w.cells = p.engine.goalCells(w.cells[:0], r.goal, r.entity)
	for _, goal := range w.cells {
		j.flooded = j.flooded || grid.Fits(goal.X, goal.Y, r.size)
	}
	if !j.flooded {
		return search.Result{Status: search.Unreachable, Path: w.path[:0]}
	}
	return w.workspace.Nearest(w.path, grid, start, w.cells, search.FieldOptions{Moves: r.moves, Size: r.size})
}

func (w *worker) keep(cells []search.Cell) {
	for _, c := range cells {
		w.routes = append(w.routes, pack(c))
	}
}

// wayOut finds the nearest cell that will do, passing through obstacles. An agent of a
// size keeps clear of walls if it can, and crosses them only from inside one.
func (o *occupancy) wayOut(w *worker, walls *search.Grid, from search.Cell, size int, willDo func(search.Cell) bool) search.Result {
	sources := [1]search.Cell{from}
	if !walls.Fits(from.X, from.Y, size) {
		size = 1
	}
	way := w.workspace.NearestFunc(w.path, walls, sources[:], willDo, search.FieldOptions{Size: size, IgnoreCosts: true})
	if way.Status != search.Found && walls.Blocked(from.X, from.Y) {
		way = w.workspace.NearestFunc(w.path, o.empty, sources[:], willDo, search.FieldOptions{})
	}
	w.path = way.Path
	return way
}
