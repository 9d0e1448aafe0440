package nav

import "github.com/hud-asteroids/engine/components"

// queue is the searches that are due, in two first-come lanes. Agents that cannot move
// get most of the turns, and those still walking a route get the rest, so neither starves.
type queue struct {
	lanes [lanes]list
	turn  int
}

type lane uint8

const (
	noLane lane = iota
	standingLane
	walkingLane
	lanes
)

// walkingTurn gives one turn in so many to the walking lane.
const walkingTurn = 4

// list is a lane's navigators, threaded through their tickets.
type list struct {
	first, last int32
	length      int
}

func (q *queue) len() int { return q.lanes[standingLane].length + q.lanes[walkingLane].length }

// ticket is the search that a navigator is owed, and its place in the queue.
type ticket struct {
	due        Reason
	improvable bool // Improvable falls due once the route is old enough
	reopened   bool // likewise Opened, for one that falls short
	// sealed is set if only what lasts bars its way, so no body's moving can open one. obstructed
	// is set once bodies have barred a rough route to its goal, so that all of the next must be checked for them.
	sealed, obstructed bool
	work               int32 // of its latest search
	lane               lane
	before, after      int32 // its neighbours there
	queuedAt           int
}

// invalidate records the need for a search, keeping the most pressing reason.
func (t *ticket) invalidate(why Reason) {
	if urgency[why] > urgency[t.due] {
		t.due = why
	}
}

func (rs *Routes) enqueue(n *Navigator) {
	// One that the engine moves stays in the walking lane until it is halted.
	if n.lane == standingLane || n.lane == walkingLane && n.speed > 0 && n.state != halted && n.worthFollowing() {
		return
	}
	into := standingLane
	if rs.canWalkOn(n) {
		into = walkingLane
	}
	if n.lane == into {
		return
	}
	n.queuedAt = rs.clock.Now()
	rs.joinLane(n, into)
}

// requeue sends a navigator to the back of its lane, so that one long search holds up no other.
func (rs *Routes) requeue(n *Navigator) { rs.joinLane(n, n.lane) }

func (rs *Routes) joinLane(n *Navigator, into lane) {
	rs.dequeue(n)
	l := &rs.queue.lanes[into]
	n.lane, n.before, n.after = into, l.last, 0
	if l.last == 0 {
		l.first = n.slot
	} else {
		rs.At(l.last).after = n.slot
	}
	l.last = n.slot
	l.length++
	if !n.AtRest() {
		n.resume()
	}
}

func (rs *Routes) dequeue(n *Navigator) {
	if n.lane == noLane {
		return
	}
	l := &rs.queue.lanes[n.lane]
	if n.before == 0 {
		l.first = n.after
	} else {
		rs.At(n.before).after = n.after
	}
	if n.after == 0 {
		l.last = n.before
	} else {
		rs.At(n.after).before = n.before
	}
	l.length--
	n.lane = noLane
	if !n.AtRest() {
		n.resume()
	}
}

// worthFollowing reports whether a navigator may keep to its route while a search is due.
func (n *Navigator) worthFollowing() bool {
	return n.due.canWait() || n.due == TargetsChanged && n.goal.Kind == components.EntityGoal && n.HasStepsLeft()
}

func (rs *Routes) canWalkOn(n *Navigator) bool {
	return !n.Timed() && n.worthFollowing() && (!n.HasStepsLeft() || rs.route(n).Open(n.At+1))
}

// inTurn yields the queued navigators in the order that they would be served.
func (rs *Routes) inTurn(yield func(*Navigator) bool) {
	standing, walking := rs.queue.lanes[standingLane].first, rs.queue.lanes[walkingLane].first
	for turn := rs.queue.turn; standing|walking != 0; turn++ {
		head := &standing
		if standing == 0 || walking != 0 && turn%walkingTurn == walkingTurn-1 {
			head = &walking
		}
		n := rs.At(*head)
		*head = n.after
		if !yield(n) {
			return
		}
	}
}
