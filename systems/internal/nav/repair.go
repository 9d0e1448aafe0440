package nav

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/route"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// Every change to a route short of a full search builds a new start in rs.repair, and splices that in.

// beginRepair starts one in a cell. It is false if the navigator has no route on the map.
func (rs *Routes) beginRepair(n *Navigator, from search.Cell) bool {
	rs.repair.Begin(rs.Model(n), from)
	return n.Planned() && rs.occ.Has(n.end)
}

// splice puts the repair in place of a route's cells up to index last, and returns the index of its end.
func (rs *Routes) splice(n *Navigator, last int32) int32 {
	joint := rs.replaceStart(n, last)
	rs.setOut(n)
	if n.AtRest() && n.HasStepsLeft() {
		n.resume()
	}
	return joint
}

// replaceStart is splice but for setting the navigator out anew.
func (rs *Routes) replaceStart(n *Navigator, last int32) int32 {
	n.rough = min(n.rough, n.Last()-last)
	rs.unwatchTo(n, last)
	joint := rs.repair.Splice(&rs.cells, &n.Progress, last)
	if joint != last { // the indexes have moved
		rs.unwatch(n, &n.tiles)
		last = n.Last()
	}
	rs.watchCells(n, last)
	if rs.occ.EditedSince(rs.bookmark) { // the cells just dropped may have been counted at other prices
		n.Remaining = rs.route(n).CostTo(n.Last())
	}
	n.end = rs.cell(n, n.Last())
	rs.watchEllipse(n)
	return joint
}

// rejoin leads the repair back to the route and splices it in, and reports whether it found a way for so much work.
func (rs *Routes) rejoin(n *Navigator, work int) bool {
	last := rs.route(n).Rejoin()
	found := rs.repair.Leave(rs.cell(n, last)) && rs.repair.Rejoin(rs.route(n), last, work)
	if found {
		rs.splice(n, last)
	}
	return found
}

// stepOff makes a route start with the step between two cells, or from a cell if they are the same.
func (rs *Routes) stepOff(n *Navigator, from, to search.Cell) {
	if !rs.beginRepair(n, from) {
		return
	}
	if rs.repair.Add(to); !rs.fits(n, to) || !rs.rejoin(n, route.LocalWork) {
		rs.forget(n)
		n.invalidate(LeftRoute)
		if n.AtRest() {
			n.resume()
		}
	}
}

// Detour replaces the next so many steps of a route, if there is a way that costs under a limit with tolls counted.
func (rs *Routes) Detour(n *Navigator, steps int, toll step.Toll, under search.Cost) bool {
	last := n.At + int32(steps)
	found := rs.beginRepair(n, rs.cell(n, n.At)) && rs.repair.LeadPaying(rs.cell(n, last), 2*route.LocalWork, toll, under)
	if found {
		rs.splice(n, last)
	}
	return found
}

// Via leads a route by a cell nearby, and reports whether there is a way there and on.
func (rs *Routes) Via(n *Navigator, c search.Cell) bool {
	if !n.Planned() || !rs.beginRepair(n, rs.cell(n, n.At)) || !rs.repair.Lead(c, 4*route.LocalWork) {
		return false
	}
	there := int32(len(rs.repair.Cells))
	found := rs.rejoin(n, 4*route.LocalWork)
	if found {
		n.plainSteps = there
	}
	return found
}

// Redirect ends a route on a cell nearby, and reports whether there is a way there.
func (rs *Routes) Redirect(n *Navigator, end search.Cell) bool {
	if !rs.beginRepair(n, rs.cell(n, n.At)) || !rs.repair.Lead(end, 16*route.LocalWork) {
		return false
	}
	if n.idle {
		n.goal.Cell, n.wanted = end, end
	}
	if n.state == stopped && (end == n.wanted || rs.IsGoal(n, end)) {
		n.depart()
	}
	rs.splice(n, n.Last())
	return true
}

// Onward is route.Repair.Onward for a navigator. With no route, every cell is as good as any other.
func (rs *Routes) Onward(n *Navigator, middle search.Cell, i int, costs *search.Around) (filled uint16) {
	if !n.Planned() || !rs.occ.Has(n.end) {
		costs[i] = 0
		return 1 << i
	}
	return rs.repair.Onward(rs.route(n), middle, i, costs)
}

// TakeWork returns what traffic's repairs have cost since the last call, and counts that and its other searches in the stats.
func (rs *Routes) TakeWork(other int) int {
	work := other + rs.repair.TakeWork()
	rs.stats.Work += int64(work)
	return work
}

// Way returns a navigator's way between two cells near each other, or nothing. It is good until the next search.
func (rs *Routes) Way(n *Navigator, from, to search.Cell) []search.Cell {
	if way := rs.repair.Search(rs.Model(n), from, to, 4*route.LocalWork); way.Status == search.Found {
		return way.Path
	}
	return nil
}
