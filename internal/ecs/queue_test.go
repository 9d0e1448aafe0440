package ecs

import (
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/yohamta/donburi"
)

// spawnLog is an Observer that lists the entities made.
type spawnLog []donburi.Entity

func (l *spawnLog) Changed(entity donburi.Entity, spawned bool) {
	if spawned {
		*l = append(*l, entity)
	}
}

func componentTypes(n int) []*donburi.ComponentType[int] {
	types := make([]*donburi.ComponentType[int], n)
	for i := range types {
		types[i] = donburi.NewComponentType[int]()
	}
	return types
}

// Components come into use one by one, so some are first used among many archetypes.
func TestQueuedChangesMatchAMapOfMaps(t *testing.T) {
	type values = map[*donburi.ComponentType[int]]int
	types, random := componentTypes(18), rand.New(rand.NewPCG(1, 2))
	w, q, made, want := NewWorld(nil), new(Queue), spawnLog{donburi.Null}, map[donburi.Entity]values{}
	for round := range 360 {
		var spawns []values
		for range 16 {
			inUse := types[:1+round/20]
			given, parts := values{}, []Part{}
			for range 1 + random.IntN(6) {
				c, n := inUse[random.IntN(len(inUse))], random.Int()
				given[c], parts = n, append(parts, BriefPart(q, c, n))
			}
			entity := made[len(made)-1-random.IntN(min(len(made), 60))] // it may be gone
			switch has := want[entity]; random.IntN(7) {
			case 0, 1:
				q.Spawn(parts)
				spawns = append(spawns, given)
			case 2, 3:
				if q.Attach(entity, parts); has != nil {
					maps.Copy(has, given)
				}
			case 4, 5:
				c := inUse[random.IntN(len(inUse))]
				q.Detach(entity, c)
				if delete(has, c); len(has) == 0 {
					delete(want, entity)
				}
			default:
				if has != nil {
					q.Remove(entity)
					delete(want, entity)
				}
			}
		}
		before := len(made)
		q.Apply(w, &made)
		q.Recycle()
		for i, entity := range made[before:] {
			want[entity] = spawns[i]
		}
	}
	equal(t, "archetypes enough for three doublings", len(w.Archetypes()) > 4*firstRoom, true)
	equal(t, "entities", w.Len(), len(want))
	for _, entity := range made {
		got := values{}
		for _, c := range types {
			if n := Get(w, c, entity); n != nil {
				got[c] = *n
			}
		}
		if !maps.Equal(got, want[entity]) {
			t.Fatalf("%v: got %v, want %v", entity, got, want[entity])
		}
	}
}

func TestAComponentLongUnusedFindsRoom(t *testing.T) {
	types := componentTypes(11)
	for name, change := range map[string]func(*Queue, donburi.Entity){
		"spawn": func(q *Queue, _ donburi.Entity) {
			q.Spawn([]Part{BriefPart(q, number, 7), BriefPart(q, types[1], 0)})
		},
		"attach": func(q *Queue, old donburi.Entity) { q.Attach(old, []Part{BriefPart(q, types[1], 0)}) },
		"detach": func(q *Queue, old donburi.Entity) { q.Detach(old, word) },
	} {
		// Archetype 256, where makeRoom pushes, has rows of its own.
		for _, archetypes := range []int{2*firstRoom - 1, 2 * firstRoom, 4 * firstRoom} {
			w, q := NewWorld(nil), new(Queue)
			made := spawnLog{w.Create(number, word)}
			*Get(w, number, made[0]) = 7
			var others []donburi.Entity
			for set := 1; set < archetypes; set++ {
				var layout []donburi.IComponentType
				for bit, c := range types {
					if (2*set+1)>>bit&1 == 1 {
						layout = append(layout, c)
					}
				}
				if set == firstRoom {
					layout = append(layout, number)
				}
				w.makeRoom(slices.DeleteFunc(slices.Clone(layout), func(c donburi.IComponentType) bool { return c == number })...)
				others = append(others, w.Create(layout...))
			}
			*Get(w, number, others[firstRoom-1]) = 9
			change(q, made[0])
			q.Apply(w, &made)
			equal(t, name, [2]int{*Get(w, number, made[len(made)-1]), *Get(w, number, others[firstRoom-1])}, [2]int{7, 9})
		}
	}
}

func TestSpentValuesAreLetGo(t *testing.T) {
	type large = [64]int
	holder := donburi.NewComponentType[*large]()
	for name, use := range map[string]func(*Queue, *large){
		"brief":          func(q *Queue, value *large) { BriefPart(q, holder, value); q.Recycle() },
		"lasting, reset": func(q *Queue, value *large) { LastingPart(q, holder, value); q.Reset(0) },
		"lasting": func(q *Queue, value *large) {
			q.Attach(donburi.Null, []Part{LastingPart(q, holder, value)})
			q.Apply(NewWorld(nil), new(spawnLog))
			for range bufferSize {
				LastingPart(q, holder, nil)
			}
		},
	} {
		q, value := new(Queue), new(large)
		use(q, value)
		watched := weak.Make(value)
		runtime.GC()
		equal(t, name+": freed", watched.Value() == nil, true)
		runtime.KeepAlive(q)
	}
}
