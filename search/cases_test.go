package search_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// These are faults that path libraries are known to ship. Pictures join their rows with '/'.

func TestKnownFaultsOfPaths(t *testing.T) {
	const straight, diagonal = search.Straight, search.Diagonal
	eight, cutting := search.PathOptions{Moves: search.Eight}, search.PathOptions{Moves: search.EightCutCorners}
	var w search.Workspace
	for _, c := range []struct {
		fault, picture string
		topology       search.Topology
		opts           search.PathOptions
		status         search.Status
		steps          int
		cost           search.Cost
	}{
		{fault: "start on goal", picture: "."},
		{fault: "adjacent goal", picture: "SG", steps: 1, cost: straight},
		{fault: "no path", picture: "S#G", status: search.Unreachable},
		{fault: "blocked start", picture: "#.G", status: search.StartBlocked},
		{fault: "blocked start as its own goal", picture: "#..", status: search.StartBlocked},
		{fault: "blocked goal", picture: "#.S", status: search.GoalBlocked},
		{fault: "wide grid", picture: "S..../....G", steps: 5, cost: 5 * straight},
		{fault: "tall grid", picture: "S./../../../.G", steps: 5, cost: 5 * straight},
		{fault: "diagonal squeeze", picture: "S#/#G", opts: eight, status: search.Unreachable},
		{fault: "diagonal squeeze, cutting", picture: "S#/#G", opts: cutting, status: search.Unreachable},
		{fault: "corner", picture: "S#/.G", opts: eight, steps: 2, cost: 2 * straight},
		{fault: "corner, cutting", picture: "S#/.G", opts: cutting, steps: 1, cost: diagonal},
		{fault: "jumping ignores costs", picture: "S9G/111", steps: 4, cost: 4 * straight},
		{fault: "jumping ignores costs, 8", picture: "S9G/111", opts: eight, steps: 2, cost: 2 * diagonal},
		{fault: "wrap-blind", picture: "S.#.G", topology: search.Torus, steps: 1, cost: straight},
		{fault: "torus 1 wide", picture: "S/./#/./G", topology: search.Torus, opts: eight, steps: 1, cost: straight},
		{fault: "torus 2 wide", picture: "S./../##/.G", topology: search.Torus, steps: 2, cost: 2 * straight},
		{
			fault: "door of 2", picture: "...#.../.S...G./......./...#...", opts: search.PathOptions{Size: 3},
			status: search.Unreachable,
		},
		{
			fault: "door of 3", picture: "...#.../......./.S...G./......./...#...", opts: search.PathOptions{Size: 3},
			steps: 4, cost: 4 * straight,
		},
		{
			fault: "giving up short", picture: "S..#G", opts: search.PathOptions{Partial: true},
			status: search.Partial, steps: 2, cost: 2 * straight,
		},
	} {
		g, from, to := drawn(c.topology, c.picture)
		for _, c.opts.Algorithm = range search.Algorithms() {
			if r := w.Path(nil, g, from, to, c.opts); r.Status != c.status || r.Steps() != c.steps || r.Cost != c.cost {
				t.Errorf("%s, %v: got %+v", c.fault, c.opts.Algorithm, r)
			}
		}
	}
}

func TestEditsNeedNoRebuild(t *testing.T) {
	var w search.Workspace
	for _, a := range search.Algorithms() {
		for _, c := range []struct {
			picture string
			moves   search.Moves
			want    search.Cost
		}{{"S#G", search.Four, 2 * search.Straight}, {"S#/.G", search.Eight, search.Diagonal}} {
			g, from, to := drawn(search.Bounded, c.picture)
			opts := search.PathOptions{Moves: c.moves, Algorithm: a}
			w.Path(nil, g, from, to, opts)
			g.SetBlocked(1, 0, false)
			if r := w.Path(nil, g, from, to, opts); r.Cost != c.want {
				t.Errorf("%v on %s without its wall: got %+v", a, c.picture, r)
			}
		}
		g, opts := newGrid(64, 1, search.Bounded), search.PathOptions{Algorithm: a}
		w.Path(nil, g, cell{0, 0}, cell{63, 0}, opts)
		g.SetBlocked(60, 0, true)
		if r := w.Path(nil, g, cell{0, 0}, cell{63, 0}, opts); r.Status != search.Unreachable {
			t.Errorf("%v missed a distant block: %+v", a, r)
		}
	}
}

// More searches than a 16-bit generation counter could tell apart.
func TestWorkspaceStaysClean(t *testing.T) {
	t.Parallel()
	g, from, to := drawn(search.Bounded, "S.G")
	var w search.Workspace
	var r search.Result
	for _, a := range search.Algorithms() {
		for i := range 66_000 {
			if r = w.Path(r.Path, g, from, to, search.PathOptions{Algorithm: a}); r.Steps() != 2 {
				t.Fatalf("%v, search %d: %+v", a, i, r)
			}
		}
	}
}

func TestHistoryDoesNotChangeTies(t *testing.T) {
	g, from, to := drawn(search.Bounded, "S../.#./..G")
	var used search.Workspace
	for _, a := range search.Algorithms() {
		opts := search.PathOptions{Algorithm: a}
		used.Path(nil, newGrid(9, 9, search.Torus), to, from, opts)
		got, want := used.Path(nil, g, from, to, opts), new(search.Workspace).Path(nil, g, from, to, opts)
		if !slices.Equal(got.Path, want.Path) {
			t.Errorf("%v: %v after another search, but %v before", a, got.Path, want.Path)
		}
	}
}

func TestSourcesAreZeroHoweverOftenGiven(t *testing.T) {
	g := newGrid(3, 1, search.Bounded)
	var w search.Workspace
	var f search.Field
	var rings search.Rings
	for _, times := range []int{1, 10, 1000} {
		sources := make([]cell, times)
		w.Field(&f, g, sources, search.FieldOptions{})
		w.Rings(&rings, g, sources, search.RingOptions{})
		if got := fmt.Sprint(f.Distance(0, 0), f.Distance(1, 0), f.Distance(2, 0), rings.Cells()); got != "0 1 2 [{0 0} {1 0} {2 0}]" {
			t.Errorf("given %d times: %s", times, got)
		}
	}
}

// snake returns a corridor of at least so many cells that winds down a grid, and its cells in order.
func snake(length, width int) (g *search.Grid, corridor []cell) {
	g = newGrid(width, 2*(length/width)+1, search.Bounded)
	eachCell(g, func(c cell) { g.SetBlocked(c.X, c.Y, true) })
	for c, heading := (cell{}), 1; c.Y < g.Height(); {
		g.SetBlocked(c.X, c.Y, false)
		corridor = append(corridor, c)
		switch next := c.X + heading; {
		case c.Y%2 == 1:
			c.Y, heading = c.Y+1, -heading
		case next < 0 || next == width:
			c.Y++
		default:
			c.X = next
		}
	}
	return g, corridor
}

func TestLongDistancesAreExact(t *testing.T) {
	t.Parallel()
	var w search.Workspace
	var f search.Field
	for _, length := range []int{300, 70_000} {
		g, corridor := snake(length, 100)
		for _, a := range search.Algorithms() {
			if r := w.Path(nil, g, corridor[0], corridor[length], search.PathOptions{Algorithm: a}); !slices.Equal(r.Path, corridor[:length+1]) {
				t.Errorf("%v: %d steps, want %d", a, r.Steps(), length)
			}
		}
		for _, c := range []struct {
			cost    uint8
			opts    search.FieldOptions
			watch   func(cell)
			repeats int
		}{
			{cost: 1},
			{cost: 1, watch: func(cell) {}},
			{cost: 255},
			{cost: 255, opts: search.FieldOptions{Moves: search.Eight}},
			{cost: 1, repeats: 5000},
		} {
			eachCell(g, func(at cell) { g.SetCost(at.X, at.Y, c.cost) })
			w.Watch(c.watch)
			w.Field(&f, g, slices.Repeat(corridor[:1], 1+c.repeats), c.opts)
			for i, at := range corridor {
				if got := f.Distance(at.X, at.Y); got != i*int(c.cost) {
					t.Fatalf("cost %d, %+v: step %d has distance %d", c.cost, c.opts, i, got)
				}
			}
			if path := f.Path(nil, g, corridor[length]); len(path) != length+1 {
				t.Errorf("cost %d, %+v: the way back has %d cells", c.cost, c.opts, len(path))
			}
		}
	}
}

func TestSealedGoalIsNoticedWithoutFloodingTheMap(t *testing.T) {
	g := newGrid(256, 256, search.Bounded)
	for _, c := range []cell{{199, 200}, {201, 200}, {200, 199}, {200, 201}} {
		g.SetBlocked(c.X, c.Y, true)
	}
	var w search.Workspace
	r := w.Path(nil, g, cell{9, 9}, cell{200, 200}, search.PathOptions{})
	flood := w.Path(nil, g, cell{9, 9}, cell{200, 200}, search.PathOptions{Algorithm: search.BFS})
	if r.Status != search.Unreachable || 20*r.Work > flood.Work {
		t.Errorf("got %v after %d work, where a flood takes %d", r.Status, r.Work, flood.Work)
	}
}
