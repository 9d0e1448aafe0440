package engine

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/hud-asteroids/engine/internal/movingai"
	"github.com/hud-asteroids/engine/search"
)

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func loadMap(b *testing.B, name string) *search.Grid {
	b.Helper()
	loaded, err := movingai.Load(movingai.DirOrSkip(b), name, 0)
	must(b, err)
	return loaded.Grid
}

// samples is the nanoseconds of several runs of one thing.
type samples []float64

func (s *samples) time(run func()) {
	start := time.Now()
	run()
	*s = append(*s, float64(time.Since(start)))
}

func (s samples) percentile(p int) float64 {
	return slices.Sorted(slices.Values(s))[(len(s)-1)*p/100]
}

func (s samples) mean() float64 {
	sum := 0.0
	for _, ns := range s {
		sum += ns
	}
	return sum / float64(len(s))
}

func memory() runtime.MemStats {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats
}
