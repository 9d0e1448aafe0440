package systems_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// behindADoor is 40×20, with a wall down the middle and a door 4 wide.
func behindADoor(t *testing.T) stage {
	level := blank(t, 40, 20, search.Bounded)
	for y := range 20 {
		level.SetBlocked(20, y, y < 8 || y > 11)
	}
	return stageOn(t, level)
}

// ranks makes units in rows of six, so far apart.
func (s stage) ranks(first Vec, count int, apart Fixed, nav NavigatorData, radius Fixed) (units []donburi.Entity) {
	for i := range count {
		units = append(units, s.sizedUnit(first.Add(Vec{X: Fixed(i%6) * apart, Y: Fixed(i/6) * apart}), nav, radius))
	}
	return units
}

func TestUnitsPackedCloserThanTheirCellsGetAway(t *testing.T) {
	for _, diagonal := range []bool{false, true} {
		s := behindADoor(t)
		units := s.ranks(mid(2, 6), 24, decimal(0.82), NavigatorData{Speed: One / 4, Diagonal: diagonal}, unitRadius)
		s.SendGroup(units, systems.GroupOrder{To: cell(31, 10)})
		s.runApart(400, s.allArrived(units...))
	}
}

func TestAGroupThatCannotShuffleIsGivenAisles(t *testing.T) {
	for _, nav := range []NavigatorData{{Team: 1, Size: 2}, {Team: 1, Size: 2, Diagonal: true}, {Team: 1, Hold: true}, {AnyAngle: true}} {
		s := behindADoor(t)
		units := s.ranks(mid(2, 6), 24, Fixed(max(nav.Size, 1))*One, nav, unitRadius)
		for _, unit := range units {
			s.orders(unit).Team, s.orders(unit).Speed = nav.Team, One/4
		}
		s.SendGroup(units, systems.GroupOrder{To: cell(31, 10)})
		s.runApart(900, s.allArrived(units...))
	}
}

func TestAGroupOrderSeesBodiesThatHaveJustChanged(t *testing.T) {
	s := field(t, 30, 30)
	units := s.ranks(mid(2, 2), 2, 4*One, NavigatorData{Speed: One / 4}, unitRadius)
	for _, unit := range units {
		systems.Get(s.Engine, Body, unit).Shape = Circle(3 * One / 2)
	}
	s.SendGroup(units, systems.GroupOrder{To: cell(29, 29)})
	s.runApart(400, s.allArrived(units...))
}

func TestUnitsChangePlacesInADeadEndOffOpenGround(t *testing.T) {
	for _, diagonal := range []bool{false, true} {
		for _, inner := range unitSpeeds {
			for _, outer := range unitSpeeds {
				s := stageOn(t, drawn(t, "...#./##.../...../....."))
				settled := s.unit(mid(2, 0), NavigatorData{Goal: To(cell(2, 0)), Speed: inner, Diagonal: diagonal})
				s.runApart(200, s.allArrived(settled, s.unit(mid(4, 3), NavigatorData{Goal: To(cell(0, 0)), Speed: outer, Diagonal: diagonal})))
			}
		}
	}
}

func TestArmiesThatMeetInADoorComeToRest(t *testing.T) {
	t.Parallel()
	s := behindADoor(t)
	stalls := collect[systems.Stall](s, "stalls")
	red, blue := s.ranks(mid(10, 6), 48, One, NavigatorData{Speed: One / 4}, unitRadius), s.ranks(mid(25, 6), 48, One, NavigatorData{Speed: One / 4, Team: 2}, unitRadius)
	s.SendGroup(red, systems.GroupOrder{To: cell(35, 10)})
	s.SendGroup(blue, systems.GroupOrder{To: cell(4, 10)})
	s.runApart(1200, s.quietFor(200))
	for _, unit := range slices.Concat(red, blue) {
		equal(t, "arrived, or told of", s.route(unit).Arrived || slices.ContainsFunc(*stalls, func(e systems.Stall) bool { return e.Entity == unit }), true)
	}
	for _, unit := range blue {
		s.Remove(unit)
	}
	s.runApart(900, s.allArrived(red...))
}

func TestUnitsFillEveryCellOfAGoalSet(t *testing.T) {
	s := field(t, 40, 20)
	var cells []search.Cell
	for i := range 60 {
		cells = append(cells, cell(15+i%20, 9+i/20))
	}
	s.runApart(1500, s.allArrived(s.ranks(mid(2, 5), 60, One, NavigatorData{Goal: s.GoalSet(cells...), Speed: One / 2}, unitRadius)...))
}

func TestAttackersKeepThePlacesThatTheyHave(t *testing.T) {
	s := field(t, 30, 20)
	arrivals := collect[systems.Arrival](s, "arrivals")
	s.ranks(mid(2, 5), 60, One, NavigatorData{Goal: ToEntity(s.sizedUnit(mid(22, 10), NavigatorData{Team: 2}, 3*One/2), 0), Speed: One / 4}, unitRadius)
	s.runApart(700, s.quietFor(130))
	if got := len(*arrivals); got < 16 || got > 20 {
		t.Fatalf("%d arrivals at 16 places:\n%s", got, s.picture())
	}
}

func TestAnIdleUnitStepsOutFromUnderWhatIsBuilt(t *testing.T) {
	for _, wall := range []bool{false, true} {
		s := field(t, 12, 12)
		units := s.ranks(mid(3, 3), 36, One, NavigatorData{Speed: One / 4}, unitRadius)
		garrison := units[15]
		s.orders(garrison).Hold = true
		s.run(3)
		if wall {
			s.SetWall(5, 5, true)
			s.SetWall(6, 5, true)
		} else {
			s.body(mid(5, 5).Add(Vec{X: One / 2}), Vec{}, BodyData{Shape: Box(2*One, One)})
		}
		s.runApart(400, s.quietFor(60))
		for _, unit := range units {
			c := s.at(unit).Cell()
			equal(t, "it is underneath", c == cell(5, 5) || c == cell(6, 5), unit == garrison)
		}
	}
}

func TestAUnitPutInsideOneThatCannotMoveWalksOut(t *testing.T) {
	s := field(t, 20, 12)
	s.sizedUnit(mid(6, 6), NavigatorData{Team: 2}, 5*One/2)
	inside := s.unit(mid(6, 6), NavigatorData{Goal: To(cell(18, 6)), Speed: One / 4})
	s.run(100)
	equal(t, "arrived", s.route(inside).Arrived, true)
}

func TestUnitsAllArriveAmongScatteredWalls(t *testing.T) {
	t.Parallel()
	// In the last two, one that should back out finds the way behind it busy for a moment.
	for _, seed := range []int{0, 1, 2, 3, 4, 5, 6, 7, 68, 143} {
		d := dice{rand.New(rand.NewPCG(uint64(seed), 2)), blank(t, 16, 16, search.Bounded)}
		for range 45 {
			c := d.cell()
			d.level.SetBlocked(c.X, c.Y, c != cell(8, 8))
		}
		s := stageOn(t, d.level)
		var open []search.Cell
		for i := range 16 * 16 {
			if c := cell(i%16, i/16); s.Workspace().Path(nil, d.level, cell(8, 8), c, search.PathOptions{}).Status == search.Found {
				open = append(open, c)
			}
		}
		var units []donburi.Entity
		goals := d.Perm(len(open))
		for i, start := range d.Perm(len(open))[:len(open)/4] {
			units = append(units, s.unit(Center(open[start]), NavigatorData{Goal: To(open[goals[i]]), Speed: One / 3, Diagonal: true}))
		}
		s.runApart(500, s.allArrived(units...))
	}
}
