package traffic

import (
	"slices"

	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// A plan is a list of moves that would work one after the other. They are played all at once, under one
// rule: a cell is reserved for the earliest move that is still to enter it. So each cell sees its
// visitors in the planned order, whatever their speeds, and nobody else gets in between.

// move is an agent's planned step to a cell next door, or to the middle of its own.
type move struct {
	plan         uint64 // or 0, once it has begun or been called off
	slot, leader int32
	to           geom.Packed
}

// reviewPlans calls off the plans whose members have left or have other orders, and reserves the cells of the rest.
func (t *Traffic) reviewPlans() {
	for _, m := range t.moves {
		if a := &t.agents[m.slot]; m.plan != 0 && (a.plan != m.plan || a.seenAt != t.clock.Now() || t.navigator(a).Speed() <= 0 || m.slot != m.leader && !t.navigator(a).MakesWay()) {
			t.callOff(m.plan)
		}
	}
	t.moves = slices.DeleteFunc(t.moves, func(m move) bool { return m.plan == 0 })
	t.reserveFrom(0)
}

func (t *Traffic) reserveFrom(first int) {
	for i := len(t.moves) - 1; i >= first; i-- {
		m := t.moves[i]
		a := &t.agents[m.slot]
		a.plan, a.nextMove = m.plan, int32(i+1)
		for c := range t.occ.Cells(geom.Square(m.to.Cell(), t.navigator(a).Size())) {
			t.claims.add(t.occ.Index(c), int32(i), reserved)
		}
	}
}

func (t *Traffic) callOff(plan uint64) {
	for i := range t.moves {
		if m := &t.moves[i]; m.plan == plan {
			m.plan, t.agents[m.slot].nextMove = 0, 0
		}
	}
}

// reserver returns the agent for whom a cell is reserved, or nil. A cell lists the moves of a plan earliest first.
func (t *Traffic) reserver(cell int) *agent {
	for i := t.claims.heads[cell]; i != 0; i = t.claims.entries[i].next {
		if e := t.claims.entries[i]; e.kind == reserved && t.moves[e.slot].plan != 0 {
			return &t.agents[t.moves[e.slot].slot]
		}
	}
	return nil
}

// reservedForOthers reports whether a step over an area would enter a cell out of turn.
func (t *Traffic) reservedForOthers(a *agent, area geom.Area) bool {
	for c := range t.occ.Cells(area) {
		if other := t.reserver(t.occ.Index(c)); other != nil && other != a && t.minds(a, other) && !t.occ.Contains(a.area, c) {
			t.heldBy(a, other)
			return true
		}
	}
	return false
}

// followPlan begins an agent's next move if its turn has come.
func (t *Traffic) followPlan(a *agent) {
	n, m := t.navigator(a), &t.moves[a.nextMove-1]
	a.chosen = t.round
	t.routes.LeaveLine(n)
	t.routes.Steer(n)
	here, _ := t.occ.StandingIn(n.Position(), n.Size())
	to := t.occ.Wrap(geom.Waypoint(m.to.Cell(), n.Size()))
	_, open := t.routes.Model(n).Walk(here, m.to.Cell())
	switch o := t.optionTo(a, to); {
	case !open && here != m.to.Cell() || t.quietFor(a) > patienceTicks/2:
		t.callOff(m.plan)
	case to == n.Position() || (!t.offCentre(a) || t.clearOfWalls(a, to)) && t.try(a, o, push, 0):
		if m.slot != m.leader {
			t.gaveWay(a, &t.agents[m.leader])
		} else {
			t.routes.SkipLoop(n)
		}
		m.plan = 0
		next := slices.IndexFunc(t.moves[a.nextMove:], func(m move) bool { return m.slot == a.slot && m.plan != 0 })
		if a.nextMove += int32(next + 1); next < 0 {
			a.nextMove = 0
		}
	case t.offCentre(a):
		t.try(a, t.optionTo(a, t.occ.Wrap(geom.Waypoint(here, n.Size()))), push, 0)
	}
}
