package systems_test

import (
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/audit"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestASeekerThatIsATargetFindsAnotherInItsOwnCell(t *testing.T) {
	eachSymmetry(t, 9, 5, func(t *testing.T, y symmetry) {
		for _, own := range []Layers{food, walkers} {
			for _, stepsAside := range []bool{false, true} {
				s := stageOn(t, y.level(t, search.Bounded, nil))
				seeker := s.navigator(y.mid(2, 1), NavigatorData{Goal: ToNearest(food | own), Speed: One / 4})
				s.Attach(seeker, systems.With(s.Engine, Body, BodyData{Role: Target, Layer: own}))
				s.run(3)
				equal(t, "alone", s.route(seeker).Status, search.Unreachable)
				s.body(y.mid(2, 1), Vec{}, BodyData{Role: Target, Layer: food})
				if stepsAside {
					s.Teleport(seeker, y.mid(3, 1))
				}
				s.run(8)
				equal(t, "arrived", s.route(seeker).Arrived, true)
			}
		}
	})
}

func TestASecondTargetInACellIsNoChange(t *testing.T) {
	s := field(t, 3, 1)
	s.snack(1, 0)
	s.run(2)
	s.snack(1, 0)
	s.Tick()
	equal(t, "changed cells", len(s.Changed()), 0)
}

func TestRoutesAmongManyTargetsStayTheShortest(t *testing.T) {
	t.Parallel()
	for seed := range seeds(6) {
		level := blank(t, 70, 60, search.Topology(seed%2))
		d := dice{roll(t, seed, 9).Rand, level}
		s := stageOn(t, level)
		var snacks []donburi.Entity
		for i := range 120 {
			snacks = append(snacks, s.body(d.place(), d.vec(One/4), BodyData{Role: Target, Layer: food, StoppedBy: Walls, Bounces: true}))
			if i%3 == 0 {
				s.rock(d.place(), d.vec(One/4), 3*One/2)
				s.navigator(d.place(), NavigatorData{Goal: ToNearest(food), Speed: One / 16, Diagonal: i%2 == 0})
			}
		}
		var auditor audit.Auditor
		must(t, s.Add(systems.System{Name: "audit", After: systems.PathingSystem, Run: func(e *systems.Engine) { must(t, auditor.Routes(e, true)) }}))
		for tick := range 40 {
			body := systems.Get(s.Engine, Body, snacks[d.IntN(len(snacks)-40)])
			body.Layer, body.Role = food<<d.IntN(2), Role(1+d.IntN(2))
			s.World().Remove(snacks[len(snacks)-1-tick])
			s.Tick()
		}
	}
}

func TestAGoalSetLastsUntilEveryHolderReleasesIt(t *testing.T) {
	s := field(t, 9, 1)
	status := func(goal Goal) search.Status {
		n := s.navigator(mid(0, 0), NavigatorData{Goal: goal})
		s.Tick()
		return s.route(n).Status
	}
	goal, other := s.GoalSet(cell(5, 0), cell(7, 0)), s.GoalSet(cell(3, 0))
	equal(t, "an equal list", s.GoalSet(cell(5, 0), cell(7, 0)), goal)
	s.ReleaseGoalSet(goal)
	s.ReleaseGoalSet(Goal{Kind: CellGoal, Set: goal.Set})
	equal(t, "with one holder left", status(goal), search.Found)
	s.ReleaseGoalSet(goal)
	equal(t, "with none", status(goal), search.Unreachable)
	s.ReleaseGoalSet(goal)
	equal(t, "another set", status(other), search.Found)
	equal(t, "made again", status(s.GoalSet(cell(5, 0), cell(7, 0))), search.Found)
}

func TestAFastObstacleFarAwayIsInTheForecast(t *testing.T) {
	eachSymmetry(t, 120, 9, func(t *testing.T, y symmetry) {
		s := stageOn(t, y.level(t, search.Bounded, nil))
		s.solidNavigator(y.mid(5, 4), NavigatorData{Goal: To(y.cell(5, 4)), Speed: One / 4, Horizon: 8}, One/4)
		hits := collect[systems.Collision](s, "hits")
		s.body(y.mid(100, 8), y.vec(0.01, 0), BodyData{Layer: rocks})
		s.run(2)
		// Its speed alone brings it within the horizon, and too soon for a routine search to see it coming.
		s.body(y.mid(110, 4), y.vec(-10, 0), BodyData{Shape: Circle(One / 4), Layer: rocks})
		s.run(20)
		equal(t, "hits", len(*hits), 0)
	})
}

func TestAForecastOfManyTicksAStepIsWhereTheRockGoes(t *testing.T) {
	for seed := range seeds(40) {
		d := roll(t, seed, 15)
		s := stageOn(t, d.level)
		rock := s.rock(d.place(), d.vec(One/8), One/4)
		const stepTicks, horizon = 16, 10
		agent := s.navigator(Center(d.cell()), NavigatorData{Goal: To(d.cell()), Speed: One / stepTicks, Horizon: horizon})
		s.run(2)
		var forecast search.Forecast
		s.Forecast(&forecast, agent)
		from, _, _ := s.Standing(agent)
		for tick := range stepTicks * horizon {
			s.Tick()
			c, offset := s.at(rock).Cell(), s.Delta(Center(from), Center(s.at(rock).Cell()))
			if near := offset.X.Abs()+offset.Y.Abs() < horizon*One; near && *s.velocity(rock) != (Vec{}) && !forecast.Blocked(c.X, c.Y, tick/stepTicks) {
				t.Fatalf("seed %d: the rock is in %v on tick %d, unforeseen", seed, c, tick)
			}
		}
	}
}
