package systems

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// index finds the routes that care about a cell, without looking at the others.
//
// It is square buckets in levels. Level 0 has 8×8 tiles, in which a route watches the
// cells that it needs. Each further level has buckets twice as wide, and a route
// watches for openings in the few of one level that cover its ellipse: the cells
// whose distances from its two ends add up to less than its cost.
type index struct {
	levels []indexLevel
	heads  []int32 // each bucket's first watch
}

type indexLevel struct{ start, across int }

const tileShift = 3

func newIndex(s space) index {
	var x index
	buckets := 0
	for shift := tileShift; ; shift++ {
		across, down := (s.width-1)>>shift+1, (s.height-1)>>shift+1
		x.levels = append(x.levels, indexLevel{buckets, across})
		buckets += across * down
		if across*down == 1 && shift > tileShift {
			x.heads = make([]int32, buckets)
			return x
		}
	}
}

func (x *index) bucket(level int, c search.Cell) int32 {
	shift := tileShift + level
	return int32(x.levels[level].start + c.Y>>shift*x.levels[level].across + c.X>>shift)
}

func tileBit(c search.Cell) uint64 { return 1 << (c.Y&7<<3 | c.X&7) }

// watch is one route's entry in one bucket.
type watch struct {
	route, bucket  int32
	previous, next int32 // in the bucket
	sibling        int32 // the route's next watch
	first, last    int32 // the steps of the route that need the cells
	cells          uint64
}

func (p *pathing) addWatch(r *route, chain *int32, w watch) {
	head := &r.router.index.heads[w.bucket]
	w.route, w.next, w.sibling = r.slot, *head, *chain
	i := p.watches.take(w)
	p.watches.items[*head].previous = i // watch 0 takes the write for an empty bucket
	*head, *chain = i, i
}

// unwatch leaves the links of what it frees as they were, so a loop over a bucket may call it.
func (p *pathing) unwatch(r *route, chain *int32) {
	for ; *chain != 0; *chain = p.watches.items[*chain].sibling {
		w := &p.watches.items[*chain]
		p.watches.items[w.next].previous = w.previous
		if w.previous == 0 {
			r.router.index.heads[w.bucket] = w.next
		} else {
			p.watches.items[w.previous].next = w.next
		}
		p.watches.give(*chain)
	}
}

// watching yields the watches of the routes that need a cell, or once did.
func (p *pathing) watching(rt *router, c search.Cell) func(yield func(*watch) bool) {
	return func(yield func(*watch) bool) {
		for i := rt.index.heads[rt.index.bucket(0, c)]; i != 0; i = p.watches.items[i].next {
			if w := &p.watches.items[i]; w.cells&tileBit(c) != 0 && !yield(w) {
				return
			}
		}
	}
}

// watchCells enters every cell that a route needs.
func (p *pathing) watchCells(r *route) {
	cells := p.cells.of(r.cells)
	if r.size == 1 && r.moves == search.Four {
		p.watchThinRoute(r, cells)
		return
	}
	for i := int32(1); int(i) < len(cells); i++ {
		to := cells[i].cell()
		dx, dy := p.occ.offset(to, cells[i-1].cell())
		needed := square(to, r.size)
		if dx != 0 && dy != 0 {
			needed = needed.stretched(dx, dy)
		}
		for c := range p.occ.cells(needed) {
			p.watchCell(r, c, i)
		}
	}
}

// watchThinRoute is watchCells where a step needs one cell, so a run of steps in one
// tile can be gathered in a register.
func (p *pathing) watchThinRoute(r *route, cells []packed) {
	const withinTile = 7<<16 | 7
	for i := 1; i < len(cells); {
		first, tile, needed := i, cells[i]|withinTile, uint64(0)
		for ; i < len(cells) && cells[i]|withinTile == tile; i++ {
			needed |= tileBit(cells[i].cell())
		}
		p.addWatch(r, &r.tiles, watch{bucket: r.router.index.bucket(0, tile.cell()), first: int32(first), last: int32(i - 1), cells: needed})
	}
}

func (p *pathing) watchCell(r *route, c search.Cell, step int32) {
	bucket := r.router.index.bucket(0, c)
	// A wide route is in several tiles at once, so its latest few watches may all be growing.
	for i, tries := r.tiles, 4+r.size; i != 0 && tries > 0; i, tries = p.watches.items[i].sibling, tries-1 {
		if w := &p.watches.items[i]; w.bucket == bucket && w.last >= step-1 {
			w.cells, w.last = w.cells|tileBit(c), step
			return
		}
	}
	p.addWatch(r, &r.tiles, watch{bucket: bucket, first: step, last: step, cells: tileBit(c)})
}

// watchEllipse enters the area where an opening could shorten a route. As the agent
// advances, the true area only shrinks.
func (p *pathing) watchEllipse(r *route) {
	box, matters := p.ellipseBounds(r)
	if !matters {
		return
	}
	x := &r.router.index
	box = p.occ.clip(box, 0)
	level := 1
	for level < len(x.levels)-1 && 2<<(tileShift+level) <= max(box.right-box.left, box.bottom-box.top) {
		level++
	}
	side := 1 << (tileShift + level)
	for y := box.top; y <= box.bottom; {
		c, _ := p.occ.cell(box.left, y)
		for left := box.left; left <= box.right; left += min(side-c.X%side, p.occ.width-c.X) {
			c, _ = p.occ.cell(left, y)
			if bucket := x.bucket(level, c); !p.watchesBucket(r.ellipse, bucket) {
				p.addWatch(r, &r.ellipse, watch{bucket: bucket})
			}
		}
		y += min(side-c.Y%side, p.occ.height-c.Y)
	}
}

func (p *pathing) watchesBucket(chain, bucket int32) bool {
	for ; chain != 0; chain = p.watches.items[chain].sibling {
		if p.watches.items[chain].bucket == bucket {
			return true
		}
	}
	return false
}

func (p *pathing) ellipseBounds(r *route) (area, bool) {
	s, from := p.occ.space, p.origin(r)
	everywhere := area{0, 0, s.width - 1, s.height - 1}
	steps := int(min(r.remaining/search.Straight, 4*search.MaxSide)) + 1
	margin := r.size + 1
	switch lowest, _ := r.router.grid.CostRange(); {
	case r.status == search.Partial:
		return everywhere, true
	case r.status != search.Found || r.remaining <= r.lowerBound(from, r.end) && r.goal.Kind == components.CellGoal:
		return area{}, false
	case lowest == 0:
		return everywhere, true
	case r.goal.Kind != components.CellGoal:
		return square(from, 2*(steps+margin)), true
	}
	dx, dy := s.offset(from, r.end)
	stepsX, stepsY := steps, steps
	if r.moves == search.Four {
		stepsX, stepsY = steps-max(dy, -dy), steps-max(dx, -dx)
	}
	var box area
	box.left, box.right = s.ellipseSpan(from.X, dx, stepsX+2*margin, s.width)
	box.top, box.bottom = s.ellipseSpan(from.Y, dy, stepsY+2*margin, s.height)
	return box, true
}

// ellipseSpan returns the stretch of one axis that a trip can visit if it goes from a
// place by an offset in so many steps.
func (s space) ellipseSpan(from, offset, steps, side int) (low, high int) {
	direct := max(offset, -offset)
	if s.torus && steps >= side-direct {
		return 0, side - 1 // it could go the other way round
	}
	detour := (steps - direct + 1) / 2
	return from + min(offset, 0) - detour, from + max(offset, 0) + detour
}
