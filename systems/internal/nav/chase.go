package nav

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/route"
)

// Sight says what the map hides. Workers may ask it.
type Sight interface {
	// InSight reports whether a ray from one position gets to another.
	InSight(from, to vec) bool
}

// chase is the part of a navigator that only goals that move use.
type chase struct {
	quarry     quarry // as of this tick
	plannedFor quarry
	quarryAt   vec
	// target is the body that a seeker of the nearest has its route to.
	target donburi.Entity
	// pursuing is set if its target slipped away to a cell nearby. It would never wait for the middle of one.
	pursuing bool
	circling
}

// quarry is where the entity of a goal is.
type quarry struct {
	place  geom.Area
	exists bool
}

func (rs *Routes) locateQuarry(n *Navigator, entity donburi.Entity) {
	n.quarry.place, n.quarryAt, n.quarry.exists = rs.occ.PlaceOf(entity)
}

// onTopOfQuarry reports whether a chaser stands on its quarry, and that has a goal of its own.
func (rs *Routes) onTopOfQuarry(n *Navigator) bool {
	quarry, square := n.target, geom.Square(n.here, n.size)
	if n.goal.Kind == components.EntityGoal {
		quarry = n.goal.Entity
	}
	// Traffic may have led a seeker to another target than its route was for.
	return quarry != donburi.Null && rs.occ.MeetsMover(square, quarry) ||
		n.goal.Kind == components.TargetGoal && rs.occ.HasTargetWithGoal(square, n.goal.Targets, n.entity)
}

func (n *Navigator) reach() int { return min(int(n.goal.Range), components.MaxRange) }

// inReach reports whether a navigator that stood in a cell would have reached its quarry.
func (rs *Routes) inReach(n *Navigator, c search.Cell) bool {
	return n.quarry.exists && rs.Model(n).Reaches(c, n.quarry.place, n.reach()) && rs.sees(n, geom.Waypoint(c, n.size))
}

// sees reports whether a navigator at a position would see its quarry, or has no need to.
func (rs *Routes) sees(n *Navigator, from vec) bool {
	return !n.goal.InSight || rs.sight.InSight(from, n.quarryAt)
}

// nearQuarry reports whether any of some cells could lie between a navigator's quarry and a place in reach of it.
func (rs *Routes) nearQuarry(n *Navigator, cells []packed) bool {
	near := n.quarry.place.Grown(n.reach() + n.size)
	return slices.ContainsFunc(cells, func(c packed) bool { return rs.occ.Contains(near, c.Cell()) })
}

// appendGoal appends the cells in which a navigator would have arrived.
func (rs *Routes) appendGoal(buf []search.Cell, n *Navigator) []search.Cell {
	if n.goal.Kind == components.TargetGoal {
		rs.anyGoal(n, func(c search.Cell) bool {
			buf = append(buf, c)
			return false
		})
		return buf
	}
	if n.goal.Kind == components.BesideGoal {
		return rs.occ.AppendBeside(buf, rs.Grid(n), n.goal.Cell, n.size)
	}
	if n.goal.Kind != components.EntityGoal {
		return rs.occ.GoalCells(buf, rs.Grid(n), n.goal, n.entity)
	}
	for c := range rs.occ.Cells(n.quarry.place.Grown(n.reach() + n.size)) {
		if rs.inReach(n, c) {
			buf = append(buf, c)
		}
	}
	return buf
}

// IsGoal reports whether a navigator that stood in a cell would have arrived.
func (rs *Routes) IsGoal(n *Navigator, c search.Cell) bool {
	switch n.goal.Kind {
	case components.EntityGoal:
		return rs.inReach(n, c)
	case components.TargetGoal:
		return rs.onTarget(n, c)
	default:
		return slices.Contains(rs.goalCells(n), c)
	}
}

// reviewChase stops a navigator as soon as its quarry is in reach, and otherwise asks for a
// new route when the quarry has moved: at each cell when near, and more seldom from afar.
func (rs *Routes) reviewChase(n *Navigator) {
	rs.locateQuarry(n, n.goal.Entity)
	// A step under way cannot be taken back, so it counts from where that ends.
	stands := n.here
	if n.stepping && !n.Crossing() {
		if _, open := rs.Model(n).Walk(n.here, n.steppingTo); open {
			stands = n.steppingTo
		}
	}
	// With a place of its own it goes on there, rather than stop in another's.
	passing := n.holdsEnd && stands != n.end && n.quarry == n.plannedFor && n.due == noReason && !n.stalled && !rs.endsInQuarry(n)
	covered := n.due == Covered || !n.Planned() && rs.occ.Has(n.here) && rs.covered(n)
	if !passing && !covered && n.status != search.StartBlocked && !n.Escaping() && rs.occ.Has(stands) && rs.inReach(n, stands) {
		there, cut := rs.inReach(n, n.here) && rs.sees(n, n.position), n.Planned() && n.end == stands && n.status == search.Found && n.due == noReason
		switch {
		case rs.inTimedStep(n):
		case there && (n.state != arrived || !cut):
			rs.stopIn(n, stands)
			rs.arrive(n)
		case !there && (n.state == arrived || !cut):
			rs.stopIn(n, stands)
			n.depart()
		default:
			rs.noteCaughtUp(n)
		}
		return
	}
	if n.fruitless >= fruitlessChases && rs.waitsInCircle(n) {
		return
	}
	if !n.Planned() || n.quarry == n.plannedFor && (n.status != search.Found || rs.inReach(n, n.wanted)) {
		return
	}
	from, to := n.plannedFor.place, n.quarry.place
	drift := rs.occ.Apart(search.Cell{X: from.Left, Y: from.Top}, search.Cell{X: to.Left, Y: to.Top})
	switch {
	case n.quarry.exists != n.plannedFor.exists, n.quarry == n.plannedFor:
	case n.status == search.Found && rs.inReach(n, n.end) && n.state != arrived:
		return
	case n.status == search.Found && drift < int(n.Last()+1-n.At)/8:
		return
	case n.status != search.Found && rs.clock.Now()-n.plannedAt < rs.improveEvery:
		return // out of reach, each search may flood the map
	}
	n.invalidate(TargetsChanged)
	if n.state == arrived {
		n.depart()
	}
}

// endsInQuarry reports whether a route, which may have been aimed at its quarry's own cell, ends where that stands in the way.
func (rs *Routes) endsInQuarry(n *Navigator) bool {
	return rs.occ.Meet(geom.Square(n.end, n.size), n.quarry.place) && isUnit(rs.occ.Find(n.goal.Entity))
}

// stopIn cuts a route down to a cell that the navigator is in, or is stepping to.
func (rs *Routes) stopIn(n *Navigator, c search.Cell) {
	rs.dequeue(n)
	if n.due == GoalChanged || !n.Planned() {
		n.reason, n.plannedAt = n.due, rs.clock.Now()
	}
	rs.repair.Begin(rs.Model(n), n.here)
	rs.repair.Add(c)
	rs.setCells(n, rs.repair.Cells, 0)
	n.due, n.status, n.end, n.wanted, n.plannedFor = noReason, search.Found, c, c, n.quarry
	n.Remaining = rs.route(n).CostTo(n.Last())
}

// diagonalFirst brings a route's first diagonal step to its front, if that costs the same. A
// chaser takes only the first step or two of each route, and would zigzag on straight ones.
//
//	a b c . .        a . . . .
//	. . . d .   →    . b c d .
func (rs *Routes) diagonalFirst(n *Navigator, cells []packed) {
	m := rs.Model(n)
	var moved [route.LookAhead]search.Cell
	for i := 1; i < min(len(cells), route.LookAhead) && n.moves != search.Four; i++ {
		dx, dy := rs.occ.Offset(cells[i-1].Cell(), cells[i].Cell())
		if _, linked := m.Link(cells[i-1].Cell(), cells[i].Cell()); linked {
			return
		}
		if dx == 0 || dy == 0 {
			continue
		}
		moved[0] = cells[0].Cell()
		var extra search.Cost
		for j := 1; j <= i; j++ {
			before := cells[j-1].Cell()
			moved[j], _ = rs.occ.Cell(before.X+dx, before.Y+dy)
			cost, open := m.Walk(moved[j-1], moved[j])
			if !open {
				return
			}
			extra += cost - m.Price(before, cells[j].Cell())
		}
		for j := 1; j < i && extra == 0; j++ {
			cells[j] = geom.Pack(moved[j])
		}
		return
	}
}
