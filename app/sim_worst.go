package app

import (
	"fmt"
	"io"
	"time"

	"github.com/hud-asteroids/engine/systems"
)

// worstTick is the slowest tick of a run so far.
type worstTick struct {
	number  int // from 1
	took    time.Duration
	timings []systems.Timing
}

// timeTick runs the tick of some number, and keeps its figures if it is the worst.
func (w *worstTick) timeTick(e *systems.Engine, number int) time.Duration {
	start := time.Now()
	e.Tick()
	took := time.Since(start)
	if took > w.took || w.number == 0 { // a coarse clock may give every tick 0
		w.number, w.took, w.timings = number, took, e.Timings(w.timings[:0])
	}
	return took
}

func (w *worstTick) systems() []systemReport {
	reports := []systemReport{}
	for _, timing := range w.timings {
		reports = append(reports, systemReport{timing.Name, timing.Last})
	}
	return reports
}

func printSystems(out io.Writer, reports []systemReport, ticks int, unit string) {
	all, width := time.Duration(1), 0
	for _, system := range reports {
		all, width = all+system.Total, max(width, len(system.Name))
	}
	for _, system := range reports {
		fmt.Fprintf(out, "  %-*s %9.1f %s %5.1f%%\n", width, system.Name, micros(system.Total)/float64(ticks), unit, 100*micros(system.Total)/micros(all))
	}
}

func micros(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
