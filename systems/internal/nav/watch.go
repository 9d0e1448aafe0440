package nav

import (
	"iter"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// index finds the routes of one view that care about a cell, without looking at the others.
//
// It is square buckets in levels. Level 0 has 8×8 tiles, in which a route watches the
// cells that it needs. Each further level has buckets twice as wide, and a route
// watches for openings in the few of one level that cover its ellipse: the cells
// whose distances from its two ends add up to less than its cost. Those levels come twice, as
// a rough route has no use for a cell that a moving body has left.
type index struct {
	heads []int32 // each bucket's first watch

	// What this tick's changes did to the view.
	opened, openedForGood bool     `state:"scratch"` // a step has, and one in its lasting view
	worsened              bool     `state:"scratch"` // a step has closed, or costs more
	cleared               bool     `state:"scratch"` // a cell has lost something, though it may still be blocked
	revealed              []packed `state:"scratch"` // the cells where light passes and did not
	targetsIn             []gain   `state:"scratch"`
	// targetTiles leads from a tile to its part of targetsIn, and the rest is for reading it.
	targetTiles store.Multimap `state:"scratch"`
	tiles       []int          `state:"scratch"`
	nearby      []gain         `state:"scratch"`
}

type indexLevel struct{ start, across int }

const tileShift = 3

// levelsOf lays out the buckets of a map, and counts them.
func levelsOf(s geom.Space) (levels []indexLevel, buckets int) {
	for shift := tileShift; ; shift++ {
		across, down := (s.Width-1)>>shift+1, (s.Height-1)>>shift+1
		levels = append(levels, indexLevel{buckets, across})
		if buckets += across * down; across*down == 1 && shift > tileShift {
			return levels, 2*buckets - levels[1].start
		}
	}
}

// indexView gives a view an index, if it has none.
func (rs *Routes) indexView(view occupancy.ViewID) {
	rs.indexes = store.Extend(rs.indexes, int(view)+1)
	if x := &rs.indexes[view]; x.heads == nil {
		x.heads = make([]int32, rs.buckets)
		x.reserve(cap(rs.active))
	}
}

func (x *index) reserve(room int) {
	if x.tiles == nil {
		x.targetsIn = make([]gain, 0, room)
		x.targetTiles, x.tiles, x.nearby = store.NewMultimap(room), make([]int, 0, room), make([]gain, 0, room)
	}
}

func (rs *Routes) bucket(level int, c search.Cell) int32 {
	shift := tileShift + level
	return int32(rs.levels[level].start + c.Y>>shift*rs.levels[level].across + c.X>>shift)
}

// forGood is what to add to an ellipse's bucket, to hear only of what lasts.
func (rs *Routes) forGood() int32 { return int32(rs.buckets-rs.levels[1].start) / 2 }

func tileBit(c search.Cell) uint64 { return 1 << (c.Y&7<<3 | c.X&7) }

// watch is one route's entry in one bucket.
type watch struct {
	slot, bucket   int32
	previous, next int32 // in the bucket
	sibling        int32 // the route's next watch, which lies farther along it
	first, last    int32 // the steps of the route that need the cells
	cells          uint64
}

func (rs *Routes) addWatch(n *Navigator, chain *int32, w watch) {
	head := &rs.indexes[n.view].heads[w.bucket]
	w.slot, w.next, w.sibling = n.slot, *head, *chain
	i := rs.watches.Take(w)
	rs.watches.At(*head).previous = i // watch 0 takes the write for an empty bucket
	*head, *chain = i, i
}

func (rs *Routes) unwatch(n *Navigator, chain *int32) {
	for *chain != 0 {
		rs.dropWatch(n, chain)
	}
}

// unwatchTo drops the watches that only a route's cells up to index last need.
func (rs *Routes) unwatchTo(n *Navigator, last int32) {
	for n.tiles != 0 && rs.watches.At(n.tiles).last <= last {
		rs.dropWatch(n, &n.tiles)
	}
}

// dropWatch frees the first of a chain. It leaves its links as they were, so a loop over a bucket may call it.
func (rs *Routes) dropWatch(n *Navigator, chain *int32) {
	w := rs.watches.At(*chain)
	rs.watches.At(w.next).previous = w.previous
	if w.previous == 0 {
		rs.indexes[n.view].heads[w.bucket] = w.next
	} else {
		rs.watches.At(w.previous).next = w.next
	}
	rs.watches.Give(*chain)
	*chain = w.sibling
}

// watching yields the watches of the routes that need a cell, or once did.
func (rs *Routes) watching(x *index, c search.Cell) iter.Seq[*watch] {
	return func(yield func(*watch) bool) {
		for i := x.heads[rs.bucket(0, c)]; i != 0; i = rs.watches.At(i).next {
			if w := rs.watches.At(i); w.cells&tileBit(c) != 0 && !yield(w) {
				return
			}
		}
	}
}

// watchCells enters every cell that a route needs up to index last. It goes backwards,
// so that a repair finds the watches of the start first.
func (rs *Routes) watchCells(n *Navigator, last int32) {
	cells := rs.cells.Of(n.Block)
	switch {
	case !n.HasStepsLeft():
	case n.size == 1 && n.moves == search.Four:
		rs.watchThinRoute(n, cells[:last+1])
	default:
		for i := last; i >= n.At; i-- {
			to := cells[i].Cell()
			dx, dy := rs.occ.Offset(to, cells[max(i-1, n.At)].Cell())
			needed := geom.Square(to, n.size)
			if dx*dx == 1 && dy*dy == 1 {
				needed = needed.Stretched(dx, dy)
			}
			for c := range rs.occ.Cells(needed) {
				rs.watchCell(n, c, i)
			}
		}
	}
}

// watchThinRoute is watchCells where a step needs one cell, so a run of steps in one
// tile can be gathered in a register.
func (rs *Routes) watchThinRoute(n *Navigator, cells []packed) {
	const withinTile = 7<<16 | 7
	for i, at := len(cells)-1, int(n.At); i >= at; {
		last, tile, needed := i, cells[i]|withinTile, uint64(0)
		for ; i >= at && cells[i]|withinTile == tile; i-- {
			needed |= tileBit(cells[i].Cell())
		}
		rs.addWatch(n, &n.tiles, watch{bucket: rs.bucket(0, tile.Cell()), first: int32(i + 1), last: int32(last), cells: needed})
	}
}

func (rs *Routes) watchCell(n *Navigator, c search.Cell, step int32) {
	bucket := rs.bucket(0, c)
	// A wide route is in several tiles at once, so its latest few watches may all be growing.
	for i, tries := n.tiles, 4+n.size; i != 0 && tries > 0; i, tries = rs.watches.At(i).sibling, tries-1 {
		if w := rs.watches.At(i); w.bucket == bucket && w.first <= step+1 {
			w.cells, w.first = w.cells|tileBit(c), min(w.first, step)
			return
		}
	}
	rs.addWatch(n, &n.tiles, watch{bucket: bucket, first: step, last: step, cells: tileBit(c)})
}

// watchEllipse enters the area where an opening could shorten a route, in place of any earlier one, unless
// a search is to come anyway. As the agent advances, the true area only shrinks.
func (rs *Routes) watchEllipse(n *Navigator) {
	if rs.unwatch(n, &n.ellipse); n.improvable || n.due != noReason {
		return
	}
	box, matters := rs.ellipseBounds(n)
	if !matters {
		return
	}
	box = rs.occ.Clip(box, 0)
	level := 1
	for level < len(rs.levels)-1 && 2<<(tileShift+level) <= max(box.Right-box.Left, box.Bottom-box.Top) {
		level++
	}
	side, offset := 1<<(tileShift+level), rs.forGood()*int32(store.Bit(n.rough > 0 && !n.obstructed))
	for y := box.Top; y <= box.Bottom; {
		c, _ := rs.occ.Cell(box.Left, y)
		for left := box.Left; left <= box.Right; left += min(side-c.X%side, rs.occ.Width-c.X) {
			c, _ = rs.occ.Cell(left, y)
			if bucket := rs.bucket(level, c) + offset; !rs.watchesBucket(n.ellipse, bucket) {
				rs.addWatch(n, &n.ellipse, watch{bucket: bucket})
			}
		}
		y += min(side-c.Y%side, rs.occ.Height-c.Y)
	}
}

func (rs *Routes) watchesBucket(chain, bucket int32) bool {
	for ; chain != 0; chain = rs.watches.At(chain).sibling {
		if rs.watches.At(chain).bucket == bucket {
			return true
		}
	}
	return false
}

func (rs *Routes) ellipseBounds(n *Navigator) (geom.Area, bool) {
	s, from := rs.occ.Space, rs.origin(n)
	everywhere := s.All()
	steps := int(min(n.Remaining/search.Straight, 4*search.MaxSide)) + 1
	margin := n.size + 1
	switch {
	case n.status == search.Partial:
		return everywhere, true
	case n.status != search.Found || n.Remaining <= rs.lowerBound(n, from, n.end) && n.goal.Kind == components.CellGoal:
		return geom.Area{}, false
	case !rs.distanceBounds(n, from, n.Remaining):
		return everywhere, true
	case n.goal.Kind != components.CellGoal:
		return geom.Square(from, 2*(steps+margin)), true
	}
	dx, dy := s.Offset(from, n.end)
	stepsX, stepsY := steps, steps
	if n.moves == search.Four {
		stepsX, stepsY = steps-max(dy, -dy), steps-max(dx, -dx)
	}
	var box geom.Area
	box.Left, box.Right = ellipseSpan(s, from.X, dx, stepsX+2*margin, s.Width)
	box.Top, box.Bottom = ellipseSpan(s, from.Y, dy, stepsY+2*margin, s.Height)
	return box, true
}

// ellipseSpan returns the stretch of one axis that a trip can visit if it goes from a
// place by an offset in so many steps.
func ellipseSpan(s geom.Space, from, offset, steps, side int) (low, high int) {
	direct := max(offset, -offset)
	if s.Torus && steps >= side-direct {
		return 0, side - 1 // it could go the other way round
	}
	detour := (steps - direct + 1) / 2
	return from + min(offset, 0) - detour, from + max(offset, 0) + detour
}
