package systems_test

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// paint puts the cells of a picture in zones: h is home, x a hazard, and D a door that bars keptHome.
func (c *course) paint(rows ...string) {
	c.config.Rooms = true // which has the trial's rules tell the kinds of bad cell apart
	c.apply(event{kind: setClass, class: 1, value: keptHome})
	for y, row := range rows {
		for x, mark := range row {
			c.edit(x, y, event{kind: setZones, value: int(map[rune]search.Zones{'h': home, 'x': hazard, 'b': home | hazard}[mark])})
			if mark == 'D' {
				c.edit(x, y, event{kind: setDoor, door: search.Door{Bars: 1}})
			}
		}
	}
}

func TestAClassKeepsToItsZoneAndOutOfAnother(t *testing.T) {
	eachCourse(t, "...../...../.....", allMovers, func(c *course) {
		c.paint("hh.hh", "hhbhh", "hhhhh")
		c.start(0, 0, 1, c.to(4, 0))
		c.arrives(4, 0) // and the course holds each step to the rules
	})
}

func TestOneThatIsOutsideItsZoneWalksBackByALegalWay(t *testing.T) {
	eachCourse(t, "..#../..2../...../...../.....", allMovers, func(c *course) {
		c.paint("....h", "....h", "..D.h", "..x.h", "....h")
		c.start(0, 0, 1, c.to(4, 0))
		c.arrives(4, 0)
	})
}

func TestOneThatIsShutOutWalksBackOnceADoorIsHeldOpen(t *testing.T) {
	eachCourse(t, "....", allMovers, func(c *course) {
		c.paint(".D.h")
		c.start(0, 0, 1, c.to(3, 0))
		c.pass(50)
		equal(c.t, "its cell", c.mover.cell, c.spot(0, 0))
		c.edit(1, 0, event{kind: setDoor, door: search.Door{Bars: 1, State: search.DoorOpen}})
		c.arrives(3, 0)
	})
}

func TestTheWayBackMayLeadUpStairs(t *testing.T) {
	eachCourse(t, "...#...", allMovers, func(c *course) {
		c.paint("......h")
		c.apply(event{kind: setLink, at: c.spot(2, 0), to: c.spot(4, 0), link: search.Link{Cost: 1, Ticks: 5}})
		c.start(0, 0, 1, c.to(6, 0))
		c.arrives(6, 0)
	})
}

func TestAnIdleUnitFollowsItsZoneToAnotherFloor(t *testing.T) {
	s := stageOn(t, drawn(t, "...#..."))
	must(t, s.SetClass(1, systems.Class{Class: search.Class{Within: 1}}))
	must(t, s.SetLink(search.Link{From: cell(2, 0), To: cell(4, 0), Cost: 1}))
	s.SetZones(0, 0, 1)
	unit := s.unit(mid(0, 0), NavigatorData{Speed: One / 4, Class: 1})
	s.run(5)
	s.SetZones(0, 0, 0)
	s.SetZones(6, 0, 1)
	s.run(60)
	equal(t, "its place", *s.at(unit), mid(6, 0))
}

func TestTheWayBackCostsWhatItsLengthDoes(t *testing.T) {
	s := stageOn(t, blank(t, 400, 400, search.Bounded))
	must(t, s.SetClass(1, systems.Class{Class: search.Class{Within: 1}}))
	s.SetZones(300, 300, 1)
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(300, 300)), Speed: One, Class: 1})
	s.run(610)
	if work := s.Stats().Work; *s.at(walker) != mid(300, 300) || work > 320_000 {
		t.Errorf("it is at %v after %d work", *s.at(walker), work)
	}
}

func TestARouteHeedsAClassThatComesToAvoidAZoneOrADoor(t *testing.T) {
	for name, class := range map[string]search.Class{"Avoids": {Avoids: 1}, "Within": {Within: 2}, "Tags": {Tags: 1}} {
		s := stageOn(t, drawn(t, "...../....."))
		for i := range 10 {
			s.SetZones(i%5, i/5, 2)
		}
		s.SetZones(3, 0, 1)
		must(t, s.SetDoor(3, 0, search.Door{Bars: 1}))
		must(t, s.SetClass(1, systems.Class{}))
		walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Class: 1})
		s.run(2)
		must(t, s.SetClass(1, systems.Class{Class: class}))
		s.run(1)
		equal(t, name+": its steps", s.route(walker).Steps, 6)
	}
}

func TestTheWayBackTakesNoStairsToAWorsePlace(t *testing.T) {
	s := stageOn(t, drawn(t, "..#.."))
	must(t, s.SetClass(1, systems.Class{Class: search.Class{Within: home, Avoids: hazard}}))
	must(t, s.SetLink(search.Link{From: cell(1, 0), To: cell(3, 0)}))
	s.SetZones(3, 0, hazard)
	s.SetZones(4, 0, home)
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Speed: One, Class: 1})
	s.run(10)
	equal(t, "its place", *s.at(walker), mid(0, 0))
}

// pen returns a large map on which class 1 is kept to the inside of a hut of 5×5 at 100,100, whose door at 102,104 bars it.
func pen(t *testing.T) stage {
	s := stageOn(t, blank(t, 300, 200, search.Bounded))
	must(t, s.SetClass(1, systems.Class{Class: search.Class{Within: 1, Tags: 1}}))
	for i := range 25 {
		if x, y := i%5, i/5; x%4 == 0 || y%4 == 0 {
			s.SetWall(100+x, 100+y, i != 22)
		} else {
			s.SetZones(100+x, 100+y, 1)
		}
	}
	must(t, s.SetDoor(102, 104, search.Door{Bars: 1}))
	return s
}

func TestAHerdThatIsShutOutKeepsToTheBudgetAndWalksInOnceItCan(t *testing.T) {
	for name, goal := range map[string]Goal{"with a goal": To(cell(102, 102)), "idle": {}} {
		s, herd := pen(t), []donburi.Entity{}
		for i := range 12 {
			herd = append(herd, s.navigator(mid(40+i, 60), NavigatorData{Goal: goal, Speed: One, Class: 1}))
		}
		for tick := range 200 {
			if tick == 20 {
				equal(t, name+": the place of one that is shut out", *s.at(herd[0]), mid(40, 60))
				must(t, s.SetDoor(102, 104, search.Door{Bars: 1, State: search.DoorOpen}))
			}
			before := s.Stats().Work
			if s.run(1); s.Stats().Work-before > 2*320_000 {
				t.Fatalf("%s: tick %d took %d work", name, tick, s.Stats().Work-before)
			}
		}
		s.run(200)
		for _, animal := range herd {
			equal(t, name+": the zone that it ends in", s.Map().Zones(s.at(animal).Cell().X, s.at(animal).Cell().Y), 1)
		}
	}
}

func TestTheWayBackToAnotherFloorIsShortestAndCheapToFind(t *testing.T) {
	s := stageOn(t, blank(t, 301, 150, search.Bounded))
	must(t, s.SetClass(1, systems.Class{Class: search.Class{Within: 1}}))
	for y := range 150 {
		s.SetWall(150, y, true)
	}
	must(t, s.SetLink(search.Link{From: cell(0, 0), To: cell(151, 0), Cost: 1}))
	s.SetZones(160, 140, 1)
	walker := s.navigator(mid(140, 140), NavigatorData{Goal: To(cell(160, 140)), Speed: One, Class: 1})
	s.run(1)
	if steps, work := len(s.AppendRoute(nil, walker))-1, s.Stats().Work; steps > 280+1+149 || work > 320_000 {
		t.Errorf("%d steps for %d work", steps, work)
	}
	s.run(440)
	equal(t, "its place", *s.at(walker), mid(160, 140))
}

func TestAFollowerWithNoGoalWalksBackIntoItsZone(t *testing.T) {
	for _, solid := range []bool{false, true} {
		l := logbookOn(t, drawn(t, "......../.######./........"))
		must(t, l.SetClass(1, systems.Class{Class: search.Class{Tags: 1, Within: 1}}))
		must(t, l.SetDoor(3, 0, search.Door{Bars: 1}))
		must(t, l.SetDoor(3, 2, search.Door{Bars: 1}))
		l.SetZones(7, 1, 1)
		pawn, bystander := l.walker(solid, mid(0, 1), Goal{}), l.walker(false, mid(0, 1), Goal{})
		l.dataOf(pawn).Class = 1
		l.rest(400)
		equal(t, "where it is while shut out", l.at(pawn).Cell(), cell(0, 1))

		l.RemoveDoor(3, 2)
		l.steps(10)
		must(t, l.load(withoutCache(t, l.file()))) // on its way
		l.rest(200)
		equal(t, "the cells", [2]search.Cell{l.at(pawn).Cell(), l.at(bystander).Cell()}, [2]search.Cell{cell(7, 1), cell(0, 1)})
		equal(t, "its words", l.words(pawn), "")
	}
}

// strayHerd puts more followers behind a wall from their zone than can each search for the way. The wall has a gap at 20,0.
func strayHerd(t *testing.T, rules search.Class, goal Goal) (stage, []donburi.Entity) {
	s := newStage(t, systems.Config{Map: blank(t, 40, 30, search.Bounded), Budget: 4000, Workers: 2})
	must(t, s.SetClass(1, systems.Class{Class: rules}))
	var herd []donburi.Entity
	for i := range 40 * 30 {
		x, y := i%40, i/40
		s.SetZones(x, y, 1<<min(x/10, 1))
		if s.SetWall(x, y, x == 20 && y > 0); x > 25 && i%3 == 0 {
			herd = append(herd, s.follower(mid(x, y), FollowerData{Speed: One / 4, Class: 1, Goal: goal}))
		}
	}
	return s, herd
}

func (s stage) countWestOf(x int, herd []donburi.Entity) (count int) {
	for _, follower := range herd {
		if s.at(follower).Cell().X < x {
			count++
		}
	}
	return count
}

func TestAWholeHerdWalksBackIntoItsZoneAtOnce(t *testing.T) {
	for _, rules := range []search.Class{{Within: 1}, {Avoids: 2}} {
		for _, goal := range []Goal{{}, To(cell(0, 15))} {
			for _, linked := range []bool{false, true} {
				s, herd := strayHerd(t, rules, goal)
				if s.SetWall(20, 0, linked); linked {
					must(t, s.SetLink(search.Link{From: cell(30, 15), To: cell(3, 3), Cost: 1}))
				}
				s.run(40)
				twin := newStage(t, systems.Config{Map: blank(t, 40, 30, search.Bounded), Budget: 4000})
				must(t, twin.load(s.file()))
				s.run(500)
				twin.run(500)
				equal(t, fmt.Sprint("how many are back, with ", rules, goal.Kind, linked), s.countWestOf(10, herd), len(herd))
				equal(t, "the hash of a loaded copy", twin.Hash(), s.Hash())
			}
		}
	}
}

func TestStraysNoticeWhatOpensAndClosesOutsideTheirZone(t *testing.T) {
	for _, count := range []int{1, 100} {
		s, herd := strayHerd(t, search.Class{Within: 1}, Goal{})
		for _, follower := range herd[count:] {
			s.Remove(follower)
		}
		herd = herd[:count]
		rock := s.rock(mid(20, 0), Vec{}, One/4)
		s.run(200)
		equal(t, "how many are past the rock", s.countWestOf(20, herd), 0)
		s.Remove(rock)
		s.run(10)
		s.SetWall(20, 0, true)
		s.SetWall(20, 29, false)
		s.run(600)
		equal(t, "how many are back", s.countWestOf(10, herd), count)

		rock = s.rock(mid(20, 29), Vec{}, One/4)
		s.Teleport(herd[0], mid(24, 29))
		s.run(200)
		s.Remove(rock)
		s.run(100)
		equal(t, "how many are back once the rock has gone", s.countWestOf(10, herd), count)
	}
}

func TestStraysAreNotJostledIntoAOneWayLane(t *testing.T) {
	s := stageOn(t, blank(t, 12, 2, search.Bounded))
	must(t, s.SetClass(1, systems.Class{Class: search.Class{Within: 1}}))
	s.SetZones(11, 1, 1)
	var herd []donburi.Entity
	for i := range 24 {
		s.SetExits(i/2, 0, search.West) // a trap
		herd = append(herd, s.follower(mid(i%2, 1), FollowerData{Speed: One / 4, Class: 1}))
	}
	s.run(200)
	equal(t, "how many are still out", s.countWestOf(11, herd), 0)
}

func TestAFollowerThatSomethingElseMovesIsNotDrawnToItsZone(t *testing.T) {
	s := stageOn(t, drawn(t, "........"))
	must(t, s.SetClass(1, systems.Class{Class: search.Class{Within: 1}}))
	s.SetZones(7, 0, 1)
	driven, led := s.follower(mid(4, 0), FollowerData{Speed: One / 4, Class: 1}), s.follower(mid(4, 0), FollowerData{Speed: One / 4, Class: 1})
	s.Attach(driven, systems.With(s.Engine, Velocity, Vec{X: -One / 16}))
	s.Attach(led, systems.With(s.Engine, Navigator, NavigatorData{Speed: One / 8, Goal: To(cell(1, 0))}))
	s.run(33)
	equal(t, "the cells", [2]search.Cell{s.at(driven).Cell(), s.at(led).Cell()}, [2]search.Cell{cell(2, 0), cell(1, 0)})
}

func TestADoorThatHasGoneLeavesNoTraceInASavedGame(t *testing.T) {
	unbroken, loaded := stageOn(t, drawn(t, "........")), stageOn(t, drawn(t, "........"))
	must(t, unbroken.SetClass(1, systems.Class{}))
	must(t, unbroken.SetDoor(3, 0, search.Door{}))
	unbroken.RemoveDoor(3, 0)
	unbroken.navigator(mid(0, 0), NavigatorData{Speed: One / 8, Class: 1, Goal: To(cell(7, 0))})
	unbroken.run(2)
	must(t, loaded.Restore(unbroken.snapshot()))
	for _, s := range []stage{unbroken, loaded} {
		must(t, s.SetClass(1, systems.Class{Class: search.Class{Tags: 1}}))
	}
	agree(t, "after a change of tags", unbroken, loaded)
}

func TestAnIdleNavigatorWalksBackIntoItsZone(t *testing.T) {
	s := stageOn(t, drawn(t, "......"))
	must(t, s.SetClass(1, systems.Class{Class: search.Class{Avoids: 1}}))
	arrivals := collect[systems.Arrival](s, "arrivals")
	pawn, bystander := s.navigator(mid(0, 0), NavigatorData{Speed: One / 4, Class: 1}), s.navigator(mid(0, 0), NavigatorData{Speed: One / 4})
	s.run(5)
	s.SetZones(0, 0, 1)
	s.SetZones(1, 0, 1)
	s.run(3)
	must(t, s.load(withoutCache(t, s.file()))) // on its way
	s.run(30)
	equal(t, "the places", [2]Vec{*s.at(pawn), *s.at(bystander)}, [2]Vec{mid(2, 0), mid(0, 0)})
	equal(t, "the arrivals", len(*arrivals), 0)
}
