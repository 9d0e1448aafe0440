package systems_test

import (
	"testing"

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
