package store

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/yohamta/donburi"
)

// Table keeps a record for each of some entities, in numbered slots from 1. It learns of
// removals, direct ones too, by mark and sweep: its owner marks every entity that it
// finds in the world, and then sweeps the rest away.
//
// A new entity gets the lowest free slot, so the slots in use say all that is to come.
type Table[T comparable] struct {
	records       []T
	members       []member // by slot
	free          slotHeap
	slots         []int32 `state:"unhashed"` // by entity id
	round         uint32  `state:"unhashed"`
	count, marked int
}

type member struct {
	entity donburi.Entity // Null in a free slot
	round  uint32         `state:"unhashed"` // in which it was last marked
}

// slotHeap is a heap, lowest first. It grows and shrinks in place, as heap.Push would allocate.
type slotHeap []int32

func (h *slotHeap) Len() int           { return len(*h) }
func (h *slotHeap) Less(i, j int) bool { return (*h)[i] < (*h)[j] }
func (h *slotHeap) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *slotHeap) Push(any)           {}
func (h *slotHeap) Pop() any           { return nil }

// NewTable returns a table with room for so many entities.
func NewTable[T comparable](capacity int) Table[T] {
	t := Table[T]{records: make([]T, 1), members: make([]member, 1)}
	t.Reserve(capacity)
	return t
}

// Reserve makes room for so many more entities.
func (t *Table[T]) Reserve(more int) {
	t.records, t.free = slices.Grow(t.records, more), slices.Grow(t.free, more)
	t.members, t.slots = slices.Grow(t.members, more), slices.Grow(t.slots, more)
}

// At returns the record in a slot. That of a free slot, or of slot 0, is zero.
func (t *Table[T]) At(slot int32) *T { return &t.records[slot] }

// Records returns every record by its slot.
func (t *Table[T]) Records() []T { return t.records }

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
	slot := int32(len(t.records))
	if last := len(t.free) - 1; last >= 0 {
		heap.Pop(&t.free)
		slot, t.free = t.free[last], t.free[:last]
	}
	t.fill(slot, entity)
	return slot
}

func (t *Table[T]) fill(slot int32, entity donburi.Entity) {
	t.records, t.members, t.slots = Extend(t.records, int(slot)+1), Extend(t.members, int(slot)+1), Extend(t.slots, int(entity.Id())+1)
	t.members[slot], t.slots[entity.Id()] = member{entity, t.round - 1}, slot
	t.count++
}

// MaxEntities is the most entities, and so the highest id, in a file.
const MaxEntities = 1 << 22

// Append gives an entity from a file the slot after the last, so that a list of records gets back
// its numbers. For donburi.Null, or an entity that cannot have a record, it leaves that slot free and returns 0.
func (t *Table[T]) Append(entity donburi.Entity) int32 {
	slot, id := int32(len(t.records)), int64(entity.Id())
	if id == 0 || id > MaxEntities || t.Slot(entity) != 0 {
		t.records, t.members, t.free = Extend(t.records, int(slot)+1), append(t.members, member{}), append(t.free, slot)
		return 0
	}
	var newer int32 // a removed entity keeps its record until the next sweep, and its id may be in use again
	if id < int64(len(t.slots)) && t.Entity(t.slots[id]).Version() > entity.Version() {
		newer = t.slots[id]
	}
	t.fill(slot, entity)
	t.slots[id] = cmp.Or(newer, slot)
	return slot
}

// Drop frees a slot.
func (t *Table[T]) Drop(slot int32) {
	var zero T
	t.members[slot].entity, *t.At(slot) = donburi.Null, zero
	t.free = append(t.free, slot)
	heap.Push(&t.free, nil)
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
