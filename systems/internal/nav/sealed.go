package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// A goal that cannot be reached costs an exact search a flood. So once one has failed, the hierarchy is asked first,
// or Reach in a game that has paid for that by seeking jobs.

// checkSealed reports whether what lasts bars every way to the goal, and if so what the route is.
func (q *query) checkSealed() (result search.Result, answered bool) {
	n := q.n
	toward, ok := q.toward()
	switch {
	case !ok || !n.partial && !q.anyGoal(n, q.fits) || n.partial && q.occ.Size() <= smallMap && n.due != Opened:
		return result, false
	case n.sealed && !n.reopened && n.due == ForecastChanged: // nothing can have changed the answer
	case n.partial && n.goal.Kind == components.CellGoal: // the search below will tell
	case q.seeking.begun:
		if reach := q.reach(); q.anyGoal(n, func(c search.Cell) bool { return reach.Connects(q.start, c) }) {
			return result, false
		}
	default:
		if result = q.ask(true); q.j.putOff || result.Status == search.Found {
			return result, q.j.putOff
		}
	}
	if !n.partial {
		q.j.sealed, q.j.needless = true, true
		return q.noWay(), true
	}
	if result = q.askToward(toward); q.j.putOff || result.Status == search.Found {
		return result, q.j.putOff
	}
	q.j.sealed, result.Status = true, search.Partial
	result, answered = q.settleFor(result, toward)
	q.j.sealed, q.j.toward = answered, toward
	return result, answered
}

// settleFor turns the hierarchy's way to the closest cell into a route, unless bodies bar that or it is as well to search afresh.
func (q *query) settleFor(rough search.Result, toward search.Cell) (search.Result, bool) {
	n, end := q.n, rough.Path[rough.Steps()]
	if n.status == search.Partial && n.Planned() && n.toward == toward && q.gap(n.wanted, toward) == q.gap(end, toward) && q.fits(n.wanted) {
		if end = n.wanted; n.due == Opened && !n.Timed() && q.stretchOpen(n, 0, n.Last()) {
			q.j.needless = true
			return rough, true
		}
	}
	maxWork, worthTrying := q.cheapWork()
	if !worthTrying {
		if n.obstructed && !q.canGetBy(rough.Path) {
			return rough, false
		}
		return q.refineStart(rough)
	}
	q.maxWork, q.gaveUp = maxWork, false
	result := q.pathTo(end, false)
	found := result.Status == search.Found
	result.Status = search.Partial
	return result, found
}
