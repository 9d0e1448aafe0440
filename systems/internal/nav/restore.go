package nav

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Restored makes the scratch again, once the state and the map have been restored.
func (rs *Routes) Restored() {
	for i := range rs.indexes {
		if x := &rs.indexes[i]; x.heads != nil {
			x.reserve(cap(rs.active))
		}
	}
}

// Valid reports whether state from a file is safe to use, as far as [Routes.Save] does not show it.
func (rs *Routes) Valid() bool {
	if !rs.table.Valid() || !rs.facings.Valid() || !rs.seeking.meter.Valid() || rs.seeking.refilled > rs.clock.Now()+1 || !rs.occ.Reached(rs.bookmark) {
		return false
	}
	for view, x := range rs.indexes {
		if x.heads != nil && (len(x.heads) != rs.buckets || !rs.occ.HasView(occupancy.ViewID(view))) {
			return false
		}
	}
	var routes []store.Span
	for slot := range int32(len(rs.table.Records())) {
		n := rs.At(slot)
		if n.entity != rs.table.Entity(slot) || n.entity != 0 && (n.slot != slot || !rs.validReferences(n)) {
			return false
		}
		routes = append(routes, n.Block)
	}
	return rs.cells.Holds(routes) && rs.validWatches() && rs.validQueue()
}

func (rs *Routes) validReferences(n *Navigator) bool {
	return store.In(n.view, rs.indexes) && rs.indexes[n.view].heads != nil && (!n.Timed() || store.In(n.slot, rs.timings)) &&
		rs.occ.HasView(n.lasting) && n.work >= 0 &&
		store.In(n.body, rs.occ.Bodies()) && n.Valid() && n.moves <= search.Eight && n.lane < lanes && (n.lane == noLane || n.due != noReason)
}

// validWatches finds each watch once among its route's and once in its bucket.
func (rs *Routes) validWatches() bool {
	inRoute, valid := rs.watches.Census()
	inBucket := slices.Clone(inRoute)
	tiles := int32(rs.levels[1].start)
	for slot, n := range rs.table.Records() {
		for chain, i := range [...]int32{n.tiles, n.ellipse} {
			for ; i != 0; i = rs.watches.At(i).sibling {
				if !inRoute.Claim(i) {
					return false
				}
				if w := rs.watches.At(i); int(w.slot) != slot || (w.bucket < tiles) != (chain == 0) || w.first < 0 || w.last < w.first || w.last > n.Last() {
					return false
				}
			}
		}
	}
	if !valid || !inRoute.Whole() {
		return false
	}
	for view, x := range rs.indexes {
		for bucket, i := range x.heads {
			for previous := int32(0); i != 0; previous, i = i, rs.watches.At(i).next {
				if !inBucket.Claim(i) {
					return false
				}
				if w := rs.watches.At(i); w.previous != previous || int(w.bucket) != bucket || int(rs.At(w.slot).view) != view {
					return false
				}
			}
		}
	}
	return inBucket.Whole()
}

func (rs *Routes) validQueue() bool {
	var waiting [lanes]int
	for _, n := range rs.table.Records() {
		waiting[n.lane]++
	}
	for in := standingLane; in < lanes; in++ {
		l, last, length := rs.queue.lanes[in], int32(0), 0
		for slot := l.first; slot != 0; last, slot = slot, rs.At(slot).after {
			if length++; length > waiting[in] || !store.In(slot, rs.table.Records()) || rs.At(slot).lane != in || rs.At(slot).before != last {
				return false
			}
		}
		if last != l.last || length != l.length || length != waiting[in] {
			return false
		}
	}
	return rs.meter.Valid() && rs.unfinished >= 0 && rs.unfinished < 1<<60
}

// HasSlot reports whether a number from a file is that of a slot, which may be free.
func (rs *Routes) HasSlot(slot int32) bool { return store.In(slot, rs.table.Records()) }
