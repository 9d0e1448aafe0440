package ecs

import (
	"reflect"
	"slices"
	"sync"
	"testing"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Each test here states something about donburi itself that this package leans on. If one
// fails after an upgrade, change the code that it names, or drop a guard that is now needless.

func TestDonburiReusesIdsFromOneUp(t *testing.T) { // Find, and every list by entity id
	w := donburi.NewWorld()
	made := w.CreateMany(3, number)
	equal(t, "ids", [3]int{int(made[0].Id()), int(made[1].Id()), int(made[2].Id())}, [3]int{1, 2, 3})
	w.Remove(made[1])
	heir := w.Create(number)
	equal(t, "the heir's id", heir.Id(), made[1].Id())
	equal(t, "valid: old, heir, null", [3]bool{w.Valid(made[1]), w.Valid(heir), w.Valid(donburi.Null)}, [3]bool{false, true, false})
}

func TestDonburiKeepsArchetypesAndRowsInStep(t *testing.T) { // Table and Column
	w := donburi.NewWorld()
	first := w.Create(word)
	made := w.CreateMany(4, number)
	w.Remove(first)
	w.Remove(made[1])
	equal(t, "archetypes, with the empty one", len(w.Archetypes()), 2)
	storage := w.StorageAccessor().Components.Storage(number)
	for row, entity := range w.Archetypes()[1].Entities() {
		equal(t, "cell", (*int)(storage.Component(locate(storage.Component, 1, row))), number.Get(w.Entry(entity)))
	}
}

func TestDonburiCountsOneRowTooManyAfterAMove(t *testing.T) { // Repair
	w := donburi.NewWorld()
	w.Entry(w.Create(number)).AddComponent(word)
	storage := w.StorageAccessor().Components
	index := firstArgument(storage.Move, 1)
	equal(t, "next row, after the one row 0", int(storage.PushComponents(nil, index)), 2)
	storage.Move(index, -1)
	storage.Move(index, -1)
	equal(t, "next row, after two moves to nowhere", int(storage.PushComponents(nil, index)), 1)
}

func TestDonburiDoublesAStorageOnceAtATime(t *testing.T) { // makeRoom
	pushPanics := func(archetypes ...int) bool {
		storage := donburi.NewWorld().StorageAccessor().Components.Storage(number)
		return panics(func() {
			for _, index := range archetypes {
				archetype, _ := locate(storage.Component, index, 0)
				storage.PushComponent(number, archetype)
			}
		})
	}
	equal(t, "one doubling panics", pushPanics(2*firstRoom-1), false)
	equal(t, "two at once panic", pushPanics(2*firstRoom), true)
	equal(t, "two in turn panic", pushPanics(firstRoom, 2*firstRoom), false)
}

func TestDonburiKeepsItsFieldsWhereTheyAreLookedFor(t *testing.T) { // privateOf
	equal(t, "the check", CheckDonburi(), nil)
	equal(t, "a new world", NewWorld(nil).CheckArrangeable(), nil)
}

func TestDonburiCallsCallbacksInOrderFromTheListItself(t *testing.T) { // callbackList.call
	w, calls := donburi.NewWorld(), ""
	say := func(s string) callback { return func(donburi.World, donburi.Entity) { calls += s } }
	fields := privateOf(w)
	for list, register := range map[*[]callback]func(callback){fields.onCreate: w.OnCreate, fields.onRemove: w.OnRemove} {
		register(func(donburi.World, donburi.Entity) { (*list)[2] = say("c") })
		register(say("a"))
		register(say("b"))
	}
	w.Remove(w.Create(number))
	equal(t, "calls", calls, "acac")
}

func TestDonburiHoldsOnlyTheNewEntitysArchetypeInOnCreate(t *testing.T) { // callbacks.unlock
	w := donburi.NewWorld()
	w.Create(word)
	var held []bool
	look := func(_ donburi.World, entity donburi.Entity) {
		equal(t, "valid in a callback", w.Valid(entity), true)
		for _, archetype := range w.Archetypes() {
			lock := (*sync.Mutex)(unsafe.Pointer(reflect.ValueOf(archetype).Elem().FieldByName("lock").UnsafeAddr()))
			free := lock.TryLock()
			if free {
				lock.Unlock()
			}
			held = append(held, !free)
		}
	}
	w.OnCreate(look)
	w.OnRemove(look)
	w.Remove(w.Create(number))
	if want := []bool{false, true, false, false}; !slices.Equal(held, want) {
		t.Errorf("locks held in OnCreate, then in OnRemove: got %v, want %v", held, want)
	}
}

func TestDonburiFindsAnEntityAfreshAfterOnRemove(t *testing.T) { // Flush, which changes rows in there
	w := donburi.NewWorld()
	made := w.CreateMany(3, number)
	w.OnRemove(func(_ donburi.World, entity donburi.Entity) {
		if entity == made[2] {
			w.Remove(made[0])
		}
	})
	w.Remove(made[2])
	if left := w.Archetypes()[0].Entities(); !slices.Equal(left, made[1:2]) {
		t.Errorf("got %v, want %v", left, made[1:2])
	}
}
