package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// traffic keeps navigators that are obstacles out of each other's way. They do not
// block each other's routes, which would mean a search on every step. Each claims the
// cells that it is in and about to enter, and waits if another has them. Of two that
// meet head-on, the one nearer a passing place backs into it.
type traffic struct {
	pathing *pathing
	owners  []int32 // by cell, the route that has claimed it
	claimed []int32
}

const (
	// patience is the ticks after which an agent that is held up by one standing still
	// squeezes past, as there may be no passing place at all.
	patience = 2 * TicksPerSecond
	// refugeRange is how far an agent will back up, in steps.
	refugeRange = 64
	// maxYields is how often an agent backs up without getting any nearer its goal.
	maxYields = 3
	// askEvery is the ticks between searches for a passing place.
	askEvery = 16
)

// courtesy is a route's part in the traffic.
type courtesy struct {
	body       int32 // its slot in the occupancy, or 0
	stepping   bool  // it has claimed its next cell
	heldUp     int   // for so many ticks
	yieldingTo donburi.Entity
	stoodBy    int // ticks for which that one has not moved
	yields     int
	yieldedAt  search.Cost // what remained when it first yielded
}

func (t *traffic) bodyOf(r *route) *body {
	if b := &t.pathing.occ.bodies.items[r.body]; b.enRoute && b.entity == r.entity && b.Role == components.Obstacle {
		return b
	}
	return nil
}

// claimPlaces starts a tick with every agent holding the cells that it is in or entering.
func (t *traffic) claimPlaces() {
	p := t.pathing
	for _, i := range t.claimed {
		t.owners[i] = 0
	}
	t.claimed = t.claimed[:0]
	for _, slot := range p.active {
		r := &p.routes.items[slot]
		if r.body == 0 || t.bodyOf(r) == nil {
			continue
		}
		if t.owners == nil {
			t.owners, t.claimed = make([]int32, p.occ.width*p.occ.height), make([]int32, 0, 8*p.engine.config.Capacity.Entities)
		}
		t.claim(r, r.placeAt(r.position))
		if r.stepping {
			t.claim(r, t.nextStep(r))
		}
	}
}

func (t *traffic) claim(r *route, cells area) {
	for c := range t.pathing.occ.cells(cells) {
		if i := t.pathing.occ.index(c); t.owners[i] == 0 {
			t.owners[i], t.claimed = r.slot, append(t.claimed, int32(i))
		}
	}
}

// placeAt returns the cells under an agent's square at a position.
func (r *route) placeAt(position vec) area {
	side := fixed(r.size) * one
	return bounds(components.Box(side, side), position)
}

// nextStep returns the cells that an agent passes over on the way to its next waypoint.
func (t *traffic) nextStep(r *route) area {
	p := t.pathing
	place, to := r.placeAt(r.position), r.waypoint(p.cells.of(r.cells), min(r.next, r.cells.length-1))
	end := r.placeAt(r.position.Add(p.occ.delta(r.position, to)))
	return area{min(place.left, end.left), min(place.top, end.top), max(place.right, end.right), max(place.bottom, end.bottom)}
}

// inTheWay returns an agent that holds one of the cells, and that r cannot pass through.
func (t *traffic) inTheWay(r *route, cells area) *route {
	p := t.pathing
	for c := range p.occ.cells(cells) {
		if owner := t.owners[p.occ.index(c)]; owner != 0 && owner != r.slot {
			if other := &p.routes.items[owner]; t.bodyOf(other).Layer&^r.ignores != 0 {
				return other
			}
		}
	}
	return nil
}

// mayStep reports whether an agent can go on toward its next waypoint. If not, it may
// have been given a new route.
func (t *traffic) mayStep(r *route) bool {
	if r.stepping || r.body == 0 || t.owners == nil || t.bodyOf(r) == nil {
		return true
	}
	step := t.nextStep(r)
	other := t.inTheWay(r, step)
	if other == nil {
		r.heldUp = 0
	} else if r.heldUp < patience {
		if !other.stepping {
			switch {
			case r.heldUp%askEvery != 0:
			case other.speed <= 0 || other.timed(): // it will not give way, nor be sure to pass
				t.goRound(r, other)
			case r.heldUp > 0 || t.facing(other, r):
				t.giveWay(r, other)
			}
			r.heldUp++
		}
		return false
	}
	t.claim(r, step)
	r.stepping = true
	return true
}

// facing reports whether a is going nowhere, or is waiting for b.
func (t *traffic) facing(a, b *route) bool {
	return !a.hasStepsLeft() || t.inTheWay(a, t.nextStep(a)) == b
}
