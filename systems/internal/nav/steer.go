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

// Edition changes whenever the route's cells do.
func (n *Navigator) Edition() uint32 { return n.edition }

// Orders changes whenever the goal or the rules do.
func (n *Navigator) Orders() uint32 { return n.orders }

// Stepping reports whether it is part way through a step. Being moved by the game ends one.
func (n *Navigator) Stepping() bool { return n.stepping }

// Stalled reports whether the game has been told that it cannot get on.
func (n *Navigator) Stalled() bool { return n.stalled }

// Escaping reports whether it is on its way out from under something.
func (n *Navigator) Escaping() bool { return n.at < n.firstFree }

// Diagonal reports whether it may step diagonally.
func (n *Navigator) Diagonal() bool { return n.moves != search.Four }

// Remaining returns the cost of the rest of the route.
func (n *Navigator) Remaining() search.Cost { return n.remaining }

// MakesWay reports whether team-mates may move it.
func (n *Navigator) MakesWay() bool {
	return n.speed > 0 && !n.Timed() && !n.Escaping() && (n.team != 0 && !n.hold || n.team == 0 && !n.AtRest())
}

// Settles reports whether it takes a place nearby when its route's end is taken.
func (n *Navigator) Settles() bool {
	return (n.team != 0 || n.partial) && !n.Timed() && n.planned() && !n.Escaping() && n.status != search.OutOfBounds
}

// HasChoice reports whether its goal may be more cells than one.
func (n *Navigator) HasChoice() bool { return n.goal.Kind != components.CellGoal }

// Ends returns where its route ends, and where it would if nobody else had that place.
func (n *Navigator) Ends() (end, wanted search.Cell) { return n.end, n.wanted }

// HoldEnd says whether traffic keeps its route's end for it.
func (n *Navigator) HoldEnd(held bool) { n.holdsEnd = held }

// NearestGoal returns the nearest free cell of a navigator's goal within so many steps, as the
// crow flies. It leaves out the goals whose cells may be too many to list.
func (rs *Routes) NearestGoal(n *Navigator, steps int, free func(search.Cell) bool) (nearest search.Cell, found bool) {
	if n.goal.Kind == components.TargetGoal || n.reach() > components.MaxRange/4 {
		return nearest, false
	}
	for _, c := range rs.goalCells(n) {
		if apart := rs.occ.Apart(n.end, c); apart < steps && rs.fits(n, c) && free(c) {
			nearest, steps, found = c, apart, true
		}
	}
	return nearest, found
}

// Entitled reports whether its route ends on a cell that the game sent it to.
func (n *Navigator) Entitled() bool { return !n.idle && n.status == search.Found && !n.displaced() }

// StepCost returns the cost of a navigator's step between two neighbouring cells, and whether it can be walked.
func (rs *Routes) StepCost(n *Navigator, from, to search.Cell) (search.Cost, bool) {
	if !rs.canStep(n, from, to) || rs.isLink(n, from, to) {
		return 0, false
	}
	return rs.costBetween(n, from, to), true
}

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
	rs.mend(n, from, to)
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

// StepOpen reports whether the rest of a step still leads onto open ground.
func (rs *Routes) StepOpen(n *Navigator) bool {
	if n.stepsAlong && n.steppedOn == n.edition {
		if n.onLine {
			_, ok := rs.nextOnLine(n)
			return ok
		}
		return n.next >= n.cells.Len() || rs.nextClear(n)
	}
	here, _ := rs.occ.StandingIn(n.position, n.size)
	return here == n.steppingTo || rs.canStep(n, here, n.steppingTo)
}

// StepOutdated reports whether a new route has come that does not lead where the step does.
func (rs *Routes) StepOutdated(n *Navigator) bool {
	return n.stepsAlong && n.steppedOn != n.edition && n.planned() && !n.AtRest() &&
		rs.cellsOf(n)[min(n.next, n.cells.Len()-1)].Cell() != n.steppingTo
}

// EndStep ends a step, at its waypoint or short of it, and matches the route to where the navigator is.
func (rs *Routes) EndStep(n *Navigator, reached bool) {
	outdated := rs.StepOutdated(n)
	n.stepping = false
	if !n.planned() {
		return
	}
	if reached && n.stepsAlong && n.steppedOn == n.edition {
		rs.passWaypoint(n)
		return
	}
	rs.leaveLine(n)
	here, _ := rs.occ.StandingIn(n.position, n.size)
	if ahead := rs.Ahead(n); len(ahead) > 1 && ahead[1].Cell() == here {
		rs.advanceTo(n, n.at+1)
	} else if ahead[0].Cell() != here {
		rs.mend(n, here, here)
	}
	if n.planned() {
		// One that was stopped by others goes back to the middle of its cell, where its options are.
		onward := outdated && n.at == 0 && n.HasStepsLeft() && rs.maySkipFirst(n)
		n.next = n.at + int32(store.Bit(onward || rs.occ.Delta(n.position, rs.waypoint(n, n.at)) == vec{}))
	}
}

// Hinder tells a timed navigator whether traffic refuses it the step that it is about to take.
func (rs *Routes) Hinder(n *Navigator, refused bool) {
	if refused {
		n.hindered = true
		if rs.clock.Now()-n.plannedAt >= n.stepTicks {
			n.invalidate(ForecastChanged)
		}
	}
}

// BetweenTimedSteps reports whether a timed navigator has yet to begin its next step.
func (n *Navigator) BetweenTimedSteps() bool { return n.stepTick == 0 }
