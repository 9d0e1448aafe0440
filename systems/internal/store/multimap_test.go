package store_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/systems/internal/store"
)

func TestAMultimapIsAMapOfLists(t *testing.T) {
	random, m := rand.New(rand.NewPCG(1, 2)), store.NewMultimap(0)
	for round := range 20 {
		want := map[int][]int32{}
		for value := range int32(random.IntN(40 * (round + 1))) {
			key := random.IntN(100)
			m.Add(key, value)
			want[key] = slices.Insert(want[key], 0, value)
		}
		for key := range 100 {
			if got := slices.Collect(m.Values(key)); !slices.Equal(got, want[key]) || m.Has(key) != (len(got) > 0) {
				t.Fatalf("round %d, key %d: got %v, want %v", round, key, got, want[key])
			}
		}
		m.Clear()
	}
}
