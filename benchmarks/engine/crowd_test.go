package engine

import (
	"runtime"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/swarm"
)

// barePass returns one donburi Each with two Gets over so many entities.
func barePass(entities int) func() {
	world := donburi.NewWorld()
	world.CreateMany(entities, components.Position, components.Velocity)
	query := donburi.NewQuery(filter.Contains(components.Position, components.Velocity))
	return func() {
		query.Each(world, func(entry *donburi.Entry) {
			position := components.Position.Get(entry)
			*position = position.Add(*components.Velocity.Get(entry))
		})
	}
}

// BenchmarkCrowd runs the swarm with 100,000 agents on one worker.
//
// Targets: a tick of at most 6 bare passes of donburi, a 99th percentile of at most 2.5 medians, at most 12 times
// the tick of 10,000, no allocation, and under 150 MB.
func BenchmarkCrowd(b *testing.B) {
	const agents, warmUp, rounds, ticksPerRound = 100_000, 120, 6, 300
	level := loadMap(b, "Paris_1_512")
	warm := func(agents int) func() {
		s, err := swarm.New(swarm.Config{Map: level, Seed: 1, Agents: agents})
		must(b, err)
		for range warmUp {
			s.Engine().Tick()
		}
		return s.Engine().Tick
	}
	for b.Loop() {
		large := warm(agents)
		held := memory().Sys
		small, bare := warm(agents/10), barePass(agents)
		bare()
		var times [3]samples
		for i := range times {
			times[i] = make(samples, 0, rounds*ticksPerRound)
		}
		runtime.GC()
		before := memory().Mallocs
		// In turns, so that a slow spell of the machine falls on all three.
		for range rounds {
			for i, run := range [...]func(){large, small, bare} {
				for range ticksPerRound {
					times[i].time(run)
				}
			}
		}
		b.ReportMetric(float64(memory().Mallocs-before), "allocs")
		median := times[0].percentile(50)
		b.ReportMetric(median/1e6, "tick-ms")
		b.ReportMetric(median/times[2].percentile(50), "tick/bare-pass")
		b.ReportMetric(times[0].percentile(99)/median, "p99/median")
		b.ReportMetric(median/times[1].percentile(50), "100k/10k")
		b.ReportMetric(float64(held)/1e6, "MB")
	}
}

// BenchmarkMillion runs the swarm with ten times the agents on the same city at four times the scale.
//
// Targets: at most 12 times the tick of 100,000, two workers 1.7 times as quick as one, and under 300 MB.
func BenchmarkMillion(b *testing.B) {
	const scale, warmUp, rounds, ticksPerRound = 4, 30, 5, 12
	city := loadMap(b, "Paris_1_512")
	scaled, err := search.NewGrid(scale*city.Width(), scale*city.Height(), search.Bounded)
	must(b, err)
	for y := range scaled.Height() {
		for x := range scaled.Width() {
			scaled.SetBlocked(x, y, city.Blocked(x/scale, y/scale))
		}
	}
	for b.Loop() {
		var ticks []func()
		for _, config := range []swarm.Config{
			{Map: city, Agents: 100_000}, {Map: scaled, Agents: 1_000_000}, {Map: scaled, Agents: 1_000_000, Workers: 2},
		} {
			s, err := swarm.New(config)
			must(b, err)
			for range warmUp {
				s.Engine().Tick()
			}
			ticks = append(ticks, s.Engine().Tick)
		}
		runtime.GC()
		var times [3]samples
		for range rounds {
			for i, tick := range ticks {
				for range ticksPerRound {
					times[i].time(tick)
				}
			}
		}
		million := times[1].percentile(50)
		b.ReportMetric(million/1e6, "tick-ms")
		b.ReportMetric(million/times[0].percentile(50), "1M/100k")
		b.ReportMetric(million/times[2].percentile(50), "1-worker/2")
	}
}
