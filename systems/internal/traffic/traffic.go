// Package traffic decides who enters which cell next, among navigators that are obstacles.
//
// They do not block each other's routes, which would mean a search on every step. Each claims
// the cells that it is in and about to enter, and waits if another has them. Of two that meet
// head-on, the one nearer a passing place backs into it. It reads navigators from nav, and
// answers through [nav.Traffic].
package traffic

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

const (
	// patience is the ticks after which an agent that is held up by one standing still
	// squeezes past, as there may be no passing place at all.
	patience = 2 * store.TicksPerSecond
	// passingRange is how far an agent will back up, in steps.
	passingRange = 64
	// maxYields is how often an agent backs up without getting any nearer its goal.
	maxYields = 3
	// askEvery is the ticks between searches for a passing place.
	askEvery = 16
)

// Traffic is the claims on cells.
type Traffic struct {
	occ     *occupancy.Map
	routes  *nav.Routes
	worker  *parallel.Worker
	states  []state // by navigator
	owners  []int32 // by cell, the navigator that has claimed it
	claimed []int32
}

// state is a navigator's part in the traffic.
type state struct {
	heldUp     int // for so many ticks
	yieldingTo donburi.Entity
	stoodBy    int // ticks for which that one has not moved
	yields     int
	yieldedAt  search.Cost // what remained when it first yielded
}

// New returns the traffic of some routes, with room for so many navigators.
func New(occ *occupancy.Map, routes *nav.Routes, worker *parallel.Worker, capacity int) *Traffic {
	return &Traffic{occ: occ, routes: routes, worker: worker, states: make([]state, 0, capacity+1)}
}

// Retargeted implements [nav.Traffic].
func (t *Traffic) Retargeted(n *nav.Navigator, sameRules bool) {
	t.states = store.Extend(t.states, int(n.Slot())+1)
	t.states[n.Slot()].yields = 0
	if !sameRules {
		t.states[n.Slot()] = state{}
	}
}

func (t *Traffic) bodyOf(n *nav.Navigator) *occupancy.Body {
	if b := t.occ.Body(n.Body()); b.EnRoute && b.Entity == n.Entity() && b.Role == components.Obstacle {
		return b
	}
	return nil
}

// ClaimPlaces starts a tick with every agent holding the cells that it is in or entering.
func (t *Traffic) ClaimPlaces() {
	for _, i := range t.claimed {
		t.owners[i] = 0
	}
	t.claimed = t.claimed[:0]
	for _, slot := range t.routes.Active() {
		n := t.routes.At(slot)
		if n.Body() == 0 || t.bodyOf(n) == nil {
			continue
		}
		if t.owners == nil {
			t.owners, t.claimed = make([]int32, t.occ.Size()), make([]int32, 0, 8*cap(t.states))
		}
		t.claim(n, placeAt(n, n.Position()))
		if n.Stepping() {
			t.claim(n, t.nextStep(n))
		}
	}
}

func (t *Traffic) claim(n *nav.Navigator, cells geom.Area) {
	for c := range t.occ.Cells(cells) {
		if i := t.occ.Index(c); t.owners[i] == 0 {
			t.owners[i], t.claimed = n.Slot(), append(t.claimed, int32(i))
		}
	}
}

// placeAt returns the cells under an agent's square at a position.
func placeAt(n *nav.Navigator, position components.Vec) geom.Area {
	side := components.Fixed(n.Size()) * components.One
	return geom.Bounds(components.Box(side, side), position)
}

// nextStep returns the cells that an agent passes over on the way to its next waypoint.
func (t *Traffic) nextStep(n *nav.Navigator) geom.Area {
	at := n.Position()
	return placeAt(n, at).Union(placeAt(n, at.Add(t.occ.Delta(at, t.routes.NextWaypoint(n)))))
}

// inTheWay returns an agent that holds one of the cells, and that n cannot pass through.
func (t *Traffic) inTheWay(n *nav.Navigator, cells geom.Area) *nav.Navigator {
	for c := range t.occ.Cells(cells) {
		if owner := t.owners[t.occ.Index(c)]; owner != 0 && owner != n.Slot() {
			if other := t.routes.At(owner); t.bodyOf(other).Layer&^n.Ignores() != 0 {
				return other
			}
		}
	}
	return nil
}

// MayStep implements [nav.Traffic]. If it is false, the agent may have been sent on a detour.
func (t *Traffic) MayStep(n *nav.Navigator) bool {
	if t.owners == nil || t.bodyOf(n) == nil {
		return true
	}
	s, step := &t.states[n.Slot()], t.nextStep(n)
	other := t.inTheWay(n, step)
	if other == nil {
		s.heldUp = 0
	} else if s.heldUp < patience {
		if !other.Stepping() {
			switch {
			case s.heldUp%askEvery != 0:
			case other.Speed() <= 0 || other.Timed(): // it will not give way, nor be sure to pass
				t.goRound(n, other)
			case s.heldUp > 0 || t.facing(other, n):
				t.giveWay(n, other)
			}
			s.heldUp++
		}
		return false
	}
	t.claim(n, step)
	n.SetOut()
	return true
}

// facing reports whether a is going nowhere, or is waiting for b.
func (t *Traffic) facing(a, b *nav.Navigator) bool {
	return !a.HasStepsLeft() || t.inTheWay(a, t.nextStep(a)) == b
}
