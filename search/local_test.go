package search_test

import (
	"fmt"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// A bounded map of up to 31×31 cells lies wholly in any window.
func TestALocalPathIsTheCheapestInItsWindow(t *testing.T) {
	trials(t, 1500, func(d dice, g *search.Grid) error {
		var w search.Workspace
		for range oneOf(d, 0, 0, 30) {
			c := d.cell(g)
			g.SetExits(c.X, c.Y, search.Sides(d.IntN(16)))
		}
		o, from, to := d.fieldOptions(), d.cell(g), d.cell(g)
		m, opts := search.Mover{Grid: g, Moves: o.Moves, Size: o.Size}, search.PathOptions{Moves: o.Moves, Size: o.Size}
		var around search.Around
		got, want := w.LocalPath(nil, g, from, to, opts, oneOf(d, &around, &around, nil)), w.Path(nil, g, from, to, opts)
		if cost, err := walkCost(m, got.Path); err != nil || cost > got.Cost || got.Status == search.Found && (want.Status != search.Found || got.Cost < want.Cost) {
			return fmt.Errorf("%v to %v with %+v: %+v, %w", from, to, opts, got, err)
		}
		if g.Topology() == search.Torus || max(g.Width(), g.Height()) > 30 || want.Status != search.Found {
			return nil
		}
		if got.Status != search.Found || got.Cost != want.Cost {
			return fmt.Errorf("%v to %v with %+v: %+v, want %+v", from, to, opts, got, want)
		}
		for next := range m.StepsInto(from) {
			i := (next.Y-from.Y+1)*3 + next.X - from.X + 1
			if best := w.Path(nil, g, next, to, opts); around != (search.Around{}) && around[i] != best.Cost {
				return fmt.Errorf("from %v, beside %v, to %v with %+v: %d, want %d", next, from, to, opts, around[i], best.Cost)
			}
		}
		return nil
	})
}
