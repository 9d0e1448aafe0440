package traffic

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Retry holds back a search that has failed, until some time has passed and its answer may have changed.
// So a scene in which nothing moves costs no search. The zero value holds nothing back.
type Retry struct{ FailedAt, Wait int }

func (t *Traffic) due(a *agent, r Retry) bool {
	return r.Wait == 0 || t.clock.Now() >= r.FailedAt+r.Wait && max(a.ActiveAt, t.ShiftedAt) >= r.FailedAt && !t.frozen()
}

func (t *Traffic) failed(a *agent, r *Retry) {
	*r = Retry{t.clock.Now(), min(2*r.Wait+t.stepTicks(a)/2+1, patienceTicks)}
}

// Survey is when things last changed, which says whether a search that failed is worth another try.
// Snapshot files hold it by the names of its fields.
type Survey struct {
	// The latest ticks on which the map was edited, and on which anything that stands on it shifted.
	EditedAt, ShiftedAt int
	// StirredAt is the latest on which any body moved, or a unit got a new goal.
	StirredAt int
	// Digests of what stands, and of where all bodies are.
	StandingSum, PlaceSum uint32
}

// surveyTicks is how often the standing obstacles are looked over.
const surveyTicks = 16

// survey notes whether the map has been edited, or the obstacles and targets that stand on it have shifted.
func (t *Traffic) survey() {
	now := t.clock.Now()
	if t.occ.EditedSince(t.bookmark) {
		t.EditedAt, t.ShiftedAt, t.StirredAt = now, now, now
		t.noteEdits()
	}
	if t.bookmark = t.occ.Latest(); now%surveyTicks != 0 || len(t.present) == 0 {
		return
	}
	var standing, places uint32
	t.eachStanding(nil, false, func(area geom.Area) {
		standing += store.Scramble(store.Scramble(uint32(area.Top<<16+area.Left)) + uint32(area.Bottom<<16+area.Right))
	})
	bodies := t.occ.Bodies()
	for i := range bodies {
		b := &bodies[i]
		if !b.OnMap() {
			continue
		}
		places += store.Scramble(store.Scramble(uint32(b.At.X)) + uint32(b.At.Y))
		if b.Role == components.Target && b.Mobility == occupancy.Resting { // a seeker may take it instead
			standing += store.Scramble(uint32(geom.Pack(b.At.Cell())) + 1)
		}
	}
	if standing != t.StandingSum {
		t.StandingSum, t.ShiftedAt = standing, now
	}
	if places != t.PlaceSum {
		t.PlaceSum, t.StirredAt = places, now
	}
}

// frozen reports whether nothing has moved or changed for so long that no other spot or way will help.
func (t *Traffic) frozen() bool { return t.clock.Now()-t.StirredAt > 5*patienceTicks }

// stands reports whether an agent has stopped for more than a moment.
func (t *Traffic) stands(a *agent) bool {
	n := t.navigator(a)
	return !t.moving(a) && a.nextMove == 0 && (n.AtRest() || n.Stalled() || n.Speed() <= 0 || t.clock.Now()-a.HeldSince >= patienceTicks/2)
}

// eachStanding visits the cells of the obstacles that are going nowhere, as far as an agent, if any, must keep
// clear of them. Guards are those of them that would not make way for it.
func (t *Traffic) eachStanding(a *agent, onlyGuards bool, visit func(geom.Area)) {
	for _, slot := range t.present {
		if other := &t.agents[slot]; other != a && t.stands(other) && (a == nil || t.minds(a, other) && (!onlyGuards || !t.obliges(a, other))) {
			visit(other.rest)
		}
	}
	if a != nil && (!t.followers || onlyGuards) {
		return // any other body is on its grid
	}
	bodies := t.occ.Bodies()
	for i := range bodies {
		b := &bodies[i]
		follows := b.Mobility == occupancy.Travelling
		if b.OnMap() && b.Role == components.Obstacle && b.Stance == occupancy.Loose && (!follows || b.Motion == vec{}) &&
			(a == nil || follows && b.Layer&^t.navigator(a).Ignores() != 0) {
			visit(geom.Bounds(b.Shape, b.At))
		}
	}
}

// goRoundGuards finds another route at once if an agent's queue leads to one who will never make way.
func (t *Traffic) goRoundGuards(a *agent, _ vec) bool {
	return t.clock.Now()-a.BarredAt < patienceTicks && t.due(a, a.Guards) && t.goRound(a, true, &a.Guards)
}

// goRoundKnot finds a route past nobody who stands, once a wait has led nowhere.
func (t *Traffic) goRoundKnot(a *agent, _ vec) bool {
	hopeless := t.quietFor(a) >= 3*patienceTicks/4 || a.Setbacks >= planSetbacks
	return hopeless && t.due(a, a.Knot) && t.goRound(a, false, &a.Knot)
}

func (t *Traffic) goRound(a *agent, onlyGuards bool, retry *Retry) bool {
	if !t.maySearch(1) {
		return true
	}
	t.closed = t.closed[:0]
	t.eachStanding(a, onlyGuards, func(area geom.Area) {
		for c := range t.occ.Cells(area) {
			t.closed = append(t.closed, c)
		}
	})
	if t.spend(len(t.closed)); !t.routes.GoRound(t.navigator(a), t.closed, func(c search.Cell) bool { return t.spotHolder(a, c) == nil }) {
		t.failed(a, retry)
		return false
	}
	// Those who face it now wait for it to leave, or they would all meet again on the other way.
	a.ActiveAt, a.Losing, a.Last = t.clock.Now(), true, unknown
	if t.setBack(a); t.quarryOf(a) == nil {
		t.measureAfresh(a)
	}
	t.failed(a, retry)
	return true
}
