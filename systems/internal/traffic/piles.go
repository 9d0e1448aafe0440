package traffic

import (
	"cmp"
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/nav"
)

// deepPile is how many agents that the game has put on one cell step apart. Any more would take
// many seconds to, at a cost of their square on each tick. So they are put on free cells at once.
const deepPile = 32

// surplus is an agent that has come to a deep pile, by its number among the solid.
type surplus struct {
	cell  geom.Packed
	solid int
}

// joinsDeepPile reports whether a navigator is to be moved off the cell that it stands in, and lists it if so.
func (t *Traffic) joinsDeepPile(n *nav.Navigator, solid int) bool {
	c, onMap := t.occ.StandingIn(n.Position(), n.Size())
	if !onMap || n.Stepping() || n.Speed() <= 0 {
		return false
	}
	depth := 0
	for range t.listed(c, passing) {
		if depth++; depth == deepPile {
			if t.occ.Body(n.Body()).Layer&^n.Ignores() == 0 {
				return false // its kind passes through each other
			}
			t.surplus = append(t.surplus, surplus{geom.Pack(c), solid})
			return true
		}
	}
	return false
}

// spreadPiles gives the surplus the nearest free cells, by one search for all who are alike.
func (t *Traffic) spreadPiles() {
	slices.SortStableFunc(t.surplus, func(a, b surplus) int { return cmp.Compare(a.cell, b.cell) })
	for rest := t.surplus; len(rest) > 0; {
		from, first := rest[0].cell, t.routes.SolidAt(rest[0].solid)
		next := func() *nav.Navigator {
			if len(rest) == 0 || rest[0].cell != from {
				return nil
			}
			if n := t.routes.SolidAt(rest[0].solid); n.Size() == first.Size() && t.routes.Grid(n) == t.routes.Grid(first) {
				return n
			}
			return nil
		}
		t.gather(first, from.Cell(), func(c search.Cell) bool {
			if t.unclaimed(geom.Square(c, first.Size())) {
				t.routes.PutSolid(rest[0].solid, c)
				t.enter(next())
				rest = rest[1:]
			}
			return next() == nil
		})
		for ; next() != nil; rest = rest[1:] { // there is no room for them
			t.enter(next())
		}
	}
	t.surplus = t.surplus[:0]
}

func (t *Traffic) unclaimed(area geom.Area) bool {
	for c := range t.occ.Cells(area) {
		for range t.listed(c, passing) {
			return false
		}
	}
	return true
}
