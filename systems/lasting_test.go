package systems_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// These games go on for long under one order. What makes traffic end must not use a unit up.

func TestDuellistsCloseInHoweverOftenTheyAreThrownApart(t *testing.T) {
	s := field(t, 20, 3)
	a, b := s.unit(mid(2, 1), NavigatorData{Speed: One / 2}), s.unit(mid(17, 1), NavigatorData{Speed: One / 2, Team: 2})
	s.orders(a).Goal, s.orders(b).Goal = ToEntity(b, 0), ToEntity(a, 0)
	for range 40 {
		s.Teleport(a, mid(2, 1))
		s.Teleport(b, mid(17, 1))
		s.Tick()
		s.runApart(60, s.allArrived(a, b))
	}
}

func TestAUnitThatIsPutBackAgainAndAgainStillGetsPastAFriend(t *testing.T) {
	s := stageOn(t, drawn(t, "........../#.########"))
	s.unit(mid(4, 0), NavigatorData{Speed: One / 2})
	runner := s.unit(mid(0, 0), NavigatorData{Goal: To(cell(9, 0)), Speed: One / 2})
	for range 40 {
		s.runApart(100, s.allArrived(runner))
		s.runApart(100, s.quietFor(10))
		s.Teleport(runner, mid(0, 0))
		s.Tick()
	}
}

func TestAnEscortKeepsUpWithAUnitThatTheGameMoves(t *testing.T) {
	s := stageOn(t, drawn(t, "......#....../............./......#......"))
	s.unit(mid(6, 1), NavigatorData{Speed: One / 2})
	hero := s.unit(mid(12, 1), NavigatorData{Goal: To(cell(0, 0))})
	escort := s.unit(mid(2, 1), NavigatorData{Goal: ToEntity(hero, 0), Speed: One / 2})
	for trip := range 40 {
		s.Teleport(hero, mid(12*(1-trip%2), 1))
		s.run(2)
		s.runApart(60, s.allArrived(escort))
	}
}

func TestChasersGoOnOnceTheirRingIsBroken(t *testing.T) {
	for scene := range 4 {
		dies, apart := scene%2 == 1, []int{10, 50}[scene/2]
		s := stageOn(t, blank(t, 3*apart, 1+scene/2, search.Torus))
		var ring []donburi.Entity
		for i := range 3 {
			ring = append(ring, s.unit(mid(apart*i, 0), NavigatorData{Speed: One / 2, Team: uint8(i + 1)}))
		}
		for i, unit := range ring {
			s.orders(unit).Goal = ToEntity(ring[(i+1)%3], 0)
		}
		s.comesToRest(restWithin)
		if s.orders(ring[1]).Goal = (Goal{}); dies {
			s.orders(ring[1]).Goal = ToEntity(ring[2], 0)
			s.Remove(ring[2])
		}
		s.runApart(10*apart, s.allArrived(ring[0]))
	}
}

func TestAUnitDoesNotPaceBetweenDoorsThatChangeQuickly(t *testing.T) {
	for _, period := range []int{3, 5, 7, 12, 30} {
		level := blank(t, 21, 31, search.Bounded)
		for y := range 31 {
			level.SetBlocked(10, y, true)
		}
		s := newStage(t, systems.Config{Map: level, Capacity: pools()})
		s.system("doors", systems.Input, func(e *systems.Engine) {
			upper := e.Ticks()/period%2 == 0
			e.SetWall(10, 1, upper)
			e.SetWall(10, 29, !upper)
		})
		t.Run(fmt.Sprint(period), func(t *testing.T) {
			s.t = t
			s.runApart(1000, s.allArrived(s.unit(mid(9, 14), NavigatorData{Goal: To(cell(11, 15)), Speed: One / 4})))
		})
	}
}

// stubborn is trips that use up their setbacks in a corridor, and restless is ones that shuffle whenever they are woken.
var stubborn, restless = [][2]int{{6, 3}, {10, 9}, {9, 10}, {7, 5}, {5, 1}}, [][2]int{{11, 8}, {1, 6}, {2, 1}}

// knot has some team-mates, each with a start and a goal, give up in a corridor.
func knot(t *testing.T, trips [][2]int, prepare func(stage)) (stage, []donburi.Entity) {
	t.Helper()
	level := blank(t, 60, 2, search.Bounded)
	for x := range 60 {
		level.SetBlocked(x, 1, true)
		level.SetBlocked(x, 0, x > 11)
	}
	s := newStage(t, systems.Config{Map: level, Capacity: pools()})
	prepare(s)
	var units []donburi.Entity
	for _, trip := range trips {
		units = append(units, s.unit(mid(trip[0], 0), NavigatorData{Goal: To(cell(trip[1], 0)), Speed: One / 2}))
	}
	s.comesToRest(restWithin)
	return s, units
}

func TestAKnotThatHasGivenUpUsesBaysThatGuardsHaveLeft(t *testing.T) {
	var guards []donburi.Entity
	s, units := knot(t, stubborn, func(s stage) {
		for x := 0; x < 12; x += 3 {
			s.SetWall(x, 1, false)
			guards = append(guards, s.unit(mid(x, 1), NavigatorData{Team: 2}))
		}
	})
	for _, guard := range guards {
		s.Remove(guard)
	}
	s.runApart(600, s.allArrived(units...))
}

func TestChangesNearbyStirAHopelessKnotEverMoreSeldom(t *testing.T) {
	s, units := knot(t, restless, func(stage) {})
	told := map[donburi.Entity]bool{}
	s.system("listen", systems.Resolve, func(e *systems.Engine) {
		for _, stall := range systems.Events[systems.Stall](e) {
			equal(t, "a second stall with no rest at its goal between", told[stall.Entity], false)
			told[stall.Entity] = true
		}
		for _, unit := range units {
			told[unit] = told[unit] && s.at(unit).Cell() != s.orders(unit).Goal.Cell
		}
	})
	s.system("door", systems.Input, func(e *systems.Engine) { e.SetWall(14, 1, e.Ticks()/30%2 == 0) })
	var moves [4]int
	for i := range 4 * 3000 {
		if s.Tick(); slices.ContainsFunc(units, func(unit donburi.Entity) bool { return s.Motion(unit) != Vec{} }) {
			moves[i/3000]++
		}
	}
	if moves[0] == 0 || moves[3] > 0 && moves[2] > 0 {
		t.Errorf("ticks with motion in each quarter: %v", moves)
	}
}

func TestAKnotThatHasGivenUpUsesBaysThatAreDugLater(t *testing.T) {
	s, units := knot(t, stubborn, func(stage) {})
	for x := 0; x < 12; x += 3 {
		s.SetWall(x, 1, false)
	}
	s.runApart(600, s.allArrived(units...))
}

func TestAKnotSleepsThroughChangesFarAway(t *testing.T) {
	s, _ := knot(t, restless, func(stage) {})
	stalls, still := collect[systems.Stall](s, "stalls"), s.quietFor(599)
	s.system("door", systems.Input, func(e *systems.Engine) { e.SetWall(50, 1, e.Ticks()/30%2 == 0) })
	s.runApart(600, still)
	equal(t, "further stalls", len(*stalls), 0)
}

func TestAChaserStopsBesideAPausedUnit(t *testing.T) {
	for gap := 2; gap < 12; gap++ {
		for _, speed := range unitSpeeds {
			s := field(t, 13, 3)
			quarry := s.unit(mid(12, 1), NavigatorData{Goal: To(cell(0, 0))})
			s.runApart(int(Fixed(gap)*One/speed)+4, s.allArrived(s.unit(mid(12-gap, 1), NavigatorData{Goal: ToEntity(quarry, 0), Speed: speed})))
		}
	}
}
