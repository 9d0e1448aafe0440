package store

import (
	"slices"

	"github.com/yohamta/donburi"
)

// These check containers that came from a file, which may hold anything.

// In reports whether i is an index of a list.
func In[I ~int | ~int32, T any](i I, list []T) bool { return 0 <= i && int(i) < len(list) }

// Census makes sure that each item of a container has one owner, so that no list is a circle.
type Census []bool

// Claim reports whether there is such an item, and it had no owner yet.
func (c Census) Claim(i int32) bool {
	if !In(i, c) || c[i] {
		return false
	}
	c[i] = true
	return true
}

// Whole reports whether every item has an owner.
func (c Census) Whole() bool { return !slices.Contains(c, false) }

func newCensus(items int, free []int32) (Census, bool) {
	c := make(Census, items)
	return c, c.Claim(0) && !slices.ContainsFunc(free, func(i int32) bool { return !c.Claim(i) })
}

// Census returns one in which item 0 and the free items are claimed, and false if they cannot be.
func (s *Slab[T]) Census() (Census, bool) { return newCensus(len(s.items), s.free) }

// Valid reports whether each slot is either free and zero, or one entity's.
func (t *Table[T]) Valid() bool {
	var zero T
	census, valid := newCensus(len(t.records), t.free)
	if !valid || len(t.members) != len(t.records) {
		return false
	}
	for slot, m := range t.members {
		if free := census[slot]; free != (m.entity == donburi.Null) || free && t.records[slot] != zero || !free && m.round == t.round {
			return false
		}
	}
	return t.count == len(t.records)-1-len(t.free) && t.marked == 0 &&
		!slices.ContainsFunc(t.slots, func(slot int32) bool { return !In(slot, t.records) })
}

// Holds reports whether these lists and the free blocks lie in the pool, and share no room.
func (p *Pool[T]) Holds(lists []Span) bool {
	census := make(Census, len(p.items))
	claim := func(start int32, class int) bool {
		for i := range int64(1) << class {
			if !census.Claim(start + int32(i)) {
				return false
			}
		}
		return true
	}
	for class, start := range p.free {
		for ; start != 0; start = int32(p.items[start]) {
			if !claim(start, class) {
				return false
			}
		}
	}
	return census.Claim(0) && !slices.ContainsFunc(lists, func(s Span) bool {
		return s != Span{} && (s.length <= 0 || !claim(s.start, sizeClass(s.length)))
	})
}
