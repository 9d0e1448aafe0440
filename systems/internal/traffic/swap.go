package traffic

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// maxCorridor is how far along a corridor an agent looks.
const maxCorridor = 256

// In a corridor, pushing can wedge the one pushed in a dead end, or carry it past where the
// pusher will stop. Then the pusher backs out to a junction, drawing the other after it:
//
//	#.#####      #A#####      #A#####      #.#####
//	...AB.#  →   .B....#  →   B......#  →  .B...A#
//	#######      #######      ########     #######
//
// Only agents one cell wide do this. Wider ones go to passing places: see aside.go.

// mustDrawBack reports whether an agent should back out rather than take a step.
func (t *Traffic) mustDrawBack(a *agent, to vec) bool {
	partner, _ := t.swapPartner(a, to)
	return partner != nil
}

// draw has an agent follow a, which has begun to back out of a place.
func (t *Traffic) draw(a, drawn *agent, place vec, depth int) {
	drawn.drawnBy, a.step.draws = a.slot, drawn.slot
	a.Fruitless++
	if drawn.chosen != t.round && !t.navigator(drawn).Stepping() {
		drawn.chosen = t.round
		if _, open := t.routes.Model(t.navigator(drawn)).Walk(t.navigator(drawn).Position().Cell(), place.Cell()); open {
			t.try(drawn, t.optionTo(drawn, place), none, depth)
		}
	}
}

// awaitsDrawer reports whether an agent has followed one that has yet to finish backing out.
// If it chose now, it would go straight back in.
func (t *Traffic) awaitsDrawer(a *agent) bool {
	drawer := &t.agents[a.drawnBy]
	if a.drawnBy == 0 || drawer.step.draws != a.slot || !t.navigator(drawer).Stepping() {
		a.drawnBy = 0
		return false
	}
	t.heldBy(a, drawer)
	return true
}

// swapPartner returns the agent that a must change places with before it steps to a waypoint, or nil.
// If it must, but there is no junction behind it, pushing is futile.
func (t *Traffic) swapPartner(a *agent, to vec) (partner *agent, futile bool) {
	n := t.navigator(a)
	if n.Size() != 1 || !n.MakesWay() || t.clock.Now() < a.RestsUntil || a.aside.of != 0 {
		return nil, false
	}
	here, next := n.Position().Cell(), to.Cell()
	if dx, dy := t.occ.Offset(here, next); dx*dx+dy*dy != 1 || !t.occ.Has(here) || t.byLink(a, to) {
		return nil, false
	}
	if _, exits := t.exits(a, here, next); exits > 1 {
		return nil, false
	}
	if other := t.standerIn(a, next); other != nil && t.pushable(a, other) && t.mustPass(a, other, here, next) {
		if !t.junctionBehind(a, next, here) {
			return nil, true
		}
		return other, false
	}
	// One that would follow a in, and then have to get past it, should go in first.
	for _, c := range geom.Around(here) {
		if c, ok := t.occ.Cell(c.X, c.Y); ok && c != next {
			if other := t.standerIn(a, c); other != nil && t.obliges(a, other) &&
				t.mustPass(other, a, here, next) && t.junctionBehind(a, next, here) {
				return other, false
			}
		}
	}
	return nil, false
}

// standerIn returns the agent one cell wide that stands in the middle of a cell, or nil.
func (t *Traffic) standerIn(a *agent, c search.Cell) *agent {
	for other := range t.listed(c, passing) {
		if o := t.navigator(other); other != a && o.Size() == 1 && o.Position() == components.Center(c) {
			return other
		}
	}
	return nil
}

// exits counts the ways on from a cell that was entered from another, and returns one. A
// dead end in which somebody has settled is no way.
func (t *Traffic) exits(a *agent, from, c search.Cell) (exit search.Cell, count int) {
	grid := t.routes.Grid(t.navigator(a))
	for _, next := range geom.Around(c) {
		next, _ = t.occ.Cell(next.X, next.Y)
		if _, open := t.routes.Model(t.navigator(a)).Walk(c, next); next == from || !open {
			continue
		}
		if other := t.standerIn(a, next); other != nil && t.navigator(other).AtRest() && deadEnd(grid, next) {
			continue
		}
		exit, count = next, count+1
	}
	return exit, count
}

func deadEnd(grid *search.Grid, c search.Cell) bool {
	open := 0
	for _, next := range geom.Around(c) {
		open += int(store.Bit(!grid.Blocked(next.X, next.Y)))
	}
	return open == 1
}

// mustPass reports whether pushing would be no use: with the pusher in one cell and the
// pushed in the next, they come to no junction, and at the end the pushed wants to go back.
func (t *Traffic) mustPass(pusher, pushed *agent, behind, ahead search.Cell) bool {
	route := t.routes.Ahead(t.navigator(pusher))
	i := slices.Index(route[:min(len(route), 2)], geom.Pack(behind))
	if i < 0 {
		return false
	}
	route = route[i:]
	for steps := 0; len(route) > 1 && route[1].Cell() == ahead; steps++ {
		exit, exits := t.exits(pusher, behind, ahead)
		if exits > 1 || steps > maxCorridor {
			return false
		}
		if exits == 0 {
			return t.wantsBack(pushed, ahead, behind)
		}
		behind, ahead, route = ahead, exit, route[1:]
	}
	return len(route) == 1 && t.wantsBack(pushed, ahead, behind)
}

// wantsBack reports whether an agent that was pushed along a corridor to a cell would want to step back.
func (t *Traffic) wantsBack(a *agent, in, back search.Cell) bool {
	route := t.routes.Ahead(t.navigator(a))
	return slices.Index(route, geom.Pack(in)) <= 0 && len(route) > 0 && route[len(route)-1].Cell() != in ||
		slices.Index(route, geom.Pack(back)) > slices.Index(route, geom.Pack(in))
}

// junctionBehind reports whether going on from one cell through the next leads to a junction.
func (t *Traffic) junctionBehind(a *agent, from, c search.Cell) bool {
	for range maxCorridor {
		exit, exits := t.exits(a, from, c)
		if exits != 1 {
			return exits > 1
		}
		from, c = c, exit
	}
	return false
}
