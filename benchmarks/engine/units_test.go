package engine

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/movingai"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
	"github.com/hud-asteroids/engine/systems"
)

func unit(e *systems.Engine, at search.Cell, data components.NavigatorData, radius components.Fixed) donburi.Entity {
	data.Team = 1
	return e.Create(
		systems.With(e, components.Position, components.Center(at)),
		systems.With(e, components.Navigator, data),
		systems.With(e, components.Body, components.BodyData{Shape: components.Circle(radius)}),
	)
}

// trip is how some units fared on their way to goals of their own.
type trip struct {
	arrived, overlaps, ticks int
	// steps is the sum of the steps on which each came to its goal for good.
	steps float64
	stats systems.Stats
}

func travel(b *testing.B, level *search.Grid, queries []mapfile.Query, radius components.Fixed) (t trip) {
	const mostTicks = 12_000
	e, err := systems.New(systems.Config{Map: level})
	must(b, err)
	units, lastAway, at := make([]donburi.Entity, len(queries)), make([]int, len(queries)), make([]components.Vec, len(queries))
	for i, q := range queries {
		units[i] = unit(e, q.From, components.NavigatorData{Goal: components.To(q.To), Speed: agentSpeed}, radius)
	}
	for ; t.arrived < len(units) && t.ticks < mostTicks; t.ticks++ {
		e.Tick()
		t.arrived = 0
		for i, u := range units {
			at[i] = *systems.Get(e, components.Position, u)
			if at[i] == components.Center(queries[i].To) {
				t.arrived++
			} else {
				lastAway[i] = e.Ticks() + 1
			}
			for _, other := range at[:i] {
				if d := at[i].Sub(other); d.X.Abs() < one && d.Y.Abs() < one && d.Length() < 2*radius {
					t.overlaps++
				}
			}
		}
	}
	for _, tick := range lastAway {
		t.steps += float64(tick) * agentSpeed.Float64()
	}
	t.stats = e.Stats()
	return t
}

// BenchmarkMAPF runs the multi-agent scenarios in the mapf folder of the maps. Cost is the sum of
// the agents' steps over the sum of their shortest distances, and is given beside LaCAM's.
//
// Targets: at most 0.9 times LaCAM's cost, and under one full search for 50 pushes.
func BenchmarkMAPF(b *testing.B) {
	dir := filepath.Join(movingai.DirOrSkip(b), "mapf")
	scenarios := []struct {
		level  string
		agents int
		lacam  float64
	}{
		{"empty-32-32", 100, 1.23}, {"random-32-32-10", 400, 2.29}, {"random-32-32-20", 200, 1.92}, {"room-32-32-4", 100, 1.60},
		{"maze-32-32-4", 100, 1.61}, {"warehouse-10-20-10-2-1", 200, 1.56}, {"den312d", 200, 1.43},
	}
	for b.Loop() {
		var logs float64
		var pushes, searches int
		for _, s := range scenarios {
			level, err := mapfile.Load(filepath.Join(dir, s.level+".map"))
			must(b, err)
			queries, err := mapfile.LoadScenario(filepath.Join(dir, fmt.Sprintf("%s-%d.scen", s.level, s.agents)))
			must(b, err)
			if *mapfSeed != 0 {
				shuffleGoals(queries, *mapfSeed)
			}
			t, shortest := travel(b, level, queries, one/3), 0
			var w search.Workspace
			for _, q := range queries {
				shortest += w.Path(nil, level, q.From, q.To, search.PathOptions{}).Steps()
			}
			cost := t.steps / float64(shortest)
			b.Logf("%-24s cost %.2f (LaCAM %.2f), %d of %d arrived in %d ticks, %d overlaps", s.level, cost, s.lacam, t.arrived, len(queries), t.ticks, t.overlaps)
			if t.arrived < len(queries) || t.overlaps > 0 {
				b.Errorf("%s: not all arrived apart", s.level)
			}
			logs, pushes, searches = logs+math.Log(cost/s.lacam), pushes+t.stats.Pushes, searches+t.stats.Searches-len(queries)
		}
		b.ReportMetric(math.Exp(logs/float64(len(scenarios))), "cost/LaCAM")
		b.ReportMetric(float64(pushes), "pushes")
		b.ReportMetric(float64(searches), "further-searches")
	}
}

var mapfSeed = flag.Uint64("mapf-seed", 0, "deal the goals of BenchmarkMAPF out afresh, which LaCAM's costs do not allow for")

func shuffleGoals(queries []mapfile.Query, seed uint64) {
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(queries), func(i, j int) { queries[i].To, queries[j].To = queries[j].To, queries[i].To })
}

// BenchmarkDoor sends a block of 200 units through a wall, by a door 1 cell wide and by one 4 wide.
//
// Target: the wide door in at most 0.4 of the time.
func BenchmarkDoor(b *testing.B) {
	const width, height, wall = 61, 30, 30
	ticks := func(door int) float64 {
		level, err := search.NewGrid(width, height, search.Bounded)
		must(b, err)
		for y := range height {
			level.SetBlocked(wall, y, y < (height-door)/2 || y >= (height+door)/2)
		}
		var queries []mapfile.Query
		for i := range 200 {
			start := search.Cell{X: wall - 14 + i%10, Y: 5 + i/10}
			queries = append(queries, mapfile.Query{From: start, To: search.Cell{X: start.X + 28, Y: start.Y}})
		}
		t := travel(b, level, queries, 2*one/5)
		if t.arrived < len(queries) || t.overlaps > 0 {
			b.Errorf("door %d wide: %+v", door, t)
		}
		return float64(t.ticks)
	}
	for b.Loop() {
		narrow, wide := ticks(1), ticks(4)
		b.ReportMetric(narrow, "narrow-ticks")
		b.ReportMetric(wide/narrow, "wide/narrow")
	}
}

// solidify makes a city's navigators units.
func (c *city) solidify() *city {
	for _, agent := range c.agents {
		systems.Get(c.Engine, components.Navigator, agent).Team = 1
		c.Attach(agent, systems.With(c.Engine, components.Body, components.BodyData{Shape: components.Circle(2 * one / 5)}))
	}
	return c
}

// medians warms some engines up, and returns the median tick of each, taken in turns, and what they all allocated.
func medians(engines ...*systems.Engine) (ticks []float64, allocations uint64) {
	const warmUp, rounds, ticksPerRound = 600, 10, 60
	times := make([]samples, len(engines))
	for i, e := range engines {
		times[i] = make(samples, 0, rounds*ticksPerRound)
		for range warmUp {
			e.Tick()
		}
	}
	before := memory().Mallocs
	for range rounds {
		for i, e := range engines {
			for range ticksPerRound {
				times[i].time(e.Tick)
			}
		}
	}
	allocations = memory().Mallocs - before
	for _, s := range times {
		ticks = append(ticks, s.percentile(50))
	}
	return ticks, allocations
}

// BenchmarkUnits runs 2,000 units in a city, beside as many navigators that pass through each other.
//
// Target: at most 3 times as long.
func BenchmarkUnits(b *testing.B) {
	config := systems.Config{Map: loadMap(b, "Paris_1_512")}
	for b.Loop() {
		passive := newCity(b, config, 0)
		for _, agent := range passive.agents {
			passive.Attach(agent, systems.With(passive.Engine, components.Body, components.BodyData{Shape: components.Circle(2 * one / 5), Role: components.Passive}))
		}
		ticks, allocations := medians(newCity(b, config, 0).solidify().Engine, passive.Engine, newCity(b, config, 0).Engine)
		b.ReportMetric(ticks[0]/1e6, "tick-ms")
		b.ReportMetric(ticks[0]/ticks[1], "solid/passive")
		b.ReportMetric(ticks[0]/ticks[2], "solid/bodiless")
		b.ReportMetric(float64(allocations), "allocs")
	}
}

// BenchmarkUnitGrowth runs 500 units and 5,000, one to 20 cells, on errands of up to 30 cells each way.
//
// Target: at most 14 times as long.
func BenchmarkUnitGrowth(b *testing.B) {
	town := func(side int) *systems.Engine {
		units := side * side / 20
		level, err := search.NewGrid(side, side, search.Torus)
		must(b, err)
		e, err := systems.New(systems.Config{Map: level, Capacity: systems.Capacity{Entities: units, RouteCells: 100 * units}})
		must(b, err)
		errand := func(from search.Cell) components.NavigatorData {
			to := search.Cell{X: from.X + e.Rand().IntN(61) - 30, Y: from.Y + e.Rand().IntN(61) - 30}
			return components.NavigatorData{Goal: components.To(to), Speed: agentSpeed, Team: 1}
		}
		for _, i := range e.Rand().Perm(side * side)[:units] {
			at := search.Cell{X: i % side, Y: i / side}
			unit(e, at, errand(at), 2*one/5)
		}
		must(b, e.Add(systems.System{Name: "errands", Run: func(e *systems.Engine) {
			for _, arrival := range systems.Events[systems.Arrival](e) {
				*systems.Get(e, components.Navigator, arrival.Entity) = errand(systems.Get(e, components.Position, arrival.Entity).Cell())
			}
		}}))
		return e
	}
	for b.Loop() {
		ticks, _ := medians(town(100), town(316))
		b.ReportMetric(ticks[1]/ticks[0], "5000/500")
	}
}
