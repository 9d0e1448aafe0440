package nav

import "github.com/hud-asteroids/engine/search"

// Traffic decides who enters which cell next.
type Traffic interface {
	// MayStep reports whether a navigator with a body can set out for its next waypoint.
	MayStep(n *Navigator) bool
	// DetourOver reports whether one that was sent on a detour can go on to its goal.
	DetourOver(n *Navigator) bool
	// Retargeted tells of a new goal, or of new rules too.
	Retargeted(n *Navigator, sameRules bool)
}

// SetTraffic says whom navigators ask before they step.
func (rs *Routes) SetTraffic(t Traffic) { rs.traffic = t }

// Stepping reports whether the navigator has set out for its next waypoint.
func (n *Navigator) Stepping() bool { return n.stepping }

// SetOut lets the navigator finish its next step with no more asking.
func (n *Navigator) SetOut() { n.stepping = true }

// Remaining returns the cost of the rest of the route.
func (n *Navigator) Remaining() search.Cost { return n.remaining }

// Here returns the cell that the navigator was in at pathing.
func (n *Navigator) Here() search.Cell { return n.here }

// NextWaypoint returns where the navigator is heading.
func (rs *Routes) NextWaypoint(n *Navigator) vec { return rs.waypoint(n, min(n.next, n.cells.Len()-1)) }

// Split returns the route's cells before and from the one that the navigator is heading for.
func (rs *Routes) Split(n *Navigator) (behind, ahead []packed) {
	return rs.cellsOf(n)[:n.next], rs.cellsOf(n)[n.next:]
}

// MayDivert reports whether the navigator is free to take a detour.
func (n *Navigator) MayDivert() bool {
	return !n.detour && n.planned() && (n.due == noReason || n.due.canWait())
}

// Divert puts a way in place of a route, until traffic says that the detour is over.
func (rs *Routes) Divert(n *Navigator, way []search.Cell) {
	p := &rs.planners[0]
	p.found = p.found[:0]
	p.keep(way)
	rs.dequeue(n)
	rs.setCells(n, p.found, 0)
	n.here, n.detour, n.due = way[0], true, noReason
}
