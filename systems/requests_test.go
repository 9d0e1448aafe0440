package systems_test

import (
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestIdleTicksSaveUpNoBudget(t *testing.T) {
	s := newStage(t, systems.Config{Map: blank(t, 30, 30, search.Bounded), Budget: 50})
	s.run(200)
	for y := range 10 {
		s.navigator(mid(0, y), NavigatorData{Goal: To(cell(29, y))})
	}
	s.Tick()
	equal(t, "searches", s.Stats().Searches, 1)
}

// queuedBehindABlock returns a navigator whose route is blocked at (5,0), with its request waiting on the budget.
func queuedBehindABlock(t *testing.T) (stage, donburi.Entity) {
	s := newStage(t, systems.Config{Map: blank(t, 10, 3, search.Bounded), Budget: 4})
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(9, 0))})
	s.Tick()
	s.SetWall(5, 0, true)
	s.Tick()
	equal(t, "waiting", s.route(walker).Waiting, true)
	return s, walker
}

func TestARouteThatClearsWhileQueuedNeedsNoSearch(t *testing.T) {
	for cost, searches := range map[uint8]int{1: 1, 9: 2} {
		s, walker := queuedBehindABlock(t)
		s.SetWall(5, 0, false)
		s.SetCost(5, 0, cost)
		s.run(200)
		equal(t, "waiting", s.route(walker).Waiting, false)
		equal(t, "searches", s.Stats().Searches, searches)
	}
}

func TestAQueuedRequestKeepsItsMostPressingReason(t *testing.T) {
	s := newStage(t, systems.Config{Map: blank(t, 10, 1, search.Bounded), Budget: 4})
	s.snack(9, 0)
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: ToNearest(food)})
	s.Tick()
	s.snack(4, 0)
	s.Tick()
	s.SetCost(2, 0, 5)
	s.run(200)
	equal(t, "reason", s.route(walker).Reason, systems.TargetsChanged)
}

func TestARouteIsShortenedTheOtherWayRoundATorus(t *testing.T) {
	level := blank(t, 900, 1, search.Torus)
	level.SetBlocked(700, 0, true)
	s := stageOn(t, level)
	s.SetCost(60, 0, 25)
	walker := s.navigator(mid(30, 0), NavigatorData{Goal: To(cell(470, 0))})
	s.Tick()
	equal(t, "steps the near way", s.route(walker).Steps, 440)
	s.SetWall(700, 0, false)
	s.Tick()
	equal(t, "steps the far way", s.route(walker).Steps, 460)
}

func TestANavigatorThatLosesItsGoalBlocksRoutesAgain(t *testing.T) {
	s := field(t, 9, 3)
	idler := s.solidNavigator(mid(4, 1), NavigatorData{Goal: To(cell(4, 0))}, One/4)
	s.Tick()
	systems.Get(s.Engine, Navigator, idler).Goal = Goal{}
	walker := s.navigator(mid(0, 1), NavigatorData{Goal: To(cell(8, 1))})
	s.run(2)
	equal(t, "steps round it", s.route(walker).Steps, 10)
}
