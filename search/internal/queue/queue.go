// Package queue is the bucket queue of Dijkstra's algorithm and A*.
package queue

import (
	"math"
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
)

// Buckets is the priority queue of Dijkstra's algorithm and A*, whose keys
// rise slowly. It sorts only roughly, into buckets that are a fraction of a step
// wide, and takes the newest entry of the lowest bucket first:
//
//	     at                          a key below at goes into at; one beyond
//	. . [x x] [ ] [x] [x x x] . .    the window waits in a later list, from which
//	└───────── window ──────────┘    the window is refilled when it has run out
//
// So a search must allow for a cell whose cost falls after it was taken, unless no
// step costs less than a bucket is wide, or it asks for the exact order.
type Buckets struct {
	Shift   uint      // a bucket is 1<<shift wide
	first   grid.Cost // the key of bucket 0, shifted
	at      int
	buckets [bucketCount]ticket // each the first entry of a linked list
	filled  [bucketCount / 64]uint64
	inUse   uint64 // a bit for each word of filled that is not 0

	// As in a radix heap, a later list holds the keys that differ from first in the same
	// highest bit. So a refill reads only the nearest lists, however far apart the keys are.
	later      [64]ticket
	laterInUse uint64 // a bit for each list that is not empty

	Exact bool
	last  grid.Cost // in exact order, the last key taken

	entries []queueEntry
	unused  ticket // the first entry of the list that is free for reuse
	waiting int
	room    int // not cap(entries), or ties would depend on what was reserved
}

const bucketCount = 4096

// The widths of a bucket, as shifts.
const (
	WholeStep = 27 // the widest that is under Straight, so it sorts whole steps exactly
	FineStep  = 23 // 1/27 of a step
)

// ticket is an entry's place in the queue's memory. Zero is no entry.
type ticket int32

type queueEntry struct {
	key  grid.Cost
	cell uint32 // its index
	next ticket
}

// Room is the memory for so many cells. The surplus is for those that are queued twice.
func Room(cells int) int { return cells + cells/8 + 2*MaxGains }

// Reserve makes room for a grid of so many cells.
func (q *Buckets) Reserve(cells int) { q.entries = hot.WithRoom(q.entries, Room(cells)) }

// Reset empties a queue that has been reserved for so many cells.
func (q *Buckets) Reset(cells int) {
	for ; q.inUse != 0; q.inUse &= q.inUse - 1 {
		word := bits.TrailingZeros64(q.inUse)
		for filled := &q.filled[word]; *filled != 0; *filled &= *filled - 1 {
			q.buckets[word*64+bits.TrailingZeros64(*filled)] = 0
		}
	}
	for ; q.laterInUse != 0; q.laterInUse &= q.laterInUse - 1 {
		q.later[bits.TrailingZeros64(q.laterInUse)] = 0
	}
	q.first, q.at, q.last = -1, bucketCount, -1 // all keys wait in the last list, until the first pop opens a window
	q.entries, q.unused, q.waiting, q.room = q.entries[:1], 0, 1, Room(cells)
}

// Level returns the least key of the bucket that is being taken.
func (q *Buckets) Level() grid.Cost { return (q.first + grid.Cost(q.at)) << (q.Shift & 63) }

// Spare returns how many more entries there is room for.
func (q *Buckets) Spare() int { return q.room - q.waiting }

// Push is PushAll for one cell.
func (q *Buckets) Push(cell uint32, key grid.Cost) { q.PushAll([]uint32{cell}, []grid.Cost{key}) }

// PushAll needs as much to spare.
func (q *Buckets) PushAll(cells []uint32, keys []grid.Cost) {
	entries, unused, inUse := q.entries[:cap(q.entries)], q.unused, q.inUse
	keys = keys[:len(cells)]
	for k, cell := range cells {
		t := unused
		if t == 0 {
			t = ticket(len(q.entries))
			q.entries = q.entries[:t+1]
		} else {
			unused = entries[t].next
		}
		var list *ticket
		if b := uint64(max(keys[k]>>(q.Shift&63)-q.first, grid.Cost(q.at))); b < bucketCount {
			list, inUse = &q.buckets[b], inUse|1<<(b/64)
			q.filled[b/64] |= 1 << (b % 64)
		} else {
			bit := q.laterList(q.first + grid.Cost(b))
			list, q.laterInUse = &q.later[bit], q.laterInUse|1<<bit
		}
		entries[t], *list = queueEntry{keys[k], cell, *list}, t
	}
	q.unused, q.inUse, q.waiting = unused, inUse, q.waiting+len(cells)
}

// Ready moves on to the lowest bucket that has entries, and reports whether there
// is one. If all of that bucket is above the ceiling the queue counts as empty.
func (q *Buckets) Ready(ceiling grid.Cost) bool {
	if (q.at == bucketCount || q.buckets[q.at] == 0) && !q.advance(ceiling) {
		return false
	}
	if list := &q.buckets[q.at]; q.Exact && q.entries[*list].key != q.last {
		q.liftLowest(list)
	}
	return true
}

// Pop takes cells from the bucket of a ready queue until buf is full, and returns those not above the ceiling.
func (q *Buckets) Pop(buf []uint32, ceiling grid.Cost) []uint32 {
	entries, list, unused := q.entries, q.buckets[q.at], q.unused
	n, taken := 0, 0
	for ; list != 0 && taken < len(buf); taken++ {
		e := &entries[list]
		list, e.next, unused = e.next, unused, list
		buf[n] = e.cell
		n += hot.OneIf(e.key <= ceiling)
	}
	q.buckets[q.at], q.unused, q.waiting = list, unused, q.waiting-taken
	return buf[:n]
}

// advance leaves an empty bucket for the next that has entries, and reports whether that is worth taking.
func (q *Buckets) advance(ceiling grid.Cost) bool {
	if word := q.at / 64; q.at < bucketCount {
		q.filled[word] &^= 1 << (q.at % 64)
		q.inUse &^= uint64(hot.OneIf(q.filled[word] == 0)) << word
	}
	if q.inUse != 0 {
		word := bits.TrailingZeros64(q.inUse)
		next := word*64 + bits.TrailingZeros64(q.filled[word])
		if q.first+grid.Cost(next) > ceiling>>(q.Shift&63) {
			return false
		}
		q.at = next
		return true
	}
	if q.laterInUse == 0 {
		return false
	}
	q.refill()
	return q.first <= ceiling>>q.Shift
}

// laterList returns the list for a shifted key that is beyond the window.
func (q *Buckets) laterList(key grid.Cost) int { return bits.Len64(uint64(key^q.first)>>1) & 63 }

// refill moves the empty window on to the lowest key, and files afresh the lists that it reaches.
func (q *Buckets) refill() {
	first := q.lowestKey(q.later[bits.TrailingZeros64(q.laterInUse)]) >> q.Shift
	lists := q.laterInUse & (2<<q.laterList(first+bucketCount-1) - 1)
	for q.first, q.at = first, 0; lists != 0; lists &= lists - 1 {
		bit := bits.TrailingZeros64(lists)
		list := q.later[bit]
		q.later[bit], q.laterInUse = 0, q.laterInUse&^(1<<bit)
		for list != 0 {
			e := &q.entries[list]
			list, e.next, q.unused, q.waiting = e.next, q.unused, list, q.waiting-1
			q.Push(e.cell, e.key)
		}
	}
}

func (q *Buckets) lowestKey(list ticket) grid.Cost {
	lowest := grid.Cost(math.MaxInt64)
	for ; list != 0; list = q.entries[list].next {
		lowest = min(lowest, q.entries[list].key)
	}
	return lowest
}

// liftLowest moves the entries with the lowest key to the front of a list.
func (q *Buckets) liftLowest(list *ticket) {
	q.last = q.lowestKey(*list)
	for link := &q.entries[*list].next; *link != 0; {
		if t, e := *link, &q.entries[*link]; e.key == q.last {
			*link, e.next, *list = e.next, *list, t
		} else {
			link = &e.next
		}
	}
}

// Searches take up to MaxBatch cells at once, whose neighbours are at most MaxGains.
const (
	MaxBatch = 32
	MaxGains = 8 * MaxBatch
)
