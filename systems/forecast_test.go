package systems_test

import (
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestAHorizonDodgesWhatAPlainRouteRunsInto(t *testing.T) {
	t.Parallel()
	crossings := func(horizon int) (hit, arrived int) {
		for seed := range 30 {
			level := blank(t, 41, 30, search.Topology(seed%2))
			d := dice{roll(t, seed, 9).Rand, level}
			s := stageOn(t, level)
			for range 22 {
				s.rock(mid(8+d.IntN(25), 2+d.IntN(26)), d.vec(One/9), One/2+d.upTo(One/2))
			}
			s.solidNavigator(mid(1+seed%2*2, 15), NavigatorData{Goal: To(cell(20, 15)), Speed: One / 6, Horizon: horizon}, 2*One/5)
			collisions, arrivals := collect[systems.Collision](s, "collisions"), collect[systems.Arrival](s, "arrivals")
			s.run(500)
			hit, arrived = hit+min(len(*collisions), 1), arrived+min(len(*arrivals), 1)
		}
		return hit, arrived
	}
	if hit, _ := crossings(0); hit < 8 {
		t.Errorf("the test is too easy: a plain route is hit in %d runs", hit)
	}
	hit, arrived := crossings(20)
	equal(t, "runs with a hit", hit, 0)
	equal(t, "runs with an arrival", arrived, 30)
}

func TestANavigatorWaitsInANicheForAnOncomingRock(t *testing.T) {
	s := stageOn(t, drawn(t, "............/###.########"))
	s.body(mid(9, 0), Vec{X: -One / 8}, BodyData{Shape: Circle(One / 2), Layer: rocks})
	agent := s.solidNavigator(mid(0, 0), NavigatorData{Goal: To(cell(11, 0)), Speed: One / 8, Horizon: 24}, 2*One/5)
	collisions := collect[systems.Collision](s, "collisions")
	s.run(220)
	equal(t, "collisions", len(*collisions), 0)
	equal(t, "place", *s.at(agent), mid(11, 0))
}

func TestAPlanIsCachedUntilTheForecastChanges(t *testing.T) {
	s := stageOn(t, blank(t, 200, 20, search.Bounded))
	near, far := s.rock(mid(10, 18), Vec{Y: One / 10}, One), s.rock(mid(190, 9), Vec{Y: One / 10}, One)
	agent := s.navigator(mid(0, 2), NavigatorData{Goal: To(cell(100, 2)), Speed: One / 8, Horizon: 24})
	s.run(30) // the near rock bounces, as foreseen
	systems.Get(s.Engine, Velocity, far).X = One / 10
	s.run(30)
	equal(t, "searches", s.Stats().Searches, 1)
	systems.Get(s.Engine, Velocity, near).X = One / 10
	s.run(8)
	equal(t, "searches after a surprise", s.Stats().Searches, 2)
	equal(t, "reason", s.route(agent).Reason, systems.ForecastChanged)

	var forecast search.Forecast
	hash := s.Hash()
	equal(t, "has a forecast", s.Forecast(&forecast, agent), true)
	equal(t, "the rock is in it", forecast.Blocked(s.at(near).X.Floor(), s.at(near).Y.Floor(), 0), true)
	equal(t, "hash", s.Hash(), hash)
}

func TestANavigatorOutrunsAWave(t *testing.T) {
	s := stageOn(t, blank(t, 30, 30, search.Bounded))
	s.solidNavigator(mid(19, 15), NavigatorData{Goal: To(cell(19, 15)), Speed: One / 4, Horizon: 16}, 2*One/5)
	hits := collect[systems.BlastHit](s, "hits")
	s.run(5)
	s.Explode(mid(15, 15), ExplosiveData{Radius: 6, TicksPerRing: 6})
	s.run(100)
	equal(t, "hits", len(*hits), 0)
}

func TestTimedRoutesSurviveTurmoil(t *testing.T) {
	for seed := range seeds(60) {
		d := roll(t, seed, 8)
		s := newStage(t, systems.Config{Map: d.level, Budget: seed % 2 * 200})
		turmoil(s, d, seed%3 == 0)
		s.system("foresee", systems.Input, func(e *systems.Engine) {
			for _, nav := range systems.All(e, Navigator) {
				nav.Horizon = 1 + seed%40
			}
		})
		s.system("limit", systems.Move, func(e *systems.Engine) {
			for entity, nav := range systems.All(e, Navigator) {
				if moved := e.Motion(entity).Length(); moved > nav.Speed+2 {
					t.Fatalf("seed %d: moved %v at speed %v", seed, moved, nav.Speed)
				}
			}
		})
		s.run(200)
	}
}

func TestHorizonNavigatorTakesTheOtherDoor(t *testing.T) {
	level := blank(t, 11, 30, search.Bounded)
	for y := 1; y < 29; y++ {
		level.SetBlocked(5, y, true)
	}
	for _, horizon := range []int{0, 16} {
		s := stageOn(t, level)
		s.rock(mid(5, 0), Vec{Y: One / 16}, 2*One/5) // rattles in the near door
		n := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(10, 0)), Speed: One / 4, Horizon: horizon})
		s.run(3000)
		if got := s.at(n).Cell(); got != cell(10, 0) {
			t.Errorf("horizon %d: at %v, %+v", horizon, got, s.route(n))
		}
	}
}

func TestArrivedMeansAtTheGoal(t *testing.T) {
	s := field(t, 21, 9)
	n := s.navigator(mid(10, 4), NavigatorData{Goal: To(cell(10, 4)), Speed: One / 4, Horizon: 16})
	s.rock(mid(2, 4), Vec{X: One / 16}, One)
	for range 250 {
		s.Tick()
		if s.route(n).Arrived && s.at(n).Cell() != cell(10, 4) {
			t.Fatalf("tick %d: Arrived at %v", s.Ticks(), s.at(n).Cell())
		}
	}
}

func TestAHorizonKeepsAWholeFractionAsItsSpeed(t *testing.T) {
	for _, speed := range []Fixed{One, One / 3, One / 7} {
		s := field(t, 300, 1)
		n := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(299, 0)), Speed: speed, Horizon: 8})
		s.run(100)
		if got, want := s.at(n).Cell().X, (100 * speed).Floor(); got < want-2 {
			t.Errorf("speed %.2f: %d cells, want %d", speed.Float64(), got, want)
		}
	}
}
