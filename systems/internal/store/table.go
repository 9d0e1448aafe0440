package store

import (
	"slices"

	"github.com/yohamta/donburi"
)

// Table keeps a record for each of some entities, in numbered slots from 1. It learns of
// removals, direct ones too, by mark and sweep: its owner marks every entity that it
// finds in the world, and then sweeps the rest away.
type Table[T any] struct {
	records       Slab[T]
	members       []member // by slot
	slots         []int32  `state:"unhashed"` // by entity id
	round         uint32   `state:"unhashed"`
	count, marked int
}

type member struct {
	entity donburi.Entity // Null in a free slot
	round  uint32         `state:"unhashed"` // in which it was last marked
}

// NewTable returns a table with room for so many entities.
func NewTable[T any](capacity int) Table[T] {
	return Table[T]{records: NewSlab[T](capacity), members: make([]member, 1, capacity+1), slots: make([]int32, 0, capacity)}
}

// Reserve makes room for so many more entities.
func (t *Table[T]) Reserve(more int) {
	t.records.items, t.records.free = slices.Grow(t.records.items, more), slices.Grow(t.records.free, more)
	t.members, t.slots = slices.Grow(t.members, more), slices.Grow(t.slots, more)
}

// At returns the record in a slot. That of a free slot, or of slot 0, is zero.
func (t *Table[T]) At(slot int32) *T { return &t.records.items[slot] }

// Records returns every record by its slot.
func (t *Table[T]) Records() []T { return t.records.items }

// Entity returns whose a slot is, or donburi.Null.
func (t *Table[T]) Entity(slot int32) donburi.Entity { return t.members[slot].entity }

// Slot returns an entity's slot, or 0.
func (t *Table[T]) Slot(entity donburi.Entity) int32 {
	if id := int(entity.Id()); id < len(t.slots) && t.members[t.slots[id]].entity == entity {
		return t.slots[id]
	}
	return 0
}

// Find returns an entity's record, or nil.
func (t *Table[T]) Find(entity donburi.Entity) *T {
	if slot := t.Slot(entity); slot != 0 {
		return t.At(slot)
	}
	return nil
}

// Mark keeps an entity through the next sweep, and gives it a zero record if it is new.
// Mark each entity once between sweeps.
func (t *Table[T]) Mark(entity donburi.Entity) int32 {
	t.marked++
	slot := t.Slot(entity)
	if slot == 0 {
		slot = t.Add(entity)
	}
	t.members[slot].round = t.round
	return slot
}

// Keep marks an entity if it has a record, and returns its slot or 0. Workers may each
// keep different entities at once, as it counts nothing: sweep with SweepKept.
func (t *Table[T]) Keep(entity donburi.Entity) int32 {
	slot := t.Slot(entity)
	if slot != 0 {
		t.members[slot].round = t.round
	}
	return slot
}

// SweepKept is Sweep, after so many entities were kept.
func (t *Table[T]) SweepKept(kept int, leave func(slot int32)) {
	t.marked = kept
	t.Sweep(leave)
}

// Add gives a zero record to an entity that has none, without marking it.
func (t *Table[T]) Add(entity donburi.Entity) int32 {
	var zero T
	slot := t.records.Take(zero)
	t.members, t.slots = Extend(t.members, int(slot)+1), Extend(t.slots, int(entity.Id())+1)
	t.members[slot], t.slots[entity.Id()] = member{entity, t.round - 1}, slot
	t.count++
	return slot
}

// Drop frees a slot.
func (t *Table[T]) Drop(slot int32) {
	var zero T
	t.members[slot].entity, *t.At(slot) = donburi.Null, zero
	t.records.Give(slot)
	t.count--
}

// Sweep drops the entities that were not marked, after passing each to leave.
func (t *Table[T]) Sweep(leave func(slot int32)) {
	for slot := int32(1); t.count > t.marked; slot++ {
		if m := &t.members[slot]; m.entity != donburi.Null && m.round != t.round {
			leave(slot)
			t.Drop(slot)
		}
	}
	t.round++
	t.marked = 0
}
