package nav

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// applyChanges tells the routes near each changed cell about it.
func (rs *Routes) applyChanges() {
	changes, whole := rs.occ.Since(&rs.bookmark)
	for id := range rs.indexes {
		if rs.indexes[id].heads != nil {
			rs.applyToView(occupancy.ViewID(id), changes, whole)
		}
	}
	if !whole {
		for _, slot := range rs.active {
			rs.At(slot).invalidate(LeftRoute)
		}
	}
}

func (rs *Routes) applyToView(id occupancy.ViewID, changes []occupancy.Change, whole bool) {
	x, view := &rs.indexes[id], rs.occ.View(id)
	x.opened, x.targetsIn = x.opened[:0], x.targetsIn[:0]
	if was, is := x.revision, view.Revision(); was != is {
		x.revision = is
		rs.applyRevision(id, was.Tighter != is.Tighter, was.Easier != is.Easier)
	}
	x.targetTiles.Clear()
	anyClosed := false
	for _, c := range changes {
		was, is := view.Blocks(c.Before), view.Blocks(c.After)
		if was && !is {
			x.opened = append(x.opened, c.At.Cell())
		}
		anyClosed = anyClosed || is && !was
	}
	// Regions come first, as routes ask them about the cells that have opened.
	for i := range rs.regions {
		if g := &rs.regions[i]; g.view == id {
			g.labelled, g.exact = g.labelled && whole, g.exact && !anyClosed
			g.open(view.Grid(), x.opened, rs.clock.Now())
		}
	}
	end := rs.bookmark
	for i, c := range changes {
		rs.bookmark = end - occupancy.Bookmark(len(changes)-1-i) // for knewOf
		rs.applyChange(id, c)
	}
}

func (rs *Routes) applyChange(id occupancy.ViewID, c occupancy.Change) {
	x, view := &rs.indexes[id], rs.occ.View(id)
	cell, was, is := c.At.Cell(), view.Blocks(c.Before), view.Blocks(c.After)
	wasCost, isCost := view.Cost(c.Before), view.Cost(c.After)
	switch {
	case is && !was:
		rs.closed(x, cell)
	case !is && (was || isCost < wasCost):
		rs.eased(x, cell)
	}
	if isCost != wasCost {
		rs.repriced(x, cell, !is && isCost > wasCost)
	}
	if isCost == 0 && wasCost != 0 {
		rs.boundsLost(id)
	}
	// A target under an obstacle is as good as none.
	if was {
		c.Before.Targets = 0
	}
	if !is && (c.After.Targets&^c.Before.Targets != 0 || c.After.Targets != 0 && c.After.OtherTargets(c.Before)) {
		x.targetTiles.Add(rs.occ.Tile(cell, 1<<tileShift), int32(len(x.targetsIn)))
		x.targetsIn = append(x.targetsIn, c)
	}
}

func (rs *Routes) closed(x *index, c search.Cell) {
	for w := range rs.watching(x, c) {
		if n := rs.At(w.slot); n.due == noReason && !rs.stretchClear(n, w.first, w.last) {
			// Unwatched until its turn comes, which keeps the tiles' lists short under a budget.
			n.due = Blocked
			rs.unwatch(n, &n.tiles)
		}
	}
}

// repriced counts again the cost of the routes over a cell, as they take today's costs off
// it step by step, and invalidates those on which it lies ahead if it is dearer.
func (rs *Routes) repriced(x *index, c search.Cell, dearer bool) {
	for w := range rs.watching(x, c) {
		n := rs.At(w.slot)
		ahead := rs.cellsOf(n)[min(max(w.first, n.at+1), w.last+1) : w.last+1]
		if dearer && slices.Contains(ahead, geom.Pack(c)) && !rs.knewOf(n) {
			n.invalidate(Dearer)
		}
		if !n.Timed() {
			n.remaining = rs.costAhead(n)
		}
	}
}

// eased marks the routes that a cell, now open or cheaper, could shorten.
func (rs *Routes) eased(x *index, c search.Cell) {
	for level := 1; level < len(rs.levels); level++ {
		for i := x.heads[rs.bucket(level, c)]; i != 0; {
			w := rs.watches.At(i)
			i = w.next
			if n := rs.At(w.slot); !rs.knewOf(n) && rs.couldShorten(n, c) {
				rs.markImprovable(n)
			}
		}
	}
}

func (rs *Routes) markImprovable(n *Navigator) {
	n.improvable = true
	rs.unwatch(n, &n.ellipse) // nothing more to learn until the next search
}

// boundsLost handles a cell becoming free of cost, after which distance bounds nothing.
func (rs *Routes) boundsLost(view occupancy.ViewID) {
	for _, slot := range rs.active {
		if n := rs.At(slot); n.view == view && n.remaining > 0 && !rs.knewOf(n) {
			rs.markImprovable(n)
		}
	}
}

// lowerBound returns the least that going from one cell to another could cost, even if cells
// come to cost as little as 1.
func (rs *Routes) lowerBound(n *Navigator, from, to search.Cell) search.Cost {
	grid := rs.Grid(n)
	switch lowest, _ := grid.CostRange(); {
	case lowest == 0:
		return 0
	case rs.occ.HasPassages():
		return grid.LowerBound(from, to, n.moves) / search.Cost(lowest)
	}
	return grid.Estimate(from, to, n.moves)
}

func (rs *Routes) hasLinks() bool {
	for range rs.occ.Level().Links() {
		return true
	}
	return false
}

// origin is the cell that the remaining cost is counted from.
func (rs *Routes) origin(n *Navigator) search.Cell {
	return rs.cellsOf(n)[max(n.at, n.firstFree)].Cell()
}

// leeway is how much less than the bound through a cell a route can cost that only
// passes beside it: with a wide agent's side, or by its corner on a diagonal.
func (r *rules) leeway() search.Cost {
	half := search.Cost(r.size / 2)
	if r.moves == search.Four {
		return 4 * half * search.Straight
	}
	return 2*half*search.Diagonal + 2*search.Straight - search.Diagonal
}

func (rs *Routes) couldShorten(n *Navigator, c search.Cell) bool {
	if n.status == search.Partial && rs.couldEndNearer(n, c) {
		return true
	}
	origin := rs.origin(n)
	spare := n.remaining - rs.lowerBound(n, origin, c) + n.leeway()
	if spare <= 0 {
		return false
	}
	nearer := func(goal search.Cell) bool {
		return rs.lowerBound(n, c, goal) < spare && rs.lowerBound(n, origin, goal) < n.remaining
	}
	if n.status != search.Found || n.displaced() || n.goal.Kind == components.EntityGoal {
		return nearer(n.end)
	}
	return rs.anyGoalWithin(n, c, spare, nearer)
}

// couldEndNearer reports whether an opened cell, on the agent's side, may be a better
// place for a partial route to stop.
func (rs *Routes) couldEndNearer(n *Navigator, c search.Cell) bool {
	grid := rs.Grid(n)
	for stand := range rs.occ.Cells(geom.StandsCovering(c, n.size)) {
		if grid.Estimate(stand, n.toward, n.moves) <= grid.Estimate(n.wanted, n.toward, n.moves) &&
			rs.fits(n, stand) && rs.mayReach(n, stand) {
			return true
		}
	}
	return false
}

// reviewTargets invalidates a route if its target has gone, or a new one may be nearer.
func (rs *Routes) reviewTargets(n *Navigator) {
	wanted := n.goal.Targets
	if n.status == search.Found && !rs.occ.HasTarget(n.wanted, wanted, n.entity) ||
		n.status == search.Partial && !rs.occ.HasTarget(n.toward, wanted, n.entity) {
		n.invalidate(TargetsChanged)
		n.depart()
	}
	for _, c := range rs.newTargetsNear(n) {
		cell := c.At.Cell()
		if c.After.Targets&wanted == 0 || c.Before.Targets&wanted != 0 && !rs.isOwnTarget(n) || rs.knewOf(n) || !rs.occ.HasTarget(cell, wanted, n.entity) {
			continue
		}
		if n.fallsShort() && (n.partial || rs.mayReach(n, cell)) || !n.fallsShort() && rs.lowerBound(n, rs.origin(n), cell) < n.remaining {
			n.invalidate(TargetsChanged)
		}
	}
}

// reviewOpenings invalidates a route that falls short once an opening may have changed that.
func (rs *Routes) reviewOpenings(n *Navigator) {
	if len(rs.indexes[n.view].opened) == 0 || n.status == search.OutOfBounds || rs.knewOf(n) {
		return
	}
	// Regions ignore which way passages lead, so with those they may never rule a search out.
	if n.status == search.StartBlocked || rs.occ.HasPassages() && (n.reason == Opened || n.reason == Improvable) && n.status != search.GoalBlocked {
		n.improvable = true
		return
	}
	for _, goal := range rs.goalCells(n) {
		if rs.fits(n, goal) && (n.status == search.GoalBlocked || rs.mayReach(n, goal)) {
			n.invalidate(Opened)
			return
		}
	}
	if n.status == search.Partial && rs.regions[n.regions].joinedOn(n.end, rs.clock.Now()) {
		n.invalidate(Opened)
	}
}
