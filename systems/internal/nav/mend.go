package nav

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

const (
	// lookAhead is how many steps along a route a local search aims.
	lookAhead = 24
	// localWork caps a local search, so that it never comes to cost as much as a full one.
	localWork = 4096
)

// displaced reports whether a route has been given another end than its search found.
func (p *path) displaced() bool { return p.end != p.wanted }

// rejoin returns the index of the route's cell that local searches aim for.
func (rs *Routes) rejoin(n *Navigator) int32 {
	i := min(n.at+lookAhead, n.cells.Len()-1)
	for i > n.at && !rs.fits(n, rs.cellsOf(n)[i].Cell()) {
		i--
	}
	return i
}

// localPath finds a way between two cells that are near each other. It is good until the next search.
func (rs *Routes) localPath(n *Navigator, from, to search.Cell, work int) search.Result {
	w := rs.workers.Main()
	result := w.Workspace.Path(w.Path, rs.Grid(n), from, to, search.PathOptions{Moves: n.moves, Size: n.size, MaxWork: work})
	w.Path = result.Path
	return result
}

// CostFrom returns the cost from a cell near a navigator to a cell well along its route. It
// ranks the cells round a navigator as a table of distances to its goal would.
func (rs *Routes) CostFrom(n *Navigator, c search.Cell) (search.Cost, bool) {
	if !n.planned() || !rs.occ.Has(n.end) {
		return 0, true
	}
	result := rs.localPath(n, c, rs.cellsOf(n)[rs.rejoin(n)].Cell(), localWork)
	return result.Cost, result.Status == search.Found
}

// splice replaces a route's cells from where the agent is up to index last.
func (rs *Routes) splice(n *Navigator, head []search.Cell, last int32) {
	rs.spliced = rs.spliced[:0]
	rs.spliceOn(n, head, last)
}

// spliceOn is splice after the cells that are in rs.spliced already.
func (rs *Routes) spliceOn(n *Navigator, head []search.Cell, last int32) {
	rs.spliced = appendPacked(rs.spliced, head)
	rs.spliced = append(rs.spliced, rs.cellsOf(n)[last+1:]...)
	improvable := n.improvable
	rs.setCells(n, rs.spliced, 0)
	n.end, n.remaining, n.improvable = rs.spliced[len(rs.spliced)-1].Cell(), rs.costAhead(n), improvable
	if !improvable {
		rs.watchEllipse(n)
	}
	if n.AtRest() && n.HasStepsLeft() {
		n.resume()
	}
}

// mend makes a route start with the step between two cells, or from a cell if they are the same.
func (rs *Routes) mend(n *Navigator, from, to search.Cell) {
	if !n.planned() || !rs.occ.Has(n.end) {
		return
	}
	rs.spliced = rs.spliced[:0]
	if from != to {
		rs.spliced = append(rs.spliced, geom.Pack(from))
	}
	last := rs.rejoin(n)
	if way := rs.localPath(n, to, rs.cellsOf(n)[last].Cell(), localWork); way.Status == search.Found {
		rs.spliceOn(n, way.Path, last)
		return
	}
	rs.forget(n)
	n.invalidate(LeftRoute)
	if n.AtRest() {
		n.resume()
	}
}

// Detour puts a way in place of the start of a route. It ends on the cell so many steps ahead.
func (rs *Routes) Detour(n *Navigator, way []search.Cell, steps int) {
	rs.splice(n, way, n.at+int32(steps))
}

// Way returns a navigator's way between two cells near each other, or nothing. It is good until the next search.
func (rs *Routes) Way(n *Navigator, from, to search.Cell) []search.Cell {
	if way := rs.localPath(n, from, to, 4*localWork); way.Status == search.Found {
		return way.Path
	}
	return nil
}

// Via leads a route by a cell nearby, and reports whether there is a way there and on.
func (rs *Routes) Via(n *Navigator, c search.Cell) bool {
	if !n.planned() || !rs.occ.Has(n.end) {
		return false
	}
	there := rs.Way(n, rs.cellsOf(n)[n.at].Cell(), c)
	if there == nil {
		return false
	}
	rs.spliced = rs.spliced[:0]
	rs.spliced = appendPacked(rs.spliced, there[:len(there)-1])
	last := rs.rejoin(n)
	onward := rs.Way(n, c, rs.cellsOf(n)[last].Cell())
	if onward != nil {
		rs.spliceOn(n, onward, last)
		n.plainSteps = int32(len(there))
	}
	return onward != nil
}

// Redirect ends a route on a cell nearby, and reports whether there is a way there.
func (rs *Routes) Redirect(n *Navigator, end search.Cell) bool {
	way := rs.localPath(n, rs.cellsOf(n)[n.at].Cell(), end, 16*localWork)
	if way.Status != search.Found {
		return false
	}
	if n.idle {
		n.goal.Cell, n.wanted = end, end
	}
	if n.state == stopped && (end == n.wanted || rs.IsGoal(n, end)) {
		n.depart()
	}
	rs.splice(n, way.Path, n.cells.Len()-1)
	return true
}

// costOf adds up the steps of a way.
func (rs *Routes) costOf(n *Navigator, way []search.Cell) (cost search.Cost) {
	for i := 1; i < len(way); i++ {
		cost += rs.costBetween(n, way[i-1], way[i])
	}
	return cost
}
