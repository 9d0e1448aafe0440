package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// Reason is why a navigator's route was searched for.
type Reason uint8

const (
	noReason Reason = iota
	// GoalChanged is a new goal, or new rules of movement.
	GoalChanged
	// TargetsChanged is the chosen target leaving, or one appearing that may be nearer.
	TargetsChanged
	// ForecastChanged is a surprise among the moving obstacles, or the horizon moving on.
	ForecastChanged
	// LeftRoute is the navigator being put off its route, or giving way to another.
	LeftRoute
	// Covered is an obstacle landing on the navigator.
	Covered
	// Blocked is a cell that the rest of the route needs closing.
	Blocked
	// Dearer is a cell on the rest of the route costing more.
	Dearer
	// Improvable is a cell opening, or costing less, where it could shorten the route.
	Improvable
	// Opened is a cell opening that may let the navigator get to a goal that it could not.
	Opened
	reasons
)

// String returns the reason in a word or two, such as "left-route".
func (r Reason) String() string {
	names := [reasons]string{
		"none", "goal-changed", "targets-changed", "forecast-changed", "left-route",
		"covered", "blocked", "dearer", "improvable", "opened",
	}
	if r >= reasons {
		return "unknown"
	}
	return names[r]
}

// Arrival is the event of a navigator or a follower getting to its goal.
type Arrival struct{ Entity donburi.Entity }

// Route is the state of a navigator's route.
type Route struct {
	// Status is what the latest search found, and Reason and Tick are why and when it ran.
	Status search.Status
	Reason Reason
	Tick   int
	// Steps and Cost are what remains. With a Horizon, Steps counts the timed plan.
	Steps int
	Cost  search.Cost
	// Waiting is set while a search is due, but queued behind the budget or the end of a timed step.
	Waiting bool
	// Arrived is set while the navigator stands at its goal.
	Arrived bool
}

// Route returns the state of an entity's route. It is false until one has been
// searched for, and for an entity with no goal.
func (e *Engine) Route(entity donburi.Entity) (Route, bool) {
	r := e.pathing.routes.find(entity)
	if r == nil || r.cells.length == 0 {
		return Route{}, false
	}
	here, _ := e.occupancy.standingIn(r.position, r.size)
	return Route{
		Status: r.status, Reason: r.reason, Tick: r.plannedAt, Steps: int(r.cells.length - 1 - r.at),
		Cost: r.remaining, Waiting: r.due != noReason, Arrived: r.arrived && here == r.end,
	}, true
}

// AppendRoute appends the rest of an entity's route, from the cell that it is in. A
// timed plan repeats a cell to wait there.
func (e *Engine) AppendRoute(buf []search.Cell, entity donburi.Entity) []search.Cell {
	if r := e.pathing.routes.find(entity); r != nil {
		for _, c := range e.pathing.cells.of(r.cells)[r.at:] {
			buf = append(buf, c.cell())
		}
	}
	return buf
}

// request is all that a search depends on, besides the grid and the start.
type request struct {
	goal    components.Goal
	ignores layers
	size    int
	moves   search.Moves
	partial bool
	horizon int
	// stepTicks is how long each step of a timed plan takes.
	stepTicks int
}

func (q *request) equals(other *request) bool {
	return sameGoal(&q.goal, &other.goal) && q.ignores == other.ignores && q.size == other.size && q.moves == other.moves &&
		q.partial == other.partial && q.horizon == other.horizon && q.stepTicks == other.stepTicks
}

func requestOf(n *components.NavigatorData, b *body) request {
	want := request{goal: n.Goal, ignores: n.Ignores, size: max(n.Size, 1), partial: n.Partial}
	if b != nil {
		want.size = max(want.size, sizeOf(b.Shape))
	}
	switch {
	case n.Horizon > 0 && n.Speed > 0:
		// The allowance lets One/3, which is a shade under a third, take three ticks.
		speed := min(n.Speed, one) + 1
		want.horizon, want.stepTicks = min(n.Horizon, search.MaxHorizon), int((one+speed-1)/speed)
	case n.Diagonal:
		want.moves = search.Eight
	}
	return want
}

// route is a navigator's cached search, and its progress along it.
type route struct {
	request
	entity   donburi.Entity
	slot     int32
	router   *router
	regions  *regions
	speed    fixed
	halted   bool        // the last step was blocked
	position vec         // as of this tick's pathing
	here     search.Cell // the cell that position is in

	cells     span  // never empty once planned: with no way to go, it is the start alone
	at        int32 // the cell that the agent is in
	next      int32 // the cell whose waypoint it is heading for
	firstFree int32 // cells before this are the way out from under something
	end       search.Cell
	remaining search.Cost // never less than the truth
	status    search.Status
	reason    Reason
	plannedAt int
	arrived   bool

	due        Reason // why a search is needed
	improvable bool
	tiles      int32 // its watches on the cells that it needs
	ellipse    int32 // its watches on where an opening could shorten it

	queue         *queue
	before, after int32 // its neighbours there
	standingSince int

	foresight
	courtesy
	motion vec
}

// timed reports whether the route is a space-time plan.
func (r *route) timed() bool { return r.horizon > 0 }

// hasStepsLeft reports whether the agent has cells still to enter.
func (r *route) hasStepsLeft() bool { return r.at+1 < r.cells.length }

// stuck reports whether the route falls short of the goal.
func (r *route) stuck() bool { return r.cells.length > 0 && r.status != search.Found }

// canWait reports whether a route is still worth following while its search is queued.
func (r Reason) canWait() bool { return r == Blocked || r == Dearer || r == Improvable }

// invalidate records the need for a search, keeping the most pressing reason. Blocked
// gives way to any other, as it alone can pass by itself.
func (r *route) invalidate(why Reason) {
	if r.due == noReason || r.due == Blocked || r.due.canWait() && !why.canWait() || r.due == ForecastChanged && why != Blocked {
		r.due = why
	}
}

// waypoint returns where the agent stands in cells[i]. On the way out from under
// something the walls may leave no room for its square, and then it keeps to the middles
// until it is in a cell that has.
func (r *route) waypoint(cells []packed, i int32) vec {
	for j := r.at; j <= i && j < r.firstFree; j++ {
		if c := cells[j].cell(); !r.router.walls.Fits(c.X, c.Y, r.size) {
			return waypoint(cells[i].cell(), 1)
		}
	}
	return waypoint(cells[i].cell(), r.size)
}

// fits is Grid.Fits for this agent, with the usual size inlined.
func (r *route) fits(c search.Cell) bool {
	if r.size == 1 {
		return !r.router.grid.Blocked(c.X, c.Y)
	}
	return r.router.grid.Fits(c.X, c.Y, r.size)
}

// stepClear reports whether the step onto cells[i] is open now.
func (r *route) stepClear(cells []packed, i int32) bool {
	to := cells[i].cell()
	if i < r.firstFree {
		// The way out leads through obstacles, but through a wall only from inside one.
		from := cells[max(i-1, 0)].cell()
		return !r.router.walls.Blocked(to.X, to.Y) || r.router.walls.Blocked(from.X, from.Y)
	}
	if !r.fits(to) {
		return false
	}
	if i == 0 || r.moves == search.Four {
		return true
	}
	from := cells[i-1].cell()
	return from.X == to.X || from.Y == to.Y || r.fits(search.Cell{X: from.X, Y: to.Y}) && r.fits(search.Cell{X: to.X, Y: from.Y})
}

// stretchClear reports whether the steps onto cells first to last that are still ahead are open.
func (r *route) stretchClear(cells []packed, first, last int32) bool {
	for i := max(first, r.at+1); i <= last; i++ {
		if !r.stepClear(cells, i) {
			return false
		}
	}
	return true
}

// asGoodAsBefore reports whether the rest of the route is open, and no dearer than it was.
func (r *route) asGoodAsBefore(cells []packed) bool {
	var cost search.Cost
	for i := r.at + 1; int(i) < len(cells); i++ {
		if !r.stepClear(cells, i) {
			return false
		}
		if i > r.firstFree {
			cost += stepCost(r.router.grid, cells[i-1].cell(), cells[i].cell())
		}
	}
	return cost <= r.remaining
}

// reviewEscape ends the way out from under an obstacle sooner, if the obstacle has moved off it.
func (r *route) reviewEscape(cells []packed) {
	for i := r.firstFree - 1; i >= r.at; i-- {
		if r.fits(cells[i].cell()) {
			for ; r.firstFree > i; r.firstFree-- {
				r.remaining += stepCost(r.router.grid, cells[r.firstFree-1].cell(), cells[r.firstFree].cell())
			}
			r.improvable = true
			if r.due == noReason && !r.stretchClear(cells, i, int32(len(cells)-1)) {
				r.due = Blocked
			}
		}
	}
}

// advanceTo moves progress on to cells[i].
func (r *route) advanceTo(cells []packed, i int32) {
	for ; r.at < i; r.at++ {
		if from, to := cells[r.at].cell(), cells[r.at+1].cell(); r.at >= r.firstFree && from != to {
			r.remaining = max(0, r.remaining-stepCost(r.router.grid, from, to))
		}
	}
	r.next = max(r.next, r.at)
}

func stepCost(g *search.Grid, from, to search.Cell) search.Cost {
	if from.X != to.X && from.Y != to.Y {
		return search.Diagonal * search.Cost(costAt(g, to))
	}
	return search.Straight * search.Cost(costAt(g, to))
}

// costAt spares the cache miss of looking a cost up where all are alike.
func costAt(g *search.Grid, c search.Cell) uint8 {
	if lowest, highest := g.CostRange(); lowest == highest {
		return lowest
	}
	return g.Cost(c.X, c.Y)
}

// track matches progress to the cell that the agent is in, whoever moved it, and
// reports whether it is still on the route.
func (r *route) track(cells []packed) bool {
	if cells[r.at].cell() == r.here {
		return true
	}
	for i := r.at + 1; int(i) < len(cells); i++ {
		from, to := cells[i-1].cell(), cells[i].cell()
		if to == r.here {
			r.advanceTo(cells, i)
			return true
		}
		// A diagonal step passes by the corners of the two cells beside it.
		if r.here == (search.Cell{X: from.X, Y: to.Y}) || r.here == (search.Cell{X: to.X, Y: from.Y}) {
			r.advanceTo(cells, i-1)
			return true
		}
	}
	return false
}
