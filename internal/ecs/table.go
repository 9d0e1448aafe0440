package ecs

import (
	"iter"
	"slices"

	"github.com/yohamta/donburi"
)

// Table is the entities that share one set of components. It is good until the
// next structural change.
type Table struct {
	Entities []donburi.Entity
	world    *World
	index    int
	first    int // the row of Entities[0]
}

// Tables yields each non-empty table that has all the components. Unlike a
// donburi query it takes no lock and keeps no cache.
func (w *World) Tables(with ...donburi.IComponentType) iter.Seq[Table] {
	return func(yield func(Table) bool) {
		for index, archetype := range w.Archetypes() {
			matches := archetype.Count() > 0
			for i := 0; matches && i < len(with); i++ {
				matches = archetype.Layout().HasComponent(with[i])
			}
			if matches && !yield(Table{archetype.Entities(), w, index, 0}) {
				return
			}
		}
	}
}

// Rows returns up to count of the table's rows, from the one given.
func (t Table) Rows(first, count int) Table {
	t.Entities, t.first = t.Entities[first:min(first+count, len(t.Entities))], t.first+first
	return t
}

// Has reports whether the table's entities have the component.
func (t Table) Has(c donburi.IComponentType) bool {
	return t.world.Archetypes()[t.index].Layout().HasComponent(c)
}

// Column reads one component of a whole table, at about a nanosecond an entity
// where Get takes ten. It reads afresh each time, because donburi's Set replaces pointers.
type Column[T any] struct {
	component *donburi.ComponentType[T]
	rows      []*T
}

// NewColumn returns a column with room for tables of the given length.
func NewColumn[T any](c *donburi.ComponentType[T], capacity int) *Column[T] {
	return &Column[T]{c, make([]*T, 0, capacity)}
}

// Of returns the component of each of t's entities, or nil if they lack it. The
// next call reuses the slice.
func (c *Column[T]) Of(t Table) []*T {
	if !t.Has(c.component) {
		return nil
	}
	storage := t.world.StorageAccessor().Components.Storage(c.component)
	archetype, row := locate(storage.Component, t.index, t.first)
	rows := slices.Grow(c.rows[:0], len(t.Entities))[:len(t.Entities)]
	for i := range rows {
		rows[i] = (*T)(storage.Component(archetype, row))
		row++
	}
	c.rows = rows
	return rows
}

// locate returns an archetype's index and a row in the types that get takes, which
// donburi keeps internal.
func locate[A, R ~int, P any](_ func(A, R) P, archetype, row int) (A, R) {
	return A(archetype), R(row)
}
