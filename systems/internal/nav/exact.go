package nav

import (
	"cmp"
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/route"
)

// query is one search for a navigator's route, from a cell on which it fits.
type query struct {
	*Routes
	n     *Navigator
	w     *parallel.Worker
	j     *job
	grid  *search.Grid
	start search.Cell
	// maxWork caps each exact search, unless it is 0. gaveUp is set once one has reached that.
	maxWork int
	gaveUp  bool
	// heedsBodies is set to search the hierarchy of the view itself, and not of what lasts in it.
	heedsBodies bool
	// soleGoal is the only cell of a goal beside a cell that there is a way to, if it has just one.
	soleGoal    search.Cell
	hasSoleGoal bool
}

func (q *query) noWay() search.Result {
	return search.Result{Status: search.Unreachable, Path: q.w.Path[:0]}
}

// charge counts a search's work, and keeps its path's memory.
func (q *query) charge(r search.Result) search.Result {
	q.j.work, q.w.Path = q.j.work+r.Work, r.Path
	return r
}

// capped is charge for a search that had maxWork.
func (q *query) capped(r search.Result) search.Result {
	q.gaveUp = q.gaveUp || r.Status == search.Partial && q.maxWork > 0 && r.Work >= q.maxWork
	return q.charge(r)
}

func (q *query) pathTo(goal search.Cell, partial bool) search.Result {
	q.j.toward = goal
	return q.capped(q.w.Workspace.Path(q.w.Path, q.grid, q.start, goal, search.PathOptions{Moves: q.n.moves, Size: q.n.size, Partial: partial, MaxWork: q.maxWork}))
}

func (q *query) nearestWhere(accept func(search.Cell) bool) search.Result {
	sources := [1]search.Cell{q.start}
	return q.capped(q.w.Workspace.NearestFunc(q.w.Path, q.grid, sources[:], accept, q.fieldOptions()))
}

func (q *query) fieldOptions() search.FieldOptions {
	return search.FieldOptions{Moves: q.n.moves, Size: q.n.size, MaxWork: q.maxWork}
}

func (q *query) fits(c search.Cell) bool { return q.grid.Fits(c.X, c.Y, q.n.size) }

// exact finds the cheapest route, unless it gives up for so much work.
func (q *query) exact(maxWork int) search.Result {
	q.maxWork, q.gaveUp = maxWork, false
	switch q.n.goal.Kind {
	case components.CellGoal:
		return q.pathTo(q.n.goal.Cell, q.n.partial)
	case components.EntityGoal:
		return q.exactChase()
	case components.BesideGoal:
		return q.orPartial(q.exactBeside())
	default:
		return q.orPartial(q.exactNearest())
	}
}

// orPartial turns a search that found no way into one that gets as near as it can, if the navigator wants that.
func (q *query) orPartial(result search.Result) search.Result {
	if result.Status == search.Found || q.gaveUp || !q.n.partial {
		return result
	}
	if toward, ok := q.toward(); ok {
		if result = q.pathTo(toward, true); result.Status == search.Found { // but its quarry is hidden even from there
			result.Status = search.Partial
		}
	}
	return result
}

// toward returns the cell of the goal that is nearest as the crow flies, if it has any.
func (q *query) toward() (search.Cell, bool) {
	if q.n.goal.Kind == components.EntityGoal {
		place := q.n.quarry.place
		dx, dy := q.occ.Offset(search.Cell{X: place.Left, Y: place.Top}, q.start)
		nearest, _ := q.occ.Cell(min(place.Left+max(dx, 0), place.Right), min(place.Top+max(dy, 0), place.Bottom))
		return nearest, q.n.quarry.exists
	}
	if q.w.Cells = q.occ.GoalCells(q.w.Cells[:0], q.grid, q.n.goal, q.n.entity); len(q.w.Cells) == 0 {
		return search.Cell{}, false
	}
	return slices.MinFunc(q.w.Cells, func(a, b search.Cell) int {
		return cmp.Or(cmp.Compare(q.gap(q.start, a), q.gap(q.start, b)), cmp.Compare(geom.Pack(a), geom.Pack(b)))
	}), true
}

func (q *query) gap(a, b search.Cell) search.Cost { return q.grid.Estimate(a, b, q.n.moves) }

func (q *query) exactNearest() search.Result {
	if n := q.n; q.findsByTest(n) {
		if !q.anyGoal(n, q.fits) {
			return q.noWay()
		}
		return q.nearestWhere(func(c search.Cell) bool { return q.onTarget(n, c) })
	}
	if q.w.Cells = q.appendGoal(q.w.Cells[:0], q.n); !slices.ContainsFunc(q.w.Cells, q.fits) {
		return q.noWay()
	}
	return q.capped(q.w.Workspace.Nearest(q.w.Path, q.grid, q.start, q.w.Cells, q.fieldOptions()))
}

// exactChase finds a way to a cell from which the quarry is in reach.
func (q *query) exactChase() search.Result {
	nearest, exists := q.toward()
	if !exists {
		return q.noWay()
	}
	// A path to one cell is far quicker than a flood, and will do from afar if nothing bends it.
	direct := q.pathTo(nearest, true)
	if q.gaveUp || q.cutAtReach(&direct) && (q.n.reach() <= 1 || direct.Steps() > route.LookAhead && direct.Cost <= q.grid.LowerBound(q.start, nearest, q.n.moves)) {
		return direct
	}
	return q.orPartial(q.nearestWhere(func(c search.Cell) bool { return q.inReach(q.n, c) }))
}

// cutAtReach ends a way where the quarry comes in reach, and reports whether it does.
func (q *query) cutAtReach(way *search.Result) bool {
	n := q.n
	i := slices.IndexFunc(way.Path, func(c search.Cell) bool { return q.inReach(n, c) })
	if i < 0 {
		return false
	}
	if n.quarry != n.plannedFor && n.Planned() && n.reach() <= 1 && q.inReach(n, way.Path[way.Steps()]) {
		i = way.Steps() // it is on the move, so aim past where it could be reached now
	}
	way.Status, way.Path, way.Cost = search.Found, way.Path[:i+1], q.Model(n).PriceOf(way.Path[:i+1])
	return true
}
