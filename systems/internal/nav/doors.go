package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// WaitsAtDoor knocks on each door that a navigator's square would touch on its way to a waypoint,
// and reports whether any has yet to open.
func (rs *Routes) WaitsAtDoor(n *Navigator, to vec) bool { return rs.occ.HasDoors() && rs.knock(n, to) }

func (rs *Routes) knock(n *Navigator, to vec) (wait bool) {
	side := fixed(n.size) * one
	square := components.Box(side, side)
	area := geom.Bounds(square, n.position).Union(geom.Bounds(square, n.position.Add(rs.occ.Delta(n.position, to))))
	for c := range rs.occ.Cells(area) {
		wait = rs.occ.Knock(n.view, c, n.entity) || wait
	}
	return wait
}

// WaitsAtDoor is that of Routes before a timed step. To wait puts the rest of the plan out.
func (t Timed) WaitsAtDoor(to vec) bool {
	if to == t.position || !t.routes.WaitsAtDoor(t.Navigator, to) || !t.BetweenSteps() {
		return false
	}
	if t.expires {
		t.invalidate(ForecastChanged)
	}
	return true
}

// holdDoors keeps the doors under a navigator from shutting. One that looks through a door, or waits before
// it for a new plan, holds those beside it too: it would only open them again, for ever.
func (rs *Routes) holdDoors(n *Navigator) {
	area := geom.Square(n.here, n.size)
	if n.goal.InSight || n.Timed() && n.lane != noLane {
		area = area.Grown(1)
	}
	for c := range rs.occ.Cells(area) {
		rs.occ.HoldDoor(c)
	}
}
