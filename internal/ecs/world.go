// Package ecs wraps a donburi world so that its traps cannot spring: global
// counters and caches, stale handles, and the row count that an archetype move corrupts.
package ecs

import (
	"sync"

	"github.com/yohamta/donburi"
)

// World is a donburi world with guards.
type World struct {
	donburi.World
	highestID uint32
	repaired  int
}

// creating serializes donburi.NewWorld, which counts worlds in an unlocked global.
var creating sync.Mutex

// NewWorld guards the given world, or a new one if it is nil.
func NewWorld(inner donburi.World) *World {
	if inner == nil {
		creating.Lock()
		inner = donburi.NewWorld()
		creating.Unlock()
	}
	w := &World{World: inner}
	for table := range w.Tables() {
		for _, entity := range table.Entities {
			w.noteID(inner, entity)
		}
	}
	inner.OnCreate(w.noteID)
	return w
}

func (w *World) noteID(_ donburi.World, entity donburi.Entity) {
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

// firstArgument converts n to the type of f's first parameter, which donburi keeps internal.
func firstArgument[A, B ~int](_ func(A, B), n int) A { return A(n) }
