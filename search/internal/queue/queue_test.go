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

// Sources with values, and dear links and rules, make keys that each need a window of their own.
func TestARefillLeavesDistantKeysAlone(t *testing.T) {
	const cells = 1000
	var q Buckets
	q.Reserve(cells)
	q.Reset(cells)
	for _, i := range rand.New(rand.NewPCG(1, 0)).Perm(cells) {
		q.Push(uint32(i), grid.Cost(i)*(bucketCount+1001))
	}
	relinked := 0
	for want := range uint32(cells) {
		before := slices.Clone(q.entries)
		if !q.Ready(math.MaxInt64) || q.Pop(make([]uint32, 1), math.MaxInt64)[0] != want {
			t.Fatalf("%d did not come next", want)
		}
		for i, e := range before {
			if e != q.entries[i] {
				relinked++
			}
		}
	}
	if relinked > 20*cells {
		t.Errorf("%d entries were relinked %d times", cells, relinked)
	}
}
