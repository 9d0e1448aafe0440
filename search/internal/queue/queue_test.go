package queue

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search/internal/grid"
)

func TestQueuePopsFromTheLowestBucketOrTheLowestKey(t *testing.T) {
	const cells = 20
	var q Buckets
	q.Reserve(cells)
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		q.Reset(cells)
		q.Shift, q.Exact = uint(random.IntN(28)), seed%2 == 0
		var keys, all []grid.Cost // those that wait, and every one by its cell
		last := grid.Cost(0)
		for range 500 + random.IntN(50) {
			if random.IntN(2) == 0 && q.Spare() > 0 {
				keys = append(keys, last+grid.Cost(random.Int64N(1<<random.IntN(44))))
				q.Push(uint32(len(all)), keys[len(keys)-1])
				all = append(all, keys[len(keys)-1])
				continue
			}
			if q.Ready(math.MaxInt64) != (len(keys) > 0) {
				t.Fatalf("seed %d: ready is wrong about %v", seed, keys)
			} else if len(keys) == 0 {
				continue
			}
			last = all[q.Pop(make([]uint32, 1), math.MaxInt64)[0]]
			at, lowest := slices.Index(keys, last), slices.Min(keys)
			if at < 0 || last>>q.Shift != lowest>>q.Shift || q.Exact && last != lowest {
				t.Fatalf("seed %d: popped %d from %v", seed, last, keys)
			}
			keys = slices.Delete(keys, at, at+1)
		}
	}
}
