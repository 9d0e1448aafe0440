package systems

import "github.com/hud-asteroids/engine/search"

// requests is the searches that are due, in two first-come queues. Agents that cannot
// move get most of the turns, and those still walking a route get the rest, so
// neither kind starves.
type requests struct {
	standing, walking queue
	turn              int
	credit            int // work that may still be done this tick; negative after an overspend
	jobs              []job
}

const (
	walkingTurn = 4 // one turn in so many is the walkers'
	maxBatch    = 256
)

// queue is a list threaded through the routes.
type queue struct {
	first, last int32
	length      int
}

func (p *pathing) enqueue(r *route) {
	// One that the engine moves stays among the walkers until movement finds it blocked.
	if r.queue == &p.standing || r.queue != nil && r.speed > 0 && !r.halted && r.due.canWait() {
		return
	}
	into := &p.standing
	if p.canWalkOn(r) {
		into = &p.walking
	}
	if r.queue == into {
		return
	}
	p.dequeue(r)
	r.queue, r.before, r.after, r.standingSince = into, into.last, 0, p.engine.tick
	if into.last == 0 {
		into.first = r.slot
	} else {
		p.routes.items[into.last].after = r.slot
	}
	into.last = r.slot
	into.length++
}

func (p *pathing) dequeue(r *route) {
	q := r.queue
	if q == nil {
		return
	}
	if r.before == 0 {
		q.first = r.after
	} else {
		p.routes.items[r.before].after = r.after
	}
	if r.after == 0 {
		q.last = r.before
	} else {
		p.routes.items[r.after].before = r.before
	}
	q.length--
	r.queue = nil
}

func (p *pathing) canWalkOn(r *route) bool {
	return !r.timed() && r.due.canWait() && (!r.hasStepsLeft() || r.stepClear(p.cells.of(r.cells), r.at+1))
}

// whoseTurn picks between the heads of the two queues.
func whoseTurn(turn int, standing, walking int32) int32 {
	if standing == 0 || walking != 0 && turn%walkingTurn == walkingTurn-1 {
		return walking
	}
	return standing
}

// serve runs searches in queue order until the budget is spent, and returns how many.
//
// Workers search ahead in a batch, but results are accepted one by one in order and
// the rest thrown away, so their number changes nothing.
func (p *pathing) serve() (searches int) {
	budget := p.engine.config.Budget
	p.credit = min(p.credit+budget, budget)
	affordable := func() bool { return budget == 0 || p.credit > 0 }
	before := p.engine.stats.Searches
	for affordable() && p.standing.length+p.walking.length > 0 {
		p.fillBatch()
		p.engine.workers.run(p, len(p.jobs))
		for i := 0; i < len(p.jobs) && affordable(); i++ {
			if work := p.accept(&p.jobs[i]); budget > 0 {
				p.credit -= work
			}
			p.turn++
		}
	}
	return p.engine.stats.Searches - before
}

func (p *pathing) fillBatch() {
	workers := p.engine.workers.all
	size := maxBatch
	if len(workers) == 1 {
		size = 1
	} else if p.engine.config.Budget > 0 {
		size = min(size, 4*len(workers))
	}
	for _, w := range workers {
		w.routes = w.routes[:0]
	}
	p.jobs = p.jobs[:0]
	standing, walking := p.standing.first, p.walking.first
	for turn := p.turn; len(p.jobs) < size && standing|walking != 0; turn++ {
		r := &p.routes.items[whoseTurn(turn, standing, walking)]
		if r.slot == standing {
			standing = r.after
		} else {
			walking = r.after
		}
		cleared := r.due == Blocked && !r.timed() && r.asGoodAsBefore(p.cells.of(r.cells))
		p.jobs = append(p.jobs, job{route: r, cleared: cleared, hopeless: !cleared && p.hopeless(r)})
		if r.moves != search.Four || p.occ.weighted() {
			p.engine.workers.reserveWeighted(p.occ.space)
		}
	}
}

// hopeless reports whether the regions show, with no search, that no goal can be reached.
func (p *pathing) hopeless(r *route) bool {
	if !r.regions.labelled || r.partial || !r.fits(r.here) {
		return false
	}
	p.goals = p.engine.goalCells(p.goals[:0], r.goal, r.entity)
	anyOpen := false
	for _, goal := range p.goals {
		if r.fits(goal) {
			if anyOpen = true; r.mayReach(goal) {
				return false
			}
		}
	}
	return anyOpen
}

// accept makes a job's result the route, and returns the work to charge for it.
func (p *pathing) accept(j *job) int {
	r, stats := j.route, &p.engine.stats
	if r.queue == &p.standing {
		stats.LongestWait = max(stats.LongestWait, p.engine.tick-r.standingSince)
	}
	p.dequeue(r)
	if j.cleared {
		r.due = noReason // the obstacle moved on while the request waited
		p.unwatch(r, &r.tiles)
		p.watchCells(r)
		return searchOverhead + int(r.cells.length)
	}
	// Asked again, as an earlier job of the batch may have taught the regions.
	if j.hopeless || j.status == search.Unreachable && p.hopeless(r) {
		if !r.timed() {
			start := [1]packed{pack(r.here)}
			p.install(r, start[:], outcome{status: search.Unreachable, end: r.here})
			return 0
		}
		j.pathWork, j.flooded = 0, false
	}
	j.work += j.pathWork
	stats.Searches++
	stats.ByReason[r.due]++
	p.install(r, j.worker.routes[j.first:j.last], j.outcome)
	if j.flooded && (j.status == search.Unreachable || j.status == search.Partial) {
		j.work += p.learnRegions(r)
	}
	stats.Work += int64(j.work)
	return j.work
}

func (p *pathing) install(r *route, cells []packed, found outcome) {
	r.reason, r.due, r.plannedAt = r.due, noReason, p.engine.tick
	r.noteProgress(found.cost, p.engine.tick)
	r.arrived = r.arrived && found.status == search.Found && found.end == r.end
	r.status, r.end, r.remaining, r.expires, r.yieldingTo = found.status, found.end, found.cost, found.expires, 0
	p.setCells(r, cells, found.firstFree)
	p.watchEllipse(r)
	p.noteArrival(r)
}

// setCells gives a route new cells, the first of which the agent is in.
func (p *pathing) setCells(r *route, cells []packed, firstFree int32) {
	p.forget(r)
	r.cells, r.firstFree = p.cells.take(len(cells)), firstFree
	copy(p.cells.of(r.cells), cells)
	p.watchCells(r)
	// An agent that is already on its way to the second cell need not turn back to the first.
	if len(cells) > 1 && !r.timed() {
		start := r.waypoint(cells, 0)
		step, off := p.occ.delta(start, r.waypoint(cells, 1)), p.occ.delta(start, r.position)
		if step.Scale(max(off.X.Abs(), off.Y.Abs())) == off {
			r.next = 1
		}
	}
}
