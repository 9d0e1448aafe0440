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
		var keys, all []Cost // those that wait, and every one by its cell
		last := Cost(0)
		for range 500 + random.IntN(50) {
			if random.IntN(2) == 0 && q.spare() > 0 {
				keys = append(keys, last+Cost(random.Int64N(1<<random.IntN(44))))
				q.push(uint32(len(all)), keys[len(keys)-1])
				all = append(all, keys[len(keys)-1])
				continue
			}
			if q.ready(math.MaxInt64) != (len(keys) > 0) {
				t.Fatalf("seed %d: ready is wrong about %v", seed, keys)
			} else if len(keys) == 0 {
				continue
			}
			last = all[q.pop(make([]uint32, 1), math.MaxInt64)[0]]
			at, lowest := slices.Index(keys, last), slices.Min(keys)
			if at < 0 || last>>q.shift != lowest>>q.shift || q.exact && last != lowest {
				t.Fatalf("seed %d: popped %d from %v", seed, last, keys)
			}
			keys = slices.Delete(keys, at, at+1)
		}
	}
}

func TestATreeSurvivesAFullQueue(t *testing.T) {
	g, _ := NewGrid(40, 40, Bounded)
	for i := range 40 * 40 {
		g.SetCost(i%40, i/40, uint8(1+i*i%7))
	}
	var trees [2]tree
	for k := range trees {
		tr := &trees[k]
		tr.reserve(&g.shape)
		tr.start(rules{FieldOptions: FieldOptions{Moves: Eight, Size: 1}, grid: g}, Cell{})
		for batch := tr.next(); len(batch) > 0; batch = tr.next() {
			if k == 1 {
				tr.queue.room = tr.queue.waiting
			}
			tr.expand(batch)
		}
	}
	if !slices.Equal(trees[0].costs, trees[1].costs) || len(trees[1].touched) != 40*40 {
		t.Error("the costs differ")
	}
}
