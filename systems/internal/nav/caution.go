package nav

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// caution is how much a navigator with a horizon has stopped trusting. A plan's guide goes straight through
// drifting obstacles and other agents, as they will probably pass. One that gets no nearer heeds more of them.
type caution struct {
	nearest   search.Cost // the least that a guide has cost
	nearestAt int
	wary      bool // its guide goes round what drifts
	hindrance hindrance
	refusedAt int  // since when traffic has refused it its step, or 0
	stirred   bool // something has made room since its plan
}

// hindrance is how far other agents have been in the way.
type hindrance uint8

const (
	unhindered hindrance = iota
	hindered             // those near it are forecast to stay
	heldUp               // its guide goes round them all, and with no such way it stalls
)

// patience is how many ticks a navigator goes on getting nowhere before it tries something else.
const patience = 2 * store.TicksPerSecond

// Hinder tells it that traffic refuses it the step that it is about to take.
func (t Timed) Hinder() {
	now := t.routes.clock.Now()
	if t.refusedAt == 0 {
		t.refusedAt = now
	}
	if t.hindrance == unhindered {
		t.hindrance, t.nearest = hindered, math.MaxInt64
	}
	// Two that were held up for equal times would both turn, and meet again.
	hesitation := max(t.stepTicks, 8) * int(1+store.Scramble(uint32(t.slot)<<16^uint32(t.refusedAt))%8)
	switch {
	case (t.hindrance == hindered || t.stirred && t.expires) && now-t.plannedAt >= t.stepTicks, t.stirred && now-t.refusedAt >= hesitation:
		t.invalidate(ForecastChanged)
	case now-t.refusedAt >= patience+hesitation:
		t.routes.Stall(t.Navigator, step.HeldUp)
	}
}

// noteProgress follows a new guide.
func (t Timed) noteProgress(found outcome) {
	now := t.routes.clock.Now()
	afresh := t.reason == GoalChanged || t.reason == TargetsChanged || t.reason == LeftRoute || found.cost == 0 && t.refusedAt == 0
	t.stirred = false
	switch {
	case found.barred != 0: // it stays held up, so that it looks again when another moves
		if afresh {
			t.nearest = math.MaxInt64
		}
	case afresh || found.cost < t.nearest:
		t.nearest, t.nearestAt, t.hindrance = found.cost, now, hindered*hindrance(store.Bit(t.refusedAt != 0))
	case t.hindrance == hindered && now-t.nearestAt > patience:
		t.hindrance, t.stirred = heldUp, true
	}
	if found.barred != 0 && found.status != search.Partial {
		t.routes.Stall(t.Navigator, found.barred)
	}
	t.refusedAt, t.wary = 0, !afresh && (t.wary || now-t.nearestAt > 2*search.MaxHorizon*t.stepTicks)
}

// reviewWait has one that others keep from its goal look again, from time to time, if any has moved.
func (t Timed) reviewWait() {
	rs := t.routes
	t.stirred = t.stirred || rs.vacated&^t.ignores != 0 || rs.indexes[t.view].opened
	if t.hindrance == heldUp && t.stirred && t.fallsShort() && rs.clock.Now()-t.plannedAt >= rs.improveEvery {
		t.invalidate(Opened)
	}
}

// seeing moves a query to the view that also has the obstacles up to some mobility, and is false on a worker, which may not make one.
func (t Timed) seeing(q *query, upTo occupancy.Mobility) (*occupancy.View, bool) {
	if q.j.onWorker {
		q.j.putOff = true
		return nil, false
	}
	viewer := t.viewer()
	viewer.UpTo = upTo
	view := q.occ.View(q.occ.ViewOf(viewer))
	q.grid = view.Grid()
	return view, true
}

func (t Timed) roundDrifters(q query) search.Result {
	if _, ok := t.seeing(&q, occupancy.Drifting); !ok {
		return q.noWay()
	}
	maxWork, _ := q.cheapWork()
	return q.exact(maxWork)
}

// roundAgents finds a guide that meets no other agent as they stand now, or notes why there is none.
func (t Timed) roundAgents(q query) search.Result {
	view, ok := t.seeing(&q, occupancy.Travelling)
	if !ok {
		return q.noWay()
	}
	own, withAgents := q.Model(q.n), view.Model(t.moves, t.size)
	t.paintAgents(&q, func(search.Cell) bool { return true }, own.Obstructed)
	defer t.paintAgents(&q, withAgents.Obstructed, withAgents.Obstructed)
	maxWork, _ := q.cheapWork()
	result := q.exact(maxWork)
	if q.gaveUp {
		result = q.withoutHierarchy(0)
	}
	if q.j.rough, q.j.sealed = 0, false; result.Status != search.Found {
		q.j.barred = step.GoalTaken
		if slices.ContainsFunc(q.goalCells(q.n), q.fits) {
			q.j.barred = step.HeldUp
		}
	}
	if result.Status == search.StartBlocked { // another is where its way out ends
		result.Status = search.Unreachable
	}
	return result
}

// paintAgents blocks or opens the squares of the other solid navigators on a query's grid, and then its own. Traffic
// keeps all of a square for a navigator, however little of that its body fills.
func (t Timed) paintAgents(q *query, theirs, own func(search.Cell) bool) {
	paint := func(n *Navigator, blocked func(search.Cell) bool) {
		side := fixed(n.size) * one
		for c := range q.occ.Cells(geom.Bounds(components.Box(side, side), n.position)) {
			q.grid.SetBlocked(c.X, c.Y, blocked(c))
		}
	}
	for _, slot := range q.active {
		if other := q.At(slot); t.isAgent(q.occ.Body(other.body)) {
			paint(other, theirs)
		}
	}
	paint(t.Navigator, own)
	q.j.work += len(q.active)
}

// isAgent reports whether a body is that of another agent, whom it must keep clear of.
func (t Timed) isAgent(b *occupancy.Body) bool {
	return b.Mobility == occupancy.Travelling && b.Slot != t.body && b.Role == components.Obstacle && b.Layer&^t.ignores != 0
}

// shuns reports whether it is held up, and another agent is where it would stand in a cell.
func (t Timed) shuns(stand search.Cell) bool {
	for c := range t.routes.occ.Cells(geom.Square(stand, t.size)) {
		for b := range t.routes.occ.BodiesIn(c) {
			if t.hindrance == heldUp && t.isAgent(b) {
				return true
			}
		}
	}
	return false
}
