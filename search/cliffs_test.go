package search_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// One odd thing on a map should cost little to the paths that it does not change.

func cave(cost uint8) (g *search.Grid, open []cell) {
	g = newGrid(512, 512, search.Bounded)
	new(search.Workspace).Cave(g, 1)
	eachCell(g, func(c cell) {
		if g.SetCost(c.X, c.Y, cost); !g.Blocked(c.X, c.Y) {
			open = append(open, c)
		}
	})
	return g, open
}

// checkWork holds the work of 20 paths after an edit to so many percent of that before it.
func checkWork(t *testing.T, g *search.Grid, ends []cell, percent int, edit func(*search.Grid, *search.PathOptions)) {
	t.Helper()
	var w search.Workspace
	for _, moves := range []search.Moves{search.Four, search.Eight} {
		d, edited, o := dice{rand.New(rand.NewPCG(1, 1))}, g.Clone(), search.PathOptions{Moves: moves}
		edit(edited, &o)
		before, after := 0, 0
		for range 20 {
			from, to := oneOf(d, ends...), oneOf(d, ends...)
			before += w.Path(nil, g, from, to, search.PathOptions{Moves: moves}).Work
			after += w.Path(nil, edited, from, to, o).Work
		}
		if t.Logf("%v: %d work before, and %d after", moves, before, after); 100*after > percent*before {
			t.Errorf("want at most %d%%", percent)
		}
	}
}

func TestAFarCheapCellCostsLittle(t *testing.T) {
	g, open := cave(3)
	checkWork(t, g, open, 150, func(g *search.Grid, _ *search.PathOptions) { g.SetCost(open[0].X, open[0].Y, 2) })
}

func TestAFarThinWallCostsNothing(t *testing.T) {
	g, open := cave(1)
	for _, b := range []search.Border{search.ThinWall, search.Curtain} {
		checkWork(t, g, open, 100, func(g *search.Grid, _ *search.PathOptions) {
			_ = must(0, g.SetBorder(open[0].X, open[0].Y, search.East|search.South, b))
		})
	}
}

func TestTheCostOfAWallCostsNothing(t *testing.T) {
	g, open := cave(3)
	g.SetBlocked(0, 0, true)
	checkWork(t, g, open[1:], 100, func(g *search.Grid, _ *search.PathOptions) { g.SetCost(0, 0, 1) })
}

func TestLinksThatAreNeverShortCutsCostLittle(t *testing.T) {
	rocky, ends := cave(1)
	for _, g := range []*search.Grid{newGrid(512, 512, search.Bounded), rocky} {
		for _, count := range []int{100, 1000} {
			checkWork(t, g, ends, 110, func(g *search.Grid, _ *search.PathOptions) {
				d := dice{rand.New(rand.NewPCG(2, 2))}
				for range count {
					from, to := oneOf(d, ends...), oneOf(d, ends...)
					_ = g.SetLink(search.Link{From: from, To: to, Cost: 2 * (g.Width() + g.Height())}) // the ends may be one
				}
			})
			checkWork(t, g, ends, 150, func(g *search.Grid, _ *search.PathOptions) {
				for d, left := (dice{rand.New(rand.NewPCG(3, 3))}), count; left > 0; {
					if c := oneOf(d, ends...); !g.Blocked(c.X+1, c.Y) && g.SetLink(search.Link{From: c, To: cell{c.X + 2, c.Y}, Cost: 3}) == nil {
						left--
					}
				}
			})
		}
	}
}

func TestACapThatIsNotReachedCostsLittle(t *testing.T) {
	g, open := cave(1)
	checkWork(t, g, open, 125, func(_ *search.Grid, o *search.PathOptions) { o.MaxWork = 1 << 20 })
}

func TestPartialToANearWallStaysNear(t *testing.T) {
	g := newGrid(512, 512, search.Bounded)
	g.SetBlocked(260, 250, true)
	for _, moves := range []search.Moves{search.Four, search.Eight} {
		r := new(search.Workspace).Path(nil, g, cell{250, 250}, cell{260, 250}, search.PathOptions{Moves: moves, Partial: true})
		if t.Logf("%v: %d work", moves, r.Work); r.Steps() != 9 || r.Work > 100 {
			t.Errorf("%v: got %+v", moves, r)
		}
	}
}

func TestCheapCellsAndSlowLinksKeepPathsExact(t *testing.T) {
	var w search.Workspace
	trials(t, 1500, func(d dice, g *search.Grid) error {
		usual := oneOf[uint8](d, 1, 2, 3, 9)
		eachCell(g, func(c cell) { g.SetCost(c.X, c.Y, usual) })
		for range oneOf(d, 0, 1, 1, 3, 12) {
			c := d.cell(g)
			g.SetCost(c.X, c.Y, uint8(d.IntN(int(usual)+2)))
		}
		for range oneOf(d, 0, 0, 3, 40) {
			from, to := d.cell(g), d.cell(g)
			_ = g.SetLink(search.Link{From: from, To: to, Cost: int(usual)*int(g.Estimate(from, to, search.Four)/search.Straight) + d.IntN(9) - 1}) // some are outside
		}
		if c := d.cell(g); d.IntN(4) == 0 {
			g.SetExits(c.X, c.Y, search.Sides(d.IntN(16)))
		}
		d.scatterBorders(g)
		if d.IntN(8) == 0 {
			g.Prepare(search.PrepareOptions{Moves: search.EightCutCorners})
		}
		for range 8 {
			from, to, o := d.cell(g), d.cell(g), d.pathOptions()
			want := w.Path(nil, g, from, to, search.PathOptions{Moves: o.Moves, Size: o.Size, Partial: o.Partial, Algorithm: search.Dijkstra})
			o.MaxWork = oneOf(d, 0, 0, 1+d.IntN(600))
			got, walked := w.Path(nil, g, from, to, o), search.Cost(0)
			for i := range got.Steps() {
				walked += g.Step(got.Path[i], got.Path[i+1], o.Moves, o.Size).Cost
			}
			capped := o.MaxWork > 0 && got.Status == search.Partial && len(got.Path) > 0
			if walked != got.Cost || !capped && (got.Status != want.Status || got.Cost != want.Cost) {
				return fmt.Errorf("%v to %v with %+v: got %+v, want %+v", from, to, o, got, want)
			}
		}
		return nil
	})
}
