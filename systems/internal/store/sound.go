package store

import (
	"slices"

	"github.com/yohamta/donburi"
)

// These check containers that came from a file. Like the parts' own checks, they may panic on an
// index that is out of range, which their caller takes for false.

// Census makes sure that each item of a container has one owner, so that no list is a circle.
type Census []bool

// Claim reports whether an item had no owner yet.
func (c Census) Claim(i int32) (first bool) {
	first, c[i] = !c[i], true
	return first
}

// Whole reports whether every item has an owner.
func (c Census) Whole() bool { return !slices.Contains(c, false) }

// Census returns one in which item 0 and the free items are claimed, and false if any is so twice.
func (s *Slab[T]) Census() (Census, bool) {
	c := make(Census, len(s.items))
	return c, c.Claim(0) && !slices.ContainsFunc(s.free, func(i int32) bool { return !c.Claim(i) })
}

// Sound reports whether each slot is either free or one entity's.
func (t *Table[T]) Sound() bool {
	census, sound := t.records.Census()
	count := 0
	for slot, m := range t.members {
		if m.entity != donburi.Null {
			sound = sound && census.Claim(int32(slot)) && t.Slot(m.entity) == int32(slot)
			count++
		}
	}
	return sound && census.Whole() && count == t.count && t.marked == 0 && len(t.members) == len(census) &&
		!slices.ContainsFunc(t.slots, func(slot int32) bool { return slot < 0 || int(slot) >= len(census) })
}

// Sound reports whether every list of the multimap ends.
func (m *Multimap) Sound() bool {
	for i, e := range m.entries {
		if i > 0 && int(e.next) >= i {
			return false
		}
	}
	return !slices.ContainsFunc(m.heads, func(i int32) bool { return i != 0 && int(i) >= len(m.entries) }) &&
		len(m.entries) <= len(m.heads) && len(m.heads)&(len(m.heads)-1) == 0
}

// Holds reports whether these lists and the free blocks share no room.
func (p *Pool[T]) Holds(lists []Span) bool {
	census := make(Census, len(p.items))
	claim := func(start int32, class int) bool {
		for i := range int32(1) << class {
			if !census.Claim(start + i) {
				return false
			}
		}
		return class < 31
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
