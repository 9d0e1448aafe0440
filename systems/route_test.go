package systems_test

import (
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestACostThatChangesUnderfootLeavesTheRoutesCostRight(t *testing.T) {
	wall := func(x, y int) bool { return x == 10 && y <= 8 }
	eachSymmetry(t, 20, 10, func(t *testing.T, y symmetry) {
		for _, speed := range []Fixed{One / 4, One / 3, One} {
			s := stageOn(t, y.level(t, search.Bounded, wall))
			agent := s.navigator(y.mid(0, 0), NavigatorData{Goal: To(y.cell(19, 0)), Speed: speed})
			for s.at(agent).Cell() == y.cell(0, 0) {
				s.Tick()
			}
			under, gap := s.at(agent).Cell(), y.cell(10, 0)
			s.orders(agent).Speed = 0
			s.SetCost(under.X, under.Y, 50)
			s.Tick()
			equal(t, "cost", s.route(agent).Cost, 36*search.Straight)
			s.SetWall(gap.X, gap.Y, false)
			s.Tick()
			equal(t, "cost by the gap", s.route(agent).Cost, s.Map().Estimate(under, y.cell(19, 0), search.Four))
		}
	})
}

func TestARoutesCostIsAlwaysTheSumOfItsSteps(t *testing.T) {
	for seed := range seeds(40) {
		d := roll(t, seed, 9)
		s := newStage(t, systems.Config{Map: d.level, Budget: seed % 2 * 100})
		for range 6 {
			s.navigator(Center(d.cell()), NavigatorData{Goal: To(d.cell()), Speed: d.upTo(One), Diagonal: d.IntN(2) == 0, AnyAngle: d.IntN(3) == 0})
		}
		check := func(e *systems.Engine) {
			c := d.cell()
			e.SetCost(c.X, c.Y, uint8(d.IntN(9)))
			for entity := range systems.All(e, Navigator) {
				cells, sum := e.AppendRoute(nil, entity), search.Cost(0)
				for i := 1; i < len(cells); i++ {
					sum += e.Map().Estimate(cells[i-1], cells[i], search.Eight) * search.Cost(e.Map().Cost(cells[i].X, cells[i].Y))
				}
				if route, ok := e.Route(entity); ok && !e.Map().Blocked(cells[0].X, cells[0].Y) {
					equal(t, "cost", route.Cost, sum)
				}
			}
		}
		s.system("early", systems.Input, check)
		must(t, s.Add(systems.System{Name: "late", After: systems.PathingSystem, Run: func(e *systems.Engine) {
			if e.Ticks()%2 == 0 {
				check(e)
			}
		}}))
		s.run(60)
	}
}

func TestARouteNeverSpeaksOfAnOldGoal(t *testing.T) {
	for phase := systems.Input; phase <= systems.Resolve; phase++ {
		for _, horizon := range []int{0, 8} {
			s := field(t, 12, 5)
			agent := s.navigator(mid(1, 2), NavigatorData{Goal: To(cell(3, 2)), Speed: One / 4, Horizon: horizon})
			s.run(20)
			equal(t, "arrived", s.route(agent).Arrived, true)
			s.system("order", phase, func(e *systems.Engine) {
				s.orders(agent).Goal = To(cell(10, 2))
				route, _ := e.Route(agent)
				cells := e.AppendRoute(nil, agent)
				if route.Arrived || len(cells) > 0 && cells[len(cells)-1] != cell(10, 2) {
					t.Fatalf("in phase %d: %+v by %v", phase, route, cells)
				}
			})
			s.run(4)
		}
	}
}

func TestTheOldVelocityOfANavigatorIsNotForecast(t *testing.T) {
	s := field(t, 20, 5)
	parked := s.solidNavigator(mid(8, 0), NavigatorData{Goal: To(cell(8, 0)), Speed: One / 4}, One/3)
	s.Attach(parked, systems.With(s.Engine, Velocity, Vec{Y: One / 4}))
	agent := s.navigator(mid(6, 2), NavigatorData{Goal: To(cell(6, 2)), Speed: One / 4, Horizon: 8})
	s.run(5)
	var forecast search.Forecast
	equal(t, "it foresees", s.Forecast(&forecast, agent), true)
	equal(t, "the cell below the other is to be blocked", forecast.Blocked(8, 2, 2), false)
}

func TestWhoeverStandsOnARouteIsGoneRound(t *testing.T) {
	eachSymmetry(t, 13, 7, func(t *testing.T, y symmetry) {
		for variant := range 8 {
			s := stageOn(t, y.level(t, search.Bounded, func(x, y int) bool { return x == 0 && y == 0 }))
			stander := s.solidNavigator(y.mid(6, 3), NavigatorData{Goal: To(y.cell(0, 0)), Speed: One / 4}, One/3)
			if variant&1 != 0 {
				s.Detach(stander, Navigator)
				s.Attach(stander, systems.With(s.Engine, Follower, FollowerData{Goal: To(y.cell(6, 3)), Speed: One / 4}))
			}
			walker := s.solidNavigator(y.mid(1, 3), NavigatorData{Goal: To(y.cell(11, 3)), Speed: One / 4, Diagonal: variant&2 != 0, Team: uint8(variant / 4)}, One/3)
			touches := collect[systems.Collision](s, "touches")
			s.runApart(60, s.allArrived(walker))
			equal(t, "touches", len(*touches), 0)
			equal(t, "the stander's place", *s.at(stander), y.mid(6, 3))
		}
	})
}

func TestTrafficHeedsIgnores(t *testing.T) {
	for team := range uint8(2) {
		s := stageOn(t, drawn(t, "........."))
		east := s.solidNavigator(mid(0, 0), NavigatorData{Goal: To(cell(8, 0)), Speed: One / 4, Ignores: walkers, Team: team}, One/3)
		west := s.solidNavigator(mid(8, 0), NavigatorData{Goal: To(cell(0, 0)), Speed: One / 4, Ignores: walkers, Team: team}, One/3)
		s.runApart(33, s.allArrived(east, west))
	}
}
