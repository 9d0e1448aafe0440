package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// steering is what nav knows of a navigator's part in the traffic. A solid navigator
// moves in steps that traffic grants, and that need not follow its route.
type steering struct {
	steppingTo search.Cell
	stepsAlong bool // the step is to the route's next waypoint
	holdsEnd   bool
	// edition counts the changes to its route's cells, and orders those to its request.
	edition, steppedOn, orders uint32
	// plainSteps is how many more steps it takes from cell to cell before it tries a line again.
	plainSteps int32
}

// Solid returns how many navigators the latest Walk left for traffic.
func (rs *Routes) Solid() int { return len(rs.solid) }

// SolidAt returns one of them.
func (rs *Routes) SolidAt(i int) *Navigator { return rs.At(rs.solid[i].slot) }

// FinishSolid ends the tick of one of them, which moved by these legs at a speed, or evenly over the tick at 0.
func (rs *Routes) FinishSolid(i int, legs []vec, speed fixed) {
	rs.finish(rs.SolidAt(i), rs.solid[i].position, legs, speed)
}

// PutSolid puts one of them on a cell, unswept. It looks for its way from there.
func (rs *Routes) PutSolid(i int, c search.Cell) {
	n := rs.SolidAt(i)
	n.here, n.position = c, rs.occ.Wrap(geom.Waypoint(c, n.size))
	*rs.solid[i].position = n.position
	rs.occ.Teleport(rs.occ.Body(n.body), n.position)
	rs.forget(n)
	n.invalidate(LeftRoute)
	n.depart()
}

// Edition changes whenever the route's cells do.
func (n *Navigator) Edition() uint32 { return n.edition }

// Orders changes whenever the goal or the rules do, or the game moves it to another cell.
func (n *Navigator) Orders() uint32 { return n.orders }

// noteCarried comes before a navigator takes a position that it has not walked to.
func (n *Navigator) noteCarried(to vec) {
	n.orders += uint32(store.Bit(geom.CellOf(to, n.size) != geom.CellOf(n.position, n.size)))
}

// Goal returns where it is sent.
func (n *Navigator) Goal() *components.Goal { return &n.goal }

// Searched returns why and when its route was last searched for.
func (n *Navigator) Searched() (Reason, int) { return n.reason, n.plannedAt }

// LeadsAnywhere reports whether its route ends at its goal, or as near as it can get.
func (n *Navigator) LeadsAnywhere() bool {
	return n.status == search.Found || n.status == search.Partial
}

// Like reports whether another navigator can go just where it can.
func (n *Navigator) Like(other *Navigator) bool { return n.view == other.view && n.size == other.size }

// Idle reports whether it has no goal, and only keeps its place.
func (n *Navigator) Idle() bool { return n.idle }

// Stepping reports whether it is part way through a step. Being moved by the game ends one.
func (n *Navigator) Stepping() bool { return n.stepping }

// Stalled reports whether the game has been told that it cannot get on.
func (n *Navigator) Stalled() bool { return n.stalled }

// Diagonal reports whether it may step diagonally.
func (n *Navigator) Diagonal() bool { return n.moves != search.Four }

// MakesWay reports whether team-mates may move it.
func (n *Navigator) MakesWay() bool {
	return n.speed > 0 && !n.Timed() && !n.Escaping() && !n.hold
}

// Settles reports whether it takes a place nearby when its route's end is taken.
func (n *Navigator) Settles() bool {
	return !n.Timed() && n.Planned() && !n.Escaping() && n.status != search.OutOfBounds
}

// HasChoice reports whether its goal may be more cells than one.
func (n *Navigator) HasChoice() bool { return n.goal.Kind != components.CellGoal }

// Ends returns where its route ends, and where it would if nobody else had that place.
func (n *Navigator) Ends() (end, wanted search.Cell) { return n.end, n.wanted }

// HoldEnd says whether traffic keeps its route's end for it.
func (n *Navigator) HoldEnd(held bool) { n.holdsEnd = held }

// NearestGoal returns the nearest free cell of a navigator's goal within so many steps, as the
// crow flies. It leaves out a range whose cells may be too many to list.
func (rs *Routes) NearestGoal(n *Navigator, steps int, free func(search.Cell) bool) (nearest search.Cell, found bool) {
	if n.reach() > components.MaxRange/4 {
		return nearest, false
	}
	rs.anyGoalWithin(n, n.end, search.Cost(steps)*search.Straight, func(c search.Cell) bool {
		// The order of targets follows from their history, which must not break ties.
		apart := rs.occ.Apart(n.end, c)
		if rs.repair.Charge(1); (apart < steps || found && apart == steps && n.goal.Kind == components.TargetGoal && geom.Pack(c) < geom.Pack(nearest)) && rs.fits(n, c) && free(c) {
			nearest, steps, found = c, apart, true
		}
		return false
	})
	return nearest, found
}

// Entitled reports whether its route ends on a cell that the game sent it to.
func (n *Navigator) Entitled() bool { return !n.idle && n.status == search.Found && !n.displaced() }

// SpeedFactor returns what terrain multiplies a navigator's speed by on its way to a waypoint.
func (rs *Routes) SpeedFactor(n *Navigator, to vec) fixed {
	if n.class == 0 {
		return one
	}
	return rs.occ.SpeedFactor(n.class, geom.CellOf(to, n.size))
}

// Paced reports whether terrain may change its speed within a tick.
func (n *Navigator) Paced() bool { return n.class != 0 }

// StepAlong begins a step to a navigator's NextWaypoint, which is in a cell.
func (rs *Routes) StepAlong(n *Navigator, to search.Cell) {
	n.stepping, n.steppingTo, n.stepsAlong, n.steppedOn = true, to, true, n.edition
}

// StepAside begins a step to the middle of a cell that the route does not lead to, and mends the route.
func (rs *Routes) StepAside(n *Navigator, from, to search.Cell) {
	n.stepping, n.steppingTo, n.stepsAlong = true, to, false
	rs.stepOff(n, from, to)
}

// LeaveLine has an any-angle navigator take its next few steps from cell to cell, and
// reports whether it was on a line.
func (rs *Routes) LeaveLine(n *Navigator) bool {
	was := n.onLine
	if n.plainSteps = 3; was && n.line.done == 0 {
		n.onLine = false
	}
	rs.leaveLine(n)
	return was
}

// StepOpen reports whether the rest of a step to a position still leads onto open ground.
func (rs *Routes) StepOpen(n *Navigator, to vec) bool {
	if n.size%2 == 0 && !n.onLine && to == geom.Waypoint(n.steppingTo, 1) && !rs.squeezes(n, n.Next) {
		return false // it was squeezing out, and has room again
	}
	if n.stepsAlong && n.steppedOn == n.edition {
		if n.onLine {
			return rs.pieceOpen(n)
		}
		return n.Next > n.Last() || rs.nextClear(n)
	}
	m := rs.Model(n)
	here, _ := rs.occ.StandingIn(n.position, n.size)
	if here == n.steppingTo {
		return true
	}
	if n.stepsAlong && n.anyAngle { // it may be a piece of a line that is no more
		return m.CanGlide(n.position, rs.occ.Delta(n.position, to))
	}
	_, open := m.Walk(here, n.steppingTo)
	return open
}

// StepOutdated reports whether a new route has come that does not lead where the step does.
func (rs *Routes) StepOutdated(n *Navigator) bool {
	return n.stepsAlong && n.steppedOn != n.edition && n.Planned() && !n.AtRest() &&
		rs.cell(n, min(n.Next, n.Last())) != n.steppingTo
}

// EndStep ends a step, at its waypoint or short of it, and matches the route to where the navigator is.
func (rs *Routes) EndStep(n *Navigator, reached bool) {
	outdated := rs.StepOutdated(n)
	n.stepping = false
	if !n.Planned() {
		return
	}
	if reached && n.stepsAlong && n.steppedOn == n.edition {
		rs.passWaypoint(n)
		return
	}
	rs.leaveLine(n)
	here, _ := rs.occ.StandingIn(n.position, n.size)
	if ahead := rs.Ahead(n); len(ahead) > 1 && ahead[1].Cell() == here {
		rs.route(n).AdvanceTo(n.At + 1)
	} else if ahead[0].Cell() != here {
		rs.stepOff(n, here, here)
	}
	if n.Planned() {
		// One that was stopped by others goes back to the middle of its cell, where its options are.
		onward := outdated && n.At == n.Start && n.HasStepsLeft() && rs.maySkipFirst(n)
		n.Next = n.At + int32(store.Bit(onward || rs.occ.Delta(n.position, rs.waypoint(n, n.At)) == vec{}))
	}
}
