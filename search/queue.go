package search

import (
	"math"
	"math/bits"
)

// bucketQueue is the priority queue of Dijkstra's algorithm and A*, whose keys
// rise slowly. It sorts only roughly, into buckets that are a fraction of a step
// wide, and takes the newest entry of the lowest bucket first:
//
//	     at                          a key below at goes into at; one beyond
//	. . [x x] [ ] [x] [x x x] . .    the window waits in a list, from which the
//	└───────── window ──────────┘    window is refilled when it has run out
//
// So a search must allow for a cell whose cost falls after it was taken, unless no
// step costs less than a bucket is wide, or it asks for the exact order.
type bucketQueue struct {
	shift   uint // a bucket is 1<<shift wide
	first   Cost // the key of bucket 0, shifted
	at      int
	buckets [bucketCount]ticket // each the first entry of a linked list
	filled  [bucketCount / 64]uint64
	inUse   uint64 // a bit for each word of filled that is not 0
	later   ticket

	exact bool
	last  Cost // in exact order, the last key taken

	entries []queueEntry
	unused  ticket // the first entry of the list that is free for reuse
	waiting int
	room    int // not cap(entries), or ties would depend on what was reserved
}

const bucketCount = 4096

// The widths of a bucket, as shifts.
const (
	wholeStep = 27 // the widest that is under Straight, so it sorts whole steps exactly
	fineStep  = 23 // 1/27 of a step
)

// ticket is an entry's place in the queue's memory. Zero is no entry.
type ticket int32

type queueEntry struct {
	key  Cost
	cell uint32 // its index
	next ticket
}

// queueRoom is the memory for so many cells. The surplus is for those that are queued twice.
func queueRoom(cells int) int { return cells + cells/8 + 2*maxGains }

func (q *bucketQueue) reserve(cells int) { q.entries = withRoom(q.entries, queueRoom(cells)) }

// reset empties a queue that has been reserved for so many cells.
func (q *bucketQueue) reset(cells int) {
	for ; q.inUse != 0; q.inUse &= q.inUse - 1 {
		word := bits.TrailingZeros64(q.inUse)
		for filled := &q.filled[word]; *filled != 0; *filled &= *filled - 1 {
			q.buckets[word*64+bits.TrailingZeros64(*filled)] = 0
		}
	}
	q.at, q.later, q.last = bucketCount, 0, -1 // the first pop opens a window
	q.entries, q.unused, q.waiting, q.room = q.entries[:1], 0, 1, queueRoom(cells)
}

// level returns the least key of the bucket that is being taken.
func (q *bucketQueue) level() Cost { return (q.first + Cost(q.at)) << (q.shift & 63) }

// spare returns how many more entries there is room for.
func (q *bucketQueue) spare() int { return q.room - q.waiting }

func (q *bucketQueue) push(cell uint32, key Cost) { q.pushAll([]uint32{cell}, []Cost{key}) }

// pushAll needs as much to spare.
func (q *bucketQueue) pushAll(cells []uint32, keys []Cost) {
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
		list := &q.later
		if b := uint64(max(keys[k]>>(q.shift&63)-q.first, Cost(q.at))); b < bucketCount {
			list, inUse = &q.buckets[b], inUse|1<<(b/64)
			q.filled[b/64] |= 1 << (b % 64)
		}
		entries[t], *list = queueEntry{keys[k], cell, *list}, t
	}
	q.unused, q.inUse, q.waiting = unused, inUse, q.waiting+len(cells)
}

// ready moves on to the lowest bucket that has entries, and reports whether there
// is one. If all of that bucket is above the ceiling the queue counts as empty.
func (q *bucketQueue) ready(ceiling Cost) bool {
	if (q.at == bucketCount || q.buckets[q.at] == 0) && !q.advance(ceiling) {
		return false
	}
	if list := &q.buckets[q.at]; q.exact && q.entries[*list].key != q.last {
		q.liftLowest(list)
	}
	return true
}

// pop takes cells from the bucket of a ready queue until buf is full, and returns those not above the ceiling.
func (q *bucketQueue) pop(buf []uint32, ceiling Cost) []uint32 {
	entries, list, unused := q.entries, q.buckets[q.at], q.unused
	n, taken := 0, 0
	for ; list != 0 && taken < len(buf); taken++ {
		e := &entries[list]
		list, e.next, unused = e.next, unused, list
		buf[n] = e.cell
		n += oneIf(e.key <= ceiling)
	}
	q.buckets[q.at], q.unused, q.waiting = list, unused, q.waiting-taken
	return buf[:n]
}

// advance leaves an empty bucket for the next that has entries, and reports whether that is worth taking.
func (q *bucketQueue) advance(ceiling Cost) bool {
	if word := q.at / 64; q.at < bucketCount {
		q.filled[word] &^= 1 << (q.at % 64)
		q.inUse &^= uint64(oneIf(q.filled[word] == 0)) << word
	}
	if q.inUse != 0 {
		word := bits.TrailingZeros64(q.inUse)
		next := word*64 + bits.TrailingZeros64(q.filled[word])
		if q.first+Cost(next) > ceiling>>(q.shift&63) {
			return false
		}
		q.at = next
		return true
	}
	if q.later == 0 {
		return false
	}
	list := q.later
	q.first, q.at, q.later = q.lowestKey(list)>>q.shift, 0, 0
	for list != 0 {
		e := &q.entries[list]
		list, e.next, q.unused, q.waiting = e.next, q.unused, list, q.waiting-1
		q.push(e.cell, e.key)
	}
	return q.first <= ceiling>>q.shift
}

func (q *bucketQueue) lowestKey(list ticket) Cost {
	lowest := Cost(math.MaxInt64)
	for ; list != 0; list = q.entries[list].next {
		lowest = min(lowest, q.entries[list].key)
	}
	return lowest
}

// liftLowest moves the entries with the lowest key to the front of a list.
func (q *bucketQueue) liftLowest(list *ticket) {
	q.last = q.lowestKey(*list)
	for link := &q.entries[*list].next; *link != 0; {
		if t, e := *link, &q.entries[*link]; e.key == q.last {
			*link, e.next, *list = e.next, *list, t
		} else {
			link = &e.next
		}
	}
}
