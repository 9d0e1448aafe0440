package search_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// edit makes one random change of any kind to a map.
func (d dice) edit(g *search.Grid) {
	switch c, far := d.cell(g), d.cell(g); d.IntN(11) {
	case 0:
		_ = g.SetLink(search.Link{From: c, To: far, Cost: d.IntN(40), Shut: d.IntN(5) == 0}) // bad ends are refused
	case 1:
		for link := range g.Links() {
			g.RemoveLink(link.From, link.To)
			break
		}
	case 2:
		g.SetExits(c.X, c.Y, search.Sides(d.IntN(16)))
	case 3:
		g.SetCost(c.X, c.Y, uint8(d.IntN(9)))
	case 4, 5, 6:
		step, side, b := oneOf(d, cell{1, 0}, cell{0, 1}, cell{1, 1}), search.Sides(1<<d.IntN(4)), oneOf(d, search.Fence, search.Fence, search.NoBorder)
		for i := range oneOf(d, 1, 3, 15, 200) {
			_ = g.SetBorder(c.X+i*step.X, c.Y+i*step.Y, side, b) // some are outside
		}
	default:
		step, wall := oneOf(d, cell{1, 0}, cell{0, 1}, cell{1, 1}), d.IntN(3) > 0
		for i := range oneOf(d, 1, 1, 3, 200) {
			g.SetBlocked(c.X+i*step.X, c.Y+i*step.Y, wall)
		}
	}
}

// tiled returns a map of several clusters now and then, made of copies of a smaller one.
func (d dice) tiled(small *search.Grid) *search.Grid {
	if d.IntN(3) > 0 {
		return small
	}
	g := newGrid(oneOf(d, 65, 128, 150, 200), oneOf(d, 20, 64, 80, 140), small.Topology())
	eachCell(g, func(c cell) {
		x, y := c.X%small.Width(), c.Y%small.Height()
		g.SetBlocked(c.X, c.Y, small.Blocked(x, y))
		g.SetCost(c.X, c.Y, small.Cost(x, y))
	})
	return g
}

// walkCost adds up a path by the model of a step.
func walkCost(m search.Mover, path []cell) (cost search.Cost, err error) {
	for i := 1; i < len(path); i++ {
		step := m.Step(path[i-1], path[i])
		if !step.Open {
			return 0, fmt.Errorf("no step from %v to %v", path[i-1], path[i])
		}
		cost += step.Cost
	}
	return cost, nil
}

func agreesWithPath(m search.Mover, got, want search.Result, to cell) error {
	if got.Status != want.Status || len(got.Path) == 0 != (len(want.Path) == 0) {
		return fmt.Errorf("%v by %v, want %v", got.Status, got.Path, want.Status)
	}
	if len(got.Path) == 0 {
		return nil
	}
	gap := func(r search.Result) search.Cost { return m.Grid.Estimate(r.Path[r.Steps()], to, m.Moves) }
	if cost, err := walkCost(m, got.Path); err != nil || cost != got.Cost || got.Path[0] != want.Path[0] || gap(got) != gap(want) {
		return errors.Join(err, fmt.Errorf("%v costs %d and says %d; the best is %v", got.Path, cost, got.Cost, want.Path))
	}
	return nil
}

func TestAHierarchyAlwaysKnowsWhetherThereIsAWay(t *testing.T) {
	trials(t, 500, func(d dice, g *search.Grid) error {
		var w search.Workspace
		g = d.tiled(g)
		for range oneOf(d, 0, 0, 0, g.Width()*g.Height()/10) {
			c := d.cell(g)
			g.SetExits(c.X, c.Y, search.Sides(d.IntN(16)))
		}
		d.scatterBorders(g)
		o := d.fieldOptions()
		m := search.Mover{Grid: g, Moves: o.Moves, Size: o.Size}
		if d.IntN(4) == 0 {
			m.Grid, _ = g.View(d.class())
		}
		h := search.NewHierarchy(m.Grid, m.Moves, m.Size)
		for round := range 12 {
			for range d.IntN(3) {
				d.edit(g)
			}
			if round == 6 && d.IntN(4) == 0 {
				_ = g.SetTopology(search.Torus - g.Topology())
			}
			from, to, partial := d.cell(g), d.cell(g), d.IntN(2) == 0
			got := h.Path(nil, from, to, search.HierarchyOptions{Partial: partial})
			for shared := range 3 {
				want := w.Path(nil, m.Grid, from, to, search.PathOptions{Moves: m.Moves, Size: m.Size, Partial: partial, Algorithm: search.Dijkstra})
				if shared > 0 && want.Status == search.GoalBlocked {
					want.Status = search.Unreachable
				}
				if err := agreesWithPath(m, got, want, to); err != nil {
					return fmt.Errorf("round %d, search %d, %v to %v with %+v, partial %t: %w", round, shared, from, to, m, partial, err)
				}
				if _, inside := g.Wrap(to); !inside {
					break
				}
				from = d.cell(g)
				got = h.PathFrom(nil, from, search.HierarchyOptions{Partial: partial})
			}
		}
		return nil
	})
}

func TestAHierarchyLeadsToAnyOfManyGoalsThatCanBeReached(t *testing.T) {
	trials(t, 300, func(d dice, g *search.Grid) error {
		var w search.Workspace
		g = d.tiled(g)
		for range d.IntN(10) {
			d.edit(g)
		}
		o, goals := d.fieldOptions(), d.cells(g)
		m, h := search.Mover{Grid: g, Moves: o.Moves, Size: o.Size}, search.NewHierarchy(g, o.Moves, o.Size)
		h.Aim(goals)
		for range 5 {
			from := d.cell(g)
			if !m.Fits(from) {
				continue
			}
			got, want := h.PathFrom(nil, from, search.HierarchyOptions{}), w.Nearest(nil, g, from, goals, search.FieldOptions{Moves: o.Moves, Size: o.Size})
			endsThere := func(goal cell) bool { return g.Estimate(goal, got.Path[got.Steps()], search.Four) == 0 }
			if cost, err := walkCost(m, got.Path); err != nil || got.Status != want.Status || cost != got.Cost || got.Status == search.Found && !slices.ContainsFunc(goals, endsThere) {
				return errors.Join(err, fmt.Errorf("from %v to %v: %+v, want %+v", from, goals, got, want))
			}
		}
		return nil
	})
}

// A hierarchy that has seen other maps, and is given a ledger, must answer as the one whose ledger that is.
func TestAHierarchysWorkFollowsFromItsLedgerAlone(t *testing.T) {
	trials(t, 60, func(d dice, g *search.Grid) error {
		g = d.tiled(g)
		o, other := d.fieldOptions(), g.Clone()
		h, twin := search.NewHierarchy(g, o.Moves, o.Size), search.NewHierarchy(other, o.Moves, o.Size)
		for range 20 {
			d.edit(g)
			d.edit(other)
			twin.Path(nil, d.cell(g), d.cell(g), search.HierarchyOptions{})
			other.CopyFrom(g)
			twin.SetLedger(h.Ledger())
			from, to, opts := d.cell(g), d.cell(g), search.HierarchyOptions{Partial: d.IntN(2) == 0, MaxWork: oneOf(d, 0, 1, 20000)}
			if got, want := twin.Path(nil, from, to, opts), h.Path(nil, from, to, opts); !slices.Equal(got.Path, want.Path) || got.Work != want.Work {
				return fmt.Errorf("%+v, want %+v", got, want)
			}
		}
		return nil
	})
}

// rolling returns ground in patches of costs from 1 to 8.
func rolling(side int) *search.Grid {
	g := newGrid(side, side, search.Bounded)
	eachCell(g, func(c cell) {
		g.SetCost(c.X, c.Y, uint8(1)<<((c.X/11*7+c.Y/13*5+c.X/29*c.Y/31)%4))
		g.SetBlocked(c.X, c.Y, c.X%40 == 20 && c.Y%50 > 9)
	})
	return g
}

func TestACappedSearchGoesOnWhereItStopped(t *testing.T) {
	const work = 20000
	g := rolling(256)
	whole := search.NewHierarchy(g, search.Eight, 1).Path(nil, cell{}, cell{255, 255}, search.HierarchyOptions{})
	h, got, calls := search.NewHierarchy(g, search.Eight, 1), search.Result{}, 0
	for ; len(got.Path) == 0 && calls < 1000; calls++ {
		if got = h.Path(nil, cell{}, cell{255, 255}, search.HierarchyOptions{MaxWork: work}); got.Work > 2*work {
			t.Fatalf("a call does %d work", got.Work)
		}
	}
	if !slices.Equal(got.Path, whole.Path) || calls < whole.Work/work/2 || calls > 2*whole.Work/work {
		t.Errorf("%d calls give a path of %d cells; one gives %d, for %d work", calls, len(got.Path), len(whole.Path), whole.Work)
	}
}

func TestAHierarchyIsCheapAndNearlyRight(t *testing.T) {
	var w search.Workspace
	var repairs []int
	for _, side := range []int{192, 384} {
		g, from, to := rolling(side), cell{3, 5}, cell{side - 4, side - 30}
		h, exact := search.NewHierarchy(g, search.Eight, 1), search.PathOptions{Moves: search.Eight}
		path := func() search.Result { return h.Path(nil, from, to, search.HierarchyOptions{}) }
		path()
		warm, best := path(), w.Path(nil, g, from, to, exact)
		if refined := w.Refine(slices.Clone(warm.Path), g, exact); 10*warm.Work > best.Work || refined.Cost > best.Cost+best.Cost/50 || refined.Cost > warm.Cost {
			t.Errorf("side %d: work %d and cost %d, or %d refined; the best has %d and %d", side, warm.Work, warm.Cost, refined.Cost, best.Work, best.Cost)
		}
		if next := h.PathFrom(nil, cell{5, 9}, search.HierarchyOptions{}); 2*next.Work > warm.Work {
			t.Errorf("side %d: a shared search does %d work, and the first %d", side, next.Work, warm.Work)
		}
		if h.Bytes() > 24*side*side {
			t.Errorf("side %d: %d bytes a cell", side, h.Bytes()/side/side)
		}
		buf := warm.Path
		if allocs := testing.AllocsPerRun(4, func() {
			g.SetBlocked(8, 8, !g.Blocked(8, 8))
			h.Path(buf, from, to, search.HierarchyOptions{})
		}); allocs > 0 {
			t.Errorf("side %d: an edit and a search allocate %v times", side, allocs)
		}
		g.SetBlocked(8, 8, !g.Blocked(8, 8))
		repaired := path()
		repairs = append(repairs, repaired.Work-path().Work)
	}
	if repairs[0] <= 0 || repairs[1] > repairs[0]*5/4 {
		t.Errorf("the work of an edit on a small and a large map: %v", repairs)
	}
}

func TestAHierarchyOfANarrowMazeKeepsToItsMemory(t *testing.T) {
	const side = 255
	g := newGrid(side, side, search.Bounded)
	new(search.Workspace).Maze(g, 1)
	h := search.NewHierarchy(g, search.Four, 1)
	for _, from := range []cell{{0, 0}, {side - 1, 0}, {0, side - 1}} {
		if h.Path(nil, from, cell{side - 1, side - 1}, search.HierarchyOptions{}).Status != search.Found || h.Bytes() > 20*side*side {
			t.Errorf("from %v: %.1f bytes a cell", from, float64(h.Bytes())/side/side)
		}
	}
}
