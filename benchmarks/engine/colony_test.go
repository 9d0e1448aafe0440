package engine

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/hud-asteroids/engine/benchmarks/internal/cputime"
	"github.com/hud-asteroids/engine/examples/colony/rules"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// BenchmarkColony plays examples/colony grown large, from a cold start under the default Config, and reports the processor
// time of its ticks beside that of the 2,000 units of BenchmarkFrames/scatter/terrain.
//
// Targets: a worst tick no longer than theirs, and at most half their mean.
func BenchmarkColony(b *testing.B) {
	const side, pawns, jobs, ticks = 250, 300, 1500, 3600
	level := loadLevel(b, "terrain")
	for b.Loop() {
		frames := playFrames(b, newArmy(b, level), scatter, 300)
		c, err := rules.New(systems.Config{Seed: 1}, side, pawns)
		must(b, err)
		c.Stone = jobs
		player, edits := overseer{c, rand.New(rand.NewPCG(1, 2))}, 0
		c.Map().OnEdit(func(e search.Edit) {
			if _, isDoor := c.Map().Door(e.Cell.X, e.Cell.Y); e.Done && !isDoor {
				edits++
			}
		})
		player.keepUp(jobs)
		first := cputime.Of(c.Tick) // which makes each class's grids, and is left out of the units' figures too
		runtime.GC()
		var times, busy samples
		for range ticks {
			player.keepUp(jobs)
			rock := player.rock()
			times = append(times, float64(cputime.Of(func() {
				c.SetWall(rock.X, rock.Y, false)
				c.Tick()
			})))
			busy = append(busy, player.busy())
		}
		b.ReportMetric(times.percentile(100)/1e6, "worst-ms")
		b.ReportMetric(float64(first)/1e6, "first-ms")
		b.ReportMetric(times.mean()/1e6, "mean-ms")
		b.ReportMetric(times.percentile(50)/1e6, "median-ms")
		b.ReportMetric(frames.percentile(100)/1e6, "units-worst-ms")
		b.ReportMetric(frames.mean()/1e6, "units-mean-ms")
		b.ReportMetric(100*busy.mean()/pawns, "busy-%")
		b.ReportMetric(float64(edits)/ticks, "edits/tick")
	}
}

// overseer plays a colony.
type overseer struct {
	*rules.Colony
	random *rand.Rand
}

// keepUp orders mines and huts on both floors until so many jobs wait. Some lie deep in the rock, out of reach.
func (o overseer) keepUp(jobs int) {
	for count := o.jobs(); count < jobs; count = o.jobs() {
		camp, mine := o.Stores[o.random.IntN(len(o.Stores))], o.random.IntN(2) == 0
		left, top := camp.X+o.random.IntN(44)-25, camp.Y+o.random.IntN(44)-25
		if mine && o.random.IntN(2) == 0 {
			left, top = camp.X+o.Map().Height()+o.random.IntN(14)-9, camp.Y+o.random.IntN(14)-9
		}
		for i := range 36 {
			task := rules.Floor
			switch x, y := i%6, i/6; {
			case mine:
				task = rules.Dig
			case i == 2:
				task = rules.Door
			case x%5 == 0 || y%5 == 0:
				task = rules.Wall
			}
			o.Mark(task, search.Cell{X: left + i%6, Y: top + i/6})
		}
	}
}

func (o overseer) jobs() (count int) {
	for range systems.All(o.Engine, rules.Job) {
		count++
	}
	return count
}

// busy counts the pawns that have a job or a load.
func (o overseer) busy() (count float64) {
	for _, pawn := range systems.All(o.Engine, rules.Pawn) {
		if pawn.Carries || o.Alive(pawn.Job) {
			count++
		}
	}
	return count
}

// rock returns a wall on either floor.
func (o overseer) rock() search.Cell {
	for level := o.Map(); ; {
		if c := (search.Cell{X: o.random.IntN(level.Width()), Y: o.random.IntN(level.Height())}); level.Blocked(c.X, c.Y) && c.X != level.Height() {
			return c
		}
	}
}
