package nav

import (
	"iter"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/route"
)

// applyChanges tells the routes near each change in the journal about it.
func (rs *Routes) applyChanges() {
	rs.edited = rs.occ.EditedSince(rs.bookmark)
	changes, whole := rs.occ.Since(&rs.bookmark)
	rs.vacated = 0
	for i := 0; i < len(changes) && len(rs.timings) > 0; i++ {
		rs.vacated |= changes[i].Before.Obstacles() &^ changes[i].After.Obstacles()
	}
	for id := range rs.indexes {
		if rs.indexes[id].heads != nil {
			rs.applyToView(occupancy.ViewID(id), changes)
		}
	}
	if !whole {
		for _, slot := range rs.active {
			rs.At(slot).invalidate(LeftRoute)
		}
	}
}

// change is an entry of the journal, as one view sees it.
type change struct {
	*occupancy.Change
	view occupancy.ViewID
	// effect is what it does to the view, and lasting to the view of what lasts.
	effect, lasting occupancy.Effect
	upTo            occupancy.Bookmark // the journal's end, just after it
}

const (
	worse  = occupancy.Closes | occupancy.Dearer
	better = occupancy.Opens | occupancy.Cheaper
)

func (rs *Routes) applyToView(id occupancy.ViewID, changes []occupancy.Change) {
	x, view := &rs.indexes[id], rs.occ.View(id)
	x.targetsIn, x.opened, x.openedForGood, x.cleared, x.worsened = x.targetsIn[:0], false, false, false, false
	x.revealed = x.revealed[:0]
	x.targetTiles.Clear()
	for i := range changes {
		c := change{&changes[i], id, view.EffectOf(&changes[i]), view.LastingEffectOf(&changes[i]), rs.bookmark - occupancy.Bookmark(len(changes)-1-i)}
		x.opened, x.openedForGood = x.opened || c.effect&occupancy.Opens != 0, x.openedForGood || c.lasting&occupancy.Opens != 0
		x.cleared, x.worsened = x.cleared || c.effect == 0 && view.Clears(c.Change), x.worsened || c.effect&worse != 0
		if c.Reveals() {
			x.revealed = append(x.revealed, c.At)
		}
		switch {
		case c.Kind == occupancy.CellChange:
			rs.applyToCell(&c)
		case c.effect == 0:
		case c.Kind == occupancy.LinkChange:
			rs.applyToLink(&c)
		default:
			rs.applyToClass(&c)
		}
	}
}

func (rs *Routes) applyToCell(c *change) {
	view := rs.occ.View(c.view)
	if c.effect&occupancy.Closes != 0 {
		rs.closed(c)
	}
	if c.effect&better != 0 {
		rs.eased(c, 0)
		if c.effect&occupancy.Cheaper != 0 || c.lasting&occupancy.Opens != 0 {
			rs.eased(c, rs.forGood())
		}
	}
	if was, is := view.Cost(c.Before), view.Cost(c.After); is != was {
		rs.repriced(c, func(r route.Route, i int32) bool { return is > was && r.Cells[i] == c.At && !view.Blocks(c.After) })
		if is == 0 { // distance now bounds nothing
			rs.improveIf(c, func(n *Navigator) bool { return n.Remaining > 0 })
		}
	}
	rs.noteTargets(c)
}

func (rs *Routes) applyToLink(c *change) {
	if c.effect == occupancy.Closes {
		rs.closed(c)
	}
	// Between neighbours, a link that closes may leave a dearer walk.
	rs.repriced(c, func(r route.Route, i int32) bool {
		return c.effect&worse != 0 && r.Cells[i-1] == c.At && r.Cells[i] == c.To && r.Open(i)
	})
	if c.effect&better != 0 {
		price := rs.occ.View(c.view).Price(c.Is)
		rs.improveIf(c, func(n *Navigator) bool { return rs.couldGainBy(n, c.At.Cell(), c.To.Cell(), price) })
	}
}

func (rs *Routes) applyToClass(c *change) {
	for n := range rs.routesIn(c.view) {
		r := rs.route(n)
		cost := r.CostTo(r.Last())
		if c.effect&occupancy.Closes != 0 && !rs.stretchOpen(n, 0, r.Last()) {
			n.invalidate(Blocked)
		} else if cost > n.Remaining && !n.Timed() {
			n.invalidate(Dearer)
		}
		if !n.Timed() {
			n.Remaining = cost
		}
	}
	if c.effect&better != 0 {
		rs.improveIf(c, func(n *Navigator) bool {
			origin := rs.origin(n)
			return rs.anyGoal(n, func(goal search.Cell) bool { return rs.lowerBound(n, origin, goal) < n.Remaining })
		})
	}
}

// routesIn yields the navigators of a view that have routes on the map.
func (rs *Routes) routesIn(view occupancy.ViewID) iter.Seq[*Navigator] {
	return func(yield func(*Navigator) bool) {
		for _, slot := range rs.active {
			if n := rs.At(slot); n.view == view && n.Planned() && n.status != search.OutOfBounds && !yield(n) {
				return
			}
		}
	}
}

// closed invalidates the routes with a step that a change has closed, into its cell or out of it.
func (rs *Routes) closed(c *change) {
	lasts := c.lasting&occupancy.Closes != 0
	for w := range rs.watching(&rs.indexes[c.view], c.At.Cell()) {
		n := rs.At(w.slot)
		if n.due != noReason || n.rough > 0 && w.first > n.exactTo() && !lasts {
			continue
		}
		if !rs.stretchOpen(n, w.first, w.last+1) && (lasts || !rs.roughen(n) || !rs.stretchOpen(n, w.first, w.last+1)) {
			n.due = Blocked
		}
	}
}

// repriced counts again the cost of the routes over a change's cell, as they take today's costs
// off it step by step, and invalidates those with a step ahead that it has made dearer.
func (rs *Routes) repriced(c *change, dearer func(r route.Route, i int32) bool) {
	for w := range rs.watching(&rs.indexes[c.view], c.At.Cell()) {
		n := rs.At(w.slot)
		r := rs.route(n)
		for i := max(w.first, r.At+1); i <= min(w.last+1, r.Last()) && !n.knewOf(c.upTo); i++ {
			if dearer(r, i) {
				n.invalidate(Dearer)
			}
		}
		if !n.Timed() {
			n.Remaining = r.CostTo(r.Last())
		}
	}
}

// eased marks the routes that a cell, now open or cheaper, could shorten.
func (rs *Routes) eased(c *change, offset int32) {
	cell := c.At.Cell()
	for level := 1; level < len(rs.levels); level++ {
		for i := rs.indexes[c.view].heads[rs.bucket(level, cell)+offset]; i != 0; {
			w := rs.watches.At(i)
			i = w.next
			n := rs.At(w.slot)
			if !n.knewOf(c.upTo) && rs.couldGainAt(n, cell) {
				rs.markImprovable(n)
			}
		}
	}
}

// improveIf marks the routes of a view that a change could shorten, where no watch can say which those are.
func (rs *Routes) improveIf(c *change, couldGain func(*Navigator) bool) {
	for n := range rs.routesIn(c.view) {
		if !n.improvable && !n.knewOf(c.upTo) && couldGain(n) {
			rs.markImprovable(n)
		}
	}
}

func (rs *Routes) markImprovable(n *Navigator) {
	n.improvable = true
	rs.unwatch(n, &n.ellipse) // nothing more to learn until the next search
}

// reviewOpenings marks a route that falls short, if an opening may have changed that.
func (rs *Routes) reviewOpenings(n *Navigator) {
	x := &rs.indexes[n.view]
	// A way out, and what is in reach or in sight, depend on more than the free cells.
	opened := x.openedForGood || n.goal.InSight && rs.nearQuarry(n, x.revealed) || !n.sealed && (x.opened || x.cleared && (n.status == search.StartBlocked || n.goal.Kind == components.EntityGoal))
	opened = opened || rs.edited && n.status == search.StartBlocked // even a worse cell may allow more steps
	if !opened || n.reopened || n.lostQuarry() || n.status == search.OutOfBounds || n.knewOf(rs.bookmark) {
		return
	}
	if n.status == search.StartBlocked {
		n.improvable = true
		return
	}
	n.reopened = n.partial || n.goal.Kind == components.EntityGoal || rs.anyGoal(n, func(goal search.Cell) bool { return rs.fits(n, goal) })
}
