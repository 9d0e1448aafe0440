package systems_test

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// inAnyWorld runs a test on a map among few followers and among many, who cruise.
func inAnyWorld(t *testing.T, level *search.Grid, test func(t *testing.T, s stage)) {
	t.Helper()
	for _, bystanders := range []int{bystanderCounts[0], bystanderCounts[2]} {
		t.Run(fmt.Sprint(bystanders, " bystanders"), func(t *testing.T) {
			s := stageOn(t, level)
			s.addBystanders(bystanders)
			test(t, s)
		})
	}
}

func TestAFollowerTurnsBackPromptly(t *testing.T) {
	for name, ticks := range map[string]int{"goal": 1, "map": 2} {
		inAnyWorld(t, blank(t, 30, 1, search.Torus), func(t *testing.T, s stage) {
			follower := s.follower(mid(2, 0), FollowerData{Goal: To(cell(12, 0)), Speed: One / 64})
			s.run(3)
			if name == "goal" {
				systems.Get(s.Engine, Follower, follower).Goal = To(cell(25, 0))
			} else {
				s.SetWall(9, 0, true)
			}
			s.run(ticks)
			equal(t, "motion after a new "+name, s.Motion(follower), Vec{X: -One / 64})
		})
	}
}

func TestAFollowerGetsOutFromUnderARockButNeverIntoOne(t *testing.T) {
	inAnyWorld(t, blank(t, 20, 9, search.Bounded), func(t *testing.T, s stage) {
		must(t, s.Enable(systems.FlowsSystem, false)) // so that the field never shows the rock
		follower := s.follower(mid(4, 4), FollowerData{Goal: To(cell(19, 4)), Speed: One / 16})
		s.run(2)
		s.body(mid(9, 4), Vec{}, BodyData{Shape: Box(11*One, 5*One)})
		s.run(24)
		equal(t, "cell", s.at(follower).Cell(), cell(3, 4))
		s.run(40)
		equal(t, "obstacles where it is", s.At(s.at(follower).Cell().X, s.at(follower).Cell().Y).Obstacles, 0)
	})
}

func TestAFollowerNeverSlipsBetweenTwoCorners(t *testing.T) {
	inAnyWorld(t, blank(t, 12, 12, search.Bounded), func(t *testing.T, s stage) {
		must(t, s.Enable(systems.FlowsSystem, false))
		follower := s.follower(mid(1, 1), FollowerData{Goal: To(cell(11, 11)), Speed: One / 2})
		s.run(2)
		for x := range 12 {
			s.body(mid(x, 11-x), Vec{}, BodyData{})
		}
		s.run(40)
		if c := s.at(follower).Cell(); c.X+c.Y > 10 {
			t.Errorf("it is in %v", c)
		}
	})
}

func TestAFollowerKeepsOffTheWalls(t *testing.T) {
	inAnyWorld(t, blank(t, 20, 1, search.Bounded), func(t *testing.T, s stage) {
		follower := s.follower(Vec{X: One, Y: One / 64}, FollowerData{Goal: To(cell(19, 0)), Speed: One / 8})
		s.run(30)
		equal(t, "gap", s.at(follower).Y, One/4)
	})
}

func TestFollowersFeelEachOtherAcrossTheSeam(t *testing.T) {
	s := stageOn(t, blank(t, 20, 40, search.Torus))
	for range 6 {
		s.follower(mid(19, 1), FollowerData{Goal: To(cell(0, 15))})
	}
	beside := s.follower(mid(0, 1), FollowerData{Goal: To(cell(0, 15)), Speed: One / 8})
	s.run(3)
	equal(t, "pushed away", s.at(beside).X > One/2, true)
}

func TestAFlowLastsAsLongAsItsFollowers(t *testing.T) {
	s := field(t, 9, 2)
	follower := s.follower(mid(0, 0), FollowerData{Goal: To(cell(8, 0)), Speed: One / 4})
	s.run(2)
	must(t, s.Enable(systems.CrowdsSystem, false))
	s.run(3)
	s.SetWall(1, 0, true)
	s.run(3)
	must(t, s.Enable(systems.CrowdsSystem, true))
	s.Tick()
	equal(t, "it turns as soon as crowds are back on", s.Motion(follower).Y > 0, true)
	s.Remove(follower)
	s.run(3)
	for goal := range s.Flows() {
		t.Errorf("the flow to %v is still in use", goal.Cell)
	}
}

func TestASettledFollowerKeepsItsCell(t *testing.T) {
	s := field(t, 20, 9)
	late := s.follower(mid(0, 4), FollowerData{Goal: To(cell(12, 4)), Speed: One / 4})
	first := s.follower(mid(12, 4), FollowerData{Goal: To(cell(12, 4)), Speed: One / 4})
	s.run(2)
	*s.at(late) = mid(12, 4)
	s.run(200)
	equal(t, "the first's place", *s.at(first), mid(12, 4))
	equal(t, "the other has another", s.at(late).Cell() != cell(12, 4), true)
}

func TestAGoalThatKeepsMovingCausesNoTwitch(t *testing.T) {
	s := field(t, 60, 60)
	follower := s.follower(mid(0, 4), FollowerData{Speed: One / 10})
	var last Vec
	for tick := range 200 {
		systems.Get(s.Engine, Follower, follower).Goal = To(cell(59, max(s.at(follower).Cell().Y, 59*(tick%2))))
		s.Tick()
		if turn := degreesBetween(last, s.Motion(follower)); turn > 30 && tick > 30 {
			t.Fatalf("it turns %.0f° on tick %d", turn, tick)
		}
		last = s.Motion(follower)
	}
}

func TestAFollowerThatStartsOnAUnitWalksOffIt(t *testing.T) {
	s := field(t, 9, 3)
	unit := s.solidNavigator(mid(2, 1), NavigatorData{Goal: To(cell(0, 0)), Team: 1}, troopRadius)
	follower := s.solidFollower(mid(2, 1), FollowerData{Goal: To(cell(8, 1)), Speed: One / 4})
	s.run(6)
	s.runMixed(40, []donburi.Entity{follower}, []donburi.Entity{unit})
	equal(t, "cell", s.at(follower).Cell(), cell(8, 1))
}

func TestAFollowerSentOnWhileMakingWayDoesNotReturn(t *testing.T) {
	s := stageOn(t, drawn(t, "####.####/........."))
	follower := s.solidFollower(mid(4, 1), FollowerData{Speed: One / 4, Team: 1})
	s.solidNavigator(mid(2, 1), NavigatorData{Goal: To(cell(8, 1)), Speed: One / 4, Team: 1}, troopRadius)
	for s.at(follower).Cell() != cell(4, 0) && s.Ticks() < 100 {
		s.Tick()
	}
	systems.Get(s.Engine, Follower, follower).Goal = To(cell(4, 0))
	for range 100 {
		s.Tick()
		equal(t, "cell", s.at(follower).Cell(), cell(4, 0))
	}
}

func TestAFollowerCutOffFromAfarWalksUpToTheRock(t *testing.T) {
	inAnyWorld(t, blank(t, 60, 1, search.Bounded), func(t *testing.T, s stage) {
		s.body(mid(50, 0), Vec{Y: 1}, BodyData{})
		follower := s.follower(mid(0, 0), FollowerData{Goal: To(cell(59, 0)), Speed: One / 2})
		s.run(120)
		equal(t, "cell", s.at(follower).Cell(), cell(49, 0))
	})
}
