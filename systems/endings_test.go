package systems_test

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

// Each of these is the core of a random scene that once did not end as promised.

func TestAPartialUnitThatLosesItsGoalSaysThatItEndsShort(t *testing.T) {
	s := field(t, 3, 2)
	short := collect[systems.PartialArrival](s, "short")
	s.solidNavigator(Vec{X: One, Y: One}, NavigatorData{Goal: To(cell(2, 0)), Speed: One / 4, Team: 1, Hold: true}, One-One/10)
	unit := s.unit(mid(0, 0), NavigatorData{Goal: To(cell(0, 0)), Speed: One / 4, Partial: true})
	s.run(60) // they begin on top of each other
	s.comesToRest(0)
	equal(t, "it has arrived", s.route(unit).Arrived, false)
	equal(t, "partial arrivals", len(*short), 1)
}

func TestAChaserDoesNotDriveAWideQuarryOffItsPlace(t *testing.T) {
	for _, goal := range []Goal{To(cell(1, 1)), To(cell(0, 0))} {
		s := field(t, 6, 3)
		quarry := s.navigator(mid(1, 1), NavigatorData{Goal: goal, Speed: One / 4, Size: 3})
		chaser := s.unit(mid(5, 0), NavigatorData{Goal: ToEntity(quarry, 0), Speed: One / 5})
		s.comesToRest(40)
		equal(t, "the quarry's place", *s.at(quarry), mid(1, 1))
		equal(t, "the chaser has arrived", s.route(chaser).Arrived, true)
	}
}

func TestAUnitWithNoWayComesRightOutFromUnderAWall(t *testing.T) {
	s := stageOn(t, drawn(t, "..#."))
	unit := s.unit(mid(1, 0), NavigatorData{Goal: To(cell(2, 0)), Speed: One / 8})
	s.run(2)
	s.SetWall(1, 0, true)
	s.comesToRest(20)
	equal(t, "its place", *s.at(unit), mid(0, 0))
}

func TestASpotThatAStalledUnitGivesUpIsTaken(t *testing.T) {
	level := drawn(t, "...../...../2..#.")
	s := newStage(t, systems.Config{Map: level, Capacity: pools()})
	s.snack(2, 0)
	small := s.unit(mid(4, 2), NavigatorData{Goal: ToNearest(food), Speed: One / 4})
	s.Tick()
	wide := s.solidNavigator(Vec{X: One, Y: 2 * One}, NavigatorData{Goal: ToNearest(food), Speed: One / 4, Team: 1}, One-One/10)
	s.runApart(700, s.quietFor(300))
	equal(t, "one has arrived", s.route(small).Arrived || s.route(wide).Arrived, true)
}

func TestEnemiesMadeOnTopOfEachOtherDoNotVibrate(t *testing.T) {
	s := field(t, 5, 3)
	s.sizedUnit(mid(2, 1), NavigatorData{Goal: ToNearest(food), Speed: One / 8, Team: 2}, 3*One/2-One/10)
	s.unit(mid(1, 2), NavigatorData{Goal: To(cell(1, 2)), Speed: One / 4})
	s.run(100)
	s.runApart(101, s.quietFor(100))
}

func TestAnIdleUnitGetsOutFromUnderAWideEnemy(t *testing.T) {
	s := stageOn(t, drawn(t, "..../..../...#"))
	s.sizedUnit(mid(1, 1), NavigatorData{Goal: To(cell(3, 2)), Speed: One / 4}, 3*One/2-One/10)
	s.run(20)
	idle := s.unit(mid(1, 2), NavigatorData{Speed: One / 8, Team: 2})
	s.run(300)
	s.runApart(301, s.quietFor(300))
	equal(t, "its column", s.at(idle).Cell().X, 3)
}

func TestAUnitThatIsHeldUpOnItsWayBackArrivesAgain(t *testing.T) {
	s := stageOn(t, drawn(t, "...../#.###"))
	arrivals, stalls := collect[systems.Arrival](s, "arrivals"), collect[systems.Stall](s, "stalls")
	unit := s.unit(mid(1, 0), NavigatorData{Goal: To(cell(1, 0)), Speed: One / 4})
	passer := s.unit(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Speed: One / 4})
	s.runApart(60, func() bool { return s.at(passer).Cell() == cell(1, 0) })
	s.orders(passer).Speed = 0
	s.runApart(300, func() bool { return slices.Contains(*stalls, systems.Stall{Entity: unit, Cause: systems.HeldUp}) })
	*arrivals, s.orders(passer).Speed = nil, One/4
	s.comesToRest(100)
	equal(t, "it was told", slices.Contains(*arrivals, systems.Arrival{Entity: unit}), true)
}

func TestAWideSeekerGoesRoundAFollowerToAnotherTarget(t *testing.T) {
	s := field(t, 4, 5)
	s.snack(1, 2)
	s.snack(1, 3)
	s.Attach(s.follower(mid(2, 2), FollowerData{Team: 2}), systems.With(s.Engine, Body, BodyData{Shape: Circle(unitRadius), Layer: walkers}))
	seeker := s.sizedUnit(Vec{X: One, Y: 3 * One}, NavigatorData{Goal: ToNearest(food), Speed: One / 4}, One-One/10)
	s.runApart(300, s.allArrived(seeker))
}

func TestANavigatorThatIsMovedWhileItsSearchWaitsGetsARoute(t *testing.T) {
	for wait := range 6 {
		s := newStage(t, systems.Config{Map: drawn(t, ".#../##../...#"), Budget: 20, Capacity: pools()})
		walker := s.navigator(mid(2, 1), NavigatorData{Goal: To(cell(0, 0)), Speed: One / 4})
		s.Tick()
		s.SetWall(3, 2, false)
		s.run(wait)
		s.Teleport(walker, mid(0, 2))
		s.run(600)
		equal(t, "its route", fmt.Sprint(s.route(walker).Status, s.AppendRoute(nil, walker)), "unreachable [{0 2}]")
	}
}

func TestAChaserThatIsSentFromUnderARockArrivesOnlyOnceItIsOut(t *testing.T) {
	s := field(t, 7, 3)
	s.rock(mid(2, 1), Vec{}, One/4)
	chaser := s.navigator(mid(2, 1), NavigatorData{Goal: ToEntity(s.snack(4, 1), 3), Speed: One / 4})
	s.runApart(20, s.allArrived(chaser))
	equal(t, "it is under the rock", s.at(chaser).Cell() == cell(2, 1), false)
}
