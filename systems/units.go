package systems

import (
	"iter"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/orders"
)

// GroupOrder is where and how [Engine.SendGroup] sends a group.
type GroupOrder struct {
	To search.Cell
	// March holds every member to the Speed of the slowest, until it is given another goal.
	March bool
	// Queue makes To a further waypoint, after all that the members have been sent to, as a shift-click does.
	Queue bool
	// Patrol has the members go to and fro between where they are and To. With Queue they start from their
	// last waypoint, or add To to the round that they are on.
	Patrol bool
}

// SendGroup gives each of some navigators a goal of its own round a cell, on that cell's side of any wall,
// door or bridge. The group takes one way there, and keeps its shape where that way is straight. Members that
// are alike may exchange their goals as they settle. The order lasts until you give a member another Goal, and
// giving it again changes nothing. Entities that are gone, or lack a Position or a Navigator, are left out.
//
// A gap of up to four cells counts as a door, and a click on a bridge gathers the group on the nearer bank. A spot or a
// waypoint that is built over or taken moves to a free cell nearby, but for the last goal of a group of one. A member with no way
// to a waypoint stalls until there is one. A waypoint may follow a goal of any kind: after a chase, the member goes on once it
// is in range or its target is gone. Writing the spot that a member was first given does not end its order.
func (e *Engine) SendGroup(units []donburi.Entity, order GroupOrder) {
	members, pace := make([]orders.Member, 0, len(units)), components.Fixed(0)
	seen := make(map[donburi.Entity]bool, len(units))
	for _, unit := range units {
		data, at := Get(e, components.Navigator, unit), Get(e, components.Position, unit)
		if data == nil || at == nil || seen[unit] {
			continue
		}
		members, seen[unit] = append(members, orders.Member{Entity: unit, Data: data, Body: Get(e, components.Body, unit), At: *at}), true
		if order.March && data.Speed > 0 && (pace == 0 || data.Speed < pace) {
			pace = data.Speed
		}
	}
	if len(members) == 0 {
		return
	}
	place, _ := e.occupancy.Cell(order.To.X, order.To.Y)
	place = search.Cell{X: min(max(place.X, 0), e.Map().Width()-1), Y: min(max(place.Y, 0), e.Map().Height()-1)}
	e.orders.Give(members, orders.Command{Place: place, Pace: pace, Queue: order.Queue, Patrol: order.Patrol})
}

// AppendWaypoints appends the cells that [Engine.SendGroup] has yet to send a navigator to, starting with its
// goal, and reports whether it patrols. Each cell of a patrol comes once.
func (e *Engine) AppendWaypoints(buf []search.Cell, entity donburi.Entity) (_ []search.Cell, patrols bool) {
	return e.orders.AppendStops(buf, entity)
}

// Claim is the cells that a solid navigator stands on, or that its step passes over.
type Claim struct {
	Entity donburi.Entity
	// Min and Max are the corner cells. On a torus they may lie past the edge.
	Min, Max search.Cell
	// MakingWayFor is the navigator that it has stepped off its way for, or donburi.Null.
	MakingWayFor donburi.Entity
}

// Claims yields the claims as the latest Move phase left them, for drawing.
func (e *Engine) Claims() iter.Seq[Claim] {
	return func(yield func(Claim) bool) {
		for c := range e.traffic.Claims {
			if !yield(Claim{c.Entity, search.Cell{X: c.Area.Left, Y: c.Area.Top}, search.Cell{X: c.Area.Right, Y: c.Area.Bottom}, c.YieldsTo}) {
				return
			}
		}
	}
}

// RoomFor returns the nearest place, by path, for a new unit with this navigator and shape: off the
// walls, on terrain that its class may enter, and where nobody that it heeds stands or is stepping.
// Ask after the Move phase or between ticks, so that nobody steps there before the unit is made,
// and once a tick for each place, as it sees only the bodies that a [Filter] does.
func (e *Engine) RoomFor(nav components.NavigatorData, s components.Shape, near components.Vec) (components.Vec, bool) {
	solid, size := ^nav.Ignores|components.Walls, geom.SizeOf(geom.LimitShape(s))
	ground := e.ClassGrid(nav.Class, nav.Ignores)
	return e.contacts.NearestSpot(s, near, solid, donburi.Null, func(c search.Cell) bool {
		if !ground.Fits(c.X, c.Y, size) {
			return false
		}
		for claim := range e.traffic.Claims {
			columns, rows := e.occupancy.Gap(geom.Square(c, size), claim.Area)
			if body := e.occupancy.Find(claim.Entity); columns < 0 && rows < 0 && body != nil && body.Layer&solid != 0 {
				return false
			}
		}
		return true
	})
}
