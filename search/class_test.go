package search_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func TestSenselessClassesAndLinksAreRefusedAndChangeNothing(t *testing.T) {
	g, from, to := drawn(search.Bounded, "S2./.#G")
	kept := search.Link{From: from, To: to, Cost: 1}
	_ = must(0, g.SetLink(kept))
	view := func(class search.Class) error { _, err := g.View(class); return err }
	for want, err := range map[string]error{
		"terrain 2 a cost of 256":        g.SetClass(search.Class{Costs: map[uint8]int{1: 5, 2: 256}}),
		"other terrains a cost of -2":    view(search.Class{Others: -2}),
		"forbids every terrain":          g.SetClass(search.Class{Others: search.Forbidden}),
		"outside the grid of 3×2 cells":  g.SetLink(search.Link{To: cell{3, 0}}),
		"ends where it starts":           g.SetLink(search.Link{}),
		"costs -1: want 0 to 65535":      g.SetLink(search.Link{From: from, To: to, Cost: -1}),
		"costs 225058681: want 0 to 655": g.SetLink(search.Link{From: from, To: to, Cost: int(search.Straight)}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if links := slices.Collect(g.Links()); g.String() != ".2.\n.#." || !slices.Equal(links, []search.Link{kept}) {
		t.Errorf("the grid is now %q with %v", g, links)
	}
}

func TestAnEvenClassKeepsTheFastKernels(t *testing.T) {
	g, from, to := drawn(search.Bounded, "S92./.53G")
	view := must(g.View(search.Class{Costs: map[uint8]int{9: search.Forbidden}, Others: 4}))
	for moves, want := range map[search.Moves]search.Algorithm{search.Four: search.Contour, search.Eight: search.JPS} {
		if r := new(search.Workspace).Path(nil, view, from, to, search.PathOptions{Moves: moves}); r.Algorithm != want || r.Cost != 16*search.Straight {
			t.Errorf("got %+v, want %v", r, want)
		}
	}
}

func TestAViewThatIsOverwrittenLeavesItsMapAlone(t *testing.T) {
	g, _, _ := drawn(search.Bounded, ".2#")
	view := must(g.View(search.Class{Others: 3}))
	other, _, _ := drawn(search.Bounded, "#55")
	view.CopyFrom(other)
	g.SetCost(0, 0, 7)
	view.SetCost(1, 0, 4)
	if got := fmt.Sprint(g, view); got != "72# #45" {
		t.Errorf("got %s", got)
	}
}

func TestGeneratorsDrawTheMapBehindAView(t *testing.T) {
	var w search.Workspace
	class := search.Class{Costs: map[uint8]int{1: 1}, Others: search.Forbidden}
	for _, generate := range []func(*search.Grid, uint64){w.Maze, w.Cave} {
		plain, g := newGrid(30, 20, search.Bounded), newGrid(30, 20, search.Bounded)
		_ = must(0, g.SetClass(class))
		g.SetExits(0, 0, 0)
		view := must(g.View(class))
		generate(plain, 1)
		generate(view, 1)
		if g.String() != plain.String() || view.String() != plain.String() {
			t.Errorf("got\n%v\nwant\n%v", view, plain)
		}
		if g.SetCost(0, 0, 2); !g.Blocked(0, 0) {
			t.Error("the map lost its class")
		}
	}
}

// An engine keeps a view of the walls for each class, and a clone of that with bodies on it.
func TestAClassTakesUnderFourBytesACell(t *testing.T) {
	const side = 1024
	g := newGrid(side, side, search.Bounded)
	g.SetExits(1, 1, search.East)
	var view *search.Grid
	class := search.Class{Costs: map[uint8]int{2: search.Forbidden}}
	_, ofView := allocations(func() func() { return func() { view = must(g.View(class)) } })
	_, ofClone := allocations(func() func() { return func() { runtime.KeepAlive(view.Clone()) } })
	if ofView > side*side*6/10 || ofView+ofClone > side*side*34/10 {
		t.Errorf("a view takes %d bytes and a clone %d", ofView, ofClone)
	}
}

func TestClassesLinksAndExitsDoNotAllocateOnceWarm(t *testing.T) {
	g := newGrid(40, 30, search.Torus)
	class, link := search.Class{Costs: map[uint8]int{2: search.Forbidden}}, search.Link{From: cell{2, 2}, To: cell{20, 14}}
	view, saved := must(g.View(class)), new(search.Grid)
	var w search.Workspace
	var f search.Field
	var regions search.Regions
	var path []cell
	if n := testing.AllocsPerRun(2, func() {
		g.RemoveLink(link.From, link.To)
		_, _ = g.SetLink(link), view.SetClass(class)
		g.SetExits(1, 0, search.East)
		g.SetCost(5, 5, 3-g.Cost(5, 5))
		saved.CopyFrom(g)
		g.CopyFrom(saved)
		path = view.SmoothFor(w.Path(path, view, cell{}, cell{22, 15}, search.PathOptions{Size: 2}).Path, 2)
		w.Field(&f, view, path[:1], search.FieldOptions{Inward: true})
		path = w.Flood(f.Path(path, view, link.From), view, cell{})
		w.Regions(&regions, view, 1)
		for range view.Links() {
			for c := range view.OneWayCells() {
				view.Line(c, link.From, 1)
			}
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestRingsAndSightIgnoreLinksAndExits(t *testing.T) {
	g, from, to := drawn(search.Bounded, "S.#G")
	_ = must(0, g.SetLink(search.Link{From: from, To: to}))
	g.SetExits(0, 0, 0)
	var rings search.Rings
	new(search.Workspace).Rings(&rings, g, []cell{from}, search.RingOptions{})
	if got := fmt.Sprint(rings.Cells(), g.LineOfSight(from, to), g.LineOfSight(from, cell{1, 0})); got != "[{0 0} {1 0}] false true" {
		t.Errorf("got %s", got)
	}
}

func TestATimedPathWaitsAtTheMouthOfALink(t *testing.T) {
	g, from, to := drawn(search.Bounded, "S......G")
	_ = must(0, g.SetLink(search.Link{From: cell{2, 0}, To: cell{6, 0}}))
	var w search.Workspace
	var forecast search.Forecast
	forecast.Reset(g, from, 8, 1)
	if plan := w.TimedPath(nil, g, &forecast, w.Path(nil, g, from, to, search.PathOptions{}).Path); plan.Path[8] != (cell{2, 0}) {
		t.Errorf("got %v", plan.Path)
	}
}

func TestAPartialPathToAWallCostsAboutAsMuchAsOneToTheCellBesideIt(t *testing.T) {
	var w search.Workspace
	for _, side := range []int{512, 511} {
		for _, cost := range []uint8{1, 9} {
			g := newGrid(side, side, search.Topology(side%2))
			g.SetBlocked(260, 250, true)
			g.SetCost(255, 250, cost)
			for _, moves := range []search.Moves{search.Four, search.Eight, search.EightCutCorners} {
				for size := 1; size <= 3; size++ {
					o := search.PathOptions{Moves: moves, Size: size, Partial: true}
					wall := w.Path(nil, g, cell{250, 250}, cell{260, 250}, o)
					beside := w.Path(nil, g, cell{250, 250}, wall.Path[wall.Steps()], o)
					if wall.Status != search.Partial || wall.Cost != beside.Cost || wall.Work > 2*beside.Work+200 {
						t.Errorf("side %d, cost %d, %+v: %v after %d work, against %d", side, cost, o, wall.Status, wall.Work, beside.Work)
					}
				}
			}
		}
	}
}

func TestAMapThatCopiesItsOwnViewKeepsItsWalls(t *testing.T) {
	for _, class := range []search.Class{{IgnoreWalls: true}, {Costs: map[uint8]int{2: search.Forbidden}}} {
		g, _, _ := drawn(search.Bounded, ".#2")
		g.CopyFrom(must(g.View(class)))
		if err := g.SetClass(search.Class{}); err != nil || g.String() != ".#2" {
			t.Errorf("%+v left %q: %v", class, g, err)
		}
	}
}
