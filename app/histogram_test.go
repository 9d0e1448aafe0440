package app

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestPercentilesAgreeWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var h histogram
		all := make([]time.Duration, 1+random.IntN(300))
		for i := range all {
			all[i] = time.Duration(random.Int64() >> random.IntN(63))
			h.add(all[i])
		}
		slices.Sort(all)
		for _, percent := range []int{50, 99} {
			want := all[(len(all)*percent+99)/100-1]
			if got := h.percentile(int64(percent)); (got - want).Abs() > want/250 {
				t.Fatalf("percentile %d of %d durations is %d, want %d", percent, len(all), got, want)
			}
		}
	}
	if got := new(histogram).percentile(50); got != 0 {
		t.Errorf("the median of nothing is %d", got)
	}
}
