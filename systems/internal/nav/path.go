package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// path is the cells that a search found, and the progress along them.
type path struct {
	cells     store.Span // never empty once planned: with no way to go, it is the start alone
	at        int32      // the cell that the agent is in
	next      int32      // the cell whose waypoint it is heading for
	firstFree int32      // cells before this are the way out from under something
	status    search.Status
	reason    Reason
	// onLine and onLink are set while it crosses its cells by a line, or waits on a link.
	onLine, onLink bool
	end            search.Cell
	remaining      search.Cost // never less than the truth

	// wanted is where the search ended. It differs from end while another agent has that place.
	wanted    search.Cell
	toward    search.Cell // the goal's cell that a partial path gets as near to as it can
	plannedAt int
	costEdits int                `state:"unhashed"` // the map's count of them then
	handedAt  occupancy.Bookmark // how far the log had got when the game last set a route
	tiles     int32              // its watches on the cells that it needs
	ellipse   int32              // its watches on where an opening could shorten it
}

func (p *path) planned() bool { return p.cells.Len() > 0 }

// HasStepsLeft reports whether the agent has cells still to enter.
func (p *path) HasStepsLeft() bool { return p.at+1 < p.cells.Len() }

// fallsShort reports whether the path ends short of the goal.
func (p *path) fallsShort() bool { return p.planned() && p.status != search.Found }

// Ahead returns the rest of a navigator's route, from the cell that it is in.
func (rs *Routes) Ahead(n *Navigator) []packed { return rs.cellsOf(n)[n.at:] }

func (rs *Routes) cellsOf(n *Navigator) []packed { return rs.cells.Of(n.cells) }

// setCells gives a route new cells, the first of which the agent is in.
func (rs *Routes) setCells(n *Navigator, cells []packed, firstFree int32) {
	rs.forget(n)
	n.cells, n.firstFree = rs.cells.Take(len(cells)), firstFree
	copy(rs.cellsOf(n), cells)
	rs.watchCells(n)
	if len(cells) > 1 && !n.Timed() && rs.maySkipFirst(n) {
		n.next = 1
	}
}

// maySkipFirst reports whether an agent can make for its route's second cell without going
// to the middle of the first: if it is on its way there already, or if it is a chaser, whom
// turning back at each new route would keep from ever catching up.
func (rs *Routes) maySkipFirst(n *Navigator) bool {
	start := rs.waypoint(n, 0)
	step, off := rs.occ.Delta(start, rs.waypoint(n, 1)), rs.occ.Delta(start, n.position)
	if rs.isLink(n, rs.cellsOf(n)[0].Cell(), rs.cellsOf(n)[1].Cell()) {
		return off == vec{}
	}
	if step.Scale(max(off.X.Abs(), off.Y.Abs())) == off {
		return true
	}
	return (n.reason == TargetsChanged || n.anyAngle) && rs.sweepClear(n, n.position, step.Sub(off))
}

// sweepClear reports whether every cell round the sweep of an agent's square is open.
func (rs *Routes) sweepClear(n *Navigator, from, motion vec) bool {
	square := components.Box(fixed(n.size)*one, fixed(n.size)*one)
	area := geom.Bounds(square, from).Union(geom.Bounds(square, from.Add(motion)))
	for y := area.Top; y <= area.Bottom; y++ {
		for x := area.Left; x <= area.Right; x++ {
			if rs.Grid(n).Blocked(x, y) {
				return false
			}
		}
	}
	return true
}

// forget drops a route's cells and watches.
func (rs *Routes) forget(n *Navigator) {
	rs.unwatch(n, &n.tiles)
	rs.unwatch(n, &n.ellipse)
	rs.cells.Give(n.cells)
	n.cells, n.at, n.next, n.firstFree, n.stepTick = store.Span{}, 0, 0, 0, 0
	n.improvable, n.onLine = false, false
	n.edition++
}

// waypoint returns where the agent stands in the route's cell i. On the way out from under
// something the walls may leave no room for its square, and then it keeps to the middles
// until it is in a cell that has.
func (rs *Routes) waypoint(n *Navigator, i int32) vec {
	cells := rs.cellsOf(n)
	for j := n.at; j <= i && j < n.firstFree; j++ {
		if c := cells[j].Cell(); !rs.walls(n).Fits(c.X, c.Y, n.size) {
			return geom.Waypoint(cells[i].Cell(), 1)
		}
	}
	return geom.Waypoint(cells[i].Cell(), n.size)
}

// stepClear reports whether the step onto the route's cell i is open now.
func (rs *Routes) stepClear(n *Navigator, i int32) bool {
	cells := rs.cellsOf(n)
	from, to := cells[max(i-1, 0)].Cell(), cells[i].Cell()
	if i < n.firstFree {
		return rs.canEscape(n, from, to)
	}
	return rs.canStep(n, from, to)
}

// canEscape is canStep on the way out from under something. That leads through obstacles,
// but through a wall, or past its corner, only from inside one.
func (rs *Routes) canEscape(n *Navigator, from, to search.Cell) bool {
	walls := rs.walls(n)
	return walls.Blocked(from.X, from.Y) || !walls.Blocked(to.X, to.Y) && !walls.Blocked(from.X, to.Y) && !walls.Blocked(to.X, from.Y)
}

// canStep reports whether the step between two neighbouring cells, or over a link, is open now.
func (rs *Routes) canStep(n *Navigator, from, to search.Cell) bool {
	if rs.occ.HasPassages() && from != to {
		return rs.Grid(n).Step(from, to, n.moves, n.size).Open
	}
	if !rs.fits(n, to) {
		return false
	}
	return from.X == to.X || from.Y == to.Y || rs.fits(n, search.Cell{X: from.X, Y: to.Y}) && rs.fits(n, search.Cell{X: to.X, Y: from.Y})
}

// isLink reports whether the step between two cells is over a link.
func (rs *Routes) isLink(n *Navigator, from, to search.Cell) bool {
	return rs.occ.HasPassages() && (rs.occ.Apart(from, to) > 1 || rs.Grid(n).Step(from, to, n.moves, n.size).Link)
}

// stretchClear reports whether the steps onto cells first to last that are still ahead are open.
func (rs *Routes) stretchClear(n *Navigator, first, last int32) bool {
	for i := max(first, n.at+1); i <= last; i++ {
		if !rs.stepClear(n, i) {
			return false
		}
	}
	return true
}

// asGoodAsBefore reports whether the rest of the route is open, and no dearer than it was.
func (rs *Routes) asGoodAsBefore(n *Navigator) bool {
	return rs.stretchClear(n, 0, n.cells.Len()-1) && rs.costAhead(n) <= n.remaining
}

// costAhead adds up the rest of the route at today's costs.
func (rs *Routes) costAhead(n *Navigator) (cost search.Cost) {
	for i := max(n.at, n.firstFree) + 1; i < n.cells.Len(); i++ {
		cost += rs.stepCost(n, i)
	}
	return cost
}

// stepCost returns the cost of the step onto the route's cell i.
func (rs *Routes) stepCost(n *Navigator, i int32) search.Cost {
	cells := rs.cellsOf(n)
	return rs.costBetween(n, cells[i-1].Cell(), cells[i].Cell())
}

func (rs *Routes) costBetween(n *Navigator, from, to search.Cell) search.Cost {
	g := rs.Grid(n)
	if rs.occ.HasPassages() {
		if step := g.Step(from, to, n.moves, n.size); step.Link {
			return step.Cost
		}
	}
	switch {
	case from == to:
		return 0
	case from.X != to.X && from.Y != to.Y:
		return search.Diagonal * search.Cost(occupancy.CostAt(g, to))
	}
	return search.Straight * search.Cost(occupancy.CostAt(g, to))
}

// shortenEscape ends the way out from under an obstacle sooner, if the obstacle has moved off it.
func (rs *Routes) shortenEscape(n *Navigator) {
	for i := n.firstFree - 1; i >= n.at; i-- {
		if rs.fits(n, rs.cellsOf(n)[i].Cell()) {
			for ; n.firstFree > i; n.firstFree-- {
				n.remaining += rs.stepCost(n, n.firstFree)
			}
			n.improvable = true
			if n.due == noReason && !rs.stretchClear(n, i, n.cells.Len()-1) {
				n.due = Blocked
			}
		}
	}
}

// advanceTo moves progress on to the route's cell i.
func (rs *Routes) advanceTo(n *Navigator, i int32) {
	for ; n.at < i; n.at++ {
		if n.at >= n.firstFree {
			n.remaining = max(0, n.remaining-rs.stepCost(n, n.at+1))
		}
	}
	n.next = max(n.next, n.at)
}

// track matches progress to the cell that the agent is in, and reports whether it is
// still on the route. The engine's own steps may stray from it, and moved is false for those.
func (rs *Routes) track(n *Navigator, moved bool) bool {
	cells := rs.cellsOf(n)
	switch {
	case !rs.occ.Has(n.end):
		return !rs.occ.Has(n.here) // off the map, one place is as bad as another
	case cells[n.at].Cell() == n.here:
		return true
	case n.Timed():
		return n.stepTick > 0 && n.here == cells[n.at+1].Cell()
	case !moved && (n.stepping || n.onLine):
		if n.HasStepsLeft() && cells[n.at+1].Cell() == n.here {
			rs.advanceTo(n, n.at+1)
		}
		return true
	}
	for i := n.at + 1; int(i) < len(cells); i++ {
		from, to := cells[i-1].Cell(), cells[i].Cell()
		if to == n.here {
			rs.advanceTo(n, i)
			return true
		}
		// A diagonal step passes by the corners of the two cells beside it.
		if n.here == (search.Cell{X: from.X, Y: to.Y}) || n.here == (search.Cell{X: to.X, Y: from.Y}) {
			rs.advanceTo(n, i-1)
			return true
		}
	}
	return false
}

func appendPacked(buf []packed, cells []search.Cell) []packed {
	for _, c := range cells {
		buf = append(buf, geom.Pack(c))
	}
	return buf
}
