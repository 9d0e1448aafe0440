package systems

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
)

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
	t.divert(yielder, way, passer.entity)
}

// refuge returns a way for r to the nearest free cell that passer will not need.
func (t *traffic) refuge(r, passer *route) ([]search.Cell, bool) {
	if !passer.hasStepsLeft() {
		return nil, false
	}
	return t.wayPast(r, passer, func(c search.Cell) bool { return !t.pathing.passesOver(passer, c, r.size) })
}

// goRound sends an agent round another, to rejoin its route beyond.
func (t *traffic) goRound(r, other *route) {
	ahead := t.pathing.cells.of(r.cells)[r.next:]
	ahead = ahead[min(1, len(ahead)):min(refugeRange, len(ahead))]
	if way, ok := t.wayPast(r, other, func(c search.Cell) bool { return slices.Contains(ahead, pack(c)) }); ok {
		t.divert(r, way, r.entity)
	}
}

// wayPast returns a way for r, not through other, to the nearest unclaimed cell that will do.
func (t *traffic) wayPast(r, other *route, willDo func(search.Cell) bool) ([]search.Cell, bool) {
	p, grid := t.pathing, r.router.grid
	tired := r.yields >= maxYields && r.remaining >= r.yieldedAt
	if tired || r.yieldingTo != donburi.Null || r.cells.length == 0 || r.due != noReason && !r.due.canWait() {
		return nil, false
	}
	// The other is walled in for this one search.
	w := p.engine.workers.all[0]
	w.cells = w.cells[:0]
	for c := range p.occ.cells(square(other.here, other.size)) {
		if !grid.Blocked(c.X, c.Y) {
			grid.SetBlocked(c.X, c.Y, true)
			w.cells = append(w.cells, c)
		}
	}
	r.here, _ = p.occ.standingIn(r.position, r.size)
	sources := [1]search.Cell{r.here}
	way := w.workspace.NearestFunc(w.path, grid, sources[:], func(c search.Cell) bool {
		return willDo(c) && t.inTheWay(r, square(c, r.size)) == nil
	}, search.FieldOptions{Size: r.size, Limit: refugeRange, IgnoreCosts: true})
	for _, c := range w.cells {
		grid.SetBlocked(c.X, c.Y, false)
	}
	return way.Path, way.Status == search.Found && way.Steps() > 0
}

// divert puts a way in place of a route until passer is past, or if that is r itself, until its end.
func (t *traffic) divert(r *route, way []search.Cell, passer donburi.Entity) {
	w := t.pathing.engine.workers.all[0]
	w.routes = w.routes[:0]
	w.keep(way)
	if r.yields == 0 || r.remaining < r.yieldedAt {
		r.yields, r.yieldedAt = 0, r.remaining
	}
	r.yields++
	t.pathing.dequeue(r)
	t.pathing.setCells(r, w.routes, 0)
	r.yieldingTo, r.heldUp, r.stoodBy, r.due = passer, 0, 0, noReason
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

// reviewYield sends an agent on its way again once the one that it gave way to is past,
// or has stood still for longer than it would take to lose patience.
func (p *pathing) reviewYield(r *route) {
	passer := p.routes.find(r.yieldingTo)
	if passer != nil && passer.hasStepsLeft() {
		if r.stoodBy++; passer.stepping {
			r.stoodBy = 0
		}
		inItsWay := slices.ContainsFunc(p.cells.of(r.cells), func(c packed) bool { return p.passesOver(passer, c.cell(), r.size) })
		if inItsWay && r.stoodBy <= 2*patience {
			return
		}
	}
	r.invalidate(LeftRoute)
}
