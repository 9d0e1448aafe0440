package traffic

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/nav"
)

// giveWay sends whichever of two agents has the shorter way to go off the other's route.
func (t *Traffic) giveWay(n, other *nav.Navigator) {
	yielder, passer := n, other
	own, ok := t.passingPlace(n, other)
	if theirs, found := t.passingPlace(other, n); found && (!ok || len(theirs) <= len(own)) {
		yielder, passer = other, n
	} else if !ok {
		return
	}
	way, _ := t.passingPlace(yielder, passer) // again, as the two searches share a buffer
	t.divert(yielder, way, passer.Entity())
}

// passingPlace returns a way for n to the nearest free cell that passer will not need.
func (t *Traffic) passingPlace(n, passer *nav.Navigator) ([]search.Cell, bool) {
	if !passer.HasStepsLeft() {
		return nil, false
	}
	return t.wayPast(n, passer, func(c search.Cell) bool { return !t.passesOver(passer, c, n.Size()) })
}

// goRound sends an agent round another, to rejoin its route beyond.
func (t *Traffic) goRound(n, other *nav.Navigator) {
	_, ahead := t.routes.Split(n)
	ahead = ahead[min(1, len(ahead)):min(passingRange, len(ahead))]
	if way, ok := t.wayPast(n, other, func(c search.Cell) bool { return slices.Contains(ahead, geom.Pack(c)) }); ok {
		t.divert(n, way, n.Entity())
	}
}

// wayPast returns a way for n, not through other, to the nearest unclaimed cell that will do.
func (t *Traffic) wayPast(n, other *nav.Navigator, willDo func(search.Cell) bool) ([]search.Cell, bool) {
	s, grid, w := &t.states[n.Slot()], t.routes.Grid(n), t.worker
	if tired := s.yields >= maxYields && n.Remaining() >= s.yieldedAt; tired || !n.MayDivert() {
		return nil, false
	}
	// The other is walled in for this one search.
	w.Cells = w.Cells[:0]
	for c := range t.occ.Cells(geom.Square(other.Here(), other.Size())) {
		if !grid.Blocked(c.X, c.Y) {
			grid.SetBlocked(c.X, c.Y, true)
			w.Cells = append(w.Cells, c)
		}
	}
	here, _ := t.occ.StandingIn(n.Position(), n.Size())
	sources := [1]search.Cell{here}
	way := w.Workspace.NearestFunc(w.Path, grid, sources[:], func(c search.Cell) bool {
		return willDo(c) && t.inTheWay(n, geom.Square(c, n.Size())) == nil
	}, search.FieldOptions{Size: n.Size(), Limit: passingRange, IgnoreCosts: true})
	for _, c := range w.Cells {
		grid.SetBlocked(c.X, c.Y, false)
	}
	return way.Path, way.Status == search.Found && way.Steps() > 0
}

// divert puts a way in place of a route until passer is past, or if that is n itself, until its end.
func (t *Traffic) divert(n *nav.Navigator, way []search.Cell, passer donburi.Entity) {
	s := &t.states[n.Slot()]
	if s.yields == 0 || n.Remaining() < s.yieldedAt {
		s.yields, s.yieldedAt = 0, n.Remaining()
	}
	s.yields++
	s.yieldingTo, s.heldUp, s.stoodBy = passer, 0, 0
	t.routes.Divert(n, way)
}

// passesOver reports whether the near part of a route needs any of the square of an
// agent of a size that stands in c.
func (t *Traffic) passesOver(n *nav.Navigator, c search.Cell, size int) bool {
	cells, standing := t.routes.Ahead(n), geom.Square(search.Cell{}, size)
	for i, cell := range cells[:min(len(cells), 2*passingRange)] {
		var at search.Cell
		at.X, at.Y = t.occ.Offset(c, cell.Cell())
		if geom.Square(at, n.Size()).Stretched(t.occ.Offset(cell.Cell(), cells[max(i-1, 0)].Cell())).Overlaps(standing) {
			return true
		}
	}
	return false
}

// DetourOver implements [nav.Traffic]: the one that n gave way to is past, or has stood still
// for longer than it would take to lose patience.
func (t *Traffic) DetourOver(n *nav.Navigator) bool {
	s := &t.states[n.Slot()]
	passer := t.routes.Find(s.yieldingTo)
	if passer == nil || !passer.HasStepsLeft() {
		return true
	}
	s.stoodBy++
	if passer.Stepping() {
		s.stoodBy = 0
	}
	behind, ahead := t.routes.Split(n)
	inItsWay := func(c geom.Packed) bool { return t.passesOver(passer, c.Cell(), n.Size()) }
	return s.stoodBy > 2*patience || !slices.ContainsFunc(behind, inItsWay) && !slices.ContainsFunc(ahead, inItsWay)
}
