package engine

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/benchmarks/internal/cputime"
	"github.com/hud-asteroids/engine/benchmarks/internal/terrain"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// army is units on a map with terrain, in an engine with nothing tuned.
type army struct {
	*systems.Engine
	random *rand.Rand
	land   []search.Cell // the largest stretch of open cells
	units  []donburi.Entity
}

func newArmy(b *testing.B, level *search.Grid) *army {
	e, err := systems.New(systems.Config{Map: level})
	must(b, err)
	a := &army{Engine: e, random: rand.New(rand.NewPCG(1, 2))}
	for w := new(search.Workspace); len(a.land) < level.OpenCells()/3; {
		if c := (search.Cell{X: a.random.IntN(level.Width()), Y: a.random.IntN(level.Height())}); !level.Blocked(c.X, c.Y) {
			a.land = w.Flood(nil, level, c)
		}
	}
	return a
}

func (a *army) anywhere() search.Cell { return a.land[a.random.IntN(len(a.land))] }

// farFrom returns a cell at least half of the map away, or failing that the farthest of a few.
func (a *army) farFrom(c search.Cell) (far search.Cell) {
	apart := func(to search.Cell) search.Cost { return a.Map().Estimate(c, to, search.Eight) }
	far = c
	for try := 0; try < 50 && apart(far) < search.Cost(a.Map().Width()/2)*search.Straight; try++ {
		if to := a.anywhere(); apart(to) > apart(far) {
			far = to
		}
	}
	return far
}

// nearest returns the cell of the land that is nearest a place, given in eighths of the map.
func (a *army) nearest(x, y int) search.Cell {
	place := search.Cell{X: a.Map().Width() * x / 8, Y: a.Map().Height() * y / 8}
	return slices.MinFunc(a.land, func(p, q search.Cell) int {
		return int(a.Map().Estimate(p, place, search.Eight)/search.Straight - a.Map().Estimate(q, place, search.Eight)/search.Straight)
	})
}

func (a *army) enlist(cells []search.Cell) {
	for _, c := range cells {
		a.units = append(a.units, a.Create(
			systems.With(a.Engine, components.Position, components.Center(c)),
			systems.With(a.Engine, components.Body, components.BodyData{Shape: components.Circle(one / 3)}),
			systems.With(a.Engine, components.Navigator, components.NavigatorData{Speed: agentSpeed, Diagonal: true, Team: 1}),
		))
	}
}

func (a *army) scatter(count int) {
	cells := slices.Clone(a.land)
	a.random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	a.enlist(cells[:count])
}

func (a *army) sendFar(unit donburi.Entity) {
	systems.Get(a.Engine, components.Navigator, unit).Goal = components.To(a.farFrom(systems.Get(a.Engine, components.Position, unit).Cell()))
}

// A frameScene readies an army, and returns the game's own calls for each tick.
type frameScene func(a *army) (play func(tick int))

func march(a *army) func(int) {
	a.enlist(new(search.Workspace).Flood(nil, a.Map(), a.nearest(1, 1))[:300])
	to := a.nearest(7, 7)
	return func(tick int) {
		if tick == 0 {
			a.SendGroup(a.units, systems.GroupOrder{To: to})
		}
	}
}

func scatter(a *army) func(int) {
	a.scatter(2000)
	return func(tick int) {
		for i := 0; tick == 0 && i < len(a.units); i++ {
			a.sendFar(a.units[i])
		}
	}
}

func dig(a *army) func(int) {
	a.scatter(300)
	return func(tick int) {
		for i := 0; tick == 0 && i < len(a.units); i++ {
			a.sendFar(a.units[i])
		}
		for _, arrival := range systems.Events[systems.Arrival](a.Engine) {
			a.sendFar(arrival.Entity)
		}
		if tick%6 == 0 {
			wall, paved := a.anywhere(), a.anywhere()
			for wall.X < a.Map().Width() && !a.Map().Blocked(wall.X, wall.Y) {
				wall.X++
			}
			a.SetWall(wall.X, wall.Y, false)
			a.SetCost(paved.X, paved.Y, terrain.Road)
		}
	}
}

// doubled returns a map at twice its scale.
func doubled(b *testing.B, small *search.Grid) *search.Grid {
	g, err := search.NewGrid(2*small.Width(), 2*small.Height(), search.Bounded)
	must(b, err)
	for i := range g.Width() * g.Height() {
		x, y := i%g.Width(), i/g.Width()
		g.SetBlocked(x, y, small.Blocked(x/2, y/2))
	}
	return g
}

// BenchmarkFrames reports the processor time of ticks under the default Config, from a cold start. It also
// gives the ticks until 95% of the units have moved, and the most work for routes in one.
//
// Targets: no tick over 13 ms. Against release f80a890, the worst tick of the three scenes is to be 200, 500 and 100 times
// as quick, the mean 8, 5 and 20 times, and the median of the first two 8 and 2 times.
func BenchmarkFrames(b *testing.B) {
	for _, scene := range []struct {
		name  string
		ticks int
		ready frameScene
	}{{"march", 300, march}, {"scatter", 300, scatter}, {"dig", 1800, dig}} {
		for _, name := range []string{"terrain", "den520d", "64room_000", "random512-10-0", "maze512-8-0", "1024"} {
			b.Run(scene.name+"/"+name, func(b *testing.B) {
				var level *search.Grid
				switch name {
				case "terrain":
					level = loadLevel(b, name)
				case "1024":
					level = terrain.Over(doubled(b, loadMap(b, "Paris_1_512")), 1)
				default:
					level = terrain.Over(loadMap(b, name), 1)
				}
				for b.Loop() {
					playFrames(b, newArmy(b, level), scene.ready, scene.ticks)
				}
			})
		}
	}
}

func playFrames(b *testing.B, a *army, ready frameScene, ticks int) (times samples) {
	play := ready(a)
	a.Tick()
	runtime.GC()
	var mostWork int64
	moved, underWay := map[donburi.Entity]bool{}, ticks
	for tick := range ticks {
		before := a.Stats().Work
		times = append(times, float64(cputime.Of(func() {
			play(tick)
			a.Tick()
		})))
		mostWork = max(mostWork, a.Stats().Work-before)
		for i := 0; i < len(a.units) && underWay == ticks; i++ {
			if a.Motion(a.units[i]) != (components.Vec{}) {
				moved[a.units[i]] = true
			}
		}
		if 100*len(moved) >= 95*len(a.units) {
			underWay = min(underWay, tick)
		}
	}
	b.ReportMetric(times.percentile(100)/1e6, "worst-ms")
	b.ReportMetric(times.mean()/1e6, "mean-ms")
	b.ReportMetric(times.percentile(50)/1e6, "median-ms")
	b.ReportMetric(float64(underWay), "ticks-to-move")
	b.ReportMetric(float64(mostWork), "most-work")
	return times
}
