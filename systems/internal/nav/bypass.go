package nav

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Under a budget, a navigator that comes to a block would stand until the queue got to it. A
// local search round the block costs a small part of a full one, and keeps it moving. Without
// a budget nobody waits, so every route comes from a full search.

// bypass leads a navigator round what stops it and back to its route, and reports whether it did.
// It spends up to half of a tick's budget, ahead of the queue.
func (rs *Routes) bypass(n *Navigator) bool {
	if 2*rs.bypassed >= rs.budget || !n.due.canWait() && n.due != Covered || n.Timed() || n.fallsShort() || !n.planned() || !rs.occ.Has(n.here) {
		return false
	}
	work, ok := rs.findBypass(n)
	rs.bypassed += work
	rs.queue.credit -= work
	rs.stats.Work += int64(work)
	return ok
}

func (rs *Routes) findBypass(n *Navigator) (work int, ok bool) {
	// It aims well past the block, as one just behind it may be a long way round.
	last, open := n.at, 0
	for ; open < lookAhead/2 && last+1 < n.cells.Len(); last++ {
		open++
		if !rs.fits(n, rs.cellsOf(n)[last+1].Cell()) {
			open = 0
		}
	}
	start, firstFree := n.here, int32(0)
	rs.spliced = rs.spliced[:0]
	if !rs.fits(n, start) {
		out := rs.occ.WayOut(rs.workers.Main(), rs.walls(n), start, n.size, func(c search.Cell) bool { return rs.fits(n, c) })
		work = out.Work
		if out.Status != search.Found {
			return work, false
		}
		start, firstFree = out.Path[out.Steps()], int32(out.Steps())
		rs.spliced = appendPacked(rs.spliced, out.Path[:firstFree])
	}
	way := rs.localPath(n, start, rs.cellsOf(n)[last].Cell(), localWork)
	work += searchOverhead + way.Work
	if way.Status != search.Found {
		return work, false
	}
	rs.spliced = appendPacked(rs.spliced, way.Path)
	rs.spliced = append(rs.spliced, rs.cellsOf(n)[last+1:]...)
	// Its search stays due, to mend the rest and undo any bend that this has put in. Until then it needs no watches.
	rs.forget(n)
	n.cells, n.firstFree, n.due = rs.cells.Take(len(rs.spliced)), firstFree, Improvable
	copy(rs.cellsOf(n), rs.spliced)
	if rs.occ.Weighted() || n.moves != search.Four {
		n.remaining = rs.costAhead(n)
	} else {
		n.remaining = search.Cost(n.cells.Len()-1-firstFree) * search.Straight
	}
	n.next, n.state = int32(store.Bit(n.HasStepsLeft() && rs.maySkipFirst(n))), walking
	return work + len(rs.spliced)/16, true
}
