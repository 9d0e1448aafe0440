package systems

import (
	"fmt"
	"iter"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/nav"
)

// Reason is why a navigator's route was searched for.
type Reason uint8

const (
	// GoalChanged is a new goal, or new rules of movement.
	GoalChanged = Reason(nav.GoalChanged)
	// TargetsChanged is the chosen target leaving, or one appearing that may be nearer.
	TargetsChanged = Reason(nav.TargetsChanged)
	// ForecastChanged is a surprise among the moving obstacles, or the horizon moving on.
	ForecastChanged = Reason(nav.ForecastChanged)
	// LeftRoute is the navigator being put off its route, or giving way to another.
	LeftRoute = Reason(nav.LeftRoute)
	// Covered is an obstacle landing on the navigator.
	Covered = Reason(nav.Covered)
	// Blocked is a cell that the rest of the route needs closing.
	Blocked = Reason(nav.Blocked)
	// Dearer is a cell on the rest of the route costing more.
	Dearer = Reason(nav.Dearer)
	// Improvable is a cell opening, or costing less, where it could shorten the route.
	Improvable = Reason(nav.Improvable)
	// Opened is a cell opening that may let the navigator get to a goal that it could not.
	Opened = Reason(nav.Opened)
)

// String returns the reason in a word or two, such as "left-route".
func (r Reason) String() string {
	names := [...]string{
		"none", "goal-changed", "targets-changed", "forecast-changed", "left-route",
		"covered", "blocked", "dearer", "improvable", "opened",
	}
	if int(r) >= len(names) {
		return "unknown"
	}
	return names[r]
}

// Arrival is the event of a navigator or a follower getting to its goal.
type Arrival struct{ Entity donburi.Entity }

// PartialArrival is the event of a navigator getting to the end of a route that falls short
// of its goal: as near as it can, or to a place beside those who got there first.
type PartialArrival struct{ Entity donburi.Entity }

// Route is the state of a navigator's route.
type Route struct {
	// Status is what the latest search found, and Reason and Tick are why and when it ran.
	Status search.Status
	Reason Reason
	Tick   int
	// Steps and Cost are what remains. On a long route they fall a little as it is refined.
	// With a Horizon, Steps counts the timed plan.
	Steps int
	Cost  search.Cost
	// Waiting is set while a search is due, but queued behind the budget or the end of a timed step.
	Waiting bool
	// Arrived is set while the navigator stands at its goal.
	Arrived bool
}

// Route returns the state of an entity's route. It is false until one has been
// searched for to the goal that it has now, and for an entity with no goal.
//
// On a large map, a goal that only other teams' units shut off reads as [search.Found] until the navigator gets near them.
func (e *Engine) Route(entity donburi.Entity) (Route, bool) {
	r, ok := e.routes.Report(entity)
	return Route{
		Status: r.Status, Reason: Reason(r.Reason), Tick: r.Tick, Steps: r.Steps, Cost: r.Cost, Waiting: r.Waiting, Arrived: r.Arrived,
	}, ok
}

// AppendRoute appends the rest of an entity's route, from the cell that it is in. A
// timed plan repeats a cell to wait there.
func (e *Engine) AppendRoute(buf []search.Cell, entity donburi.Entity) []search.Cell {
	if n := e.routes.Current(entity); n != nil {
		return appendCells(buf, e.routes.Ahead(n))
	}
	return buf
}

// SetRoute hands a navigator a route of your own, from the cell that it stands in. It is
// walked and invalidated like any other, and is search.Partial unless it ends on the goal.
// No cells means that there is no way. A step that the navigator cannot take is an error, and so
// is a Horizon. After an error the old route stays.
//
// The stock pathing system answers an invalid route with a search. To answer it yourself,
// [Engine.Replace] that system with one that calls SetRoute whenever [Engine.Route] is
// false or Waiting. With pathing switched off, neither an invalid route nor an arrival is noticed.
func (e *Engine) SetRoute(entity donburi.Entity, cells []search.Cell) error {
	err := e.routes.Set(entity, cells)
	e.announceRoutes()
	if err != nil {
		return fmt.Errorf("systems: SetRoute for %v: %w", entity, err)
	}
	return nil
}

// GoalSet returns the goal of whichever of the cells is nearest by path. Equal lists
// give equal goals. The engine keeps each, through a Reset too, until [Engine.ReleaseGoalSet].
func (e *Engine) GoalSet(cells ...search.Cell) components.Goal {
	return components.Goal{Kind: components.SetGoal, Set: e.goalSets.Add(cells)}
}

// ReleaseGoalSet undoes one call of [Engine.GoalSet], and frees the list once every call that
// gave this goal is undone. Give its agents other goals first: from then on it has no cells.
// Any other goal is ignored.
func (e *Engine) ReleaseGoalSet(goal components.Goal) {
	if goal.Kind == components.SetGoal {
		e.goalSets.Release(goal.Set)
	}
}

// Forecast fills in what a navigator with a Horizon would foresee if it planned now.
// It is false for any other entity. It changes nothing, so a renderer may call it.
func (e *Engine) Forecast(into *search.Forecast, entity donburi.Entity) bool {
	return e.routes.Forecast(into, entity)
}

// Portals yields the steps by which long routes cross between the parts of the map that have been searched,
// for drawing: see [search.Hierarchy.Portals]. Each class and size has its own.
func (e *Engine) Portals() iter.Seq2[search.Cell, search.Cell] {
	return func(yield func(from, to search.Cell) bool) {
		for h := range e.occupancy.Hierarchies {
			for from, to := range h.Portals() {
				if !yield(from, to) {
					return
				}
			}
		}
	}
}

func (e *Engine) runPathing() {
	e.orders.Advance()
	e.routes.Run()
	e.orders.KeepTogether()
	e.announceRoutes()
}

// tendRoutes keeps up the routes of a planner that has replaced the pathing system.
func (e *Engine) tendRoutes() {
	e.orders.Advance()
	e.routes.Tend()
	e.announceRoutes()
}

func (e *Engine) announceRoutes() {
	events := e.routes.TakeEvents()
	e.announce(events.Arrived)
	for _, entity := range events.EndedShort {
		Emit(e, PartialArrival{entity})
	}
	for _, crossing := range events.Crossings {
		Emit(e, crossing)
	}
	e.announceStalls(events.Stalled)
}

func (e *Engine) announce(arrivals []donburi.Entity) {
	for _, entity := range arrivals {
		Emit(e, Arrival{entity})
	}
}
