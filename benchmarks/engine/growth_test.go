package engine

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	stones = FirstLayer << iota
	prizes
	strangers
)

// yard is an open map to scatter things on.
type yard struct {
	*systems.Engine
	*rand.Rand
}

func newYard(b *testing.B, width, height int, topology search.Topology) yard {
	b.Helper()
	level, err := search.NewGrid(width, height, topology)
	must(b, err)
	e, err := systems.New(systems.Config{Map: level})
	must(b, err)
	return yard{e, rand.New(rand.NewPCG(1, 2))}
}

// yardFor returns a square yard with so many cells for each of n things.
func yardFor(b *testing.B, n, cellsEach int) yard {
	b.Helper()
	side := int(math.Sqrt(float64(n * cellsEach)))
	return newYard(b, side, side, search.Bounded)
}

func (y yard) place() Vec {
	return Center(search.Cell{X: y.IntN(y.Map().Width()), Y: y.IntN(y.Map().Height())})
}

func (y yard) heading(speed Fixed) Vec { return Angle(y.Uint32()).Vec(speed) }

func (y yard) body(at, velocity Vec, body BodyData) donburi.Entity {
	return y.Create(systems.With(y.Engine, Position, at), systems.With(y.Engine, Velocity, velocity), systems.With(y.Engine, Body, body))
}

func (y yard) navigator(at Vec, data NavigatorData) donburi.Entity {
	return y.Create(systems.With(y.Engine, Position, at), systems.With(y.Engine, Navigator, data))
}

func (y yard) ticks(n int) func() float64 {
	return timed(func() {
		for range n {
			y.Tick()
		}
	})
}

func timed(run func()) func() float64 {
	return func() float64 {
		var s samples
		s.time(run)
		return s[0]
	}
}

// growth runs a job at two sizes in turns, and reports each one's best time and their ratio.
func growth(b *testing.B, name string, small, large int, prepare func(b *testing.B, size int) func() float64) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		jobs, best := [2]func() float64{prepare(b, small), prepare(b, large)}, [2]float64{math.Inf(1), math.Inf(1)}
		for b.Loop() {
			for round := range 18 {
				best[round%2] = min(best[round%2], jobs[round%2]())
			}
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(best[0]/1000, "small-µs")
		b.ReportMetric(best[1]/1000, "large-µs")
		b.ReportMetric(best[1]/best[0], "growth")
	})
}

// BenchmarkGrowth measures how the cost of a job grows with its size.
//
// Target: at most 14 times as long for ten times the work, and no longer for work that should not matter.
func BenchmarkGrowth(b *testing.B) {
	growth(b, "seekers", 300, 3000, seekers)
	growth(b, "unrelated-bodies", 0, 100_000, func(b *testing.B, n int) func() float64 { return shortSearches(b, n, strangers) })
	growth(b, "far-targets", 1000, 100_000, func(b *testing.B, n int) func() float64 { return shortSearches(b, n, prizes) })
	growth(b, "blasts", 1000, 10_000, blasts)
	growth(b, "pairs", 20, 62, pile) // 190 and 1,891 pairs
	growth(b, "navigator-speed", 100, 1000, func(b *testing.B, speed int) func() float64 { return dash(b, speed, true) })
	growth(b, "bullet-speed", 100, 1000, func(b *testing.B, speed int) func() float64 { return dash(b, speed, false) })
	growth(b, "radius", 400, 4000, giant)
	growth(b, "ticks-a-step", 4096, 40_960, crawler)
}

func seekers(b *testing.B, n int) func() float64 {
	y := yardFor(b, n, 100)
	for range n {
		y.navigator(y.place(), NavigatorData{Goal: ToNearest(prizes), Speed: One / 32})
		y.body(y.place(), y.heading(One/16), BodyData{Role: Target, Layer: prizes, StoppedBy: Walls, Bounces: true})
		y.body(y.place(), y.heading(One/16), BodyData{Shape: Circle(One), Layer: stones, StoppedBy: Walls, Bounces: true})
	}
	return y.ticks(20)
}

// shortSearches times the pathing system alone, as every tick looks once at every body.
func shortSearches(b *testing.B, others int, layer Layers) func() float64 {
	y := newYard(b, 1024, 1024, search.Bounded)
	for i := range 1000 {
		at := Center(search.Cell{X: i % 100 * 10, Y: i / 100 * 10})
		y.navigator(at, NavigatorData{Goal: ToNearest(prizes)})
		y.body(at.Add(Vec{X: 3 * One}), Vec{}, BodyData{Role: Target, Layer: prizes})
	}
	for range others {
		y.body(Center(search.Cell{X: y.IntN(1024), Y: 200 + y.IntN(800)}), Vec{}, BodyData{Role: Target, Layer: layer})
	}
	return func() float64 {
		for _, navigator := range systems.All(y.Engine, Navigator) {
			navigator.Goal.Targets ^= stones
		}
		y.Tick()
		for _, timing := range y.Timings(nil) {
			if timing.Name == systems.PathingSystem {
				return float64(timing.Last)
			}
		}
		return math.NaN()
	}
}

func blasts(b *testing.B, n int) func() float64 {
	y := yardFor(b, n, 100)
	run := y.ticks(5)
	return func() float64 {
		for range n {
			y.Explode(y.place(), ExplosiveData{Radius: 3, Debris: 8})
		}
		return run()
	}
}

func pile(b *testing.B, n int) func() float64 {
	y := newYard(b, 128, 128, search.Bounded)
	for range n {
		y.body(Vec{X: 64 * One, Y: 64 * One}.Add(y.heading(5*One)), Vec{}, BodyData{Shape: Circle(20 * One), Layer: stones, Collides: stones})
	}
	return y.ticks(1)
}

// dash times one tick of a body that goes diagonally among small ones that it collides with.
func dash(b *testing.B, speed int, navigates bool) func() float64 {
	y := newYard(b, 1024, 1024, search.Bounded)
	for i := range 1024 {
		y.body(Center(search.Cell{X: i, Y: max(i-y.IntN(8), 0)}), Vec{}, BodyData{Role: Passive, Layer: prizes})
	}
	runner := y.body(Vec{}, Vec{}, BodyData{Shape: Circle(One / 4), Collides: prizes | Walls, StoppedBy: Walls})
	if navigates {
		y.Attach(runner, systems.With(y.Engine, Navigator, NavigatorData{Goal: To(search.Cell{X: 1023, Y: 1023}), Diagonal: true, Speed: Fixed(speed) * One}))
	}
	run := y.ticks(1)
	return func() float64 {
		y.Teleport(runner, Center(search.Cell{}))
		*systems.Get(y.Engine, Velocity, runner) = (QuarterTurn / 2).Vec(Fixed(speed) * One)
		return run()
	}
}

func giant(b *testing.B, radius int) func() float64 {
	y := newYard(b, 40, 30, search.Torus)
	y.body(y.place(), y.heading(One), BodyData{Shape: Circle(Fixed(radius) * One), Collides: AllLayers})
	return y.ticks(1)
}

// crawler times a search by a navigator so slow that each rock laps the map many times in one of its steps.
func crawler(b *testing.B, ticksAStep int) func() float64 {
	y := newYard(b, 40, 30, search.Torus)
	for range 20 {
		y.body(y.place(), y.heading(One/8), BodyData{Shape: Circle(One), Layer: stones, StoppedBy: Walls, Bounces: true})
	}
	run := y.ticks(1)
	return func() float64 {
		defer y.Remove(y.navigator(y.place(), NavigatorData{Goal: To(y.place().Cell()), Speed: One / Fixed(ticksAStep), Horizon: 16}))
		return run()
	}
}

// BenchmarkQueries measures 1,000 queries among 1,000 bodies and among 100,000 at the same
// density: in one neighbourhood, as a game's usually are, and all over the map.
//
// Target: at most 1.5 times as long.
func BenchmarkQueries(b *testing.B) {
	entities, neighbors := make([]donburi.Entity, 0, 64), make([]systems.Neighbor, 0, 64)
	for _, query := range []struct {
		name string
		ask  func(y yard, at Vec)
	}{
		{"cast", func(y yard, at Vec) { y.Cast(Shape{}, at, Vec{X: 9 * One, Y: 5 * One}, systems.Filter{}) }},
		{"overlapping", func(y yard, at Vec) { y.Overlapping(entities, Circle(4*One), at, systems.Filter{}) }},
		{"nearest", func(y yard, at Vec) {
			y.Nearest(neighbors, at, systems.Filter{}, systems.NearestOptions{Count: 3, HiddenBy: Walls})
		}},
	} {
		for _, spread := range []string{"local", "scattered"} {
			growth(b, query.name+"-"+spread, 1000, 100_000, func(b *testing.B, n int) func() float64 {
				y := yardFor(b, n, 16)
				for range n {
					y.body(y.place(), Vec{}, BodyData{Shape: Circle(One / 3)})
				}
				places := make([]Vec, 1000)
				return func() float64 {
					for i := range places {
						if places[i] = y.place(); spread == "local" {
							places[i] = Vec{X: places[i].X % (126 * One), Y: places[i].Y % (126 * One)}
						}
					}
					return timed(func() {
						for _, at := range places {
							query.ask(y, at)
						}
					})()
				}
			})
		}
	}
}
