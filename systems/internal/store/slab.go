// Package store is the containers that the engine's parts keep their state in. Each is a
// few slices whose items refer to each other by index, so that a warm tick allocates
// nothing and a copy of the slices is a copy of the state.
package store

// Extend returns s with at least n elements, any new ones zero.
func Extend[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	s = foresee(s, n-len(s), 0)
	clear(s[len(s):n])
	return s[:n]
}

// Slab hands out numbered items and reuses them. Number 0 is never handed out, so
// it can mean none. Taking an item may move the others.
type Slab[T any] struct {
	items []T
	free  []int32
}

// NewSlab returns a slab with room for so many items.
func NewSlab[T any](capacity int) Slab[T] {
	return Slab[T]{make([]T, 1, capacity+1), make([]int32, 0, capacity)}
}

// At returns an item.
func (s *Slab[T]) At(i int32) *T { return &s.items[i] }

// Items returns every item by its number, the free ones too.
func (s *Slab[T]) Items() []T { return s.items }

// Take stores an item, and returns its number.
func (s *Slab[T]) Take(item T) int32 {
	if last := len(s.free) - 1; last >= 0 {
		i := s.free[last]
		s.free, s.items[i] = s.free[:last], item
		return i
	}
	s.items = Extend(s.items, len(s.items)+1)
	s.items[len(s.items)-1] = item
	return int32(len(s.items) - 1)
}

// Give frees an item, which keeps its value until it is taken again.
func (s *Slab[T]) Give(i int32) { s.free = append(s.free, i) }

// foresee makes room for so many more items as are expected, if there is none for those that are needed now.
func foresee[T any](s []T, needed, expected int) []T {
	if cap(s)-len(s) >= needed {
		return s
	}
	return append(make([]T, 0, len(s)+max(needed, expected, len(s))), s...) // slices.Grow would write to all of it
}

// Foresee grows the slab at once by what is expected, if it must grow for what is needed now.
func (s *Slab[T]) Foresee(needed, expected int) {
	s.items = foresee(s.items, needed-len(s.free), expected)
}
