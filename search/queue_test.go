package search

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// The queue has room for few entries here, so cancelled ones force purges.
func TestRadixQueuePopsTheLowestLiveKey(t *testing.T) {
	const cells = 20
	var q radixQueue
	q.reserve(cells)
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		q.reset(cells)
		keys, tickets, last := map[int]Cost{}, map[int]ticket{}, Cost(0)
		for range 1000 {
			if x := random.IntN(cells); random.IntN(8) > 0 {
				if _, live := keys[x]; live {
					q.cancel(tickets[x])
				}
				keys[x] = last + Cost(random.Int64N(1<<random.IntN(54)))
				tickets[x] = q.push(keys[x], Cell{X: x})
				continue
			}
			c, ok := q.pop()
			if key, live := keys[c.X]; ok != (len(keys) > 0) || ok && (!live || key != slices.Min(slices.Collect(maps.Values(keys)))) {
				t.Fatalf("seed %d: popped %d, %v from %v", seed, c.X, ok, keys)
			} else if ok {
				last = key
				delete(keys, c.X)
			} else {
				q.reset(cells)
			}
		}
	}
}
