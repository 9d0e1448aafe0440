package engine

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/movingai"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
	"github.com/hud-asteroids/engine/systems"
)

const (
	one        = components.One
	navigators = 2000
	agentSpeed = one / 8
)

var budget = flag.Int("budget", 0, "the Config.Budget of BenchmarkNavigators")

// city is navigators that each cross a map to goals of their own, among drifting rocks.
type city struct {
	*systems.Engine
	streets []search.Cell
	agents  []donburi.Entity
}

func newCity(b *testing.B, config systems.Config, rocks int) *city {
	config.Capacity = systems.Capacity{Entities: navigators + rocks, RouteCells: 1 << 20}
	e, err := systems.New(config)
	must(b, err)
	c := &city{Engine: e}
	for len(c.streets) < config.Map.OpenCells()/2 {
		from := search.Cell{X: e.Rand().IntN(config.Map.Width()), Y: e.Rand().IntN(config.Map.Height())}
		if !config.Map.Blocked(from.X, from.Y) {
			c.streets = e.Workspace().Flood(nil, config.Map, from)
		}
	}
	for range rocks {
		at, radius := c.anywhere(), one/2+components.Fixed(e.Rand().Int32N(int32(one)))
		if !config.Map.Fits(at.X, at.Y, 3) {
			radius = 2 * one / 5
		}
		e.Spawn(
			systems.With(e, components.Position, components.Center(at)),
			systems.With(e, components.Velocity, components.Angle(e.Rand().Uint32()).Vec(one/16)),
			systems.With(e, components.Body, components.BodyData{Shape: components.Circle(radius), StoppedBy: components.Walls, Bounces: true}),
		)
	}
	for range navigators {
		c.agents = append(c.agents, e.Create(
			systems.With(e, components.Position, components.Center(c.anywhere())),
			systems.With(e, components.Navigator, components.NavigatorData{Goal: components.To(c.anywhere()), Speed: agentSpeed}),
		))
	}
	must(b, e.Add(systems.System{Name: "errands", Run: func(e *systems.Engine) {
		for _, arrival := range systems.Events[systems.Arrival](e) {
			c.redirect(arrival.Entity)
		}
	}}))
	return c
}

func (c *city) run(ticks int) {
	for range ticks {
		c.Tick()
	}
}

func (c *city) anywhere() search.Cell { return c.streets[c.Rand().IntN(len(c.streets))] }

func (c *city) redirect(agent donburi.Entity) {
	systems.Get(c.Engine, components.Navigator, agent).Goal = components.To(c.anywhere())
}

// loadLevel is loadMap, or for "terrain" Paris with roads, grass, forest and swamp laid over it.
func loadLevel(b *testing.B, name string) *search.Grid {
	if name != "terrain" {
		return loadMap(b, name)
	}
	level, err := mapfile.Load(filepath.Join(movingai.DirOrSkip(b), "terrain", "Paris_1_512.txt"))
	must(b, err)
	return level
}

// BenchmarkNavigators runs 2,000 agents with their own goals among 500 moving obstacles.
//
// Target: 95% moving.
func BenchmarkNavigators(b *testing.B) {
	const warmUp, ticks = 2400, 1800
	for _, name := range []string{"Paris_1_512", "random512-10-0", "random512-25-0", "64room_000", "8room_000", "maze512-8-0", "terrain"} {
		b.Run(name, func(b *testing.B) {
			level := loadLevel(b, name)
			for b.Loop() {
				// One city is timed. Its twin does the same, with every step checked.
				config := systems.Config{Map: level, Budget: *budget}
				timed, twin := newCity(b, config, 500), newCity(b, config, 500)
				timed.run(warmUp)
				var ours samples
				before := timed.Stats()
				for range ticks {
					ours.time(timed.Tick)
				}
				twin.run(warmUp)
				watch := watchSteps(b, twin)
				if twin.run(ticks); watch.stale > 0 || twin.Hash() != timed.Hash() {
					b.Errorf("%d stale steps; hashes %x and %x", watch.stale, twin.Hash(), timed.Hash())
				}
				b.ReportMetric(ours.mean()/1e6, "tick-ms")
				b.ReportMetric(float64(timed.Stats().Searches-before.Searches)/ticks, "searches/tick")
				b.ReportMetric(float64(watch.longestWait), "longest-wait-ticks")
				b.ReportMetric(float64(timed.Stats().LongestWait), "first-wait-ticks")
				b.ReportMetric(100*float64(watch.moves)/ticks/navigators, "%moving")
				b.ReportMetric(float64(watch.stale), "stale-steps")
			}
		})
	}
}

// stepWatch checks every step against the grid as Decide left it.
type stepWatch struct{ stale, moves, longestWait int }

func watchSteps(b *testing.B, c *city) *stepWatch {
	w := &stepWatch{}
	decided, stood, waited := c.Map().Clone(), make([]search.Cell, len(c.agents)), make([]int, len(c.agents))
	look := func(e *systems.Engine) {
		decided.CopyFrom(e.Grid(0))
		for i, agent := range c.agents {
			stood[i] = systems.Get(e, components.Position, agent).Cell()
		}
	}
	check := func(e *systems.Engine) {
		for i, agent := range c.agents {
			now := systems.Get(e, components.Position, agent).Cell()
			if decided.Blocked(now.X, now.Y) && !decided.Blocked(stood[i].X, stood[i].Y) {
				w.stale++
			}
			waited[i]++
			if route, ok := e.Route(agent); e.Motion(agent) != (components.Vec{}) {
				w.moves, waited[i] = w.moves+1, 0
			} else if ok && !route.Waiting {
				waited[i] = 0
			}
			w.longestWait = max(w.longestWait, waited[i])
		}
	}
	must(b, c.Add(
		systems.System{Name: "look", Phase: systems.Decide, Run: look},
		systems.System{Name: "check", Phase: systems.Resolve, Run: check},
	))
	return w
}

// BenchmarkWorkers times a tick in which every agent asks for a new route.
//
// Target: two workers 1.5 times as quick as one.
func BenchmarkWorkers(b *testing.B) {
	const batches = 30
	level := loadMap(b, "Paris_1_512")
	for b.Loop() {
		cities := [2]*city{newCity(b, systems.Config{Map: level, Workers: 1, Budget: systems.Unlimited}, 0), newCity(b, systems.Config{Map: level, Workers: 2, Budget: systems.Unlimited}, 0)}
		var times [2]samples
		for range batches {
			for i, c := range cities {
				for _, agent := range c.agents {
					c.redirect(agent)
				}
				times[i].time(c.Tick)
			}
		}
		if cities[0].Hash() != cities[1].Hash() {
			b.Error("the hashes differ")
		}
		b.ReportMetric(times[0].percentile(50)/1e6, "batch-ms")
		b.ReportMetric(times[0].percentile(50)/times[1].percentile(50), "speed-up")
	}
}
