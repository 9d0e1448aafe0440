package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestQueuePopsFromTheLowestBucketOrTheLowestKey(t *testing.T) {
	const cells = 20
	var q bucketQueue
	q.reserve(cells)
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		q.reset(cells)
		q.shift, q.exact = uint(random.IntN(28)), seed%2 == 0
		var keys []Cost
		last := Cost(0)
		for range 500 + random.IntN(50) {
			if random.IntN(2) == 0 && !q.full() {
				keys = append(keys, last+Cost(random.Int64N(1<<random.IntN(44))))
				q.push(keys[len(keys)-1], Cell{})
				continue
			}
			e := q.pop(math.MaxInt64)
			if (e == nil) != (len(keys) == 0) {
				t.Fatalf("seed %d: popped %v from %v", seed, e, keys)
			} else if e == nil {
				continue
			}
			at, lowest := slices.Index(keys, e.key), slices.Min(keys)
			if at < 0 || e.key>>q.shift != lowest>>q.shift || q.exact && e.key != lowest {
				t.Fatalf("seed %d: popped %d from %v", seed, e.key, keys)
			}
			keys, last = slices.Delete(keys, at, at+1), e.key
		}
	}
}
