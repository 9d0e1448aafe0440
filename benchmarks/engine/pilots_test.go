package engine

import (
	"flag"
	"testing"

	"github.com/hud-asteroids/engine/systems/asteroids"
)

var firstSeed = flag.Uint64("first-seed", 1, "the first of the seeds that BenchmarkPilots plays")

// BenchmarkPilots plays the default game with each autopilot. Its figures are exact.
//
// Targets: a hit a run for the static pilot, and for the forecast pilot at most a tenth as many, with no less energy.
func BenchmarkPilots(b *testing.B) {
	const seeds, ticks = 100, 7200
	for b.Loop() {
		for _, pilot := range []asteroids.Pilot{asteroids.Static, asteroids.Forecast} {
			hits, energy := 0, 0
			for seed := range uint64(seeds) {
				game, err := asteroids.New(asteroids.Config{Seed: *firstSeed + seed, Pilot: pilot})
				must(b, err)
				for range ticks {
					game.Engine().Tick()
				}
				hits, energy = hits+game.State().Hits, energy+game.State().Pickups
			}
			b.ReportMetric(float64(hits), pilot.String()+"-hits")
			b.ReportMetric(float64(energy), pilot.String()+"-energy")
		}
	}
}
