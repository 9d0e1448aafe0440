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
	later   ticket

	exact bool
	last  Cost // in exact order, the last key taken

	entries []queueEntry
	unused  ticket // the first entry of the list that is free for reuse
	room    int    // not cap(entries), or ties would depend on what was reserved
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
	x, y int16
	next ticket
}

// queueRoom is the memory for so many cells. The surplus is for those that are queued twice.
func queueRoom(cells int) int { return cells + cells/8 + 16 }

func (q *bucketQueue) reserve(cells int) { q.entries = withRoom(q.entries, queueRoom(cells)) }

// reset empties a queue that has been reserved for so many cells.
func (q *bucketQueue) reset(cells int) {
	for word := q.at / 64; word < len(q.filled); word++ {
		for filled := &q.filled[word]; *filled != 0; *filled &= *filled - 1 {
			q.buckets[word*64+bits.TrailingZeros64(*filled)] = 0
		}
	}
	q.at, q.later, q.last = bucketCount, 0, -1 // the first pop opens a window
	q.entries, q.unused, q.room = q.entries[:1], 0, queueRoom(cells)
}

func (q *bucketQueue) full() bool { return q.unused == 0 && len(q.entries) == q.room }

// push needs a queue that is not full.
func (q *bucketQueue) push(key Cost, c Cell) {
	t := q.unused
	if t == 0 {
		t = ticket(len(q.entries))
		q.entries = q.entries[:t+1]
	} else {
		q.unused = q.entries[t].next
	}
	e := &q.entries[t]
	e.key, e.x, e.y = key, int16(c.X), int16(c.Y)
	q.file(t, e)
}

func (q *bucketQueue) file(t ticket, e *queueEntry) {
	list := &q.later
	if b := uint64(max(e.key>>(q.shift&63)-q.first, Cost(q.at))); b < bucketCount {
		list = &q.buckets[b]
		q.filled[b/64] |= 1 << (b % 64)
	}
	e.next, *list = *list, t
}

// pop removes an entry of the lowest bucket, and returns it or nil. It is good until the
// next push. If all of that bucket is above the ceiling the queue counts as empty.
func (q *bucketQueue) pop(ceiling Cost) *queueEntry {
	if (q.at == bucketCount || q.buckets[q.at] == 0) && !q.advance(ceiling) {
		return nil
	}
	list := &q.buckets[q.at]
	if q.exact && q.entries[*list].key != q.last {
		q.liftLowest(list)
	}
	t := *list
	e := &q.entries[t]
	*list, e.next, q.unused = e.next, q.unused, t
	return e
}

// advance leaves an empty bucket for the next that has entries, and reports whether that is worth taking.
func (q *bucketQueue) advance(ceiling Cost) bool {
	word := q.at / 64
	if q.at < bucketCount {
		q.filled[word] &^= 1 << (q.at % 64)
	}
	for ; word < len(q.filled); word++ {
		if filled := q.filled[word]; filled != 0 {
			next := word*64 + bits.TrailingZeros64(filled)
			if q.first+Cost(next) > ceiling>>(q.shift&63) {
				return false
			}
			q.at = next
			return true
		}
	}
	if q.later == 0 {
		return false
	}
	list := q.later
	q.first, q.at, q.later = q.lowestKey(list)>>q.shift, 0, 0
	for list != 0 {
		t, e := list, &q.entries[list]
		list = e.next
		q.file(t, e)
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
