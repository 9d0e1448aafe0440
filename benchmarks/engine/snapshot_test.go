package engine

import (
	"bytes"
	"testing"

	"github.com/hud-asteroids/engine/systems"
)

// BenchmarkSnapshot rolls the city of BenchmarkNavigators back after every tick.
//
// Target: a snapshot and a restore in at most 5 ticks.
func BenchmarkSnapshot(b *testing.B) {
	const warmUp, ticks = 1200, 200
	for _, name := range []string{"Paris_1_512", "random512-25-0", "8room_000"} {
		b.Run(name, func(b *testing.B) {
			level := loadMap(b, name)
			for b.Loop() {
				c := newCity(b, systems.Config{Map: level, Budget: *budget}, 500)
				c.run(warmUp)
				var s systems.Snapshot
				var tick, take, restore, hash, write, read samples
				// The ticks are timed apart, as they would be slower with their caches emptied by the copying.
				for range ticks {
					tick.time(c.Tick)
				}
				for range ticks {
					take.time(func() { must(b, c.Snapshot(&s)) })
					c.Tick()
					restore.time(func() { must(b, c.Restore(&s)) })
					c.Tick()
				}
				var file bytes.Buffer
				hash.time(func() { c.Hash() })
				write.time(func() { _, err := s.WriteTo(&file); must(b, err) })
				b.ReportMetric(float64(file.Len())/1e6, "file-MB")
				read.time(func() { saved, err := systems.ReadSnapshot(&file); must(b, err); must(b, c.Restore(saved)) })
				for unit, times := range map[string]samples{
					"tick-ms": tick, "snapshot-ms": take, "restore-ms": restore, "hash-ms": hash, "write-ms": write, "read-ms": read,
				} {
					b.ReportMetric(times.percentile(50)/1e6, unit)
				}
				b.ReportMetric((take.percentile(50)+restore.percentile(50))/tick.percentile(50), "both/tick")
			}
		})
	}
}
