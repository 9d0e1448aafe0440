package main

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/hud-asteroids/engine/benchmarks/internal/cputime"
)

// race is one job on one map: some cases, run by us and by each rival.
type race struct {
	cases  int
	ours   func(i int)
	rivals []func(i int)
	// agree says if the answers differ, after every side has run a case.
	agree func(i int) error
}

// A side runs all its cases in a row, as a benchmark would, but their processor time is
// taken in laps so that each lap's best time can come from a quiet moment. Every side gets
// the same number of tries.
const (
	mostLaps  = 20
	leastTime = 250 * time.Millisecond // quick races get more rounds
)

type lapTimes []time.Duration

// takeTurn returns the time of all the laps.
func (best lapTimes) takeTurn(cases int, run func(int)) (total time.Duration) {
	for i := len(best) - 1; i < cases; i += len(best) { // an untimed lap, to win the caches back from the last side
		run(i)
	}
	for lap := range best {
		took := cputime.Of(func() {
			for i := lap; i < cases; i += len(best) {
				run(i)
			}
		})
		if best[lap] == 0 || took < best[lap] {
			best[lap] = took
		}
		total += took
	}
	return total
}

func (best lapTimes) mean(cases int) (nanoseconds float64) {
	for _, took := range best {
		nanoseconds += float64(took) / float64(cases)
	}
	return nanoseconds
}

func (r *race) sides() []func(int) { return append([]func(int){r.ours}, r.rivals...) }

func (r *race) check() error {
	for i := range r.cases {
		for _, run := range r.sides() {
			run(i)
		}
		if err := r.agree(i); err != nil {
			return fmt.Errorf("case %d: %w", i, err)
		}
	}
	return nil
}

// result is how a race went against the fastest rival.
type result struct {
	ours, rival float64 // the mean nanoseconds of a case, from each lap's best time
	plain       float64 // the rival's total time over ours, with no lap left out
}

// run checks every answer, then times the sides in turn.
func (r *race) run(rounds int) (result, error) {
	if err := r.check(); err != nil {
		return result{}, err
	}
	sides := r.sides()
	best, totals := make([]lapTimes, len(sides)), make([]time.Duration, len(sides))
	for side := range best {
		best[side] = make(lapTimes, min(mostLaps, r.cases))
	}
	for round, began := 0, time.Now(); round < rounds || time.Since(began) < leastTime; round++ {
		for side, run := range sides {
			totals[side] += best[side].takeTurn(r.cases, run)
		}
	}
	rival := math.Inf(1)
	for _, times := range best[1:] {
		rival = min(rival, times.mean(r.cases))
	}
	return result{best[0].mean(r.cases), rival, float64(slices.Min(totals[1:])) / float64(totals[0])}, nil
}
