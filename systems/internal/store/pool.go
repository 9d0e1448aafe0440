package store

import "math/bits"

// Pool stores lists of varying length in one array. Blocks come in powers of two,
// and a free block holds the start of the next free one of its size.
type Pool[T ~uint32 | ~uint64] struct {
	items []T
	free  [32]int32
}

// Span is a list in a pool. The zero Span is empty.
type Span struct{ start, length int32 }

// Len returns the length of the list.
func (s Span) Len() int32 { return s.length }

// NewPool returns a pool with room for lists of this total length.
func NewPool[T ~uint32 | ~uint64](capacity int) Pool[T] {
	// Rounding up to a power of two can double a list.
	return Pool[T]{items: make([]T, 1, 2*capacity+1)}
}

func sizeClass(length int32) int { return bits.Len32(uint32(max(length, 8) - 1)) }

// Take returns a list of undefined contents. It may move the other lists.
func (p *Pool[T]) Take(length int) Span {
	if length == 0 {
		return Span{}
	}
	class := sizeClass(int32(length))
	start := p.free[class]
	if start != 0 {
		p.free[class] = int32(p.items[start])
	} else {
		start = int32(len(p.items))
		p.items = Extend(p.items, len(p.items)+1<<class)
	}
	return Span{start, int32(length)}
}

// Foresee grows the pool at once for so many lists of a length, if it must grow for one.
func (p *Pool[T]) Foresee(length, lists int) {
	if class := sizeClass(int32(length)); p.free[class] == 0 {
		p.items = foresee(p.items, 1<<class, lists<<class)
	}
}

// Give frees a list.
func (p *Pool[T]) Give(s Span) {
	if s.length > 0 {
		class := sizeClass(s.length)
		p.items[s.start], p.free[class] = T(p.free[class]), s.start
	}
}

// Of returns a list's items, which are good until the next Take or Push.
func (p *Pool[T]) Of(s Span) []T { return p.items[s.start : s.start+s.length] }

// Push returns s with one more item.
func (p *Pool[T]) Push(s Span, item T) Span {
	if s.length > 0 && sizeClass(s.length+1) == sizeClass(s.length) {
		s.length++
	} else {
		old := s
		s = p.Take(int(old.length) + 1)
		copy(p.Of(s), p.Of(old))
		p.Give(old)
	}
	p.items[s.start+s.length-1] = item
	return s
}
