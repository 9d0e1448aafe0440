package systems_test

import (
	"os"
	"strconv"
	"testing"
)

// TestScenesKeepEveryPromise plays random scenes that mix every feature, and shrinks the first
// that breaks each promise. SCENE=n plays only that seed, and SEEDS_TIMES plays more.
//
// A new feature goes into scenes_data_test.go and scenes_random_test.go, and a new promise
// into scenes_promises_test.go.
func TestScenesKeepEveryPromise(t *testing.T) {
	t.Parallel()
	first, count := 0, seeds(300)
	if seed, err := strconv.Atoi(os.Getenv("SCENE")); err == nil {
		first, count = seed, 1
	}
	failed := map[string][]int{}
	for seed := first; seed < first+count; seed++ {
		sc := randomScene(seed)
		b := sc.play(t)
		if b == nil {
			continue
		}
		if len(failed[b.promise]) < 2 {
			sc, b = sc.shrink(t, b)
			t.Errorf("SCENE=%d, shrunk: %v\n%v", seed, b, sc)
		}
		failed[b.promise] = append(failed[b.promise], seed)
	}
	for promise, list := range failed {
		t.Logf("%d of %d scenes break %q, first %v", len(list), count, promise, list[:min(len(list), 20)])
	}
}
