package nav

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// Where an exact search would be dear, a route comes from the hierarchy, which knows only what lasts. So the
// route is rough: a little dear, and blind to what moves. It is made exact a stretch at a time, ahead of the walker.

const (
	// smallMap is the most cells on which every search is cheap.
	smallMap = 128 * 128
	// The caps on an exact search on even ground and on any other, where none is tried for a goal beyond farSteps.
	evenWork, unevenWork, farSteps = 48_000, 24_000, 48
	// A route under shortSteps, or under shortCost in steps on the cheapest terrain, gets an exact search of up to shortWork.
	shortSteps, shortCost, shortWork = 128, 256, 100_000
	// While the whole queue could have that within slackTicks, a route gets twice as much, and may be twice
	// as long, if it costs under shortDearCost in steps on the dearest terrain.
	slackTicks, shortDearCost = 16, 32
	// leastBuilding is the work that a search may spend on the hierarchy, however small the budget.
	leastBuilding = 20_000
)

// find chooses how to search. Only the goroutine that ticks may use a hierarchy, so on a worker it may put the job off.
func (q *query) find() search.Result {
	if q.n.goal.Kind == components.BesideGoal {
		if result, answered := q.checkBeside(); answered {
			return result
		}
	}
	if q.j.suspect && !q.swamped() {
		if result, answered := q.checkSealed(); answered {
			return result
		}
	}
	if maxWork, worthTrying := q.cheapWork(); worthTrying {
		if result := q.exact(maxWork); !q.gaveUp {
			return result
		}
	}
	if q.j.onWorker {
		q.j.putOff = true
		return q.noWay()
	}
	// A game that asks for little gets exact routes at once, and never pays for a hierarchy.
	if share := q.meter.Credit / q.queue.len(); share > evenWork && !q.occ.HasHierarchy(q.n.viewer().Lasting(), q.n.moves, q.n.size) {
		if result := q.exact(share); !q.gaveUp {
			return result
		}
	}
	if !q.swamped() && (!q.n.obstructed || !q.occ.HasHierarchy(q.n.viewer(), q.n.moves, q.n.size)) {
		if result, open := q.byHierarchy(); open {
			return result
		}
		q.j.putOff = !q.n.obstructed && q.j.work > q.meter.Credit
		if q.n.obstructed = true; q.j.putOff {
			return q.noWay()
		}
	}
	return q.roundBodies()
}

// byHierarchy finds a rough route with an exact start, and is false if bodies bar that.
func (q *query) byHierarchy() (_ search.Result, open bool) {
	result := q.rough()
	if q.n.obstructed && !q.canGetBy(result.Path) {
		return result, false
	}
	if maxWork := q.polishWork(result); maxWork > 0 && q.aimed.hierarchy.BuildingWork() > shortWork {
		q.j.putOff = true // the two together could overrun the tick
	} else if maxWork > 0 {
		result.Path = q.setAside(result.Path)
		if exact := q.exact(maxWork); !q.gaveUp {
			return exact, true
		}
		result.Path = append(q.w.Path[:0], result.Path...)
	}
	return q.refineStart(result)
}

// polishWork returns the cap on an exact search in place of a rough route, or 0 for none. However
// short that is, it is out by some steps of the terrain round it, which may be far dearer than its own.
func (q *query) polishWork(rough search.Result) int {
	lowest, highest := q.grid.CostRange()
	under := func(steps, price int) bool { return rough.Cost < search.Cost(steps*price)*search.Straight }
	switch {
	case rough.Status != search.Found:
	case rough.Steps() < 2*shortSteps && under(shortDearCost, int(highest)) && q.queue.len()*shortWork/slackTicks <= q.meter.PerTick:
		return 2 * shortWork
	case rough.Steps() < shortSteps || under(shortCost, int(lowest)):
		return shortWork
	}
	return 0
}

// cheapWork returns the cap on an exact search, and whether one is likely to end within that.
func (q *query) cheapWork() (maxWork int, worthTrying bool) {
	lowest, highest := q.grid.CostRange()
	even := lowest == highest && lowest > 0 && !q.grid.Directed()
	switch kind := q.n.goal.Kind; {
	case !q.meter.Limited() || q.occ.Size() <= smallMap:
		return 0, true
	case even && q.n.moves == search.Four && q.occ.Size() <= 64*smallMap && kind == components.CellGoal:
		return 0, true // it takes 64 cells at a time, and is quicker with no cap
	case even:
		return evenWork, true
	case kind == components.CellGoal || kind == components.EntityGoal || kind == components.BesideGoal:
		toward, ok := q.toward()
		return unevenWork, !ok || q.occ.Apart(q.start, toward) <= farSteps+q.n.reach() || kind == components.CellGoal && !q.n.partial && !q.fits(toward)
	default:
		return unevenWork, true
	}
}

// aim is what a hierarchy's search leads to. Those with the same share that search.
type aim struct {
	hierarchy *search.Hierarchy
	request
	covered bool           // the cells of the goal count even if a body covers them
	without donburi.Entity // a seeker that is on the layers that it seeks, and is no goal of its own
}

// ask searches the hierarchy for the navigator's goal.
func (q *query) ask(covered bool) search.Result {
	n := q.n
	wanted := aim{hierarchy: q.hierarchy(), request: n.request, covered: covered}
	if wanted.goal.Pace = 0; q.isOwnTarget(n) {
		wanted.without = n.entity
	}
	if wanted != q.aimed {
		q.aimed, q.j.work = wanted, q.j.work+len(q.goalCells(n))
		wanted.hierarchy.Aim(slices.DeleteFunc(q.goals, func(c search.Cell) bool { return !covered && !q.fits(c) }))
	}
	return q.askAimed(false)
}

// askToward searches it for a cell, or the closest that there is a way to.
func (q *query) askToward(c search.Cell) search.Result {
	wanted, goals := aim{hierarchy: q.hierarchy(), request: request{goal: components.To(c)}}, [1]search.Cell{c}
	if wanted != q.aimed {
		q.aimed = wanted
		wanted.hierarchy.Aim(goals[:])
	}
	return q.askAimed(true)
}

func (q *query) hierarchy() *search.Hierarchy {
	q.n.lasting = q.occ.ViewOf(q.n.viewer().Lasting())
	if q.heedsBodies {
		return q.occ.Hierarchy(q.n.view, q.n.moves, q.n.size)
	}
	return q.occ.Hierarchy(q.n.lasting, q.n.moves, q.n.size)
}

func (q *query) askAimed(partial bool) search.Result {
	opts := search.HierarchyOptions{Partial: partial}
	if q.meter.Limited() {
		opts.MaxWork = max(q.meter.Credit-q.j.work, leastBuilding)
	}
	result := q.charge(q.aimed.hierarchy.PathFrom(q.w.Path, q.start, opts))
	q.j.putOff = q.j.putOff || result.Status == search.Partial && len(result.Path) == 0
	return result
}

// rough finds a route in the hierarchy.
func (q *query) rough() search.Result {
	toward, ok := q.toward()
	if !ok {
		return q.noWay()
	}
	q.j.toward = toward
	if q.n.goal.Kind == components.EntityGoal { // the cells in reach of it may be thousands
		if direct := q.askToward(toward); q.j.putOff || q.cutAtReach(&direct) {
			return direct
		}
	}
	if borrowed, ok := q.borrow(); ok {
		return borrowed
	}
	if q.n.goal.Kind != components.CellGoal || !q.n.partial {
		if result := q.ask(false); result.Status == search.Found || q.j.putOff || !q.n.partial {
			return result
		}
	}
	result := q.askToward(toward)
	if q.n.goal.Kind != components.CellGoal || !q.fits(toward) {
		result.Status = search.Partial
	}
	return result
}

// borrow takes the search that others have just made for a cell near the navigator's goal, as the members of a
// group can, and bends its end. It is false unless that is sure to cost little more than a search of its own.
func (q *query) borrow() (search.Result, bool) {
	const nearby, mostOver = 24, 25 // the latter as a divisor: 4%
	n, theirs := q.n, q.aimed
	if theirs.goal.Kind != components.CellGoal || n.goal.Kind != components.CellGoal || theirs.hierarchy != q.hierarchy() ||
		theirs.goal.Cell == n.goal.Cell || q.occ.Apart(theirs.goal.Cell, n.goal.Cell) > nearby || q.occ.Apart(q.start, n.goal.Cell) < 4*nearby {
		return search.Result{}, false
	}
	opts := search.PathOptions{Moves: n.moves, Size: n.size, MaxWork: refineWork}
	// No way to its own goal can cost less than theirs by more than this.
	across := q.w.Workspace.LocalPath(q.stretch, q.grid, n.goal.Cell, theirs.goal.Cell, opts, nil)
	q.stretch, q.j.work = across.Path, q.j.work+across.Work
	if across.Status != search.Found {
		return search.Result{}, false
	}
	way := q.askAimed(false)
	if q.j.putOff || way.Status != search.Found {
		return way, q.j.putOff
	}
	least, first := way.Cost-across.Cost, max(way.Steps()-nearby, 0)
	end := q.w.Workspace.LocalPath(q.stretch, q.grid, way.Path[first], n.goal.Cell, opts, nil)
	if q.stretch, q.j.work = end.Path, q.j.work+end.Work; end.Status != search.Found {
		return way, false
	}
	way.Path = append(way.Path[:first], end.Path...)
	q.w.Path, way.Cost = way.Path, q.Model(n).PriceOf(way.Path)
	return way, way.Cost <= least+least/mostOver
}
