package systems_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// patchyStage has navigators that are sent across patchy terrain again and again, while the map is edited.
func patchyStage(t *testing.T, config systems.Config, diagonal bool) stage {
	d := dice{rand.New(rand.NewPCG(5, 5)), blank(t, 128, 128, search.Bounded)}
	for range 300 {
		corner, terrain := d.cell(), []uint8{2, mud, 8}[d.IntN(3)]
		for i := range 81 {
			d.level.SetCost(corner.X+i%9, corner.Y+i/9, terrain)
		}
	}
	config.Map, config.ImproveEvery, config.Classes = d.level, 1000, someClasses()
	s := newStage(t, config)
	for i := range map[bool]int{false: 2, true: 1}[diagonal] { // tables for diagonals take twice as long
		s.navigator(mid(0, 127*i), NavigatorData{Diagonal: diagonal, Class: uint8(i * infantry)})
	}
	s.system("orders", systems.Input, func(e *systems.Engine) {
		d.Rand = e.Rand()
		for _, nav := range systems.All(e, Navigator) {
			nav.Goal = To(cell(100+d.IntN(28), d.IntN(128)))
		}
		if c := d.cell(); e.Ticks()%4 == 0 && c.X > 2 && c.X < 100 {
			e.SetWall(c.X, c.Y, true)
		}
		if e.Ticks() == 220 {
			for x := range 128 {
				e.SetCost(x, 64, 1) // a new road, which spoils any tables
			}
		}
	})
	return s
}

func (s stage) workOver(ticks int) int64 {
	before := s.Stats().Work
	s.run(ticks)
	return s.Stats().Work - before
}

func TestTheEnginePreparesTheMapWhenItPays(t *testing.T) {
	for _, diagonal := range []bool{false, true} {
		with, without := patchyStage(t, systems.Config{}, diagonal), patchyStage(t, systems.Config{TableBytes: 1}, diagonal)
		for _, end := range []int{200, 450} { // before and after the edit that spoils them
			for with.Ticks() < end {
				with.Tick()
				without.Tick()
				for entity := range systems.All(with.Engine, Navigator) {
					equal(t, "cost", with.route(entity).Cost, without.route(entity).Cost)
				}
			}
			if aided, unaided := with.workOver(15), without.workOver(15); 2*aided > unaided {
				t.Errorf("by tick %d, diagonal %t: %d work with tables, and %d without", end, diagonal, aided, unaided)
			}
		}
	}
}

func TestTablesAreTheSameThroughSnapshotsAndForAnyWorkers(t *testing.T) {
	s, twin := patchyStage(t, systems.Config{}, false), patchyStage(t, systems.Config{Workers: 3}, false)
	var snapshot systems.Snapshot
	for s.Ticks() < 280 {
		must(t, s.Snapshot(&snapshot))
		fresh := patchyStage(t, systems.Config{}, false)
		must(t, fresh.Restore(&snapshot))
		s.run(28)
		want := [2]uint64{s.Hash(), uint64(s.Stats().Work)}
		must(t, s.Restore(&snapshot))
		for name, other := range map[string]stage{"rolled back": s, "on a fresh engine": fresh, "with workers": twin} {
			other.run(28)
			equal(t, fmt.Sprint("hash and work at tick ", s.Ticks(), ", ", name), [2]uint64{other.Hash(), uint64(other.Stats().Work)}, want)
		}
	}
}

func TestUnderABudgetABlockIsBypassedAtOnce(t *testing.T) {
	eachSymmetry(t, 60, 9, func(t *testing.T, y symmetry) {
		s := newStage(t, systems.Config{Map: y.level(t, search.Bounded, nil), Budget: 40})
		agent := s.navigator(y.mid(0, 4), NavigatorData{Goal: To(y.cell(59, 4)), Speed: One / 4})
		s.run(9)
		for range 200 { // a queue that takes far longer than its trip
			s.navigator(y.mid(0, 0), NavigatorData{Goal: To(y.cell(59, 8))})
		}
		for i := range 3 {
			wall := y.cell(10+10*i, 4)
			s.SetWall(wall.X, wall.Y, true)
		}
		s.runApart(4*(59+6), func() bool {
			c := s.at(agent).Cell()
			equal(t, "in a wall", s.Map().Blocked(c.X, c.Y), false)
			return s.allArrived(agent)()
		})
	})
}
