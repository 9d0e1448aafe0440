package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// request is all that a search depends on, besides the grid and the start.
type request struct {
	goal components.Goal
	rules
	view    occupancy.ViewID // the grid that it is planned on
	regions int32            // of that view, for its size
}

// rules is how a navigator may move.
type rules struct {
	ignores layers
	moves   search.Moves
	partial bool
	size    int
	horizon int
	// stepTicks is how long each step of a timed plan takes.
	stepTicks int
}

// equals is ==, which for a struct with padding would be a call.
func (r *rules) equals(other *rules) bool {
	return r.ignores == other.ignores && r.size == other.size && r.moves == other.moves &&
		r.partial == other.partial && r.horizon == other.horizon && r.stepTicks == other.stepTicks
}

func rulesOf(data *components.NavigatorData, b *occupancy.Body) rules {
	r := rules{ignores: data.Ignores, size: max(data.Size, 1), partial: data.Partial}
	if b != nil {
		r.size = max(r.size, geom.SizeOf(b.Shape))
	}
	switch {
	case data.Horizon > 0 && data.Speed > 0:
		// The allowance lets One/3, which is a shade under a third, take three ticks.
		speed := min(data.Speed, one) + 1
		r.horizon, r.stepTicks = min(data.Horizon, search.MaxHorizon), int((one+speed-1)/speed)
	case data.Diagonal:
		r.moves = search.Eight
	}
	return r
}

// Timed reports whether the route is a space-time plan.
func (r *rules) Timed() bool { return r.horizon > 0 }

// Size returns the width of the route, in cells.
func (r *rules) Size() int { return r.size }

// Ignores returns the layers that the navigator passes through.
func (r *rules) Ignores() layers { return r.ignores }

// retarget gives a navigator a new goal, or new rules.
func (rs *Routes) retarget(n *Navigator, goal components.Goal, want rules) {
	sameRules := n.equals(&want)
	// A timed step, or a detour, is finished first when the goal alone changes.
	if !sameRules || !n.detour {
		n.due = GoalChanged
		if !sameRules || !n.Timed() {
			rs.forget(n)
		}
	}
	n.detour = n.detour && sameRules
	rs.traffic.Retargeted(n, sameRules)
	n.depart()

	upTo := occupancy.Drifting
	if want.Timed() {
		upTo = occupancy.Resting
	}
	n.request = request{goal: goal, rules: want, view: rs.occ.ViewFor(want.ignores, upTo)}
	rs.indexView(n.view)
	n.regions = rs.regionsFor(n.view, n.size)
	if n.Timed() {
		n.crowdedView = rs.occ.ViewFor(want.ignores, occupancy.Drifting)
	}
}

// Grid returns the grid that a navigator's route is planned on.
func (rs *Routes) Grid(n *Navigator) *search.Grid { return rs.occ.View(n.view).Grid() }

func (rs *Routes) walls(n *Navigator) *search.Grid { return rs.occ.View(n.view).Walls() }

// fits is Grid.Fits for a navigator, with the usual size inlined.
func (rs *Routes) fits(n *Navigator, c search.Cell) bool {
	if n.size == 1 {
		return !rs.Grid(n).Blocked(c.X, c.Y)
	}
	return rs.Grid(n).Fits(c.X, c.Y, n.size)
}
