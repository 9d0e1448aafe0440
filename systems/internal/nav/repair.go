package nav

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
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

// SkipLoop shortens a route that leads back to the cell that its navigator is stepping aside to.
// One that is led far round a block comes upon its route again well past where that was mended.
func (rs *Routes) SkipLoop(n *Navigator) {
	if !n.stepping || n.stepsAlong || !n.Planned() {
		return
	}
	ahead := rs.Ahead(n)
	rs.repair.Charge(len(ahead) / 8)
	for i := len(ahead) - 1; i > 1; i-- {
		if ahead[i] == ahead[1] && rs.beginRepair(n, ahead[0].Cell()) {
			rs.repair.Add(ahead[1].Cell())
			rs.splice(n, n.At+int32(i))
			return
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

// Interchangeable reports whether two navigators have one goal, and the ends of their routes would do as well for either.
func (rs *Routes) Interchangeable(a, b *Navigator) bool {
	return a.Like(b) && !a.idle && !b.idle && occupancy.SameGoal(&a.goal, &b.goal) && rs.statusOf(a) == rs.statusOf(b)
}

// ExchangeEnds has two navigators each go where the other was going, unless that costs the two over a sum.
func (rs *Routes) ExchangeEnds(a, b *Navigator, most search.Cost) bool {
	if a.RepairLimit() < a.Last() || b.RepairLimit() < b.Last() {
		return false
	}
	toA, toB := rs.repair.Search(rs.Model(a), rs.cell(b, b.At), a.end, 4*route.LocalWork), rs.repair.Search(rs.Model(a), rs.cell(a, a.At), b.end, 4*route.LocalWork)
	if toA.Status != search.Found || toB.Status != search.Found || toA.Cost+toB.Cost > most {
		return false
	}
	end := a.end
	return rs.Redirect(a, b.end) && rs.Redirect(b, end)
}

// Reassign makes the end of a navigator's route its goal. The game hears of no second arrival.
func (rs *Routes) Reassign(n *Navigator) { n.goal.Cell, n.wanted = n.end, n.end }

// GoRound replaces a route that crosses some cells with one that does not, and reports whether there is one. It reorders the cells.
func (rs *Routes) GoRound(n *Navigator, closed []search.Cell, mayEnd func(search.Cell) bool) bool {
	grid := rs.Grid(n)
	if !n.Planned() || !rs.fits(n, rs.cell(n, n.At)) {
		return false
	}
	rs.jobs = append(rs.jobs[:0], job{slot: n.slot})
	q := query{Routes: rs, n: n, w: rs.workers.Main(), j: &rs.jobs[0], grid: grid, start: rs.cell(n, n.At)}
	goals := append(rs.goals[:0], n.end)
	if n.status == search.Found && !n.idle && (!n.displaced() || n.HasChoice()) {
		goals = rs.goalCells(n) // before any cell is closed, as a wide seeker's depend on the room
	}
	own := geom.Square(q.start, n.size)
	closed = slices.DeleteFunc(closed, func(c search.Cell) bool {
		skip := grid.Blocked(c.X, c.Y) || rs.occ.Contains(own, c)
		if !skip {
			grid.SetBlocked(c.X, c.Y, true)
		}
		return skip
	})
	way := q.noWay()
	rs.repair.Charge(int(n.Last() - n.At))
	if goals = slices.DeleteFunc(goals, func(c search.Cell) bool { return !q.fits(c) || !mayEnd(c) }); len(goals) > 0 && !rs.route(n).StretchOpen(0, n.Last()) {
		way = q.fewestSteps(goals)
	}
	if rs.repair.Begin(rs.Model(n), q.start); way.Status == search.Found {
		rs.stretch = append(rs.stretch[:0], way.Path...)
		if !rs.repair.Lead(rs.stretch[way.Steps()], 16*route.LocalWork) {
			rs.repair.Cells = route.AppendPacked(rs.repair.Cells[:0], rs.stretch)
		}
	}
	for _, c := range closed {
		grid.SetBlocked(c.X, c.Y, false)
	}
	if rs.repair.Charge(q.j.work); way.Status != search.Found {
		return false
	}
	if n.status == search.Found && rs.IsGoal(n, rs.repair.End()) {
		n.wanted = rs.repair.End()
	}
	rs.splice(n, n.Last())
	// A repair knows nothing of those cells, and would cut back through them.
	ahead := rs.Ahead(n)
	if n.Via = int32(len(ahead) / 2); !rs.Model(n).InChoke(ahead[0].Cell()) {
		rs.keepToFirstChoke(n)
	}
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

// Charge counts the work of a search that was made between ticks. It takes at most the next tick's budget.
func (rs *Routes) Charge(work int) {
	rs.stats.Work += int64(work)
	rs.meter.Spend(min(work, max(rs.meter.Credit+rs.meter.PerTick, 0)))
}

// TakeWork returns what traffic's repairs have cost since the last call, and counts that and its other searches in the stats.
func (rs *Routes) TakeWork(other int) int {
	work := other + rs.repair.TakeWork()
	rs.stats.Work += int64(work)
	return work
}
