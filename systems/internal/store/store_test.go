package store

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
)

func TestAPoolHoldsListsApartAndReusesTheirRoom(t *testing.T) {
	random, pool := rand.New(rand.NewPCG(1, 2)), NewPool[uint32](4)
	var spans [12]Span
	var want [len(spans)][]uint32
	for range 5000 {
		i := random.IntN(len(spans))
		if item := random.Uint32(); random.IntN(4) > 0 && len(want[i]) < 64 {
			spans[i], want[i] = pool.Push(spans[i], item), append(want[i], item)
		} else {
			pool.Give(spans[i])
			want[i] = slices.Repeat([]uint32{item}, random.IntN(40))
			spans[i] = pool.Take(len(want[i]))
			copy(pool.Of(spans[i]), want[i])
		}
		for i, span := range spans {
			if !slices.Equal(pool.Of(span), want[i]) {
				t.Fatalf("list %d is %v, want %v", i, pool.Of(span), want[i])
			}
		}
	}
	if most := 1 + (len(spans)+1)*(8+16+32+64); len(pool.items) > most {
		t.Errorf("the pool has grown to %d items, and %d hold any such lists", len(pool.items), most)
	}
}

func TestATableFollowsItsEntities(t *testing.T) {
	random, world, tag := rand.New(rand.NewPCG(3, 4)), donburi.NewWorld(), donburi.NewTag()
	table := NewTable[donburi.Entity](2)
	var live [10]donburi.Entity
	for i := range live {
		live[i] = world.Create(tag)
	}
	for range 500 {
		// The new entity takes the old one's id.
		i := random.IntN(len(live))
		gone, known := live[i], table.Find(live[i]) != nil
		world.Remove(gone)
		live[i] = world.Create(tag)
		passing := world.Create(tag)
		*table.At(table.Add(passing)) = passing
		for _, entity := range live {
			isNew, record := table.Slot(entity) == 0, table.At(table.Mark(entity))
			if isNew != (*record == donburi.Null) || !isNew && *record != entity {
				t.Fatalf("the record of %v is that of %v", entity, *record)
			}
			*record = entity
		}
		var left []donburi.Entity
		table.Sweep(func(slot int32) { left = append(left, *table.At(slot)) })
		if !slices.Contains(left, passing) || slices.Contains(left, gone) != known || len(left) != 1+int(Bit(known)) {
			t.Fatalf("%v left, after %v and %v went", left, gone, passing)
		}
		for slot, record := range table.Records() {
			if record != table.Entity(int32(slot)) || table.Find(gone) != nil {
				t.Fatalf("slot %d of %v holds %v", slot, table.Entity(int32(slot)), record)
			}
		}
		world.Remove(passing)
	}
	if slots := len(table.Records()); slots > len(live)+3 {
		t.Errorf("%d slots for %d entities", slots, len(live))
	}
}

func TestGivingBackAnEmptyListLosesNoRoom(t *testing.T) {
	pool := NewPool[uint32](4)
	span := pool.Take(3)
	pool.Give(span)
	pool.Give(Span{})
	if again := pool.Take(3); again != span {
		t.Errorf("got %v, with %v free", again, span)
	}
}
