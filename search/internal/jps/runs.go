package jps

import (
	"math/bits"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
)

// Runs is jump point search in four directions, a whole run of open cells in a
// row at a time. Once the cost of one cell of a run is known, so is the cost
// along the run from there, and a bit scan finds how far that goes. The search
// then enters each run above and below at its cell nearest to that one:
//
//	. . e # # # e . .
//	# . . . E . . . #    the entry E leads to the entries e
//	# . . . e . # # #
//
// Entries are taken in the order of A*, and rows that offer no choice are jumped
// over. It serves bounded grids, and is the fastest search where runs are long.
type Runs struct {
	plane
	goal layout.Cell
	work int

	entries []entry // entries[0] is unused, so that 0 ends a list
	taken   int     // how many have left the buckets
	buckets []int32 // by half their f, in a ring: lists of the entries that wait
	lowest  int     // half the f now being taken
	byRun   []int32 // by the byte of the bitmap in which their run starts: lists of the entries in use
}

// entry is a cell at which the search steps into a run from above or below.
type entry struct {
	x, y   int16
	cost   int32
	parent int32
	next   int32 // in a bucket while it waits, and then in byRun
	run    int32 // the index of its run's first cell, once it is in use
}

// longestJumpAway keeps a jump that leads away from the goal from running far ahead of its turn.
const longestJumpAway = 16

// entryRoom is enough for all of a map whose runs are long.
func entryRoom(s *layout.Shape) int { return s.Area()/11 + 2*s.Width + 16 }

// ringSize is a power of two, and more than half the greatest rise in f from one entry to the next.
func ringSize(s *layout.Shape) int { return 1 << bits.Len(uint(s.Width+longestJumpAway)) }

// Reserve makes room for a grid.
func (r *Runs) Reserve(s *layout.Shape) {
	r.reserve(s)
	r.entries = hot.WithRoom(r.entries, entryRoom(s))
	r.buckets = hot.WithRoom(r.buckets, ringSize(s))
	r.byRun = hot.AtLeast(r.byRun, s.BitmapBytes())
}

// Wipe forgets the last search, and lets go of the map.
func (r *Runs) Wipe() {
	if r.grid == nil {
		return
	}
	for i := range r.entries {
		r.byRun[r.entries[i].run>>3] = 0
	}
	clear(r.buckets)
	r.grid, r.open = nil, nil
}

// Path answers a query. It leaves the answer unfinished if it runs out of work, or the runs are too short for its memory.
func (r *Runs) Path(q *query.Query, a *query.Answer) {
	last, how := r.search(q, q.Budget(a))
	end := q.To
	if how == query.Unfinished {
		last, end = r.closest(q)
	}
	if q.Conclude(a, how, end, r.work) {
		q.SetWalk(a, r.appendPath(a.Path, last, end.X))
	}
}

// closest returns the entry in use that is closest to the goal, or else the first, and its cell.
func (r *Runs) closest(q *query.Query) (best int32, end layout.Cell) {
	best, end = 1, q.From
	for id, e := range r.entries {
		if c := (layout.Cell{int(e.x), int(e.y)}); e.run != 0 && q.LeastWalk(c, q.To) < q.LeastWalk(end, q.To) {
			best, end = int32(id), c
		}
	}
	return best, end
}

// search returns the entry whose run holds the goal. It is unfinished if it runs out of entries or of work.
func (r *Runs) search(q *query.Query, budget int) (int32, query.Outcome) {
	g, from, goal, watch := q.Grid, q.From, q.To, q.Watch
	r.start(g, q.Size, false)
	r.goal, r.work, r.taken = goal, 0, 0
	r.entries, r.buckets = r.entries[:1], r.buckets[:ringSize(&g.Shape)]
	r.lowest = (hot.Abs(from.X-goal.X) + hot.Abs(from.Y-goal.Y)) / 2
	r.push(from.X, from.Y, 0, 0)
	for most := entryRoom(&g.Shape) - g.Width - 2; len(r.entries) < most && r.work < budget; {
		if r.taken == len(r.entries)-1 {
			return 0, query.Exhausted
		}
		id := r.pop()
		left, right := r.claim(id)
		if left < 0 {
			continue
		}
		e := &r.entries[id]
		if watch != nil {
			watch(layout.Cell{int(e.x), int(e.y)})
		}
		if int(e.y) == goal.Y && -left <= goal.X-int(e.x) && goal.X-int(e.x) <= right {
			return id, query.Arrived
		}
		r.expand(id, left, right)
	}
	return 0, query.Unfinished
}

func (r *Runs) push(x, y, cost int, parent int32) {
	id := len(r.entries)
	r.entries = r.entries[:id+1]
	e, bucket := &r.entries[id], &r.buckets[(cost+hot.Abs(x-r.goal.X)+hot.Abs(y-r.goal.Y))>>1&(len(r.buckets)-1)]
	e.x, e.y, e.cost, e.parent, e.run = int16(x), int16(y), int32(cost), parent, 0
	e.next, *bucket = *bucket, int32(id)
}

// pop takes an entry with the lowest f. One must be waiting.
func (r *Runs) pop() int32 {
	for ; ; r.lowest++ {
		bucket := &r.buckets[r.lowest&(len(r.buckets)-1)]
		if id := *bucket; id != 0 {
			*bucket = r.entries[id].next
			r.taken++
			r.work += query.WorkPerRun
			return id
		}
	}
}

// claim puts an entry to use, and returns how many cells to its left and right it
// reaches more cheaply than the earlier entries of its run. If one of those is as
// good at the entry's own cell, it is dropped and they are negative.
func (r *Runs) claim(id int32) (left, right int) {
	e := &r.entries[id]
	i := r.grid.Index(int(e.x), int(e.y))
	r.cover(int(e.y), int(e.y))
	left, right = r.open.OnesBelow(i), r.open.OnesAbove(i)
	e.run = int32(i - left)
	list := &r.byRun[e.run>>3]
	for k := *list; k != 0; k = r.entries[k].next {
		other := &r.entries[k]
		if other.run != e.run {
			continue
		}
		// Each step towards the other entry takes 2 from this one's lead.
		lead := int(other.cost-e.cost) + hot.Abs(int(other.x-e.x))
		switch {
		case lead <= 0:
			return -1, -1
		case other.x < e.x:
			left = min(left, (lead-1)>>1)
		default:
			right = min(right, (lead-1)>>1)
		}
	}
	e.next, *list = *list, id
	return left, right
}

// expand queues the entries into the rows above and below the cells that one has claimed.
func (r *Runs) expand(id int32, left, right int) {
	const stride = layout.WindowCells - 2
	g, e := r.grid, &r.entries[id]
	i := g.Index(int(e.x), int(e.y))
	for start := -left - 1; start < right; start += stride {
		// Bit n stands for the cell start+n to the right of the entry.
		claimed := hot.LowBits(min(right-start, stride)&63) << 1
		toLeft, toRight := claimed&hot.LowBits(hot.Clamp(-start, 0, 63)&63), claimed&^hot.LowBits(hot.Clamp(1-start, 0, 63)&63)
		nearEnds := func(open uint64) uint64 { return open&^(open>>1)&toLeft | open&^(open<<1)&toRight }
		above, below := nearEnds(r.open.Window(i+start-g.Pitch)), nearEnds(r.open.Window(i+start+g.Pitch))
		for ; above != 0; above &= above - 1 {
			offset := start + bits.TrailingZeros64(above)
			r.push(int(e.x)+offset, int(e.y)-1, int(e.cost)+hot.Abs(offset)+1, id)
		}
		for ; below != 0; below &= below - 1 {
			offset := start + bits.TrailingZeros64(below)
			r.push(int(e.x)+offset, int(e.y)+1, int(e.cost)+hot.Abs(offset)+1, id)
		}
	}
	r.jump(id, 1-2*hot.OneIf(r.entries[e.parent].y > e.y)) // going straight back gains nothing
	if e.parent == 0 {
		r.jump(id, -1)
	}
}

// jump goes straight up or down from an entry, past the rows in which the way does not fork.
func (r *Runs) jump(id int32, dy int) {
	g, e := r.grid, &r.entries[id]
	x, y := int(e.x), int(e.y)
	longest := (r.goal.Y - y) * dy
	if longest <= 0 {
		longest = longestJumpAway
	}
	r.cover(min(y, y+longest*dy), max(y, y+longest*dy))
	if n := scanAcross(r.open, g.Index(x, y), dy*g.Pitch, longest); n > 0 {
		r.work += n / 2
		r.push(x, y+n*dy, int(e.cost)+n, id)
	}
}

// scanAcross goes from index i by step, a row at a time, to the first row in which
// a scan to the left or right would find a jump point. It returns how many rows
// that is, or longest if that is fewer, or 0 if a wall comes first.
func scanAcross(b layout.Bitmap, i, step, longest int) int {
	// Two words of each row are enough for most runs: one that starts at i, and one that ends there.
	here := uint64(1) << (i & 7)
	toRight, toLeft := -here<<1, here<<layout.WindowCells-1
	words := func(i int) (right, left uint64) { return b.Word(i >> 3), b.Word((i - layout.WindowCells) >> 3) }
	behindRight, behindLeft := words(i)
	i += step
	right, left := words(i)
	for n := 1; right&here != 0; n, i = n+1, i+step {
		aheadRight, aheadLeft := words(i + step)
		wallsRight, wallsLeft := toRight&^right, toLeft&^left
		forksRight := (behindRight&^(behindRight<<1) | aheadRight&^(aheadRight<<1)) & right & toRight
		forksLeft := (behindLeft&^(behindLeft>>1) | aheadLeft&^(aheadLeft>>1)) & left & toLeft
		// A fork counts if it is nearer than any wall: a lower bit on the right, a higher one on the left.
		if forksRight&(wallsRight-1)&^wallsRight != 0 || forksLeft > wallsLeft || n == longest {
			return n
		}
		if (wallsRight == 0 || wallsLeft == 0) && forksFarOff(b, i, hot.Abs(step)) {
			return n
		}
		behindRight, behindLeft, right, left = right, left, aheadRight, aheadLeft
	}
	return 0
}

func forksFarOff(b layout.Bitmap, i, pitch int) bool {
	const farOff = 4 * layout.WindowCells // to look farther for each row would cost more than to stop
	_, wallRight := scanUp(b, i, pitch, farOff)
	_, wallLeft := scanDown(b, i, pitch, farOff)
	return !wallRight || !wallLeft
}

// appendPath appends the way to the cell at x in the run of an entry.
func (r *Runs) appendPath(path []layout.Cell, id int32, x int) []layout.Cell {
	length := int(r.entries[id].cost) + hot.Abs(x-int(r.entries[id].x))
	path = slices.Grow(path, length+1)[:len(path)+length+1]
	at, y := len(path)-1, int(r.entries[id].y)
	for ; id != 0; id = r.entries[id].parent {
		e := &r.entries[id]
		for step := 1 - 2*hot.OneIf(y > int(e.y)); y != int(e.y); y, at = y+step, at-1 {
			path[at] = layout.Cell{x, y}
		}
		for step := 1 - 2*hot.OneIf(x > int(e.x)); x != int(e.x); x, at = x+step, at-1 {
			path[at] = layout.Cell{x, y}
		}
	}
	path[at] = layout.Cell{x, y}
	return path
}
