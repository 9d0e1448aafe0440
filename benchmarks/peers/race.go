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

// lapsPerRound is how many pieces the cases are timed in. Short laps let each
// side's best times come from quiet moments, but no case runs twice in a row,
// which would let the processor learn its branches.
const lapsPerRound = 20

// leastTime gives quick races more rounds.
const leastTime = 100 * time.Millisecond

// run checks every answer, then times the sides in turn. It returns the mean time
// of a case, for us and for the fastest rival, from each lap's best round.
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
	laps := min(lapsPerRound, r.cases)
	best := make([][lapsPerRound]time.Duration, len(sides))
	for round, began := 0, time.Now(); round < rounds || time.Since(began) < leastTime; round++ {
		for lap := range laps {
			for side, run := range sides {
				start := time.Now()
				for i := lap; i < r.cases; i += laps {
					run(i)
				}
				if took := time.Since(start); round == 0 || took < best[side][lap] {
					best[side][lap] = took
				}
			}
		}
	}
	mean := func(side int) (nanoseconds float64) {
		for _, took := range best[side] {
			nanoseconds += float64(took) / float64(r.cases)
		}
		return nanoseconds
	}
	rival = math.Inf(1)
	for side := 1; side < len(sides); side++ {
		rival = min(rival, mean(side))
	}
	return mean(0), rival, nil
}
