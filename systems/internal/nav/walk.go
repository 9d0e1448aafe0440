package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// walker is a solid navigator that traffic is about to move.
type walker struct {
	slot     int32
	position *vec
}

// Walk moves every navigator that is not solid along its route. The solid are left for
// traffic: see [Routes.Solid].
func (rs *Routes) Walk() {
	rs.solid = rs.solid[:0]
	rs.unchanged = rs.occ.NothingSince(rs.bookmark) && rs.costEdits == rs.occ.CostEdits()
	for table := range rs.world.Tables(components.Position, components.Navigator) {
		positions, navigators := rs.positions.Of(table), rs.navigators.Of(table)
		for row, entity := range table.Entities {
			n := rs.Find(entity)
			if n == nil || navigators[row].Goal.Kind == components.NoGoal && !n.idle {
				continue
			}
			n.motion, n.speed = vec{}, speedOf(navigators[row])
			if *positions[row] != n.position {
				rs.noteMoved(n, *positions[row])
			}
			if n.body != 0 && rs.occ.Body(n.body).Role == components.Obstacle && rs.occ.Body(n.body).Entity == entity {
				rs.solid = append(rs.solid, walker{n.slot, positions[row]})
			} else if n.planned() && n.speed > 0 || n.onLink {
				rs.walk(n, positions[row])
			}
		}
	}
}

// noteMoved handles a navigator that a system has moved since pathing. If that was to
// another cell, it waits for the next pathing.
func (rs *Routes) noteMoved(n *Navigator, to vec) {
	n.position, n.stepping, n.onLine = to, false, false
	if now, _ := rs.occ.StandingIn(to, n.size); now != n.here {
		n.speed = 0
	} else if n.planned() && n.state != arrived && !n.Timed() {
		n.next = min(n.next, n.cells.Len()-1)
	}
}

// walk spends a tick's travel going from waypoint to waypoint.
func (rs *Routes) walk(n *Navigator, position *vec) {
	rs.legs = rs.legs[:0]
	speed := n.speed
	if n.onLink {
		if rs.ReviewCrossing(n) {
			rs.Jump(n)
		}
		return
	}
	if _, ok := rs.NextLink(n); ok && n.Timed() {
		rs.BeginCrossing(n)
		return
	}
	if n.Timed() {
		rs.legs, speed = append(rs.legs, rs.WalkInTime(n)), 0 // a timed step fills its ticks
	}
	for travel := speed; travel > 0; {
		to, ok := rs.NextWaypoint(n)
		if !ok {
			break
		}
		if _, ok := rs.NextLink(n); ok {
			rs.BeginCrossing(n)
			break
		}
		leg, length := Toward(rs.occ.Delta(n.position, to), travel, rs.SpeedFactor(n, to))
		rs.Move(n, leg)
		rs.legs, travel = append(rs.legs, leg), travel-length
		if n.position == to {
			rs.passWaypoint(n)
		}
	}
	if n.Paced() {
		speed = 0
	}
	rs.finish(n, position, rs.legs, speed)
}

// Toward returns as much of an offset as some travel covers when terrain multiplies it by a
// factor, and the travel that it uses.
func Toward(offset vec, travel, factor fixed) (leg vec, used fixed) {
	length, reach := int64(offset.Length()), max(int64(travel)*int64(factor)/int64(one), 1)
	switch {
	case length > reach:
		return offset.WithLength(fixed(reach)), travel
	case factor == one:
		return offset, fixed(length)
	}
	return offset, fixed(min(length*int64(one)/int64(factor), int64(travel)))
}

// NextWaypoint returns where a navigator's route leads next, unless it should stand.
func (rs *Routes) NextWaypoint(n *Navigator) (vec, bool) {
	if n.state != walking && n.state != halted || n.next >= n.cells.Len() || n.status == search.OutOfBounds {
		return vec{}, false
	}
	if n.anyAngle && !n.onLine && n.next > n.at && n.at >= n.firstFree && n.plainSteps == 0 && n.due == noReason &&
		rs.occ.Delta(n.position, rs.waypoint(n, n.at)) == (vec{}) {
		rs.straighten(n)
	}
	if n.onLine {
		if to, ok := rs.nextOnLine(n); ok {
			return to, true
		}
	}
	if !rs.nextClear(n) {
		n.state = halted
		return vec{}, false
	}
	n.state = walking
	return rs.occ.Wrap(rs.waypoint(n, n.next)), true
}

// nextClear reports whether the step to the next waypoint is open. Pathing has heard of all
// that closed before it ran, so the map need seldom be looked at.
func (rs *Routes) nextClear(n *Navigator) bool {
	return rs.unchanged && n.due == noReason && n.at >= n.firstFree || n.next <= n.at || rs.stepClear(n, n.next)
}

// passWaypoint moves progress on, once a navigator is at its NextWaypoint.
func (rs *Routes) passWaypoint(n *Navigator) {
	n.stalled = n.stalled && n.next <= n.at
	if n.onLine {
		rs.finishPiece(n)
		return
	}
	rs.advanceTo(n, n.next)
	n.next, n.plainSteps = n.next+1, max(n.plainSteps-1, 0)
}

// WalkInTime takes one tick of a timed step, which lasts as long whether it moves or waits.
func (rs *Routes) WalkInTime(n *Navigator) (leg vec) {
	to, ok := rs.NextInTime(n)
	if !ok {
		return leg
	}
	leg, _ = Toward(rs.occ.Delta(n.position, to), (one+fixed(n.stepTicks)-1)/fixed(n.stepTicks), one)
	rs.Move(n, leg)
	n.stepTick++
	if n.stepTick == n.stepTicks {
		rs.advanceTo(n, n.at+1)
		n.stepTick = 0
	}
	return leg
}

// NextInTime returns where a timed navigator's step ends, if it is taking one or about to.
func (rs *Routes) NextInTime(n *Navigator) (vec, bool) {
	if n.stepTick == 0 && n.lane != noLane || !n.HasStepsLeft() || rs.occ.Apart(rs.Ahead(n)[0].Cell(), rs.Ahead(n)[1].Cell()) > 1 {
		return vec{}, false
	}
	return rs.occ.Wrap(rs.waypoint(n, n.at+1)), true
}

// Move moves a navigator by a straight leg.
func (rs *Routes) Move(n *Navigator, leg vec) {
	n.position, n.motion = rs.occ.Wrap(n.position.Add(leg)), n.motion.Add(leg)
}

// finish ends a navigator's tick of walking.
func (rs *Routes) finish(n *Navigator, position *vec, legs []vec, speed fixed) {
	if len(legs) == 0 {
		return
	}
	*position = n.position
	// Half a cell of travel turns it most of the way, so a shuffle does not.
	n.facing = n.facing.Add(n.motion).Sub(n.facing.Scale(min(4*max(n.motion.X.Abs(), n.motion.Y.Abs()), one)))
	if n.body != 0 {
		rs.occ.Walked(rs.occ.Body(n.body), legs, speed)
	}
}
