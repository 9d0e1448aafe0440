package search_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func TestGridMatchesAMapOfItsEdits(t *testing.T) {
	var copied search.Grid
	trials(t, 200, func(d dice, like *search.Grid) (err error) {
		g := newGrid(like.Width(), like.Height(), like.Topology())
		blocked, costs := map[cell]bool{}, map[cell]uint8{}
		eachCell(g, func(c cell) { costs[c] = 1 })
		for range 200 {
			c, wall, cost := d.cell(g), d.IntN(2) == 0, oneOf[uint8](d, 0, 1, 1, 2, 255)
			g.SetBlocked(c.X, c.Y, wall)
			g.SetCost(c.X, c.Y, cost)
			if c, inside := g.Wrap(c); inside {
				blocked[c], costs[c] = wall, cost
			}
		}
		copied.CopyFrom(g)
		clone := g.Clone()
		eachCell(g, func(c cell) { g.SetBlocked(c.X, c.Y, true); g.SetCost(c.X, c.Y, 1) })
		if lowest, highest := g.CostRange(); lowest != 1 || highest != 1 || g.OpenCells() != 0 {
			return fmt.Errorf("once reset, costs are %d to %d and %d cells are open", lowest, highest, g.OpenCells())
		}
		for _, g := range []*search.Grid{&copied, clone} {
			open, wantLowest, wantHighest := 0, uint8(255), uint8(0)
			eachCell(g, func(c cell) {
				if g.Blocked(c.X, c.Y) != blocked[c] || g.Cost(c.X, c.Y) != costs[c] {
					err = fmt.Errorf("%v differs", c)
				}
				if wantLowest, wantHighest = min(wantLowest, costs[c]), max(wantHighest, costs[c]); !blocked[c] {
					open++
				}
			})
			if lowest, highest := g.CostRange(); lowest != wantLowest || highest != wantHighest || g.OpenCells() != open {
				return fmt.Errorf("costs are %d to %d and %d cells are open", lowest, highest, g.OpenCells())
			}
		}
		return err
	})
}

func TestFitsMatchesTheSquare(t *testing.T) {
	var w search.Workspace
	var regions search.Regions
	trials(t, 300, func(d dice, g *search.Grid) error {
		if d.IntN(4) == 0 { // room for agents wider than a word
			g = newGrid(70+d.IntN(70), 70+d.IntN(70), g.Topology())
			wall := d.cell(g)
			g.SetBlocked(wall.X, wall.Y, true)
		}
		size := oneOf(d, -1, 0, 1, 2, 3, 8, 9, 48, 49, 50, 56, 57, 65, 100)
		w.Regions(&regions, g, size)
		for range 20 {
			c := d.cell(g)
			if want := plainFits(g, c, size); g.Fits(c.X, c.Y, size) != want || (regions.Label(c.X, c.Y) > 0) != want {
				return fmt.Errorf("size %d on %v: want %v", size, c, want)
			}
		}
		return nil
	})
}

func TestWrap(t *testing.T) {
	g := newGrid(100, 7, search.Torus)
	if c, ok := g.Wrap(cell{250, -1}); !ok || c != (cell{50, 6}) {
		t.Errorf("got %v, %v on a torus", c, ok)
	}
	if got := g.Estimate(cell{1, 0}, cell{98, 6}, search.Eight); got != 2*search.Straight+search.Diagonal {
		t.Errorf("the short way round costs %v", got.Float64())
	}
	_ = g.SetTopology(search.Bounded)
	if _, ok := g.Wrap(cell{-1, 0}); ok || !g.Blocked(-1, 0) {
		t.Error("column -1 is inside a bounded grid")
	}
}

func TestBadGridsAreRefusedWithTheCause(t *testing.T) {
	for want, rows := range map[string][]string{
		"each side must be 1 to 8192":       {strings.Repeat(".", 8193)},
		"a grid of 0×0 cells":               {},
		"row 1 has 1 cells but row 0 has 2": {"..", "."},
		"cell (1, 0) is '?'":                {".?"},
	} {
		if _, err := search.ParseGrid(search.Bounded, rows...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestExtremeInputGetsAnAnswer(t *testing.T) {
	var w search.Workspace
	var f search.Field
	w.Reserve(-1, math.MinInt, search.KindAll)
	far := cell{math.MaxInt, math.MinInt}
	for _, topology := range []search.Topology{search.Bounded, search.Torus} {
		g, wraps := newGrid(5, 3, topology), topology == search.Torus
		if g.Fits(0, 0, math.MaxInt) != wraps || g.Blocked(far.X, far.Y) == wraps {
			t.Errorf("topology %d: a huge agent or a far cell is misjudged", topology)
		}
		if r := w.Path(nil, g, far, cell{}, search.PathOptions{Size: math.MaxInt, MaxWork: -1}); (r.Status == search.Found) != wraps {
			t.Errorf("topology %d: got %+v", topology, r)
		}
		for _, moves := range []search.Moves{search.Four, search.Eight} {
			if w.Field(&f, g, []cell{{}, far}, search.FieldOptions{Moves: moves, Limit: math.MaxInt}); f.Distance(1, 0) != 1 {
				t.Errorf("topology %d: distance %d", topology, f.Distance(1, 0))
			}
		}
	}
	if _, ok := f.Seek(newGrid(1, 1, search.Torus), cell{4, 2}); ok {
		t.Error("a field led over a grid of another size")
	}
}

func TestZeroValuesAreEmpty(t *testing.T) {
	g := newGrid(2, 2, search.Torus)
	var f search.Field
	_, seeks := f.Seek(g, cell{})
	_, flees := f.Flee(g, cell{})
	got := fmt.Sprint(f.Distance(0, 0), seeks, flees, f.Path(nil, g, cell{}), new(search.Rings).Ring(0),
		new(search.Regions).Connected(cell{}, cell{}), new(search.Clearance).At(0, 0))
	if got != "-1 false false [] [] false 0" {
		t.Errorf("got %s", got)
	}
}
