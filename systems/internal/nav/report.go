package nav

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// Events is the navigators of which the game has yet to hear, by what happened to them.
type Events struct {
	// Arrived came to their goals, and EndedShort to the ends of partial routes.
	Arrived, EndedShort []donburi.Entity
	// Stalled cannot get on.
	Stalled   []step.Stall
	Crossings []components.Crossing
}

func newEvents(capacity int) Events {
	return Events{make([]donburi.Entity, 0, capacity), make([]donburi.Entity, 0, capacity), make([]step.Stall, 0, capacity), nil}
}

// TakeEvents returns the events since the last call. They are good until the next happens.
func (rs *Routes) TakeEvents() Events {
	events := rs.events
	rs.events = Events{events.Arrived[:0], events.EndedShort[:0], events.Stalled[:0], nil}
	events.Crossings, rs.crossings.Events = rs.crossings.Events, rs.crossings.Events[:0]
	return events
}

// noteEnd brings to rest a navigator that has come to the end of its route: to the middle of
// the cell if the engine moves it, and anywhere in the cell if not.
func (rs *Routes) noteEnd(n *Navigator) {
	if n.AtRest() || n.here != n.end || n.due == GoalChanged || n.due == TargetsChanged || n.due == Covered {
		return
	}
	if n.HasStepsLeft() && !n.Timed() {
		return // a route may cross its own end
	}
	status := rs.statusOf(n)
	noWay := status != search.Found && status != search.Partial
	// One that is idle or has no way may stand anywhere in its cell, unless it is just coming there.
	comingThere := n.stepping || n.team == 0 && n.Last() != n.Start // only a unit's steps are granted
	anywhere := n.pursuing || n.idle && !comingThere || noWay && n.Last() == n.Start
	if n.speed > 0 && !anywhere && rs.occ.Delta(n.position, geom.Waypoint(n.end, n.size)) != (vec{}) {
		return
	}
	switch {
	case noWay:
		n.state = stopped
		rs.Stall(n, step.NoWay)
	case status == search.Found && (n.goal.Kind == components.EntityGoal || n.waitedAt != 0 && !rs.onTarget(n, n.end)):
		// Where the quarry was. The next review sees whether it still is.
	case status == search.Found:
		rs.arrive(n)
	case n.displaced() && !n.partial:
		n.state = stopped
		rs.Stall(n, step.GoalTaken)
	default:
		n.state = stopped
		rs.announce(n, &rs.events.EndedShort, true)
	}
}

func (rs *Routes) arrive(n *Navigator) {
	n.state, n.stalled = arrived, false
	rs.announce(n, &rs.events.Arrived, false)
}

// announce tells of an end once, and again if traffic has since moved it onto the goal or off that.
func (rs *Routes) announce(n *Navigator, list *[]donburi.Entity, short bool) {
	if (!n.announced || n.short != short) && !n.idle {
		*list = append(*list, n.entity)
	}
	n.announced, n.short = true, short
}

// Stall tells the game, once, that a navigator cannot get on.
func (rs *Routes) Stall(n *Navigator, cause step.Cause) {
	if !n.stalled && !n.idle {
		rs.events.Stalled = append(rs.events.Stalled, step.Stall{Entity: n.entity, Cause: cause})
		n.announced = false // so that a stall is never the last word on one that gets back
	}
	n.stalled = true
}

// StallAgain is Stall for a wait that the game has heard of.
func (rs *Routes) StallAgain(n *Navigator) { n.stalled = true }

// statusOf is the search's status, or Partial if the route has since been given another end.
func (rs *Routes) statusOf(n *Navigator) search.Status {
	if n.status == search.Found && n.displaced() && !rs.IsGoal(n, n.end) {
		return search.Partial
	}
	return n.status
}

// Report is what a game may know of a route.
type Report struct {
	Status           search.Status
	Reason           Reason
	Tick, Steps      int
	Cost             search.Cost
	Waiting, Arrived bool
}

// Current returns an entity's record if it has a route to the goal that it has now, or else nil.
func (rs *Routes) Current(entity donburi.Entity) *Navigator {
	n := rs.Find(entity)
	if n == nil || !n.Planned() || n.idle || n.due == GoalChanged {
		return nil
	}
	if data := ecs.Get(rs.world, components.Navigator, entity); data == nil || !occupancy.SameGoal(&n.goal, &data.Goal) {
		return nil
	}
	return n
}

// Report describes an entity's route, if it has one.
func (rs *Routes) Report(entity donburi.Entity) (Report, bool) {
	n := rs.Current(entity)
	if n == nil {
		return Report{}, false
	}
	r := Report{
		Status: rs.statusOf(n), Reason: n.reason, Tick: n.plannedAt, Steps: int(n.Last() - n.At),
		Cost: n.Remaining, Waiting: n.due != noReason,
	}
	if !n.Timed() && rs.occ.RepricedSince(rs.bookmark) {
		r.Cost = rs.route(n).CostTo(n.Last()) // the running total hears of an edit at the next pathing
	}
	if at := ecs.Get(rs.world, components.Position, entity); n.state == arrived && at != nil {
		here, _ := rs.occ.StandingIn(*at, n.size)
		r.Arrived = here == n.end || n.stepping
	}
	return r, true
}

// Facing returns the way that an entity went as a navigator, or the zero vector.
func (rs *Routes) Facing(entity donburi.Entity) vec {
	if n := rs.Find(entity); n != nil {
		return n.facing
	}
	return *rs.facings.At(rs.facings.Slot(entity))
}
