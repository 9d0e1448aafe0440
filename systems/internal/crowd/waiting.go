package crowd

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// wait is the further record of a follower that something could stop: one that has a body, is on a bad cell, or is cut
// off from its goal. Progress is reaching a cell nearer the goal than any before, so it cannot go on for ever. A
// follower that makes none for long stalls: it says so, and stands still until something changes.
type wait struct {
	begun      bool
	best, cell packed // the nearest that it has been in, and the latest
	ticks      int32  // since it got to best
	centring   int32  // ticks of making for the middle of its cell, from which push-out may keep it
	balked     int32
	setBack    int32 // the steps that an escaper has taken to make way, and must make up
	ring       ring
	seen       uint32 // the stamp when it stalled
	cutOff     bool
	stalled    bool
	told       bool // the game has heard of this wait
}

// stallTicks is how long a follower waits before it stalls, beyond the time of a few steps.
const stallTicks = 2 * store.TicksPerSecond

func ticksToWalk(cells int32, speed fixed) int32 { return cells * int32(one/speed) }
func patienceAt(speed fixed) int32               { return stallTicks + ticksToWalk(3, speed) }

// noteNewGoal keeps some of the wait, or one whose goal keeps moving would never look for a detour.
func (w *wait) noteNewGoal() {
	*w = wait{ticks: min(w.ticks, stallTicks/2) * int32(store.Bit(!w.stalled))}
}

// restart has progress measured from wherever the follower is next seen.
func (w *wait) restart() { w.begun, w.ticks, w.stalled = false, 0, false }

// centre returns the gait of a follower that is to stay in its cell.
func (w *wait) centre(at vec, speed fixed) gait {
	if towardMiddle(at, one) == (vec{}) {
		w.centring = 0
	} else if w.centring > patienceAt(speed) {
		return stands
	} else {
		w.centring++
	}
	return centres
}

// stamp changes whenever something happens that could let a follower of a flow go on.
func (cr *Followers) stamp(f *flow) uint32 { return cr.stirs + f.edition }

// watch gives a follower that has a wait its gait. Near says that it is where it may settle.
func (cr *Followers) watch(v *visit, a *agent, f *flow, w *wait, near bool) {
	speed, here := cr.speedOf(v.data, a.cell), a.cell.Cell()
	cutOff := a.mode != escaping && f.cutsOff(here)
	anchored := cr.mayBeAnchor(v, f, &w.ring) && cr.waitsForRing(v, a, f, &w.ring)
	switch {
	case !cr.occ.Defines(v.data.Class):
		cr.stall(v, a, w, step.NoWay)
	case speed == 0 || cutOff && (f.grade != exact || f.stillGrade == missing):
		v.gait = stands
	case a.mode == balking && !near && w.keepsBalking(a, f):
		if v.gait = stands; a.turns > turnsToBalk && w.balked > stallTicks {
			cr.stall(v, a, w, step.HeldUp)
		}
	case near:
		*w = wait{ring: w.ring, centring: w.centring * int32(store.Bit(a.rests()))}
		v.gait = w.centre(*v.position, speed)
		cr.solids.At(v.solid).noteProgress()
	case anchored && a.mode == flowing && !cutOff:
		if w.restart(); w.ring.gaveUp {
			cr.stall(v, a, w, step.HeldUp)
		}
		v.gait, cr.solids.At(v.solid).heldUp = w.centre(*v.position, speed), v.solid != 0
	default:
		if cr.gains(v, a, f, w) && (a.mode != escaping || cr.solids.At(v.solid).detour.left == 0) {
			*w, f.progressAt = wait{ring: w.ring, begun: true, best: a.cell, cell: a.cell, cutOff: cutOff}, cr.clock.Now()
			cr.solids.At(v.solid).noteProgress()
		}
		if w.cutOff && !cutOff && v.solid == 0 {
			w.ticks, w.stalled = 0, false
		}
		w.cutOff = cutOff
		if crossing := cr.crossings.Find(v.entity); crossing != nil && cr.clock.Now() <= crossing.EndsAt && v.solid == 0 {
			return
		}
		if v.solid != 0 {
			cr.getRound(v, a, f, w)
		} else {
			cr.waitOut(v, a, f, w, speed)
		}
	}
}

// gains reports whether a follower has just made progress.
func (cr *Followers) gains(v *visit, a *agent, f *flow, w *wait) bool {
	if !w.begun {
		w.begun, w.best, w.cell = true, a.cell, a.cell
	}
	last, here := w.cell, a.cell.Cell()
	if w.cell = a.cell; last == a.cell {
		return false
	}
	if a.mode == escaping {
		w.setBack--
		return w.setBack < 0 && a.way != noHeading && a.cell != w.best
	}
	guide, grid := cr.flows.guideAt(f, here)
	if !reaches(guide, w.best.Cell()) {
		w.best = last
	}
	cost, reached := guide.Cost(here.X, here.Y)
	least, comparable := guide.Cost(w.best.Cell().X, w.best.Cell().Y)
	if reached && comparable && v.solid == 0 && !f.cutsOff(here) && hasLostGround(guide, grid, here, least) {
		w.restart()
	}
	if !reached || !comparable || cost != least || grid.Cost(here.X, here.Y) > 0 {
		return reached && (!comparable || cost < least)
	}
	// Over ground that costs nothing, only the steps that are left tell.
	worker := cr.workers.Main()
	worker.Path = guide.Path(worker.Path, grid, w.best.Cell())
	return len(worker.Path) > len(guide.Path(worker.Path, grid, here))
}

// hasLostGround reports whether a cell is farther behind some cost than jostling or push-out could have put a follower.
func hasLostGround(guide *search.Field, grid *search.Grid, c search.Cell, least search.Cost) bool {
	const jostle = 3
	for range jostle {
		if next, ok := guide.Seek(grid, c); ok {
			c = next
		}
	}
	cost, _ := guide.Cost(c.X, c.Y)
	return cost > least
}

// waitOut counts the wait of a follower that is not solid, and so has no use for a detour. It wakes when it could take a step.
func (cr *Followers) waitOut(v *visit, a *agent, f *flow, w *wait, speed fixed) {
	if w.stalled && w.seen != cr.stamp(f) {
		if w.seen = cr.stamp(f); a.way != noHeading && (!w.cutOff || cr.hasRoomAhead(a, f)) {
			w.ticks, w.stalled = 0, false
		}
	}
	// Half of its patience is time enough to take a step by a new field.
	patience := patienceAt(speed)
	switch w.ticks += int32(store.Bit(!w.stalled)); {
	case w.stalled:
		v.gait = stands
	case !cr.isInformed(a, f, w):
		w.ticks = min(w.ticks, patience/2)
	case w.ticks > patience:
		if w.seen = cr.stamp(f); cr.clock.Now()-f.refreshedAt < int(patience/2) {
			w.seen-- // it has yet to try that
		}
		cr.stall(v, a, w, cr.causeOf(a, f, w))
	}
}

// hasRoomAhead reports whether the cell that a follower's way leads to is free of obstacles and followers.
func (cr *Followers) hasRoomAhead(a *agent, f *flow) bool {
	next, ok := cr.ahead(a, f, a.way&^1)
	return ok && f.Fits(next) && cr.tallies.cells[cr.occ.Index(next)] == 0
}

// ahead returns the cell that a straight way leads a follower to or, if its own way is byLink, the link does.
func (cr *Followers) ahead(a *agent, f *flow, way heading) (search.Cell, bool) {
	if a.way == byLink {
		link, ok := cr.flows.linkFrom(f, a.cell.Cell())
		return link.To, ok
	}
	next := geom.Around(a.cell.Cell())[way/2%4]
	wrapped, onMap := cr.occ.Cell(next.X, next.Y)
	return wrapped, onMap && !f.Parted(a.cell.Cell(), next)
}

// isInformed reports whether a follower has had all the news during its wait, so that it is not waiting only for the budget.
func (cr *Followers) isInformed(a *agent, f *flow, w *wait) bool {
	return f.grade == exact && (a.mode != escaping || a.edition == f.edition) &&
		(!f.affected && !cr.flows.isFilling(f) || cr.clock.Now()-f.refreshedAt < int(w.ticks))
}

func (cr *Followers) causeOf(a *agent, f *flow, w *wait) step.Cause {
	if a.hint.way == noHeading && (a.mode == escaping || w.cutOff && !reaches(&f.still, a.cell.Cell())) {
		return step.NoWay
	}
	return step.HeldUp
}

// stall stops a follower, and tells the game once. One that has arrived, or has no goal, has nothing to say.
func (cr *Followers) stall(v *visit, a *agent, w *wait, cause step.Cause) {
	if !w.told && !a.arrived && v.data.Goal.Kind != components.NoGoal {
		w.told, cr.stalls = true, append(cr.stalls, step.Stall{Entity: v.entity, Cause: cause})
	}
	w.stalled, v.gait = true, stands
}
