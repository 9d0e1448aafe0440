package systems_test

import (
	"fmt"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func (s stage) doorState(x, y int) search.DoorState {
	door, _ := s.Map().Door(x, y)
	return door.State
}

func TestEveryMoverWaitsForADoorToOpen(t *testing.T) {
	const ticks = 150 // longer than a unit's patience
	eachCourse(t, "...#.../......./...#...", allMovers, func(c *course) {
		took := func(c *course, door search.Door) int {
			c.edit(3, 1, event{kind: setDoor, door: door})
			c.start(0, 1, 0, c.to(6, 1))
			c.arrives(6, 1)
			return c.Ticks()
		}
		open := took(c.again(), search.Door{Ticks: ticks, State: search.DoorOpen})
		swings, stalls := collect[systems.DoorSwing](c.stage, "swings"), collect[systems.Stall](c.stage, "stalls")
		// A wide mover has a door behind each door, and a quick one may come to it within a tick.
		if extra := took(c, search.Door{Ticks: ticks}) - open; extra < c.scale*(ticks-1) || extra > c.scale*(ticks+2) {
			c.fail("the door cost %d ticks", extra)
		}
		c.pass(40)
		opened, shut := 0, 0
		for _, swing := range *swings {
			if swing.Opens && swing.Entity == c.mover.entity && swing.Ticks == ticks {
				opened++
			} else if !swing.Opens && c.doorState(swing.Cell.X, swing.Cell.Y) == search.DoorShut {
				shut++
			}
		}
		equal(c.t, "the doors that opened and that shut, and the stalls", [3]int{opened, shut, len(*stalls)}, [3]int{c.scale * c.scale, c.scale * c.scale, 0})
	})
}

func TestADoorBarsAClassUnlessItIsHeldOpen(t *testing.T) {
	eachCourse(t, "..#../...../..#..", allMovers, func(c *course) {
		c.edit(2, 1, event{kind: setDoor, door: search.Door{Bars: 1, State: search.DoorAjar}})
		c.start(0, 1, onFoot, c.to(4, 1))
		from := c.mover.now
		c.pass(60)
		if c.Delta(from, c.mover.now).Length() > Fixed(2*c.scale)*One-One/2 || c.arrived() {
			c.fail("it passes a door that bars it")
		}
		c.edit(2, 1, event{kind: setDoor, door: search.Door{Bars: 1, State: search.DoorOpen}})
		c.arrives(4, 1)
	})
}

func TestAFlierNeitherWaitsForADoorNorIsBarred(t *testing.T) {
	s := stageOn(t, drawn(t, "....."))
	must(t, s.SetClass(1, systems.Class{Class: search.Class{IgnoreWalls: true, Tags: 1}}))
	must(t, s.SetClass(2, systems.Class{Class: search.Class{Tags: 1}}))
	must(t, s.SetDoor(1, 0, search.Door{Bars: 1, Ticks: 100}))
	swings, arrivals := collect[systems.DoorSwing](s, "swings"), collect[systems.Arrival](s, "arrivals")
	s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Speed: One, Class: 1})
	s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Speed: One, Class: 2, Ignores: Walls})
	s.follower(mid(0, 0), FollowerData{Goal: To(cell(4, 0)), Speed: One / 2, Class: 1})
	s.run(1)
	must(t, s.SetDoor(3, 0, search.Door{Ticks: 100}))
	must(t, s.SetDoor(2, 0, search.Door{Bars: 1}))
	s.run(20)
	equal(t, "the swings and the arrivals", [2]int{len(*swings), len(*arrivals)}, [2]int{0, 3})
}

func TestADoorDoesNotShutOnAnybody(t *testing.T) {
	for name, enter := range map[string]func(s stage){
		"a navigator": func(s stage) { s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(1, 0)), Speed: One / 4}) },
		"a follower":  func(s stage) { s.follower(mid(0, 0), FollowerData{Goal: To(cell(1, 0)), Speed: One / 4}) },
		"a body": func(s stage) {
			s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(2, 0)), Speed: One / 4})
			s.snack(1, 0)
		},
	} {
		s := stageOn(t, drawn(t, "..."))
		must(t, s.SetDoor(1, 0, search.Door{Ticks: 5}))
		swings := collect[systems.DoorSwing](s, "swings")
		enter(s)
		s.run(200)
		equal(t, name+": the door and its swings", fmt.Sprint(s.doorState(1, 0), len(*swings)), fmt.Sprint(search.DoorAjar, 1))
	}
}

func TestTheGameMayTakeADoorOverAsItSwings(t *testing.T) {
	for _, at := range []int{3, 25} { // while it opens, and while it is ajar
		s := stageOn(t, drawn(t, "..."))
		must(t, s.SetDoor(1, 0, search.Door{Ticks: 10}))
		s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(2, 0)), Speed: One / 4})
		s.run(at)
		must(t, s.SetDoor(1, 0, search.Door{Ticks: 10, State: search.DoorOpen}))
		s.run(100)
		equal(t, "its state", s.doorState(1, 0), search.DoorOpen)
	}
}

func TestADoorDisturbsOnlyTheRoutesThatCare(t *testing.T) {
	s := stageOn(t, blank(t, 200, 9, search.Bounded))
	must(t, s.SetClass(1, systems.Class{Class: search.Class{Tags: 1}}))
	for y := range 9 {
		s.SetWall(100, y, y != 0 && y != 8)
	}
	must(t, s.SetDoor(100, 0, search.Door{Bars: 1, State: search.DoorOpen, Ticks: 2}))
	for _, walker := range []struct{ y, class int }{{0, 0}, {0, 1}, {8, 1}} {
		s.navigator(mid(0, walker.y), NavigatorData{Goal: To(cell(199, walker.y)), Speed: One / 16, Class: uint8(walker.class)})
	}
	s.navigator(mid(90, 0), NavigatorData{Goal: To(cell(110, 0)), Speed: One / 4})
	swings := collect[systems.DoorSwing](s, "swings")
	s.run(2)
	before := s.Stats().Searches
	must(t, s.SetDoor(100, 0, search.Door{Bars: 1, Ticks: 2}))
	s.run(200)
	equal(t, "the searches and the swings", [2]int{s.Stats().Searches - before, len(*swings)}, [2]int{1, 2})
}

func TestUnitsFileThroughADoorFromBothSides(t *testing.T) {
	s := stageOn(t, drawn(t, "....#..../....#..../........./....#..../....#...."))
	must(t, s.SetDoor(4, 2, search.Door{Ticks: 140}))
	arrivals, stalls := collect[systems.Arrival](s, "arrivals"), collect[systems.Stall](s, "stalls")
	for y := range 4 {
		s.unit(mid(1, y), NavigatorData{Goal: To(cell(8, y)), Speed: One / 4, Team: 1})
		s.unit(mid(7, y), NavigatorData{Goal: To(cell(0, y)), Speed: One / 4, Team: 1})
	}
	s.run(600)
	equal(t, "the arrivals and the stalls", [2]int{len(*arrivals), len(*stalls)}, [2]int{8, 0})
}

func TestACruisingCrowdWaitsForADoor(t *testing.T) {
	s := stageOn(t, drawn(t, "........#.../............/........#..."))
	must(t, s.SetDoor(8, 1, search.Door{Ticks: 60}))
	for i := range 5000 {
		s.follower(mid(i%6, i%3), FollowerData{Goal: To(cell(11, 1)), Speed: One / 4})
	}
	beyond := func() (count int) {
		for _, at := range systems.All(s.Engine, Position) {
			if at.X >= 9*One {
				count++
			}
		}
		return count
	}
	s.run(60)
	equal(t, "those beyond the shut door", beyond(), 0)
	if s.run(60); beyond() == 0 {
		t.Error("nobody has passed")
	}
}

func TestADoorHidesWhatIsBehindItUntilItOpens(t *testing.T) {
	s := stageOn(t, drawn(t, "......"))
	must(t, s.SetDoor(2, 0, search.Door{Ticks: 10}))
	s.Create(systems.With(s.Engine, Position, mid(0, 0)), systems.With(s.Engine, Vision, VisionData{Radius: 9}))
	grid := s.Grid(0)
	look := func(when string, want search.Visibility) {
		t.Helper()
		equal(t, when, s.Visibility(0, cell(4, 0)), want)
		equal(t, when+", on a grid", grid.LineOfSight(cell(0, 0), cell(4, 0)), want == search.Visible)
	}
	s.navigator(mid(1, 0), NavigatorData{Goal: To(cell(5, 0)), Speed: One / 4})
	s.run(9)
	look("as it opens", search.Unexplored)
	s.run(2)
	look("once it is ajar", search.Visible)
	s.run(60)
	look("once it has shut", search.Explored)
	s.RemoveDoor(2, 0)
	s.run(1)
	look("once it is gone", search.Visible)
}

func TestNobodyOpensADoorOverAndOver(t *testing.T) {
	for name, c := range map[string]struct {
		budget int
		set    func(s stage)
	}{
		"one that looks through it": {0, func(s stage) {
			goal := ToEntity(s.snack(4, 0), 9)
			goal.InSight = true
			s.navigator(mid(0, 0), NavigatorData{Goal: goal, Speed: One / 4})
		}},
		"one whose next plan is long in coming": {1, func(s stage) {
			s.rock(mid(0, 2), Vec{X: One / 1024}, One/4)
			s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Speed: One / 4, Horizon: 6})
		}},
	} {
		s := newStage(t, systems.Config{Map: drawn(t, "...../#####/....."), Budget: c.budget})
		must(t, s.SetDoor(1, 0, search.Door{Ticks: 20}))
		swings, arrivals := collect[systems.DoorSwing](s, "swings"), collect[systems.Arrival](s, "arrivals")
		c.set(s)
		if s.run(1500); len(*swings) > 2 || len(*arrivals) != 1 {
			t.Errorf("%s: %d swings and %d arrivals", name, len(*swings), len(*arrivals))
		}
	}
}

func TestADoorOpensAfterItsTicksAndShutsHalfASecondAfterTheLastHasLeft(t *testing.T) {
	s := stageOn(t, drawn(t, "....."))
	must(t, s.SetDoor(1, 0, search.Door{Ticks: 10}))
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Speed: One})
	s.run(10)
	equal(t, "its place as it waits", *s.at(walker), mid(0, 0))
	s.run(1)
	equal(t, "its place a tick later", *s.at(walker), mid(1, 0))
	s.run(30)
	equal(t, "the door", s.doorState(1, 0), search.DoorAjar)
	s.run(1)
	equal(t, "the door a tick later", s.doorState(1, 0), search.DoorShut)
}

func TestAPlanInTimeIsMadeAgainAfterAWaitAtADoor(t *testing.T) {
	s := stageOn(t, drawn(t, "........../##########/.........."))
	must(t, s.SetDoor(1, 0, search.Door{Ticks: 20}))
	s.rock(mid(0, 2), Vec{X: One / 64}, One/4)
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(9, 0)), Speed: One / 4, Horizon: 16})
	if s.run(21); s.route(walker).Tick < 19 {
		t.Errorf("it sets out on a plan of tick %d", s.route(walker).Tick)
	}
}
