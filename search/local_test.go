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
		d.scatterBorders(g)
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

func TestARefinedPathOverOpenGroundHasFewTurns(t *testing.T) {
	g, _ := search.NewGrid(400, 400, search.Bounded)
	for i := 1; i < 400*400; i++ {
		g.SetCost(i%400, i/400, 2)
	}
	var w search.Workspace
	for _, moves := range []search.Moves{search.Four, search.Eight} {
		h := search.NewHierarchy(g, moves, 1)
		for y := 20; y < 400; y += 70 {
			path, turns := w.Refine(h.Path(nil, cell{3, 9}, cell{390, y}, search.HierarchyOptions{}).Path, g, search.PathOptions{Moves: moves}).Path, 0
			for i := 2; i < len(path); i++ {
				if path[i].X+path[i-2].X != 2*path[i-1].X || path[i].Y+path[i-2].Y != 2*path[i-1].Y {
					turns++
				}
			}
			if turns > len(path)/12 {
				t.Errorf("with %v, the %d steps to row %d have %d turns", moves, len(path), y, turns)
			}
		}
	}
}

func TestStairsOfDiagonalsAreNotSortedOutOfTheWindow(t *testing.T) {
	g, _ := search.NewGrid(200, 200, search.Bounded)
	for i := range 200 * 200 {
		if x, y := i%200, i/200; (x+y)%2 == 1 {
			g.SetCost(x, y, 200)
		}
	}
	var w search.Workspace
	for dy := -48; dy <= 48; dy += 2 {
		got := w.LocalPath(nil, g, cell{100, 100}, cell{148, 100 + dy}, search.PathOptions{Moves: search.Eight}, nil)
		if cost, err := walkCost(search.Mover{Grid: g, Moves: search.Eight}, got.Path); err != nil || cost != 48*search.Diagonal || got.Cost != cost {
			t.Fatalf("%+v: %v", got, err)
		}
	}
}
