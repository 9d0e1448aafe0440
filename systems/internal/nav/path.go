package nav

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/route"
)

// path is what a search found, and the progress along it.
type path struct {
	route.Progress
	status search.Status
	reason Reason
	onLine bool // it crosses its cells by a line
	// rough is how many of its last steps have yet to be refined.
	rough int32
	end   search.Cell

	// wanted is where the search ended. It differs from end while another agent has that place.
	wanted    search.Cell
	toward    search.Cell // the goal's cell that a partial path gets as near to as it can
	plannedAt int
	handedAt  occupancy.Bookmark // how far the journal had got when the game last set a route
	lasting   occupancy.ViewID   // of its hierarchy, once it has used one
	tiles     int32              // its watches on the cells that it needs
	ellipse   int32              // its watches on where an opening could shorten it
}

// fallsShort reports whether the path ends short of the goal.
func (p *path) fallsShort() bool { return p.Planned() && p.status != search.Found }

// displaced reports whether a route has been given another end than its search found.
func (p *path) displaced() bool { return p.end != p.wanted }

func (rs *Routes) route(n *Navigator) route.Route { return n.On(&rs.cells, rs.Model(n)) }

func (rs *Routes) cell(n *Navigator, i int32) search.Cell { return rs.cells.Of(n.Block)[i].Cell() }

// Ahead returns the rest of a navigator's route, from the cell that it is in.
func (rs *Routes) Ahead(n *Navigator) []packed { return rs.cells.Of(n.Block)[n.At:] }

// mostForeseen caps the cells for which room is made before they are needed.
const mostForeseen = 1 << 23

// setCells gives a route new cells. The agent is in the first, and so many steps lead out of bad ones.
func (rs *Routes) setCells(n *Navigator, cells []packed, escape int32) {
	rs.forget(n)
	// Those who wait will want as much, and to grow later would copy all that is there by then.
	rs.cells.Foresee(len(cells), min(2*rs.queue.len(), mostForeseen/len(cells)))
	rs.watches.Foresee(len(cells)/4, min(rs.queue.len()*len(cells), mostForeseen)/3)
	n.Set(&rs.cells, cells, escape)
	rs.watchCells(n, n.Last())
	rs.setOut(n)
}

// setOut starts a navigator on cells that have just been laid.
func (rs *Routes) setOut(n *Navigator) {
	n.onLine = false
	n.edition++
	if n.HasStepsLeft() && !n.Timed() && rs.maySkipFirst(n) {
		n.Next++
	}
}

// maySkipFirst reports whether an agent can make for its route's next cell without going
// to the middle of its own: if it is on its way there already, or if it is a chaser, whom
// turning back at each new route would keep from ever catching up.
func (rs *Routes) maySkipFirst(n *Navigator) bool {
	start := rs.waypoint(n, n.At)
	onward, off := rs.occ.Delta(start, rs.waypoint(n, n.At+1)), rs.occ.Delta(start, n.position)
	if _, linked := rs.Model(n).Link(rs.cell(n, n.At), rs.cell(n, n.At+1)); linked {
		return off == vec{}
	}
	if onward.Scale(max(off.X.Abs(), off.Y.Abs())) == off {
		return true
	}
	return (n.reason == TargetsChanged || n.anyAngle) && rs.Model(n).CanGlide(n.position, onward.Sub(off))
}

// forget drops a route's cells and watches.
func (rs *Routes) forget(n *Navigator) {
	rs.unwatch(n, &n.tiles)
	rs.unwatch(n, &n.ellipse)
	n.Drop(&rs.cells)
	n.improvable, n.reopened, n.onLine, n.rough = false, false, false, 0
	if n.edition++; n.Timed() {
		rs.Timed(n).dropPlan()
	}
}

// waypoint returns where the agent stands in the route's cell i.
func (rs *Routes) waypoint(n *Navigator, i int32) vec {
	if rs.squeezes(n, i) {
		return geom.Waypoint(rs.cell(n, i), 1)
	}
	return geom.Waypoint(rs.cell(n, i), n.size)
}

// squeezes reports whether an agent keeps to the middle of its route's cell i. On the way out of bad
// cells the walls may leave no room for its square, and then it does until it is on its last step out.
func (rs *Routes) squeezes(n *Navigator, i int32) bool {
	for j := n.At; j <= i && i < n.FirstFree; j++ {
		if c := rs.cell(n, j); !rs.Model(n).Walls.Fits(c.X, c.Y, n.size) {
			return true
		}
	}
	return false
}

// asGoodAsBefore reports whether the rest of the route is open, and no dearer than it was.
func (rs *Routes) asGoodAsBefore(n *Navigator) bool {
	return rs.stretchOpen(n, 0, n.Last()) && rs.route(n).CostTo(n.Last()) <= n.Remaining
}

// track matches progress to the cell that the agent is in, and reports whether it is
// still on the route. The engine's own steps may stray from it, and moved is false for those.
func (rs *Routes) track(n *Navigator, moved bool) bool {
	switch {
	case !rs.occ.Has(n.end):
		return !rs.occ.Has(n.here) // off the map, one place is as bad as another
	case n.Timed():
		return rs.Timed(n).onPlan(moved)
	case rs.cell(n, n.At) == n.here:
		return true
	case !moved && (n.stepping || n.onLine):
		if n.HasStepsLeft() && rs.cell(n, n.At+1) == n.here {
			rs.route(n).AdvanceTo(n.At + 1)
		}
		return true
	}
	return rs.route(n).Track(n.here)
}
