// Package ecs wraps a donburi world so that its traps cannot spring.
//
//   - world.go: stale handles, global counters, and donburi's own bookkeeping.
//   - table.go: reading components in bulk, with no lock and no cache.
//   - callbacks.go: what runs before and after a world's OnCreate and OnRemove callbacks.
//   - queue.go and part.go: structural changes that wait until they are safe.
//   - arrange.go: putting a world back as it was, with the same handles in the same order.
//   - private.go: the only way to donburi's private fields, and the check that they are as expected.
//
// It leans on donburi's internals. donburi_test.go states each assumption.
package ecs

import (
	"sync"

	"github.com/yohamta/donburi"
)

// World is a donburi world with guards.
type World struct {
	donburi.World
	highestID uint32
	repaired  int   // archetypes
	room      []int // by component id: how many archetypes its storage is known to hold
	callbacks callbacks
	private   *private // nil if the world is not donburi's own type
}

// creating serializes donburi.NewWorld, which counts worlds in an unlocked global.
var creating sync.Mutex

func newWorld() donburi.World {
	creating.Lock()
	defer creating.Unlock()
	return donburi.NewWorld()
}

// NewWorld guards the given world, or a new one if it is nil.
func NewWorld(inner donburi.World) *World {
	if inner == nil {
		inner = newWorld()
	}
	w := &World{World: inner, private: privateOf(inner)}
	for table := range w.Tables() {
		for _, entity := range table.Entities {
			w.noteID(entity)
		}
	}
	w.interceptCallbacks()
	return w
}

func (w *World) noteID(entity donburi.Entity) {
	w.highestID = max(w.highestID, uint32(entity.Id()))
}

// Find returns the entry of a live entity, or nil. Unlike donburi's Entry it is
// harmless on a stale handle, and unlike Valid on one from a larger world.
func (w *World) Find(entity donburi.Entity) *donburi.Entry {
	if uint32(entity.Id()) > w.highestID || !w.Valid(entity) {
		return nil
	}
	return w.Entry(entity)
}

// Get returns an entity's component, or nil if it has none or is gone.
func Get[T any](w *World, c *donburi.ComponentType[T], entity donburi.Entity) *T {
	entry := w.Find(entity)
	if entry == nil || !entry.HasComponent(c) {
		return nil
	}
	return c.Get(entry)
}

// Repair makes Create safe after AddComponent and RemoveComponent.
//
// donburi remembers the last row of each archetype, and starts one too high in an
// archetype first reached by a move, so the next Create there is out of range.
// Pushing no components reads that number plus one, and a move to an archetype
// that does not exist takes one off.
func (w *World) Repair() {
	archetypes := w.Archetypes()
	if w.repaired == len(archetypes) {
		return
	}
	storage := w.StorageAccessor().Components
	for ; w.repaired < len(archetypes); w.repaired++ {
		index := firstArgument(storage.Move, w.repaired)
		for last := int(storage.PushComponents(nil, index)); last >= archetypes[w.repaired].Count(); last-- {
			storage.Move(index, -1)
		}
	}
}

// firstRoom is how many archetypes a component's storage starts with room for.
const firstRoom = 256

// makeRoom lets the components be used in any archetype, and in the next new one.
//
// donburi doubles a storage only once when an archetype lies beyond it, which is enough
// only if it holds all the others. Pushing a value just past the end, and dropping it, doubles it too.
func (w *World) makeRoom(components ...donburi.IComponentType) {
	archetypes := w.Archetypes()
	if len(archetypes) <= firstRoom {
		return
	}
	for _, c := range components {
		w.room = extend(w.room, int(c.Id())+1)
		storage, room := w.StorageAccessor().Components.Storage(c), max(w.room[c.Id()], firstRoom)
		for ; room < len(archetypes); room *= 2 {
			rows := 0
			if archetypes[room].Layout().HasComponent(c) {
				rows = archetypes[room].Count()
			}
			archetype, row := locate(storage.Component, room, rows)
			storage.PushComponent(c, archetype)
			storage.SwapRemove(archetype, row)
		}
		w.room[c.Id()] = room
	}
}

// extend returns s with at least n elements, any new ones zero.
func extend[T any](s []T, n int) []T {
	var zero T
	for len(s) < n {
		s = append(s, zero)
	}
	return s
}

// firstArgument converts n to the type of f's first parameter, which donburi keeps internal.
func firstArgument[A, B ~int](_ func(A, B), n int) A { return A(n) }
