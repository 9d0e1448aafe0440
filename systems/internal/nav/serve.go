package nav

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

const maxBatch = 256

// spend counts search work against the budget.
func (rs *Routes) spend(work int) {
	rs.meter.Spend(work)
	rs.stats.Work += int64(work)
}

// refineAll refines the routes that need it, on up to three quarters of the budget if searches are waiting.
func (rs *Routes) refineAll() {
	spared := min(rs.queue.len(), 1) * rs.meter.PerTick / 4
	for _, slot := range rs.refining {
		if rs.meter.Limited() && rs.meter.Credit <= spared {
			return
		}
		rs.refine(rs.At(slot))
	}
}

// serve runs searches in queue order until the budget is spent, and returns how many.
//
// Workers search ahead in a batch, but results are accepted one by one in order and
// the rest thrown away, so their number changes nothing.
func (rs *Routes) serve() (searches int) {
	before := rs.stats.Searches
	if rs.aimed = (aim{}); rs.queue.len() == 0 {
		rs.unfinished = 0
	}
	for rs.meter.Allows() && rs.queue.len() > 0 {
		rs.fillBatch()
		if rs.workers.Len() > 1 {
			rs.workers.Run((*batch)(rs), len(rs.jobs))
		}
		for i := 0; i < len(rs.jobs) && rs.meter.Allows(); i++ {
			rs.queue.turn++
			if !rs.accept(&rs.jobs[i]) {
				return rs.stats.Searches - before
			}
		}
	}
	return rs.stats.Searches - before
}

func (rs *Routes) fillBatch() {
	size := maxBatch
	if rs.workers.Len() == 1 {
		size = 1
	} else if rs.meter.Limited() {
		size = min(size, 16*rs.workers.Len())
	}
	for i := range rs.planners {
		rs.planners[i].found = rs.planners[i].found[:0]
	}
	rs.jobs = rs.jobs[:0]
	for n := range rs.inTurn {
		cleared := n.due == Blocked && !n.Timed() && !n.obstructed && rs.asGoodAsBefore(n)
		rs.jobs = append(rs.jobs, job{slot: n.slot, cleared: cleared, suspect: rs.isSuspect(n)})
		rs.reserveFor(n)
		if len(rs.jobs) == size {
			return
		}
	}
}

// reserveFor makes room for a navigator's searches. It is also called as a unit is made, which spares the tick of its first order.
func (rs *Routes) reserveFor(n *Navigator) {
	if n.moves != search.Four || rs.occ.Weighted() {
		rs.workers.ReserveWeighted()
	}
}

// isSuspect reports whether a navigator's goal has lately been out of reach: its own, or that of the last who failed.
func (rs *Routes) isSuspect(n *Navigator) bool {
	failed := n.Planned() && n.due != GoalChanged && (n.status == search.Unreachable || n.status == search.Partial)
	return n.goal.Kind != components.EntityGoal && rs.fits(n, n.here) && (failed || occupancy.SameGoal(&n.goal, &rs.lastFailed))
}

// goalCells returns the cells of a navigator's goal, until the next call.
func (rs *Routes) goalCells(n *Navigator) []search.Cell {
	rs.goals = rs.appendGoal(rs.goals[:0], n)
	return rs.goals
}

// accept makes a job's result the route. It is false if the hierarchy needs more building first, which ends the tick's searches.
func (rs *Routes) accept(j *job) bool {
	n := rs.At(j.slot)
	if j.cleared {
		rs.leaveQueue(n)
		n.due = noReason // the obstacle moved on while the request waited
		if n.ellipse == 0 {
			rs.watchEllipse(n)
		}
		rs.meter.Spend(searchOverhead + int(n.Last()-n.At))
		return true
	}
	if n.due == Blocked && rs.mend(n) {
		rs.leaveQueue(n)
		rs.stats.Searches++
		rs.stats.ByReason[Blocked]++
		return true
	}
	// An earlier job of the batch may have changed what is suspect.
	if suspect := rs.isSuspect(n); !j.onWorker || j.putOff || suspect {
		*j = job{slot: j.slot, suspect: suspect}
		rs.run(rs.workers.Main(), j)
	}
	if rs.spend(j.work); j.putOff {
		rs.unfinished += int64(j.work)
		rs.requeue(n)
		return false
	}
	rs.unfinished = max(rs.unfinished-int64(j.work), 0)
	rs.leaveQueue(n)
	rs.adopt(n, j)
	return true
}

func (rs *Routes) leaveQueue(n *Navigator) {
	if n.lane == standingLane {
		rs.stats.LongestWait = max(rs.stats.LongestWait, rs.clock.Now()-n.queuedAt)
	}
	rs.dequeue(n)
}

func (rs *Routes) adopt(n *Navigator, j *job) {
	if !j.needless {
		rs.stats.Searches++
		rs.stats.ByReason[n.due]++
	}
	if j.status == search.Unreachable || j.status == search.Partial {
		rs.lastFailed = n.goal
	} else if j.suspect {
		rs.lastFailed = components.Goal{}
	}
	stillSealed := n.sealed && !n.reopened && n.due.canWait() && j.status == n.status && j.end == n.wanted
	n.work, n.sealed, n.reopened = int32(min(j.work, 1<<30)), j.sealed || stillSealed, false
	mayKeep := n.Planned() && !n.Timed() && j.status == n.status // the game may have moved it off its route meanwhile
	switch {
	case mayKeep && j.needless && n.due == Opened && rs.stretchOpen(n, 0, n.Last()):
		n.due = noReason
		rs.watchEllipse(n)
	case mayKeep && j.rough > 0 && (n.due == Improvable || n.due == Dearer) && j.end == n.wanted && j.cost >= n.Remaining && rs.stretchOpen(n, 0, n.Last()):
		n.due, n.improvable, n.plannedAt = noReason, false, rs.clock.Now() // what it has is refined already
		rs.watchEllipse(n)
	default:
		rs.install(n, rs.planners[j.worker].found[j.first:j.last], j.outcome)
	}
	if j.blind && n.rough > 0 {
		rs.markImprovable(n)
	}
}

func (rs *Routes) install(n *Navigator, cells []packed, found outcome) {
	rs.noteTurningBack(n, &found, len(cells)-1)
	if n.goal.Kind == components.TargetGoal {
		rs.noteTarget(n, found)
	}
	if n.due == TargetsChanged && (n.goal.Kind == components.EntityGoal || n.target != donburi.Null) {
		n.noteChase(found)
	}
	n.pursuing = n.due == TargetsChanged && n.Planned() && rs.occ.Apart(n.end, found.end) <= 2 &&
		(n.pursuing || rs.occ.Delta(n.position, geom.Waypoint(n.end, n.size)) != vec{})
	n.reason, n.due, n.plannedAt = n.due, noReason, rs.clock.Now()
	if found.status != n.status || found.end != n.end {
		n.depart()
	}
	n.status, n.end, n.wanted, n.toward, n.Remaining = found.status, found.end, found.end, found.toward, found.cost
	n.plannedFor = n.quarry
	if n.reason == TargetsChanged && found.escape == 0 && !n.Timed() {
		rs.diagonalFirst(n, cells)
	}
	rs.setCells(n, cells, found.escape)
	if n.rough = found.rough; n.Timed() {
		rs.Timed(n).adopt(found)
	}
	rs.watchEllipse(n)
	rs.noteEnd(n)
}
