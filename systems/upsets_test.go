package systems_test

import (
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestAUnitGivesUpAStepIntoANewWall(t *testing.T) {
	s := field(t, 8, 3)
	unit := s.unit(mid(0, 1), NavigatorData{Goal: To(cell(7, 1)), Speed: One / 32})
	s.run(2)
	for y := range 3 {
		s.SetWall(1, y, true)
	}
	s.runApart(100, func() bool {
		equal(t, "its cell", s.at(unit).Cell(), cell(0, 1))
		return s.Ticks() > 80
	})
}

func TestAUnitTurnsAtOnceForANewOrder(t *testing.T) {
	s := field(t, 9, 3)
	unit := s.unit(mid(4, 1), NavigatorData{Goal: To(cell(8, 1)), Speed: One / 32})
	s.run(4)
	s.orders(unit).Goal = To(cell(0, 1))
	s.run(1)
	equal(t, "its motion", s.Motion(unit), Vec{X: -One / 32})
}

func TestAUnitGoesRoundOneThatIsPutInItsStep(t *testing.T) {
	s := field(t, 8, 5)
	unit := s.unit(mid(0, 2), NavigatorData{Goal: To(cell(7, 2)), Speed: One / 8})
	s.run(1)
	s.unit(mid(1, 2), NavigatorData{Team: 2})
	s.runApart(120, s.allArrived(unit))
}

func TestUnitsThatIgnoreEachOtherShareACorridor(t *testing.T) {
	s := stageOn(t, drawn(t, "........."))
	east := s.unit(mid(0, 0), NavigatorData{Goal: To(cell(8, 0)), Speed: One / 4, Ignores: walkers})
	west := s.unit(mid(8, 0), NavigatorData{Goal: To(cell(0, 0)), Speed: One / 4, Ignores: walkers})
	s.runApart(34, s.allArrived(east, west))
}

func TestAnIdleUnitGivesUpItsCellToOneSentThere(t *testing.T) {
	s := field(t, 9, 5)
	s.unit(mid(6, 2), NavigatorData{Speed: One / 4})
	s.run(2)
	sent := s.unit(mid(0, 2), NavigatorData{Goal: To(cell(6, 2)), Speed: One / 4})
	s.runApart(200, s.quietFor(30))
	equal(t, "where the one sent rests", *s.at(sent), mid(6, 2))
}

func TestAGroupIsNotSentOntoABystander(t *testing.T) {
	s := field(t, 12, 5)
	s.unit(mid(8, 2), NavigatorData{Speed: One / 4})
	sent := s.unit(mid(0, 2), NavigatorData{Speed: One / 4})
	s.run(2)
	s.SendGroup([]donburi.Entity{sent}, systems.GroupOrder{To: cell(8, 2)})
	equal(t, "its goal is the bystander's cell", s.orders(sent).Goal.Cell == cell(8, 2), false)
}

func TestAUnitIsNotPushedOverALedge(t *testing.T) {
	s := stageOn(t, drawn(t, "...../###.#"))
	s.SetExits(3, 1, search.South)
	friend := s.unit(mid(3, 0), NavigatorData{Goal: To(cell(3, 0)), Speed: One / 4})
	s.unit(mid(4, 0), NavigatorData{Speed: One / 4})
	s.run(2)
	s.unit(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Speed: One / 4})
	s.run(400)
	equal(t, "the friend's row", s.at(friend).Cell().Y, 0)
}

func TestUnitsGiveUpAPuzzleThatTheyCannotSolve(t *testing.T) {
	s := stageOn(t, drawn(t, "..../#.##"))
	stalls := collect[systems.Stall](s, "stalls")
	for i, from := range []search.Cell{cell(0, 0), cell(1, 0), cell(2, 0), cell(3, 0)} {
		s.unit(Center(from), NavigatorData{Goal: To(cell(3-i, 0)), Speed: One})
	}
	s.runApart(6000, s.quietFor(400))
	equal(t, "a stall was told", len(*stalls) > 0, true)
}
