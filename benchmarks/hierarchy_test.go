package benchmarks_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hud-asteroids/engine/benchmarks/internal/cputime"
	"github.com/hud-asteroids/engine/benchmarks/internal/terrain"
	"github.com/hud-asteroids/engine/internal/movingai"
	"github.com/hud-asteroids/engine/search"
)

// BenchmarkHierarchy compares a hierarchy with Path, on the longer half of a scenario over terrain. It gives how many
// times as fast it is, also with an edit before each query, and what its paths cost over the best once refined.
//
// Targets: 30 times, and 10 with edits; 1% over in the mean and 5% at worst; 24 bytes a cell.
func BenchmarkHierarchy(b *testing.B) {
	for _, c := range []struct {
		name  string
		moves search.Moves
	}{{"8", search.Eight}, {"4", search.Four}} {
		b.Run(c.name, func(b *testing.B) {
			var maps, still, edited float64
			onSpeedSet(b, func(b *testing.B, m movingai.Map) {
				for b.Loop() {
					s, e := compareHierarchy(b, m, c.moves)
					maps, still, edited = maps+1, still+math.Log(s), edited+math.Log(e)
				}
			})
			b.Logf("geometric means: %.1f×, and %.1f× with edits", math.Exp(still/maps), math.Exp(edited/maps))
		})
	}
}

func compareHierarchy(b *testing.B, m movingai.Map, moves search.Moves) (still, edited float64) {
	const rounds = 5
	var w search.Workspace
	var best, found search.Result
	g, random, opts := terrain.Over(m.Grid, 1), rand.New(rand.NewPCG(1, 2)), search.PathOptions{Moves: moves}
	h, rows := search.NewHierarchy(g, moves, 1), movingai.Sample(m.Queries[len(m.Queries)/2:], 40)
	work := 0
	askAll := func(before func()) time.Duration {
		work = 0
		return cputime.Of(func() {
			for _, q := range rows {
				before()
				found = h.Path(found.Path, q.From, q.To, search.HierarchyOptions{})
				work += found.Work
			}
		})
	}
	cold := askAll(func() {})
	b.ReportMetric(float64(cold)/float64(work), "cold-ns/work")

	var exact, warm, repaired time.Duration
	var excess []float64
	for _, q := range rows {
		exact += cputime.Of(func() { best = w.Path(best.Path, g, q.From, q.To, opts) })
		found = w.Refine(h.Path(found.Path, q.From, q.To, search.HierarchyOptions{}).Path, g, opts)
		excess = append(excess, 100*(float64(found.Cost)/float64(best.Cost)-1))
	}
	for range rounds {
		warm += askAll(func() {}) / rounds
	}
	b.ReportMetric(float64(warm)/float64(work), "ns/work")
	for range rounds {
		repaired += askAll(func() {
			// A wall is dug or a cell paved, beside a cell that is open.
			for x, y := 0, 0; ; x, y = random.IntN(g.Width()), random.IntN(g.Height()) {
				if x > 0 && !g.Blocked(x-1, y) && (g.Blocked(x, y) || g.Cost(x, y) != terrain.Road) {
					g.SetBlocked(x, y, false)
					g.SetCost(x, y, terrain.Road)
					return
				}
			}
		}) / rounds
	}

	var mean float64
	for _, e := range excess {
		mean += e / float64(len(excess))
	}
	still, edited = float64(exact)/float64(warm), float64(exact)/float64(repaired)
	b.ReportMetric(still, "speed-up")
	b.ReportMetric(edited, "with-edits")
	b.ReportMetric(float64(warm.Microseconds())/float64(len(rows)), "µs/path")
	b.ReportMetric(mean, "%over-mean")
	b.ReportMetric(slices.Max(excess), "%over-worst")
	b.ReportMetric(float64(h.Bytes())/float64(g.Width()*g.Height()), "B/cell")
	b.ReportMetric(float64(cold)/1e6, "cold-ms")
	return still, edited
}
