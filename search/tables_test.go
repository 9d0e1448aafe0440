package search_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// betterThan reports whether some cell or link of g is open or cheap beyond those of base.
func betterThan(g, base *search.Grid) (better bool) {
	eachCell(g, func(c cell) {
		better = better || !g.Blocked(c.X, c.Y) && (base.Blocked(c.X, c.Y) || g.Cost(c.X, c.Y) < base.Cost(c.X, c.Y))
	})
	for link := range g.Links() {
		known, ok := base.Link(link.From, link.To)
		better = better || g.CanTake(link) && (!ok || !base.CanTake(known) || link.Cost < known.Cost)
	}
	return better
}

func TestNoEditMakesAPreparedAnswerWrong(t *testing.T) {
	var w search.Workspace
	states := map[bool]int{}
	trials(t, 250, func(d dice, g *search.Grid) error {
		m, o := d.model(g, false), d.pathOptions()
		k := &m.kinds[d.IntN(len(m.kinds))]
		base := k.grid.Clone()
		k.grid.Prepare(search.PrepareOptions{Moves: o.Moves, Size: o.Size, BytesPerCell: oneOf(d, 0, 0, 40, 20)})
		prepared := k.grid.Prepared()
		for range 4 {
			if states[k.grid.Prepared()]++; k.grid.Prepared() && betterThan(k.grid, base) {
				return errors.New("the grid uses tables that its edits have spoilt")
			}
			if err := checkPaths(d, &w, m, *k, oneOf(d, o, o, d.pathOptions())); err != nil {
				return fmt.Errorf("prepared for %+v, class %+v, links %v: %w", o, k.class, m.links, err)
			}
			for range d.IntN(4) {
				if m.edit(d); prepared && !k.grid.Prepared() && !betterThan(k.grid, base) {
					return errors.New("the grid has given up tables that still hold")
				}
			}
		}
		return nil
	})
	if states[true] < states[false]/2 || states[false] == 0 {
		t.Errorf("lopsided cases: %v", states)
	}
}

// checkAgainstDijkstra compares costs with those of the one algorithm that reads no tables.
func checkAgainstDijkstra(d dice, g *search.Grid, moves search.Moves) error {
	var w search.Workspace
	for range 10 {
		from, to := d.cell(g), d.cell(g)
		got := w.Path(nil, g, from, to, search.PathOptions{Moves: moves, Algorithm: search.AStar})
		want := w.Path(nil, g, from, to, search.PathOptions{Moves: moves, Algorithm: search.Dijkstra})
		if got.Status != want.Status || got.Cost != want.Cost {
			return fmt.Errorf("%v to %v: %v at %d, want %v at %d", from, to, got.Status, got.Cost, want.Status, want.Cost)
		}
	}
	return nil
}

func TestACheaperLinkSuspendsTheTables(t *testing.T) {
	trials(t, 10, func(d dice, _ *search.Grid) error {
		g, moves := newGrid(60, 40, search.Bounded), search.Moves(d.IntN(3))
		link := search.Link{From: cell{d.IntN(20), d.IntN(40)}, To: cell{40 + d.IntN(20), d.IntN(40)}, Cost: 100}
		_ = must(0, g.SetLink(link))
		prepared := oneOf(d, g, must(g.View(search.Class{Others: 2})))
		prepared.Prepare(search.PrepareOptions{Moves: moves})
		for _, link.Cost = range []int{0, 100, 99, 101} {
			_ = must(0, g.SetLink(link))
			if err := checkAgainstDijkstra(d, prepared, moves); err != nil {
				return fmt.Errorf("with %+v: %w", link, err)
			}
			if want := link.Cost >= 100; prepared.Prepared() != want {
				return fmt.Errorf("with %+v, Prepared is %v", link, !want)
			}
		}
		return nil
	})
}

func TestAClassWithBetterWaysSuspendsTheTables(t *testing.T) {
	const mud, water, climbs = 5, 9, 1
	infantry := search.Class{Costs: map[uint8]int{water: search.Forbidden}}
	for name, c := range map[string]struct {
		class search.Class
		holds bool
	}{
		"cheaper mud":   {search.Class{Costs: map[uint8]int{water: search.Forbidden, mud: 1}}, false},
		"swims":         {search.Class{}, false},
		"crosses walls": {search.Class{Costs: infantry.Costs, IgnoreWalls: true}, false},
		"climbs":        {search.Class{Costs: infantry.Costs, Tags: climbs}, false},
		"dearer mud":    {search.Class{Costs: map[uint8]int{water: search.Forbidden, mud: 7}}, true},
		"ignores exits": {search.Class{Costs: infantry.Costs, IgnoreExits: true}, true},
	} {
		t.Run(name, func(t *testing.T) {
			trials(t, 10, func(d dice, _ *search.Grid) error {
				g, moves := newGrid(40, 30, search.Bounded), search.Moves(d.IntN(3))
				for y := range 27 {
					g.SetCost(10, y, mud)
					g.SetCost(20, y, water)
					g.SetBlocked(30, y, true)
					g.SetExits(35, y, search.East)
				}
				_ = must(0, g.SetLink(search.Link{From: cell{15, 5}, To: cell{33, 5}, Only: climbs}))
				g = oneOf(d, g, must(g.View(search.Class{})))
				_ = must(0, g.SetClass(infantry))
				g.Prepare(search.PrepareOptions{Moves: moves})
				_ = must(0, g.SetClass(c.class))
				if err := checkAgainstDijkstra(d, g, moves); err != nil {
					return err
				}
				if g.Prepared() != c.holds {
					return fmt.Errorf("Prepared is %v", !c.holds)
				}
				if _ = must(0, g.SetClass(infantry)); !g.Prepared() {
					return errors.New("the tables do not come back with the class that they were built for")
				}
				return nil
			})
		})
	}
}

// patchy returns walls and terrain in blobs, large enough for landmarks to matter.
func (d dice) patchy() *search.Grid {
	g := d.roomyMap()
	costs := oneOf(d, []uint8{1, 2, 4, 8}, []uint8{0, 1, 3}, []uint8{1, 255})
	for range 150 {
		c, side, cost := d.cell(g), 1+d.IntN(25), oneOf(d, costs...)
		for i := range side * side {
			g.SetCost(c.X+i%side, c.Y+i/side, cost)
		}
	}
	for range oneOf(d, 0, 0, 5, 60) {
		_ = g.SetLink(search.Link{From: d.cell(g), To: d.cell(g), Cost: d.IntN(9)}) // some are outside
	}
	return g
}

func TestTablesSaveWorkOnLargerMaps(t *testing.T) {
	var w search.Workspace
	with, without := 0, 0
	trials(t, 20, func(d dice, _ *search.Grid) error {
		g, o := d.patchy(), search.PathOptions{Moves: search.Moves(d.IntN(3)), Partial: true}
		bodies := g.Clone()
		var tables search.Tables
		tables.Start(g, search.PrepareOptions{Moves: o.Moves})
		bodies.SetTables(&tables)
		for done := false; !done; _, done = tables.Build(5000) {
			body := d.cell(g)
			bodies.SetBlocked(body.X, body.Y, d.IntN(8) == 0 || bodies.Blocked(body.X, body.Y))
		}
		plain := bodies.Clone()
		plain.SetTables(nil)
		for range 10 {
			from, to := d.cell(g), d.cell(g)
			got, want := w.Path(nil, bodies, from, to, o), w.Path(nil, plain, from, to, search.PathOptions{Moves: o.Moves, Partial: true, Algorithm: search.Dijkstra})
			if got.Status != want.Status || got.Cost != want.Cost {
				return fmt.Errorf("%v to %v with %+v: %v at %d, want %v at %d", from, to, o, got.Status, got.Cost, want.Status, want.Cost)
			}
			if got.Status == search.Found {
				with, without = with+got.Work, without+w.Path(nil, plain, from, to, o).Work
			}
		}
		return nil
	})
	if 2*with > without {
		t.Errorf("work is %d with tables and %d without", with, without)
	}
}

// Under the race detector this also shows that searches only read tables.
func TestTablesAreTheSameHoweverTheyAreSlicedReusedOrShared(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 5))}
	var reused search.Tables
	for range 3 {
		g, o := d.patchy(), search.PrepareOptions{Moves: search.Eight}
		whole, from, to := g.Clone(), cell{}, cell{90, 50}
		whole.Prepare(o)
		reused.Start(d.patchy(), search.PrepareOptions{})
		reused.Build(20000)
		reused.Start(g, o)
		for done, spent := false, 0; !done; spent, done = reused.Build(100) {
			if spent > 100+400 {
				t.Fatalf("a slice of 100 did %d work", spent)
			}
		}
		g.SetTables(&reused)
		var group sync.WaitGroup
		for range 3 {
			group.Go(func() {
				var w search.Workspace
				opts := search.PathOptions{Moves: search.Eight, Partial: true}
				if got, want := w.Path(nil, g, from, to, opts), w.Path(nil, whole, from, to, opts); got.Work != want.Work || !slices.Equal(got.Path, want.Path) {
					t.Errorf("got %+v, want %+v", got, want)
				}
			})
		}
		group.Wait()
		if reused.Start(g, o); g.Prepared() {
			t.Error("a grid uses tables that were started again")
		}
	}
}

func TestPreparingKeepsToItsMemory(t *testing.T) {
	for _, size := range []cell{{150, 130}, {3, 2000}, {5, 5}} {
		g := newGrid(size.X, size.Y, search.Bounded)
		g.SetExits(0, 0, search.East)
		for _, limit := range []int{64, 30, 16, 1} {
			_, bytes := allocations(func() func() { return func() { g.Prepare(search.PrepareOptions{BytesPerCell: limit}) } })
			if int(bytes) > limit*size.X*size.Y+64<<10 || size.X > 100 && g.Prepared() != (limit > 1) {
				t.Errorf("%v within %d bytes a cell: took %d bytes, and prepared is %v", size, limit, bytes, g.Prepared())
			}
		}
	}
}

func TestRebuildingTablesAndUsingThemDoesNotAllocate(t *testing.T) {
	g := newGrid(40, 30, search.Bounded)
	g.SetCost(5, 5, 0)
	var tables search.Tables
	var w search.Workspace
	var path []cell
	if n := testing.AllocsPerRun(2, func() {
		tables.Start(g, search.PrepareOptions{})
		tables.Build(1 << 30)
		g.SetTables(&tables)
		path = w.Path(path, g, cell{}, cell{30, 20}, search.PathOptions{}).Path
	}); n != 0 || !g.Prepared() {
		t.Errorf("%v allocations, and prepared is %v", n, g.Prepared())
	}
}

func ExampleGrid_Prepare() {
	grid := level(
		"S.9.",
		".#9G",
	)
	grid.Prepare(search.PrepareOptions{})
	fmt.Println(grid.Prepared())
	grid.SetBlocked(1, 0, true) // the tables still hold
	fmt.Println(grid.Prepared())
	grid.SetBlocked(1, 1, false) // now they might mislead, so searches do without
	fmt.Println(grid.Prepared())
	// Output:
	// true
	// true
	// false
}

func ExampleTables() {
	walls := level(
		"S.9.",
		".#9G",
	)
	withBodies := walls.Clone()
	withBodies.SetBlocked(3, 0, true)

	var tables search.Tables
	tables.Start(walls, search.PrepareOptions{})
	withBodies.SetTables(&tables)
	for done := false; !done; { // a slice on each tick
		_, done = tables.Build(50)
	}
	fmt.Println(withBodies.Prepared())
	// Output: true
}

func TestAVastPlainOfNoCostCanBePrepared(t *testing.T) {
	g := newGrid(200, 200, search.Bounded)
	eachCell(g, func(c cell) { g.SetCost(c.X, c.Y, uint8(c.X/190)) })
	g.Prepare(search.PrepareOptions{Moves: search.Eight})
	if r := new(search.Workspace).Path(nil, g, cell{}, cell{199, 150}, search.PathOptions{Moves: search.Eight}); r.Cost != 10*search.Straight || !g.Prepared() {
		t.Errorf("the path costs %v, and prepared is %v", r.Cost.Float64(), g.Prepared())
	}
}
