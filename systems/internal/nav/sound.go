package nav

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Sound reports whether state from a file is such that every loop over it ends.
func (rs *Routes) Sound() bool {
	var routes []store.Span
	for slot := range int32(len(rs.table.Records())) {
		n := rs.At(slot)
		if rs.table.Entity(slot) == donburi.Null {
			if n.entity != donburi.Null || n.planned() || n.lane != noLane || n.tiles|n.ellipse != 0 {
				return false
			}
			continue
		}
		routes = append(routes, n.cells)
		if n.slot != slot || n.entity != rs.table.Entity(slot) || !rs.soundRoute(n) {
			return false
		}
	}
	return rs.cells.Holds(routes) && rs.soundWatches() && rs.soundQueue()
}

func (rs *Routes) soundRoute(n *Navigator) bool {
	offMap := func(c packed) bool { return c.Cell().X >= rs.occ.Width || c.Cell().Y >= rs.occ.Height }
	within := func(i, most int32) bool { return 0 <= i && i <= most }
	known, length := &rs.regions[n.regions], n.cells.Len()
	return known.view == n.view && known.size == n.size && n.size > 0 && rs.occ.View(n.view) != nil && rs.indexes[n.view].heads != nil &&
		(!n.planned() || within(n.at, length-1) && within(n.firstFree, length) &&
			(n.status == search.OutOfBounds || !slices.ContainsFunc(rs.cells.Of(n.cells), offMap))) &&
		within(n.line.pieces, 2*search.MaxSide) && within(n.line.done, 2*search.MaxSide)
}

// soundWatches finds each watch once among its route's and once in its bucket.
func (rs *Routes) soundWatches() bool {
	inRoute, sound := rs.watches.Census()
	inBucket := slices.Clone(inRoute)
	for slot, n := range rs.table.Records() {
		for _, i := range [...]int32{n.tiles, n.ellipse} {
			for ; sound && i != 0; i = rs.watches.At(i).sibling {
				sound = inRoute.Claim(i) && int(rs.watches.At(i).slot) == slot
			}
		}
	}
	for view, x := range rs.indexes {
		for bucket, i := range x.heads {
			for previous := int32(0); sound && i != 0; previous, i = i, rs.watches.At(i).next {
				w := rs.watches.At(i)
				sound = inBucket.Claim(i) && w.previous == previous && int(w.bucket) == bucket && int(rs.At(w.slot).view) == view &&
					w.first >= 0 && w.last <= rs.At(w.slot).cells.Len()+search.MaxSide
			}
		}
	}
	return sound && inRoute.Whole() && inBucket.Whole()
}

func (rs *Routes) soundQueue() bool {
	var waiting [lanes]int
	for _, n := range rs.table.Records() {
		waiting[n.lane]++
	}
	for in := standingLane; in < lanes; in++ {
		l, last, length := rs.queue.lanes[in], int32(0), 0
		for slot := l.first; slot != 0; last, slot = slot, rs.At(slot).after {
			if length++; length > waiting[in] || rs.At(slot).lane != in || rs.At(slot).before != last {
				return false
			}
		}
		if last != l.last || length != l.length || length != waiting[in] {
			return false
		}
	}
	return true
}

// Sound reports whether every label leads to a root.
func (g *regions) Sound() bool {
	reachedFrom := make([]int, len(g.parent))
	for start := range g.parent {
		label := int32(start)
		for ; reachedFrom[label] == 0; label = g.parent[label] {
			reachedFrom[label] = start + 1
		}
		if reachedFrom[label] == start+1 && g.parent[label] != label {
			return false
		}
	}
	return true
}
