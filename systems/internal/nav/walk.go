package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// Walk moves every navigator along its route, as far as traffic lets it.
func (rs *Routes) Walk() {
	for table := range rs.world.Tables(components.Position, components.Navigator) {
		positions, navigators := rs.positions.Of(table), rs.navigators.Of(table)
		for row, entity := range table.Entities {
			if n := rs.Find(entity); n != nil && navigators[row].Goal.Kind != components.NoGoal {
				rs.move(n, positions[row], navigators[row].Speed)
			}
		}
	}
}

func (rs *Routes) move(n *Navigator, position *vec, speed fixed) {
	n.motion = vec{}
	if *position != n.position {
		// A system has moved it since pathing. If that was to another cell, it waits for the next.
		if now, _ := rs.occ.StandingIn(*position, n.size); now != n.here {
			return
		}
		n.position = *position
	}
	if !n.planned() || speed <= 0 {
		return
	}
	rs.legs = rs.legs[:0]
	if n.Timed() {
		rs.walkInTime(n)
		speed = 0 // a timed step fills its ticks
	} else {
		rs.walk(n, speed)
	}
	*position = n.position
	if n.body != 0 {
		rs.occ.Walked(rs.occ.Body(n.body), rs.legs, speed)
	}
}

// walk spends a tick's travel going from waypoint to waypoint.
func (rs *Routes) walk(n *Navigator, travel fixed) {
	if n.state == waiting || n.status == search.OutOfBounds {
		return
	}
	for travel > 0 && n.next < n.cells.Len() {
		if n.next > n.at && !rs.stepClear(n, n.next) {
			n.state = halted
			return
		}
		if n.state == halted {
			n.state = walking
		}
		if n.next > n.at && !n.stepping && n.body != 0 && !rs.traffic.MayStep(n) {
			return
		}
		var reached bool
		travel, reached = rs.approach(n, rs.waypoint(n, n.next), travel)
		if reached {
			rs.advanceTo(n, n.next)
			n.next, n.stepping = n.next+1, false
		}
	}
}

// walkInTime takes one tick of a timed step, which lasts as long whether it moves or waits.
func (rs *Routes) walkInTime(n *Navigator) {
	if n.stepTick == 0 && n.lane != noLane || !n.HasStepsLeft() {
		return
	}
	rs.approach(n, rs.waypoint(n, n.at+1), (one+fixed(n.stepTicks)-1)/fixed(n.stepTicks))
	n.stepTick++
	if n.stepTick == n.stepTicks {
		rs.advanceTo(n, n.at+1)
		n.stepTick = 0
	}
}

// approach moves an agent toward a waypoint, and returns the travel left over.
func (rs *Routes) approach(n *Navigator, to vec, travel fixed) (left fixed, reached bool) {
	step := rs.occ.Delta(n.position, to)
	if distance := step.Length(); distance <= travel {
		left, reached = travel-distance, true
	} else {
		step = step.WithLength(travel)
	}
	n.position, n.motion = rs.occ.Wrap(n.position.Add(step)), n.motion.Add(step)
	rs.legs = append(rs.legs, step)
	return left, reached
}
