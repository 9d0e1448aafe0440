package main

import (
	"fmt"
	"math"
	"time"
)

// race is one job on one map: some cases, run by us and by each rival.
type race struct {
	cases  int
	ours   func(i int)
	rivals []func(i int)
	// agree says if the answers differ, after every side has run a case.
	agree func(i int) error
}

// A side runs all its cases in a row, as a benchmark would, but they are timed
// in laps so that each lap's best time can come from a quiet moment.
const (
	mostLaps  = 20
	leastTurn = 30 * time.Millisecond // a quick side repeats its cases for this long
)

type lapTimes []time.Duration

func (best lapTimes) takeTurn(cases int, run func(int)) {
	for began := time.Now(); time.Since(began) < leastTurn; {
		for lap := range best {
			start := time.Now()
			for i := lap; i < cases; i += len(best) {
				run(i)
			}
			if took := time.Since(start); best[lap] == 0 || took < best[lap] {
				best[lap] = took
			}
		}
	}
}

func (best lapTimes) mean(cases int) (nanoseconds float64) {
	for _, took := range best {
		nanoseconds += float64(took) / float64(cases)
	}
	return nanoseconds
}

// run checks every answer, then times the sides in turn. It returns the mean time
// of a case, for us and for the fastest rival, from each lap's best time.
func (r *race) run(rounds int) (ours, rival float64, err error) {
	sides := append([]func(int){r.ours}, r.rivals...)
	for i := range r.cases {
		for _, run := range sides {
			run(i)
		}
		if err := r.agree(i); err != nil {
			return 0, 0, fmt.Errorf("case %d: %w", i, err)
		}
	}
	best := make([]lapTimes, len(sides))
	for side := range best {
		best[side] = make(lapTimes, min(mostLaps, r.cases))
	}
	for range rounds {
		for side, run := range sides {
			best[side].takeTurn(r.cases, run)
		}
	}
	rival = math.Inf(1)
	for _, times := range best[1:] {
		rival = min(rival, times.mean(r.cases))
	}
	return best[0].mean(r.cases), rival, nil
}
