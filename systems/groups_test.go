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

func (s stage) goals(units []donburi.Entity) (goals []Goal) {
	for _, unit := range units {
		goals = append(goals, s.orders(unit).Goal)
	}
	return goals
}

func TestAGroupTakesOneWayUnlessThatCostsFarMore(t *testing.T) {
	for _, c := range []struct{ upperDoor, lowerDoor, rows, want int }{{14, 24, 10, 1}, {1, 38, 38, 2}} {
		wall := func(x, y int) bool { return x/2 == 10 && y/2 != c.upperDoor/2 && y/2 != c.lowerDoor/2 }
		eachTurnAndSpeed(t, 44, 40, wall, func(s stage, y symmetry, nav NavigatorData) {
			var units []donburi.Entity
			for i := range 10 {
				units = append(units, s.unit(y.mid(16-i%2, 20-c.rows/2+i*c.rows/10), nav))
			}
			s.SendGroup(units, systems.GroupOrder{To: y.cell(27, 20)})
			used := map[int]bool{}
			s.runApart(int(90*One/nav.Speed)+20, func() bool {
				for _, door := range []int{c.upperDoor, c.lowerDoor} {
					for _, unit := range units {
						if s.at(unit).Sub(y.at(21, float64(door/2*2+1))).Length() < 3*One/2 {
							used[door] = true
						}
					}
				}
				return s.allArrived(units...)()
			})
			equal(s.t, fmt.Sprint("doors used with ", c), len(used), c.want)
		})
	}
}

func TestAGroupDoesNotDriftApartOnOpenGround(t *testing.T) {
	for _, anyAngle := range []bool{false, true} {
		eachTurnAndSpeed(t, 120, 80, nil, func(s stage, y symmetry, nav NavigatorData) {
			nav.AnyAngle = anyAngle
			units := s.block(y, 2, 2, 5, 4, nav)
			units = append(units, s.sizedUnit(y.at(9, 3), nav, 9*One/10), s.sizedUnit(y.at(9, 5), nav, 9*One/10))
			s.SendGroup(units, systems.GroupOrder{To: y.cell(110, 70)})
			s.runApart(int(200*One/nav.Speed), func() bool {
				for _, unit := range units {
					if apart := s.at(unit).Sub(*s.at(units[7])).Length(); apart > 8*One {
						s.t.Fatalf("%.1f cells apart on tick %d", apart.Float64(), s.Ticks())
					}
				}
				return s.allArrived(units...)()
			})
		})
	}
}

func TestGivingAnOrderAgainChangesNothing(t *testing.T) {
	for seed := range seeds(20) {
		c, y := randomCrossing(seed), symmetry{width: 50, height: 30}
		once, units := c.muster(t, y)
		often, _ := c.muster(t, y)
		order := systems.GroupOrder{To: c.to, March: seed%2 == 0}
		once.SendGroup(units, order)
		for range 10 {
			often.SendGroup(units, order)
			slices.Reverse(units)
			once.run(50)
			often.run(50)
			equal(t, "the hash", often.Hash(), once.Hash())
		}
	}
}

func TestAnOrderIsDealtAgainOnceASpotIsBuiltOver(t *testing.T) {
	s := field(t, 20, 9)
	units := s.block(symmetry{width: 20, height: 9}, 1, 3, 2, 2, NavigatorData{Speed: One / 4})
	s.SendGroup(units, systems.GroupOrder{To: cell(15, 4)})
	spot := s.orders(units[0]).Goal.Cell
	s.SetWall(spot.X, spot.Y, true)
	s.SendGroup(units, systems.GroupOrder{To: cell(15, 4)})
	s.runApart(200, s.allArrived(units...))
}

// A game may keep the goal that SendGroup wrote, and write it on every tick.
func TestAGroupSettlesThoughTheGameRepeatsItsGoals(t *testing.T) {
	for seed := range seeds(20) {
		c, y := randomCrossing(seed), symmetry{width: 50, height: 30}
		plain, units := c.muster(t, y)
		repeating, _ := c.muster(t, y)
		for _, s := range []stage{plain, repeating} {
			s.SendGroup(units, systems.GroupOrder{To: c.to})
		}
		goals := repeating.goals(units)
		repeating.system("repeat", systems.Input, func(*systems.Engine) {
			for i, unit := range units {
				repeating.orders(unit).Goal = goals[i]
			}
		})
		plain.run(500)
		repeating.run(500)
		equal(t, "the outcome", repeating.picture(), plain.picture())
	}
}

func TestOneWalksItsWaypointsWithNoPause(t *testing.T) {
	for _, solid := range []bool{false, true} {
		eachTurnAndSpeed(t, 20, 12, nil, func(s stage, y symmetry, nav NavigatorData) {
			nav.Speed = min(nav.Speed, One/2)
			mover := s.navigator(y.mid(1, 1), nav)
			if solid {
				mover = s.unit(y.mid(1, 1), nav)
			}
			arrivals := collect[systems.Arrival](s, "arrivals")
			left := []search.Cell{y.cell(9, 1), y.cell(9, 8), y.cell(2, 8), y.cell(18, 8)}
			s.orders(mover).Goal = To(left[0])
			for _, c := range left[1:] {
				s.SendGroup([]donburi.Entity{mover}, systems.GroupOrder{To: c, Queue: true})
			}
			s.runApart(int(37*One/nav.Speed)+3, func() bool {
				waypoints, patrols := s.AppendWaypoints(nil, mover)
				if len(waypoints) < len(left) {
					equal(s.t, "the waypoint passed", s.at(mover).Sub(Center(left[0])).Length() <= One, true)
					left = left[1:]
				}
				equal(s.t, "waypoints", fmt.Sprint(waypoints, patrols), fmt.Sprint(left, false))
				if s.Ticks() > 0 && *s.at(mover) != y.mid(18, 8) && s.Motion(mover) == (Vec{}) && s.at(mover).Sub(y.mid(2, 8)).Length() > One/2 {
					s.t.Fatalf("it pauses at %v on tick %d", *s.at(mover), s.Ticks())
				}
				return len(*arrivals) > 0
			})
			equal(s.t, "its place at the first arrival", *s.at(mover), y.mid(18, 8))
		})
	}
}

func TestAGroupPatrolsUntilItIsGivenAnotherGoal(t *testing.T) {
	eachTurnAndSpeed(t, 40, 30, nil, func(s stage, y symmetry, nav NavigatorData) {
		units := s.block(y, 4, 4, 3, 3, nav)
		arrivals, corners := collect[systems.Arrival](s, "arrivals"), []Vec{y.mid(32, 5), y.mid(32, 24), y.mid(5, 5)}
		s.SendGroup(units, systems.GroupOrder{To: corners[0].Cell(), Patrol: true})
		s.SendGroup(units, systems.GroupOrder{To: corners[1].Cell(), Patrol: true, Queue: true})
		waypoints, patrols := s.AppendWaypoints(nil, units[4])
		equal(s.t, "the middle one's round", fmt.Sprint(waypoints, patrols), fmt.Sprint([]search.Cell{corners[0].Cell(), corners[1].Cell(), corners[2].Cell()}, true))
		passed := make([]int, len(units))
		s.runApart(int(230*One/nav.Speed)+30, func() bool {
			for i, unit := range units {
				if s.at(unit).Sub(corners[passed[i]%3]).Length() < 6*One {
					passed[i]++
				}
			}
			return slices.Min(passed) == 6
		})
		equal(s.t, "arrivals", len(*arrivals), 0)
		for _, unit := range units {
			s.orders(unit).Goal = Goal{}
		}
		s.comesToRest(40)
		waypoints, _ = s.AppendWaypoints(nil, units[4])
		equal(s.t, "waypoints once it has stopped", len(waypoints), 0)
	})
}

func TestQueuedOrdersFollowEachOther(t *testing.T) {
	type order struct {
		x             int
		queue, patrol bool
	}
	// Each case gives the first places at which a unit from 5 turns or stops.
	for want, orders := range map[string][]order{
		"[2]":         {{9, false, false}, {2, false, false}},
		"[9 2]":       {{9, true, false}, {9, true, false}, {2, true, false}},
		"[9 5 9 5 9]": {{9, false, true}, {9, false, true}},
		"[9 2 9 2 9]": {{9, false, false}, {2, true, true}},
		"[9 3]":       {{9, false, true}, {3, true, false}},
		"[1 9 3 9 3]": {{1, false, false}, {9, true, false}, {3, true, true}},
		"[3 5 3 5 3]": {{9, false, true}, {3, false, true}},
		"[]":          {{5, false, true}},
		"[9 2 7 5 9]": {{9, false, true}, {2, true, true}, {7, true, true}},
	} {
		s := field(t, 11, 1)
		unit := s.unit(mid(5, 0), NavigatorData{Speed: One / 4})
		for _, o := range orders {
			s.SendGroup([]donburi.Entity{unit}, systems.GroupOrder{To: cell(o.x, 0), Queue: o.queue, Patrol: o.patrol})
		}
		var turns []int
		var heading Fixed
		for range 200 {
			from := s.at(unit).Cell().X
			if s.Tick(); heading != 0 && s.Motion(unit).X != heading && len(turns) < 5 {
				turns = append(turns, from)
			}
			heading = s.Motion(unit).X
		}
		equal(t, fmt.Sprint(orders), fmt.Sprint(turns), want)
		if len(turns) < 5 {
			s.comesToRest(0)
		}
	}
}

func TestAWaypointCanComeAfterAChase(t *testing.T) {
	s := field(t, 20, 3)
	unit := s.unit(mid(5, 1), NavigatorData{Goal: ToEntity(s.snack(15, 1), 0), Speed: One / 4})
	arrivals := collect[systems.Arrival](s, "arrivals")
	s.SendGroup([]donburi.Entity{unit}, systems.GroupOrder{To: cell(1, 1), Queue: true})
	s.comesToRest(120)
	equal(t, "arrivals, and its place", fmt.Sprint(len(*arrivals), s.at(unit).Cell()), fmt.Sprint(2, cell(1, 1)))
}

func TestAWaypointWithNoWayHoldsUpTheRest(t *testing.T) {
	s := stageOn(t, drawn(t, "....#.."))
	unit, stalls := s.unit(mid(2, 0), NavigatorData{Speed: One / 4}), collect[systems.Stall](s, "stalls")
	s.SendGroup([]donburi.Entity{unit}, systems.GroupOrder{To: cell(6, 0)})
	s.SendGroup([]donburi.Entity{unit}, systems.GroupOrder{To: cell(0, 0), Queue: true})
	s.comesToRest(10)
	equal(t, "stalls", fmt.Sprint(*stalls), fmt.Sprint([]systems.Stall{{Entity: unit, Cause: systems.NoWay}}))
	s.SetWall(4, 0, false)
	s.runApart(20, func() bool { return s.at(unit).Cell() == cell(6, 0) })
	s.runApart(40, s.allArrived(unit))
	equal(t, "its place", *s.at(unit), mid(0, 0))
}

func TestASpotThatIsTakenMovesOver(t *testing.T) {
	takers := map[string]func(s stage, c search.Cell){
		"an enemy":          func(s stage, c search.Cell) { s.unit(Center(c), NavigatorData{Team: 2}) },
		"a friend on guard": func(s stage, c search.Cell) { s.unit(Center(c), NavigatorData{Speed: One / 4, Hold: true}) },
		"a wall":            func(s stage, c search.Cell) { s.SetWall(c.X, c.Y, true) },
	}
	for name, take := range takers {
		for i, nav := range []NavigatorData{{}, {}, {Hold: true}, {Horizon: 8}} {
			s, count := field(t, 30, 7), 1+2*min(i, 1)
			nav.Speed = One / 4
			units, stalls := s.block(symmetry{width: 30, height: 7}, 0, 2, 1, count, nav), collect[systems.Stall](s, "stalls")
			for _, x := range []int{8, 16, 27} {
				s.SendGroup(units, systems.GroupOrder{To: cell(x, 3), Queue: true})
			}
			s.run(5)
			spots, _ := s.AppendWaypoints(nil, units[0])
			for _, c := range spots[:min(count+1, 3)] { // one alone insists on its last
				take(s, c)
			}
			s.runApart(140, s.allArrived(units...))
			equal(t, "stalls for "+name, len(*stalls), 0)
		}
	}
}

func TestAPatrolReturnsToASpotThatIsFreeAgain(t *testing.T) {
	s := field(t, 12, 1)
	unit := s.unit(mid(0, 0), NavigatorData{Speed: One / 4})
	s.SendGroup([]donburi.Entity{unit}, systems.GroupOrder{To: cell(9, 0), Patrol: true})
	s.run(2)
	s.SetWall(9, 0, true)
	for _, farthest := range []int{8, 9} {
		reached := 0
		s.runApart(50, func() bool {
			reached = max(reached, s.at(unit).Cell().X)
			return s.Motion(unit).X < 0
		})
		equal(t, "where it turns", reached, farthest)
		s.SetWall(9, 0, false)
		s.runApart(50, func() bool { return s.Motion(unit).X > 0 })
	}
}

func TestAPatrolThatIsGivenAgainTakesItsNewPaceBothWays(t *testing.T) {
	s := field(t, 20, 3)
	units := []donburi.Entity{s.unit(mid(0, 0), NavigatorData{Speed: One / 2}), s.unit(mid(0, 2), NavigatorData{Speed: One / 8})}
	for _, march := range []bool{true, false} {
		s.SendGroup(units, systems.GroupOrder{To: cell(18, 1), Patrol: true, March: march})
	}
	s.runApart(100, func() bool { return s.Motion(units[0]).X == -One/2 })
}

func TestAWaypointComesAfterAChaseWhoseTargetIsGone(t *testing.T) {
	s := field(t, 20, 3)
	prey := s.snack(15, 1)
	unit := s.unit(mid(5, 1), NavigatorData{Goal: ToEntity(prey, 0), Speed: One / 4})
	s.SendGroup([]donburi.Entity{unit}, systems.GroupOrder{To: cell(1, 1), Queue: true})
	s.run(8)
	s.Remove(prey)
	s.comesToRest(60)
	equal(t, "its place", *s.at(unit), mid(1, 1))
}

func TestAMemberWithAHorizonThatIsShutOutSettlesAtTheEdge(t *testing.T) {
	s := field(t, 20, 9)
	units := s.block(symmetry{width: 20, height: 9}, 1, 3, 3, 3, NavigatorData{Speed: One / 2})
	s.orders(units[4]).Speed, s.orders(units[4]).Horizon = One/8, 8
	s.SendGroup(units, systems.GroupOrder{To: cell(15, 4)})
	s.runApart(500, s.allArrived(units...))
	s.comesToRest(10)
}

func TestAPatrolPastABlockedSpotAllocatesNothing(t *testing.T) {
	s := newStage(t, systems.Config{Map: blank(t, 20, 9, search.Torus)})
	units := s.block(symmetry{width: 20, height: 9}, 1, 3, 2, 2, NavigatorData{Speed: One / 2})
	s.SendGroup(units, systems.GroupOrder{To: cell(9, 4), Patrol: true})
	spot := s.orders(units[0]).Goal.Cell
	s.SetWall(spot.X, spot.Y, true)
	s.run(200)
	equal(t, "allocations", testing.AllocsPerRun(1, func() { s.run(200) }), 0)
	s.runApart(100, func() bool { return s.at(units[0]).X > 7*One })
}

func TestAGroupCrossesALinkToAWaypointJustBeyondIt(t *testing.T) {
	level := drawn(t, "......#####.../......#####.../......#####...")
	must(t, level.SetLink(search.Link{From: cell(5, 1), To: cell(11, 1), Cost: 1, Ticks: 4}))
	must(t, level.SetLink(search.Link{From: cell(13, 1), To: cell(0, 1), Cost: 1}))
	s := stageOn(t, level)
	units := s.block(symmetry{width: 14, height: 3}, 1, 0, 1, 2, NavigatorData{Speed: One / 4})
	s.SendGroup(units, systems.GroupOrder{To: cell(11, 1)})
	s.SendGroup(units, systems.GroupOrder{To: cell(2, 1), Queue: true})
	crossed := map[donburi.Entity]bool{}
	s.runApart(300, func() bool {
		for _, unit := range units {
			if s.at(unit).X > 11*One {
				crossed[unit] = true
			}
		}
		return s.allArrived(units...)()
	})
	equal(t, "members that crossed", len(crossed), 2)
}
