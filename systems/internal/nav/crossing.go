package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// NextLink returns the link that a navigator's next step crosses, if it is open.
func (rs *Routes) NextLink(n *Navigator) (search.Link, bool) {
	if !rs.Grid(n).Directed() || !n.HasStepsLeft() || n.onLine || n.Next <= n.At && !n.Timed() || rs.inTimedStep(n) {
		return search.Link{}, false
	}
	return rs.Model(n).Link(rs.cell(n, n.At), rs.cell(n, n.At+1))
}

// Crossing reports whether it is on a link.
func (n *Navigator) Crossing() bool { return n.crossing.UnderWay() }

// BeginCrossing sets a navigator out over its NextLink.
func (rs *Routes) BeginCrossing(n *Navigator) {
	link, _ := rs.NextLink(n)
	rs.crossings.Begin(&n.crossing, n.entity, link, rs.clock.Now())
}

// ReviewCrossing calls a crossing off if the route no longer leads over the link, and
// reports whether its time is up.
func (rs *Routes) ReviewCrossing(n *Navigator) (due bool) {
	link, wanted := rs.NextLink(n)
	due = rs.crossings.Review(&n.crossing, n.entity, link, wanted && n.speed > 0, rs.clock.Now())
	if !n.Crossing() {
		n.stepping = false
	}
	return due
}

// CallOffCrossing leaves a navigator on the near end of its link.
func (rs *Routes) CallOffCrossing(n *Navigator) {
	rs.crossings.CallOff(&n.crossing, n.entity)
	n.stepping = false
}

// Jump puts a navigator on the far end of its link, unswept.
func (rs *Routes) Jump(n *Navigator) {
	n.here = rs.crossings.Land(&n.crossing, n.entity)
	n.position = rs.occ.Wrap(geom.Waypoint(n.here, n.size))
	*ecs.Get(rs.world, components.Position, n.entity) = n.position
	if n.body != 0 {
		rs.occ.Teleport(rs.occ.Body(n.body), n.position)
	}
	rs.route(n).AdvanceTo(n.At + 1)
	n.Next, n.stalled, n.stepping = n.At+1, false, false
}
