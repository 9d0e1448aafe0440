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
		t.claim(r, t.placeOf(r))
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

// placeOf returns the cells under an agent's square.
func (t *traffic) placeOf(r *route) area {
	side := fixed(r.size) * one
	return bounds(components.Box(side, side), r.position)
}

// nextStep returns the cells that an agent passes over on the way to its next waypoint.
func (t *traffic) nextStep(r *route) area {
	p := t.pathing
	place, to := t.placeOf(r), p.cells.of(r.cells)[r.next].cell()
	end := bounds(components.Box(fixed(r.size)*one, fixed(r.size)*one), r.position.Add(p.occ.delta(r.position, waypoint(to, r.size))))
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
			if r.heldUp%askEvery == 0 && (r.heldUp > 0 || t.facing(other, r)) {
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
	return a.next >= a.cells.length || t.inTheWay(a, t.nextStep(a)) == b
}

// giveWay sends whichever of two agents has the shorter way to go off the other's route.
func (t *traffic) giveWay(r, other *route) {
	yielder, passer := r, other
	own, ok := t.refuge(r, other)
	if theirs, found := t.refuge(other, r); found && (!ok || len(theirs) <= len(own)) {
		yielder, passer = other, r
	} else if !ok {
		return
	}
	way, _ := t.refuge(yielder, passer) // again, as the two searches share a buffer
	w := t.pathing.engine.workers.all[0]
	w.routes = w.routes[:0]
	w.keep(way)
	if yielder.yields == 0 || yielder.remaining < yielder.yieldedAt {
		yielder.yields, yielder.yieldedAt = 0, yielder.remaining
	}
	yielder.yields++
	t.pathing.dequeue(yielder)
	t.pathing.setCells(yielder, w.routes, 0)
	yielder.yieldingTo, yielder.heldUp, yielder.due = passer.entity, 0, noReason
}

// refuge returns a way for r to the nearest free cell that passer will not need.
func (t *traffic) refuge(r, passer *route) ([]search.Cell, bool) {
	p, grid := t.pathing, r.router.grid
	hopeless := r.yields >= maxYields && r.remaining >= r.yieldedAt
	if hopeless || r.yieldingTo != donburi.Null || r.timed() || r.cells.length == 0 || passer.next >= passer.cells.length {
		return nil, false
	}
	// The way cannot lead through the passer, so wall it in for this one search.
	w := p.engine.workers.all[0]
	w.cells = w.cells[:0]
	for c := range p.occ.cells(square(passer.here, passer.size)) {
		if !grid.Blocked(c.X, c.Y) {
			grid.SetBlocked(c.X, c.Y, true)
			w.cells = append(w.cells, c)
		}
	}
	r.here, _ = p.occ.standingIn(r.position, r.size)
	sources := [1]search.Cell{r.here}
	way := w.workspace.NearestFunc(w.path, grid, sources[:], func(c search.Cell) bool {
		return !p.passesOver(passer, c, r.size) && t.inTheWay(r, square(c, r.size)) == nil
	}, search.FieldOptions{Size: r.size, Limit: refugeRange, IgnoreCosts: true})
	for _, c := range w.cells {
		grid.SetBlocked(c.X, c.Y, false)
	}
	return way.Path, way.Status == search.Found && way.Steps() > 0
}

// passesOver reports whether the near part of a route needs any of the square of an
// agent of a size that stands in c.
func (p *pathing) passesOver(r *route, c search.Cell, size int) bool {
	cells, standing := p.cells.of(r.cells), square(search.Cell{}, size)
	for i := r.at; i < min(r.cells.length, r.at+2*refugeRange); i++ {
		var at search.Cell
		at.X, at.Y = p.occ.offset(c, cells[i].cell())
		needed := square(at, r.size)
		if i > r.at {
			needed = needed.stretched(p.occ.offset(cells[i].cell(), cells[i-1].cell()))
		}
		if needed.left <= standing.right && standing.left <= needed.right && needed.top <= standing.bottom && standing.top <= needed.bottom {
			return true
		}
	}
	return false
}

// reviewYield sends an agent on its way again once the one that it gave way to is past.
func (p *pathing) reviewYield(r *route) {
	passer := p.routes.find(r.yieldingTo)
	if passer != nil && passer.next < passer.cells.length {
		for _, c := range p.cells.of(r.cells) {
			if p.passesOver(passer, c.cell(), r.size) {
				return
			}
		}
	}
	r.invalidate(LeftRoute)
}
