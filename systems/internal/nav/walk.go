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
	rs.unchanged = rs.occ.NothingSince(rs.bookmark)
	for table := range rs.world.Tables(components.Position, components.Navigator) {
		positions, navigators := rs.positions.Of(table), rs.navigators.Of(table)
		for row, entity := range table.Entities {
			n := rs.Find(entity)
			if n == nil || navigators[row].Goal.Kind == components.NoGoal && !n.idle {
				continue
			}
			n.motion, n.speed = vec{}, rs.speedOf(navigators[row])
			if *positions[row] != n.position {
				rs.noteMoved(n, *positions[row])
			}
			if rs.occ.HasDoors() {
				rs.holdDoors(n)
			}
			if n.body != 0 && rs.occ.Body(n.body).Role == components.Obstacle && rs.occ.Body(n.body).Entity == entity {
				rs.solid = append(rs.solid, walker{n.slot, positions[row]})
			} else if n.Planned() && n.speed > 0 || n.Crossing() {
				rs.walk(n, positions[row])
			}
		}
	}
}

// noteMoved handles a navigator that a system has moved since pathing. If that was to
// another cell, it waits for the next pathing.
func (rs *Routes) noteMoved(n *Navigator, to vec) {
	n.noteCarried(to)
	n.position, n.stepping, n.onLine = to, false, false
	if now, _ := rs.occ.StandingIn(to, n.size); now != n.here {
		n.speed = 0
	} else if n.Planned() && n.state != arrived && !n.Timed() {
		n.Next = min(n.Next, n.Last())
	}
}

// walk spends a tick's travel going from waypoint to waypoint.
func (rs *Routes) walk(n *Navigator, position *vec) {
	rs.legs = rs.legs[:0]
	speed := n.speed
	if n.Crossing() {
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
		rs.legs, speed = append(rs.legs, rs.Timed(n).Walk()), 0 // a timed step fills its ticks
	}
	for travel := speed; travel > 0; {
		to, ok := rs.Steer(n)
		if !ok {
			break
		}
		if _, ok := rs.NextLink(n); ok {
			rs.BeginCrossing(n)
			break
		}
		if rs.WaitsAtDoor(n, to) {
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

// underWay reports whether a navigator has a waypoint still to reach, and need not wait for a search.
func (n *Navigator) underWay() bool {
	return (n.state == walking || n.state == halted) && n.Next <= n.Last() && n.status != search.OutOfBounds
}

// Steer is NextWaypoint for a navigator that is about to move: it takes up a line or gives one up, and halts at a block.
func (rs *Routes) Steer(n *Navigator) (vec, bool) {
	if !n.underWay() {
		return vec{}, false
	}
	if n.anyAngle {
		rs.reviewLine(n)
	}
	to, open := rs.NextWaypoint(n)
	if n.state = walking; !open {
		n.state = halted
	}
	return to, open
}

// NextWaypoint returns where a navigator's route leads next, unless it should stand.
func (rs *Routes) NextWaypoint(n *Navigator) (vec, bool) {
	switch {
	case !n.underWay():
	case n.onLine:
		return rs.endOfPiece(n), true
	case rs.nextClear(n):
		return rs.occ.Wrap(rs.waypoint(n, n.Next)), true
	}
	return vec{}, false
}

// nextClear reports whether the step to the next waypoint is open. Pathing has heard of all
// that closed before it ran, so the map need seldom be looked at.
func (rs *Routes) nextClear(n *Navigator) bool {
	return rs.unchanged && n.due == noReason && !n.Escaping() && n.Next <= n.exactTo() || n.Next <= n.At || rs.route(n).Open(n.Next)
}

// passWaypoint moves progress on, once a navigator is at its NextWaypoint.
func (rs *Routes) passWaypoint(n *Navigator) {
	n.stalled = n.stalled && n.Next <= n.At
	if n.onLine {
		rs.finishPiece(n)
		return
	}
	rs.route(n).AdvanceTo(n.Next)
	n.Next, n.plainSteps = n.Next+1, max(n.plainSteps-1, 0)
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
