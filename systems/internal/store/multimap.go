package store

import (
	"iter"
	"math/bits"
)

// Multimap lists numbers under keys, such as cells. Clearing it costs only what it holds.
type Multimap struct {
	heads   []int32 // a power of two of them
	entries []entry // from 1
}

type entry struct{ key, value, next int32 }

// NewMultimap returns a multimap with room for so many entries.
func NewMultimap(capacity int) Multimap {
	size := 1 << bits.Len(uint(capacity))
	return Multimap{make([]int32, size), make([]entry, 1, size)}
}

func (m *Multimap) head(key int32) *int32 {
	return &m.heads[Scramble(uint32(key))&uint32(len(m.heads)-1)]
}

// Len returns the number of entries.
func (m *Multimap) Len() int { return len(m.entries) - 1 }

// Add lists a value under a key.
func (m *Multimap) Add(key int, value int32) {
	if len(m.entries) == len(m.heads) {
		old := m.entries[1:]
		*m = NewMultimap(len(m.heads))
		for _, e := range old {
			m.Add(int(e.key), e.value)
		}
	}
	head := m.head(int32(key))
	m.entries = append(m.entries, entry{int32(key), value, *head})
	*head = int32(m.Len())
}

// Values yields what is listed under a key, latest first.
func (m *Multimap) Values(key int) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := *m.head(int32(key)); i != 0; i = m.entries[i].next {
			if e := m.entries[i]; e.key == int32(key) && !yield(e.value) {
				return
			}
		}
	}
}

// Has reports whether anything is listed under a key.
func (m *Multimap) Has(key int) bool {
	for range m.Values(key) {
		return true
	}
	return false
}

// Clear removes every entry.
func (m *Multimap) Clear() {
	for _, e := range m.entries[1:] {
		*m.head(e.key) = 0
	}
	m.entries = m.entries[:1]
}
