package nav

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// State is what a navigator is doing. The package doc draws the transitions, and snapshot files hold the numbers.
type State uint8

const (
	waiting State = iota // it stands until its search is served
	walking              // it follows its path, though a search may be queued to mend it
	halted               // its latest step was blocked
	arrived              // it stands at its goal
	stopped              // it stands at the end of a route that falls short
)

// Navigator is the record of an entity that has a goal. A pointer to one is good until
// the next is added.
type Navigator struct {
	entity   donburi.Entity
	slot     int32
	body     int32 // its slot in the occupancy, or 0
	state    State
	stepping bool // traffic has granted it a step, which it has not finished
	// idle is set for a unit with no goal. It is kept on a route to where it stands, so that it
	// can make way and return, but the game hears nothing of that.
	idle, hold bool
	// announced and stalled are set once the game has heard of an end or a wait, so that it does only once.
	announced, stalled bool
	short              bool // the end that it heard of fell short of the goal

	speed    fixed
	position vec         // as of this tick's pathing, and then as it walks
	here     search.Cell // the cell that it was in at pathing
	motion   vec
	facing   vec // the mean of its recent headings
	crossing step.Crossing

	// What every tick reads comes first, as a tick of many is mostly cache misses.
	ticket
	request
	path
	steering
	line line
	commitment
	chase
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

// AtRest reports whether the navigator has come to the end of its route.
func (n *Navigator) AtRest() bool { return n.state == arrived || n.state == stopped }

// depart ends a rest, so that the next is announced.
func (n *Navigator) depart() {
	n.announced = false
	if n.AtRest() {
		n.resume()
	}
}

// resume gives a navigator that is not at rest the state that goes with its place in the queue.
func (n *Navigator) resume() {
	n.state = walking
	if n.lane == standingLane {
		n.state = waiting
	}
}
