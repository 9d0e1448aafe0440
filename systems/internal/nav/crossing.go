package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// crossing is a navigator's time on a link. It stands on the near end until that is up.
type crossing struct {
	link   search.Link
	endsAt int
}

// NextLink returns the link that a navigator's next step crosses, if it is open.
func (rs *Routes) NextLink(n *Navigator) (search.Link, bool) {
	if !rs.occ.HasPassages() || !n.HasStepsLeft() || n.Escaping() || n.onLine || n.next <= n.at && !n.Timed() || n.stepTick != 0 {
		return search.Link{}, false
	}
	ahead := rs.Ahead(n)
	if step := rs.Grid(n).Step(ahead[0].Cell(), ahead[1].Cell(), n.moves, n.size); !step.Link || !step.Open {
		return search.Link{}, false
	}
	return rs.Grid(n).Link(ahead[0].Cell(), ahead[1].Cell())
}

// Crossing reports whether it is on a link.
func (n *Navigator) Crossing() bool { return n.onLink }

// BeginCrossing sets a navigator out over its NextLink.
func (rs *Routes) BeginCrossing(n *Navigator) {
	link, _ := rs.NextLink(n)
	n.onLink, n.crossing = true, crossing{link, rs.clock.Now() + max(link.Ticks, 1)}
	rs.events.Crossings = append(rs.events.Crossings, occupancy.Crossing{Entity: n.entity, From: link.From, To: link.To, Ticks: max(link.Ticks, 1)})
}

// ReviewCrossing calls a crossing off if the route no longer leads over the link, and
// reports whether its time is up.
func (rs *Routes) ReviewCrossing(n *Navigator) (due bool) {
	if link, ok := rs.NextLink(n); !ok || link.From != n.crossing.link.From || link.To != n.crossing.link.To || n.speed <= 0 {
		rs.CallOffCrossing(n)
	}
	return n.onLink && rs.clock.Now() >= n.crossing.endsAt
}

// CallOffCrossing leaves a navigator on the near end of its link.
func (rs *Routes) CallOffCrossing(n *Navigator) { rs.endCrossing(n, n.crossing.link.From) }

func (rs *Routes) endCrossing(n *Navigator, at search.Cell) {
	rs.events.Crossings = append(rs.events.Crossings, occupancy.Crossing{Entity: n.entity, From: n.crossing.link.From, To: at, Done: true})
	n.onLink, n.stepping = false, false
}

// Jump puts a navigator on the far end of its link, unswept.
func (rs *Routes) Jump(n *Navigator) {
	n.here = n.crossing.link.To
	n.position = rs.occ.Wrap(geom.Waypoint(n.here, n.size))
	*ecs.Get(rs.world, components.Position, n.entity) = n.position
	if n.body != 0 {
		rs.occ.Teleport(rs.occ.Body(n.body), n.position)
	}
	rs.advanceTo(n, n.at+1)
	n.next, n.stalled = n.at+1, false
	rs.endCrossing(n, n.here)
}

// applyRevision looks again at every route of a view, after an edit that the log of cells does not show.
func (rs *Routes) applyRevision(id occupancy.ViewID, tighter, easier bool) {
	for i := range rs.regions {
		if g := &rs.regions[i]; g.view == id {
			g.labelled, g.exact = g.labelled && !easier, false
		}
	}
	for _, slot := range rs.active {
		n := rs.At(slot)
		if n.view != id || !n.planned() || n.status == search.OutOfBounds {
			continue
		}
		cost := rs.costAhead(n)
		if tighter && !rs.stretchClear(n, 0, n.cells.Len()-1) {
			rs.leaveLine(n)
			n.invalidate(Blocked)
		} else if cost > n.remaining && !n.Timed() {
			n.invalidate(Dearer)
		}
		if !n.Timed() {
			n.remaining = cost
		}
		if easier {
			rs.reviewEasing(n)
		}
	}
}

func (rs *Routes) reviewEasing(n *Navigator) {
	origin := rs.origin(n)
	switch {
	case n.fallsShort():
		n.invalidate(Opened)
	case rs.anyGoal(n, func(goal search.Cell) bool { return rs.lowerBound(n, origin, goal) < n.remaining }):
		rs.markImprovable(n)
	case !n.improvable:
		rs.unwatch(n, &n.ellipse)
		rs.watchEllipse(n)
	}
}
