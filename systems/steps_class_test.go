package systems_test

import (
	"fmt"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestAMoverOfAnUndefinedClassWaitsForIt(t *testing.T) {
	eachCourse(t, ".2./...", allMovers, func(c *course) {
		config := c.config
		config.Classes = map[uint8]systems.Class{onFoot: sceneClasses[onFoot]}
		c.stage = newStage(c.t, config)
		c.arrivals = collect[systems.Arrival](c.stage, "arrivals")
		stalls := collect[systems.Stall](c.stage, "stalls")
		c.pass(1)
		must(c.t, c.Err())

		c.start(0, 0, 2, c.to(2, 0))
		from := c.mover.now
		for range 150 { // longer than a unit's patience, which must not bring a second Stall
			c.pass(1)
			equal(c.t, "its place", c.mover.now, from)
		}
		if c.Err() == nil {
			c.fail("Err is nil")
		}
		contains(c.t, c.Err().Error(), fmt.Sprint(c.mover.entity), "class 2")
		if c.mover.kind == aNavigator {
			equal(c.t, "stalls", fmt.Sprint(*stalls), fmt.Sprint([]systems.Stall{{Entity: c.mover.entity, Cause: systems.NoWay}}))
			if c.SetRoute(c.mover.entity, []search.Cell{c.mover.cell}) == nil {
				c.fail("SetRoute accepts a route")
			}
		}

		c.apply(event{kind: setClass, class: 2, value: onFoot})
		c.arrives(2, 0)
		must(c.t, c.Err())
	})
}

func TestAnEditKeepsTheTerrainOfAMapThatHasAClass(t *testing.T) {
	level := drawn(t, ".2..")
	must(t, level.SetClass(search.Class{Costs: map[uint8]int{lake: 9}, Others: 1}))
	s := newStage(t, systems.Config{Map: level})
	grid := s.Grid(0)
	s.SetWall(1, 0, true)
	s.SetWall(1, 0, false)
	s.SetCost(3, 0, lake)
	equal(t, "the costs of both lakes", [2]uint8{grid.Cost(1, 0), grid.Cost(3, 0)}, [2]uint8{9, 9})
}
