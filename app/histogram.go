package app

import (
	"math/bits"
	"time"
)

// keptBits is how many leading bits of a duration tell its bucket, which makes the error under 0.4%.
const keptBits = 8

// histogram gives percentiles of any number of durations in a fixed space.
type histogram struct {
	counts [64 - keptBits][1 << keptBits]int64 // by the bits dropped, then by those kept
	total  int64
}

func (h *histogram) add(d time.Duration) {
	dropped := max(bits.Len64(uint64(d))-keptBits, 0)
	h.counts[dropped][d>>dropped]++
	h.total++
}

// percentile returns the least duration that so many in a hundred do not exceed, or 0 if there are none.
func (h *histogram) percentile(percent int64) time.Duration {
	rank := (h.total*percent + 99) / 100
	for dropped := range h.counts {
		for kept, count := range &h.counts[dropped] {
			if rank -= count; rank <= 0 {
				return time.Duration(kept)<<dropped + 1<<dropped>>1 // the middle of the bucket
			}
		}
	}
	return 0
}
