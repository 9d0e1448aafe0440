package nav

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
)

// state is what a navigator is doing. The package doc draws the transitions.
type state uint8

const (
	waiting state = iota // it stands until its search is served
	walking              // it follows its path, though a search may be queued to mend it
	halted               // its latest step was blocked
	arrived
)

// Navigator is the record of an entity that has a goal. A pointer to one is good until
// the next is added.
type Navigator struct {
	entity donburi.Entity
	slot   int32
	body   int32 // its slot in the occupancy, or 0
	state  state

	speed    fixed
	position vec         // as of this tick's pathing, and then as it walks
	here     search.Cell // the cell that it was in at pathing
	motion   vec

	request
	path
	ticket
	timing
}

// Slot numbers the navigator from 1, for as long as it has a goal.
func (n *Navigator) Slot() int32 { return n.slot }

// Entity returns whose record it is.
func (n *Navigator) Entity() donburi.Entity { return n.entity }

// Body returns the slot of its body in the occupancy, or 0.
func (n *Navigator) Body() int32 { return n.body }

// Position returns where it is.
func (n *Navigator) Position() vec { return n.position }

// Motion returns how far it walked in the latest Move phase.
func (n *Navigator) Motion() vec { return n.motion }

// Speed returns its cells per tick.
func (n *Navigator) Speed() fixed { return n.speed }

// depart ends an arrival, so that the next is announced.
func (n *Navigator) depart() {
	if n.state == arrived {
		n.resume()
	}
}

// resume gives a navigator that has not arrived the state that goes with its place in the queue.
func (n *Navigator) resume() {
	n.state = walking
	if n.lane == standingLane {
		n.state = waiting
	}
}

// Report is what a game may know of a route.
type Report struct {
	Status           search.Status
	Reason           Reason
	Tick, Steps      int
	Cost             search.Cost
	Waiting, Arrived bool
}

// Report describes an entity's route, if it has one.
func (rs *Routes) Report(entity donburi.Entity) (Report, bool) {
	n := rs.Find(entity)
	if n == nil || !n.planned() {
		return Report{}, false
	}
	here, _ := rs.occ.StandingIn(n.position, n.size)
	return Report{
		Status: n.status, Reason: n.reason, Tick: n.plannedAt, Steps: int(n.cells.Len() - 1 - n.at),
		Cost: n.remaining, Waiting: n.due != noReason, Arrived: n.state == arrived && here == n.end,
	}, true
}
