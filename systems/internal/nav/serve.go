package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

const (
	maxBatch = 256
	// longSearch is the work above which landmark tables could shorten a search.
	longSearch = 2048
)

// serve runs searches in queue order until the budget is spent, and returns how many.
//
// Workers search ahead in a batch, but results are accepted one by one in order and
// the rest thrown away, so their number changes nothing.
func (rs *Routes) serve() (searches int) {
	q, before := &rs.queue, rs.stats.Searches
	q.credit = min(q.credit+rs.budget, rs.budget)
	affordable := func() bool { return rs.budget == 0 || q.credit > 0 }
	for affordable() && q.len() > 0 {
		rs.fillBatch()
		rs.workers.Run((*batch)(rs), len(rs.jobs))
		for i := 0; i < len(rs.jobs) && affordable(); i++ {
			work := rs.accept(&rs.jobs[i])
			if rs.budget > 0 {
				q.credit -= work
			}
			q.turn++
		}
	}
	return rs.stats.Searches - before
}

func (rs *Routes) fillBatch() {
	size := maxBatch
	if rs.workers.Len() == 1 {
		size = 1
	} else if rs.budget > 0 {
		size = min(size, 4*rs.workers.Len())
	}
	for i := range rs.planners {
		rs.planners[i].found = rs.planners[i].found[:0]
	}
	rs.jobs = rs.jobs[:0]
	for n := range rs.inTurn {
		cleared := n.due == Blocked && !n.Timed() && rs.asGoodAsBefore(n)
		rs.jobs = append(rs.jobs, job{slot: n.slot, cleared: cleared, hopeless: !cleared && rs.hopeless(n)})
		if n.moves != search.Four || rs.occ.Weighted() {
			rs.workers.ReserveWeighted()
		}
		if len(rs.jobs) == size {
			return
		}
	}
}

// hopeless reports whether the regions show, with no search, that no goal can be reached.
func (rs *Routes) hopeless(n *Navigator) bool {
	if !rs.regions[n.regions].labelled || n.partial || !rs.fits(n, n.here) {
		return false
	}
	return !rs.anyGoal(n, func(goal search.Cell) bool { return rs.fits(n, goal) && rs.mayReach(n, goal) }) &&
		rs.anyGoal(n, func(goal search.Cell) bool { return rs.fits(n, goal) })
}

// goalCells returns the cells of a navigator's goal, until the next call.
func (rs *Routes) goalCells(n *Navigator) []search.Cell {
	rs.goals = rs.appendGoal(rs.goals[:0], n)
	return rs.goals
}

// accept makes a job's result the route, and returns the work to charge for it.
func (rs *Routes) accept(j *job) int {
	n := rs.At(j.slot)
	if n.lane == standingLane {
		rs.stats.LongestWait = max(rs.stats.LongestWait, rs.clock.Now()-n.queuedAt)
	}
	rs.dequeue(n)
	if j.cleared {
		n.due = noReason // the obstacle moved on while the request waited
		if !n.improvable && n.ellipse == 0 {
			rs.watchEllipse(n)
		}
		return searchOverhead + int(n.Last()-n.At)
	}
	// Asked again, as an earlier job of the batch may have taught the regions.
	if j.hopeless || j.status == search.Unreachable && rs.hopeless(n) {
		if !n.Timed() {
			start := [1]packed{geom.Pack(n.here)}
			rs.install(n, start[:], outcome{status: search.Unreachable, end: n.here})
			return 0
		}
		j.pathWork, j.flooded = 0, false
	}
	j.work += j.pathWork
	if n.goal.Kind == components.CellGoal && j.status == search.Found && j.pathWork > longSearch {
		rs.occ.NoteSearch(n.view, n.moves, j.pathWork)
	}
	rs.stats.Searches++
	rs.stats.ByReason[n.due]++
	rs.install(n, rs.planners[j.worker].found[j.first:j.last], j.outcome)
	if j.flooded && (j.status == search.Unreachable || j.status == search.Partial) {
		j.work += rs.learnRegions(n)
	}
	rs.stats.Work += int64(j.work)
	return j.work
}

func (rs *Routes) install(n *Navigator, cells []packed, found outcome) {
	if n.Planned() && n.team != 0 && n.due == Blocked {
		n.noteTurningBack(n.Remaining, found, rs.clock.Now())
	}
	n.pursuing = n.due == TargetsChanged && n.Planned() && rs.occ.Apart(n.end, found.end) <= 2 &&
		(n.pursuing || rs.occ.Delta(n.position, geom.Waypoint(n.end, n.size)) != vec{})
	n.reason, n.due, n.plannedAt = n.due, noReason, rs.clock.Now()
	n.noteProgress(found.cost, rs.clock.Now())
	if found.status != n.status || found.end != n.end {
		n.depart()
	}
	n.status, n.end, n.wanted, n.toward, n.Remaining, n.expires = found.status, found.end, found.end, found.toward, found.cost, found.expires
	n.plannedFor = n.quarry
	if n.reason == TargetsChanged && found.escape == 0 && !n.Timed() {
		rs.diagonalFirst(n, cells)
	}
	rs.setCells(n, cells, found.escape)
	rs.watchEllipse(n)
	rs.noteEnd(n)
}
