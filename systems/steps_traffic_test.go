package systems_test

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestACrossingWhoseFarEndStaysTakenIsCalledOff(t *testing.T) {
	eachSymmetry(t, 5, 1, func(t *testing.T, y symmetry) {
		for _, speed := range unitSpeeds {
			s := stageOn(t, y.level(t, search.Bounded, drawn(t, "..#..").Blocked))
			from, to := y.cell(1, 0), y.cell(3, 0)
			must(t, s.SetLink(search.Link{From: from, To: to, Cost: 1, Ticks: 10}))
			crossings := collect[systems.Crossing](s, "crossings")
			unit := s.unit(y.mid(0, 0), NavigatorData{Goal: To(y.cell(4, 0)), Speed: speed})
			s.runApart(30, func() bool { return len(*crossings) > 0 })
			// A follower blocks no route, so nothing but the wait can end the crossing.
			squatter := s.solidFollower(Center(to), FollowerData{Goal: To(y.cell(4, 0))})
			s.runApart(130, func() bool { return len(*crossings) > 1 })
			equal(t, "the end", (*crossings)[1], systems.Crossing{Entity: unit, From: from, To: from, Done: true})
			s.Remove(squatter)
			s.runApart(300, s.allArrived(unit))
		}
	})
}

func TestUnitsInAMovingQueueAreSeldomPushed(t *testing.T) {
	const rows = "......#....../......#....../............./......#....../......#......"
	eachSymmetry(t, 13, 5, func(t *testing.T, y symmetry) {
		const count = 15
		pushes := 0
		for _, speed := range unitSpeeds {
			s := stageOn(t, y.level(t, search.Bounded, drawn(t, rows).Blocked))
			var units []donburi.Entity
			for i := range count {
				units = append(units, s.unit(y.mid(4-i/5, i%5), NavigatorData{Goal: To(y.cell(12-i/5, i%5)), Speed: speed}))
			}
			s.runApart(900, s.allArrived(units...))
			pushes += s.Stats().Pushes
		}
		if most := count * len(unitSpeeds) / 2; pushes > most {
			t.Errorf("%d pushes, want at most %d", pushes, most)
		}
	})
}

func TestAUnitKeepsItsSpotThroughARestore(t *testing.T) {
	t.Parallel()
	eachSymmetry(t, 7, 5, func(t *testing.T, y symmetry) {
		// The slow unit takes the goal as it comes near, and the quick one would beat it there.
		start := func() (s stage, quick, slow donburi.Entity) {
			s = stageOn(t, y.level(t, search.Bounded, nil))
			quick = s.unit(y.mid(0, 2), NavigatorData{Goal: To(y.cell(4, 2)), Speed: One / 4, Partial: true})
			slow = s.unit(y.mid(6, 2), NavigatorData{Goal: To(y.cell(4, 2)), Speed: One / 32, Partial: true})
			return s, quick, slow
		}
		whole, quick, slow := start()
		whole.run(120)
		equal(t, "the slow unit's place", *whole.at(slow), y.mid(4, 2))
		s, _, _ := start()
		for range 12 {
			s.Tick()
			for name, file := range map[string][]byte{"with": s.file(), "without": withoutCache(t, s.file())} {
				loaded := stageOn(t, y.level(t, search.Bounded, nil))
				must(t, loaded.load(file))
				loaded.run(120 - s.Ticks())
				what := fmt.Sprintf("saved on tick %d and loaded %s the cache, ", s.Ticks(), name)
				equal(t, what+"the slow unit", *loaded.at(slow), *whole.at(slow))
				equal(t, what+"the quick unit has arrived", loaded.route(quick).Arrived, false)
			}
		}
	})
}
