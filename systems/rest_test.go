package systems_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// comesToRest fails unless, within so many ticks, nothing moves, searches or is announced for five seconds.
func (s stage) comesToRest(ticks int) {
	s.t.Helper()
	const quiet = 5 * systems.TicksPerSecond
	still, work, busyAt := s.quietFor(quiet), s.Stats().Work, s.Ticks()
	s.runApart(ticks+quiet+1, func() bool {
		if s.Stats().Work != work || len(eventsOfTick(s.Engine)) > 0 {
			work, busyAt = s.Stats().Work, s.Ticks()
		}
		return still() && s.Ticks()-busyAt > quiet
	})
}

func TestColumnsPassInACorridorWithOnePassingPlace(t *testing.T) {
	for _, length := range []int{17, 24, 41} {
		bay := length / 2
		eachTurnAndSpeed(t, length, 2, func(x, y int) bool { return y == 1 && x != bay }, func(s stage, y symmetry, nav NavigatorData) {
			// Each column keeps its order or is reversed, or its members leave as they arrive.
			count, variant := 4, (length+y.number+int(nav.Speed))%3
			arrivals := collect[systems.Arrival](s, "arrivals")
			var units []donburi.Entity
			for i := range count {
				depth := []int{count - 1 - i, i, 0}[variant]
				units = append(units, s.unit(y.mid(i, 0), y.to(nav, length-1-depth, 0)), s.unit(y.mid(length-1-i, 0), y.to(nav, depth, 0)))
			}
			done := s.allArrived(units...)
			if variant == 2 {
				s.system("leave", systems.Resolve, func(e *systems.Engine) {
					for _, arrival := range systems.Events[systems.Arrival](e) {
						e.Remove(arrival.Entity)
					}
				})
				done = func() bool { return len(*arrivals) == len(units) }
			}
			s.runApart(20*length*int(One/min(nav.Speed, One/2)), done)
		})
	}
}

func TestArchersInALaneMoveUpForEachOther(t *testing.T) {
	eachTurnAndSpeed(t, 50, 1, nil, func(s stage, y symmetry, nav NavigatorData) {
		nav.Goal = ToEntity(s.unit(y.mid(49, 0), NavigatorData{Team: 2}), 5)
		s.runApart(int(50*One/nav.Speed)+10, s.allArrived(s.unit(y.mid(0, 0), nav), s.unit(y.mid(1, 0), nav), s.unit(y.mid(2, 0), nav)))
		s.comesToRest(10)
	})
}

func TestTeamZeroIsSolid(t *testing.T) {
	eachTurnAndSpeed(t, 9, 1, nil, func(s stage, y symmetry, nav NavigatorData) {
		stalls := collect[systems.Stall](s, "stalls")
		east, west := s.solidNavigator(y.mid(0, 0), y.to(nav, 8, 0), One/3), s.solidNavigator(y.mid(8, 0), y.to(nav, 0, 0), One/3)
		s.comesToRest(300)
		equal(s.t, "stalls", len(*stalls), 2)
		for _, unit := range []donburi.Entity{east, west} {
			equal(s.t, "it was held up", slices.Contains(*stalls, systems.Stall{Entity: unit, Cause: systems.HeldUp}), true)
		}
		s.Remove(west)
		s.runApart(100, s.allArrived(east))
	})
}

func TestTeamZeroMakesWayUnlessItHolds(t *testing.T) {
	for _, hold := range []bool{false, true} {
		s := stageOn(t, drawn(t, "...../##.##"))
		friend := s.solidNavigator(mid(2, 0), NavigatorData{Speed: One / 4, Hold: hold}, One/3)
		passer := s.solidNavigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Speed: One / 4}, One/3)
		s.comesToRest(100)
		equal(t, "the passer has arrived", s.route(passer).Arrived, !hold)
		equal(t, "the friend's place", *s.at(friend), mid(2, 0))
	}
}

func TestUnitsTakeTheOtherDoorPastOneThatWillNotMove(t *testing.T) {
	wall := func(x, y int) bool { return x == 3 && y != 0 && y != 17 }
	guards := map[string]func(s stage, at Vec){
		"holds, and has lost its target": func(s stage, at Vec) {
			target := s.Create(systems.With(s.Engine, Position, at))
			s.unit(at, NavigatorData{Goal: ToEntity(target, 0), Speed: One / 4, Hold: true})
			s.run(2)
			s.Remove(target)
		},
		"holds, and has no way": func(s stage, at Vec) {
			s.unit(at, NavigatorData{Goal: To(cell(-1, -1)), Speed: One / 4, Hold: true})
		},
		"is paused":     func(s stage, at Vec) { s.unit(at, NavigatorData{Goal: To(cell(1, 1))}) },
		"is a follower": func(s stage, at Vec) { s.solidFollower(at, FollowerData{Team: 2}) },
	}
	for name, place := range guards {
		t.Run(name, func(t *testing.T) {
			eachTurnAndSpeed(t, 7, 18, wall, func(s stage, y symmetry, nav NavigatorData) {
				place(s, y.mid(3, 0))
				s.run(2)
				stalls, unit := collect[systems.Stall](s, "stalls"), s.unit(y.mid(0, 0), y.to(nav, 6, 0))
				s.runApart(int(44*One/nav.Speed)+120, s.allArrived(unit))
				equal(s.t, "it stalled", slices.ContainsFunc(*stalls, func(e systems.Stall) bool { return e.Entity == unit }), false)
			})
		})
	}
}

func TestAnArmyTakesTheOtherDoorPastAGuard(t *testing.T) {
	level := blank(t, 41, 30, search.Bounded)
	for y := range 30 {
		level.SetBlocked(20, y, y != 5 && y != 27)
	}
	s := stageOn(t, level)
	s.unit(mid(20, 5), NavigatorData{Goal: To(cell(-1, -1)), Speed: One / 4, Hold: true})
	units := s.block(symmetry{width: 41, height: 30}, 2, 0, 15, 10, NavigatorData{Speed: One / 2})
	s.SendGroup(units, systems.GroupOrder{To: cell(32, 6)})
	s.runApart(1500, s.allArrived(units...))
	s.comesToRest(10)
}

func TestAMeleeComesToRest(t *testing.T) {
	for seed := range seeds(5) {
		d := roll(t, seed, 8)
		s := field(t, 40, 30)
		red := s.block(symmetry{width: 40, height: 30}, 2, 10, 8, 10, NavigatorData{Speed: One / 4, Diagonal: seed%2 == 0, Partial: seed%3 == 0})
		blue := s.block(symmetry{width: 40, height: 30}, 30, 10, 8, 10, NavigatorData{Speed: One / 4, Diagonal: true, Team: uint8(2 - seed%4/3)})
		for i := range red {
			s.orders(red[i]).Goal, s.orders(blue[i]).Goal = ToEntity(blue[d.IntN(80)], 0), ToEntity(red[d.IntN(80)], seed%2)
		}
		s.comesToRest(90 * systems.TicksPerSecond)
		t.Log("at rest by tick", s.Ticks()-300)
	}
}

func TestAStalledUnitSleepsWhileOthersWalk(t *testing.T) {
	s := stageOn(t, drawn(t, "......../########/........"))
	s.unit(mid(4, 0), NavigatorData{Goal: To(cell(0, 0))})
	s.unit(mid(0, 0), NavigatorData{Goal: To(cell(7, 0)), Speed: One / 4})
	s.unit(mid(0, 2), NavigatorData{Goal: To(cell(7, 2)), Speed: One / 256})
	s.run(500)
	before := s.Stats().Work
	s.run(1000)
	equal(t, "work since tick 500", s.Stats().Work-before, 0)
}
