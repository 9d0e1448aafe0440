package nav

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// request is all that a search depends on, besides the grid and the start.
type request struct {
	goal components.Goal
	rules
	view occupancy.ViewID // the grid that it is planned on
}

// rules is how a navigator may move.
type rules struct {
	ignores  layers
	moves    search.Moves
	partial  bool
	anyAngle bool
	class    uint8
	team     occupancy.Team // 0 unless it is a unit
	size     int
	horizon  int
	// stepTicks is how long each step of a timed plan takes.
	stepTicks int
}

// equals is ==, which for a struct with padding would be a call.
func (r *rules) equals(other *rules) bool {
	return r.ignores == other.ignores && r.size == other.size && r.moves == other.moves &&
		r.partial == other.partial && r.anyAngle == other.anyAngle && r.team == other.team && r.class == other.class && r.horizon == other.horizon && r.stepTicks == other.stepTicks
}

func (r *rules) read(data *components.NavigatorData, b *components.BodyData) {
	r.ignores, r.size, r.partial, r.anyAngle, r.class = data.Ignores, max(data.Size, 1), data.Partial, data.AnyAngle, data.Class
	if b != nil {
		r.size = max(r.size, geom.SizeOf(b.Shape))
		if b.Role == components.Obstacle {
			r.team = occupancy.TeamOf(data.Team)
		}
	}
	switch {
	case data.Horizon > 0 && data.Speed > 0 && data.Goal.Kind != components.NoGoal:
		// The allowance lets One/3, which is a shade under a third, take three ticks.
		speed := min(paceOf(data), one) + 1
		r.anyAngle = false
		r.horizon, r.stepTicks = min(data.Horizon, search.MaxHorizon), int((one+speed-1)/speed)
	case data.Diagonal:
		r.moves = search.Eight
	}
}

// speedOf returns a navigator's speed, which is 0 until its class is defined.
func (rs *Routes) speedOf(data *components.NavigatorData) fixed {
	if !rs.occ.Defines(data.Class) {
		return 0
	}
	return paceOf(data)
}

func paceOf(data *components.NavigatorData) fixed {
	if data.Goal.Pace > 0 {
		return min(data.Speed, data.Goal.Pace)
	}
	return data.Speed
}

// Team returns the team of a unit, or 0.
func (r *rules) Team() occupancy.Team { return r.team }

// Timed reports whether the route is a space-time plan.
func (r *rules) Timed() bool { return r.horizon > 0 }

// Size returns the width of the route, in cells.
func (r *rules) Size() int { return r.size }

// Ignores returns the layers that the navigator passes through.
func (r *rules) Ignores() layers { return r.ignores }

// retarget gives a navigator a new goal, or new rules.
func (rs *Routes) retarget(n *Navigator, goal components.Goal, want rules) {
	// A timed step is finished first when the goal alone changes.
	if !n.equals(&want) || !n.Timed() {
		rs.forget(n)
		rs.resetTiming(n, &want)
	}
	n.due, n.stalled, n.sealed, n.obstructed, n.commitment = GoalChanged, false, false, false, commitment{}
	n.circling, n.target = circling{}, donburi.Null
	n.depart()
	n.orders++

	n.request = request{goal: goal, rules: want, view: rs.occ.ViewOf(want.viewer())}
	rs.indexView(n.view)
	rs.reserveFor(n)
}

// ModelFor returns how a navigator with these components would step.
func (rs *Routes) ModelFor(data *components.NavigatorData, body *components.BodyData) step.Model {
	var r rules
	r.read(data, body)
	return rs.occ.View(rs.occ.ViewOf(r.viewer())).Model(r.moves, r.size)
}

func (r *rules) viewer() occupancy.Viewer {
	if r.Timed() { // it asks nobody to make way, and foresees what drifts
		return occupancy.Viewer{Ignores: r.ignores, UpTo: occupancy.Resting, Class: r.class}
	}
	return occupancy.Viewer{Ignores: r.ignores, UpTo: occupancy.Drifting, Team: r.team, Class: r.class}
}

// Grid returns the grid that a navigator's route is planned on.
func (rs *Routes) Grid(n *Navigator) *search.Grid { return rs.occ.View(n.view).Grid() }

// Model returns how a navigator may step.
func (rs *Routes) Model(n *Navigator) step.Model { return rs.occ.View(n.view).Model(n.moves, n.size) }

// fits is Grid.Fits for a navigator, with the usual size inlined.
func (rs *Routes) fits(n *Navigator, c search.Cell) bool {
	if n.size == 1 {
		return !rs.Grid(n).Blocked(c.X, c.Y)
	}
	return rs.Grid(n).Fits(c.X, c.Y, n.size)
}
