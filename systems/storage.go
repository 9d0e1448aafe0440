package systems

import (
	"math/bits"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
)

// extend returns s with at least n elements, any new ones zero.
func extend[T any](s []T, n int) []T {
	var zero T
	for len(s) < n {
		s = append(s, zero)
	}
	return s
}

// packed is a cell of the grid in four bytes.
type packed uint32

func pack(c search.Cell) packed    { return packed(c.Y<<16 | c.X) }
func (p packed) cell() search.Cell { return search.Cell{X: int(p & 0xffff), Y: int(p >> 16)} }

// slab hands out numbered items and reuses them. Number 0 is never handed out, so
// it can mean none. Taking an item may move the others.
type slab[T any] struct {
	items []T
	free  []int32
}

func newSlab[T any](capacity int) slab[T] {
	return slab[T]{make([]T, 1, capacity+1), make([]int32, 0, capacity)}
}

func (s *slab[T]) take(item T) int32 {
	if last := len(s.free) - 1; last >= 0 {
		i := s.free[last]
		s.free, s.items[i] = s.free[:last], item
		return i
	}
	s.items = append(s.items, item)
	return int32(len(s.items) - 1)
}

func (s *slab[T]) give(i int32) { s.free = append(s.free, i) }

// roster keeps a record for each entity that answers a roll call. It finds out about
// removals, direct ones too, by who is absent.
type roster[T any] struct {
	slab[T]
	members         []member // by slot
	slots           []int32  // by entity id
	call            uint32
	count, answered int
}

type member struct {
	entity donburi.Entity // Null in a free slot
	call   uint32
}

func newRoster[T any](capacity int) roster[T] {
	return roster[T]{slab: newSlab[T](capacity), members: make([]member, 1, capacity+1), slots: make([]int32, 0, capacity)}
}

// slot returns an entity's slot, or 0.
func (r *roster[T]) slot(entity donburi.Entity) int32 {
	if id := int(entity.Id()); id < len(r.slots) && r.members[r.slots[id]].entity == entity {
		return r.slots[id]
	}
	return 0
}

// find returns an entity's record, or nil.
func (r *roster[T]) find(entity donburi.Entity) *T {
	if slot := r.slot(entity); slot != 0 {
		return &r.items[slot]
	}
	return nil
}

// answer marks an entity present, and gives it a zero record if it is new.
func (r *roster[T]) answer(entity donburi.Entity) int32 {
	r.answered++
	slot := r.slot(entity)
	if slot == 0 {
		slot = r.enrol(entity)
	}
	r.members[slot].call = r.call
	return slot
}

func (r *roster[T]) enrol(entity donburi.Entity) int32 {
	var zero T
	slot := r.take(zero)
	r.members, r.slots = extend(r.members, int(slot)+1), extend(r.slots, int(entity.Id())+1)
	r.members[slot], r.slots[entity.Id()] = member{entity, r.call - 1}, slot
	r.count++
	return slot
}

func (r *roster[T]) drop(slot int32) {
	var zero T
	r.members[slot].entity, r.items[slot] = donburi.Null, zero
	r.give(slot)
	r.count--
}

// endCall drops those who did not answer, after passing each to leave, and begins
// the next call. A dropped record is zero.
func (r *roster[T]) endCall(leave func(slot int32)) {
	for slot := int32(1); r.count > r.answered; slot++ {
		if m := &r.members[slot]; m.entity != donburi.Null && m.call != r.call {
			leave(slot)
			r.drop(slot)
		}
	}
	r.call++
	r.answered = 0
}

// pool stores lists of varying length in one array. Blocks come in powers of two,
// and a free block holds the start of the next free one of its size.
type pool[T ~uint32 | ~uint64] struct {
	items []T
	free  [32]int32
}

// span is a list in a pool. The zero span is empty.
type span struct{ start, length int32 }

func newPool[T ~uint32 | ~uint64](capacity int) pool[T] {
	// Rounding up to a power of two can double a list.
	return pool[T]{items: make([]T, 1, 2*capacity+1)}
}

func sizeClass(length int32) int { return bits.Len32(uint32(max(length, 8) - 1)) }

// take returns a list of undefined contents. It may move the other lists.
func (p *pool[T]) take(length int) span {
	if length == 0 {
		return span{}
	}
	class := sizeClass(int32(length))
	start := p.free[class]
	if start != 0 {
		p.free[class] = int32(p.items[start])
	} else {
		start = int32(len(p.items))
		p.items = extend(p.items, len(p.items)+1<<class)
	}
	return span{start, int32(length)}
}

func (p *pool[T]) give(s span) {
	if s.length > 0 {
		class := sizeClass(s.length)
		p.items[s.start], p.free[class] = T(p.free[class]), s.start
	}
}

func (p *pool[T]) of(s span) []T { return p.items[s.start : s.start+s.length] }

// push returns s with one more item.
func (p *pool[T]) push(s span, item T) span {
	if s.length > 0 && sizeClass(s.length+1) == sizeClass(s.length) {
		s.length++
	} else {
		old := s
		s = p.take(int(old.length) + 1)
		copy(p.of(s), p.of(old))
		p.give(old)
	}
	p.items[s.start+s.length-1] = item
	return s
}
