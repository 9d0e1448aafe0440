package search

import "math/bits"

// radixQueue is a priority queue for keys that never fall below the last one
// taken, which holds in Dijkstra's algorithm and A*. It sorts lazily, like a
// calendar that has a page for each day of this month, each month of this year
// and each year to come: an entry is filed under the highest base-64 digit in
// which its key differs from the last one taken, and refiled under a lower digit
// when its page comes up. Among equal keys the order is repeatable.
type radixQueue struct {
	last    Cost
	pages   [keyDigits << digitBits]ticket // each the first entry of a linked list
	filled  [keyDigits]uint64              // a bit for each page in use
	entries []queueEntry
	unused  ticket // the first entry of the list that is free for reuse
	room    int    // not cap(entries), or ties would depend on what was reserved
}

const (
	digitBits = 6
	keyDigits = 11
)

// ticket is an entry's place in the queue's memory. Zero is no entry.
type ticket int32

type queueEntry struct {
	key  Cost
	x, y int16 // x is negative once the entry is cancelled
	next ticket
}

// queueRoom is the memory for so many live entries. The surplus holds cancelled ones between purges.
func queueRoom(live int) int { return live + live/8 + 16 }

func (q *radixQueue) reserve(live int) { q.entries = withRoom(q.entries, queueRoom(live)) }

// reset empties a queue that has been reserved for so many live entries.
func (q *radixQueue) reset(live int) {
	q.room = queueRoom(live)
	for digit, filled := range q.filled {
		for ; filled != 0; filled &= filled - 1 {
			q.pages[digit<<digitBits|bits.TrailingZeros64(filled)] = 0
		}
	}
	q.last, q.filled, q.entries, q.unused = 0, [keyDigits]uint64{}, q.entries[:1], 0
}

func (q *radixQueue) push(key Cost, c Cell) ticket {
	if q.unused == 0 && len(q.entries) == q.room {
		q.purge()
	}
	t := q.unused
	if t == 0 {
		t = ticket(len(q.entries))
		q.entries = q.entries[:t+1]
	} else {
		q.unused = q.entries[t].next
	}
	e := &q.entries[t]
	e.key, e.x, e.y = key, int16(c.X), int16(c.Y)
	q.file(t)
	return t
}

func (q *radixQueue) cancel(t ticket) { q.entries[t].x = -1 }

func (q *radixQueue) file(t ticket) {
	e := &q.entries[t]
	digit := uint(bits.Len64(uint64(e.key^q.last)|1)-1) / digitBits
	value := uint(e.key>>(digit*digitBits&63)) & 63
	page := &q.pages[digit<<digitBits|value]
	e.next, *page = *page, t
	q.filled[digit] |= 1 << value
}

func (q *radixQueue) release(t ticket) { q.entries[t].next, q.unused = q.unused, t }

// pop removes an entry with the lowest key.
func (q *radixQueue) pop() (Cell, bool) {
	for digit := 0; digit < keyDigits; {
		if q.filled[digit] == 0 {
			digit++
			continue
		}
		page := &q.pages[digit<<digitBits|bits.TrailingZeros64(q.filled[digit])]
		t := *page
		e := &q.entries[t]
		if digit > 0 && e.next != 0 { // the keys on this page may differ
			q.filled[digit] &= q.filled[digit] - 1
			*page = 0
			q.last = q.lowestKey(t)
			q.refile(t)
			digit = 0
			continue
		}
		if *page = e.next; e.next == 0 {
			q.filled[digit] &= q.filled[digit] - 1
		}
		q.release(t)
		if e.x >= 0 {
			q.last = e.key
			return Cell{int(e.x), int(e.y)}, true
		}
	}
	return Cell{}, false
}

func (q *radixQueue) lowestKey(list ticket) Cost {
	lowest := q.entries[list].key
	for t := q.entries[list].next; t != 0; t = q.entries[t].next {
		lowest = min(lowest, q.entries[t].key)
	}
	return lowest
}

// refile files a list of entries afresh, and drops those that are cancelled.
func (q *radixQueue) refile(list ticket) {
	for list != 0 {
		t := list
		list = q.entries[t].next
		if q.entries[t].x < 0 {
			q.release(t)
		} else {
			q.file(t)
		}
	}
}

// purge drops every cancelled entry, and keeps the order of the rest.
func (q *radixQueue) purge() {
	for page := range q.pages {
		for link := &q.pages[page]; *link != 0; {
			if t := *link; q.entries[t].x < 0 {
				*link = q.entries[t].next
				q.release(t)
			} else {
				link = &q.entries[t].next
			}
		}
		if q.pages[page] == 0 {
			q.filled[page>>digitBits] &^= 1 << (page & 63)
		}
	}
}
