package ecs

import (
	"errors"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Archetype is a set of components and the entities that have exactly those, in their order.
type Archetype struct {
	Components []donburi.IComponentType
	Entities   []donburi.Entity
}

// CheckArrangeable returns an error unless [World.Free] and [World.Arrange] work on this world.
func (w *World) CheckArrangeable() error {
	if w.private == nil {
		return errors.New("the world is not one that donburi.NewWorld made")
	}
	return nil
}

// Free returns the handles that new entities will get, the last one first.
func (w *World) Free() []donburi.Entity { return *w.private.free }

// InCallback reports whether an OnCreate or OnRemove callback is running.
func (w *World) InCallback() bool { return w.callbacks.depth() > 0 }

// Arrange gives the world exactly these archetypes, entities and free handles, in this order, and
// runs no callback. Between them the handles must have each id from 1 up once. It leaves the
// components' values for the caller to write.
func (w *World) Arrange(want []Archetype, free []donburi.Entity) {
	w.Repair()
	w.arrangeArchetypes(want)
	ids := len(free)
	for _, a := range want {
		ids += len(a.Entities)
	}
	in := w.private
	if missing := ids + 1 - len(in.locations.LocationMap); missing > 0 {
		w.makeIDs(missing, want[0].Components)
	}
	for _, l := range in.locations.LocationMap[1:] {
		l.Valid = false
	}
	for index, a := range want {
		w.resize(index, len(a.Entities))
		copy(w.Archetypes()[index].Entities(), a.Entities)
		for row, entity := range a.Entities {
			*in.locations.LocationMap[entity.Id()] = location{index, row, true}
			w.Entry(entity) // so that an entry kept from before names this entity again
		}
	}
	in.locations.Len, *in.nextID, *in.free = ids-len(free), uint32(ids+1), append((*in.free)[:0], free...)
	w.highestID = max(w.highestID, uint32(ids))
}

// arrangeArchetypes keeps the archetypes that are in their places, and replaces the rest.
func (w *World) arrangeArchetypes(want []Archetype) {
	have, kept := w.Archetypes(), 0
	for kept < min(len(have), len(want)) && have[kept].LayoutMatches(want[kept].Components) {
		kept++
	}
	if kept < len(have) {
		for index := kept; index < len(have); index++ {
			w.resize(index, 0)
		}
		w.private.archetypes.SetLen(kept)
		w.private.layouts.SetLen(kept)
		w.repaired = kept
		// A query remembers archetypes by their number, under the world's id.
		*w.private.id = newWorld().Id()
	}
	for _, a := range want[kept:] {
		w.CreateMany(0, a.Components...)
		w.makeRoom(a.Components...)
	}
	w.Repair()
}

// makeIDs has donburi make its records of more ids, by creating entities that Arrange then overwrites.
func (w *World) makeIDs(count int, components []donburi.IComponentType) {
	in := w.private
	listeners := *in.onCreate
	*in.onCreate, *in.free, *in.nextID = nil, (*in.free)[:0], uint32(len(in.locations.LocationMap))
	w.CreateMany(count, components...)
	*in.onCreate = listeners
}

// resize adds or drops rows at the end of an archetype.
func (w *World) resize(index, rows int) {
	archetype, storage := w.Archetypes()[index], w.StorageAccessor().Components
	for archetype.Count() < rows {
		storage.PushComponents(archetype.ComponentTypes(), firstArgument(storage.Move, index))
		archetype.PushEntity(donburi.Null)
	}
	for last := archetype.Count() - 1; last >= rows; last-- {
		storage.Remove(archetype, secondArgument(storage.Remove, last))
		archetype.SwapRemove(last)
	}
}

func secondArgument[A any, B ~int](_ func(A, B), n int) B { return B(n) }

// Values passes each row's value of one of an archetype's components to use.
func (w *World) Values(index int, c donburi.IComponentType, use func(row int, value unsafe.Pointer)) {
	storage := w.StorageAccessor().Components.Storage(c)
	for row := range w.Archetypes()[index].Count() {
		use(row, storage.Component(locate(storage.Component, index, row)))
	}
}
