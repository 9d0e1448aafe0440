package model

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hud-asteroids/engine/search"
)

func runOf(b *Board, name string) *Run {
	r := NewRun(b, Methods[slices.IndexFunc(Methods, func(m *Method) bool { return m.Name == name })])
	r.Refresh()
	return r
}

func TestEveryAlgorithmOfTheLibraryCanBeWatched(t *testing.T) {
	for _, algorithm := range search.Algorithms() {
		b, m := boardOf(t, "S.#.G", ".....", "....."), PathMethod(algorithm)
		b.Rules.Moves = m.Moves(search.Eight)
		r := runOf(b, m.Name)
		want := map[search.Moves]string{search.Four: "6.00", search.Eight: "4.83"}[b.Rules.Moves]
		if m.Name == "" || m.About == "" || r.Status != "found" || fmt.Sprintf("%.2f", r.Cost) != want || r.Visits() == 0 {
			t.Errorf("%v as %q: %d visits, %+v", algorithm, m.Name, r.Visits(), r.Outcome)
		}
	}
}

func TestAnAlgorithmThatCannotRunSaysWhy(t *testing.T) {
	r := runOf(boardOf(t, "S9G", "111"), "BFS")
	if r.Cost != 4 || r.Name() != r.Substitute+" for BFS" || !strings.Contains(r.Note, "equal costs") {
		t.Errorf("got %+v", r.Outcome)
	}
}

func TestTheOtherSearches(t *testing.T) {
	b := boardOf(t,
		"S..#.",
		"...#.",
		"X..##",
		"##..G")
	for _, test := range []struct {
		name, status string
		cost, value  float64 // the value is that of (1, 1)
	}{
		{"Field", "goal reached", 5, 2},
		{"Nearest", "found", 2, 0},
		{"Rings", "6 rings", 0, 2},
		{"Flood", "12 cells connected", 0, 0},
		{"Regions", "2 regions, goal connected", 0, 1},
		{"Clearance", "size 2 fits at the start", 0, 3},
		{"Line of sight", "hidden", 0, 0},
		{"Field of view", "cells seen", 0, 0},
	} {
		r := runOf(b, test.name)
		if value, _ := r.Value(1, 1); !strings.HasSuffix(r.Status, test.status) || r.Cost != test.cost || value != test.value {
			t.Errorf("%s: value %v, %+v", test.name, value, r.Outcome)
		}
	}
}

func TestTheHierarchyFollowsEditsAndRepairsOnlyWhatTheySpoil(t *testing.T) {
	grid, _ := Generate(Empty, 200, 100, search.Bounded, search.Square, 1)
	b := NewBoard("", grid, nil)
	b.Move(Start, at(3, 20))
	b.Move(Goal, at(190, 70))
	r := runOf(b, "Hierarchy")
	cold, portals := r.Work, 0
	for range r.Portals {
		portals++
	}
	if portals == 0 || min(cold.Build, cold.Search, cold.Refine) == 0 || r.Cost >= r.Unrefined.Cost.Float64() || r.Cost < runOf(b, "A*").Cost {
		t.Errorf("%d portals, work %+v, cost %v from %v", portals, cold, r.Cost, r.Unrefined.Cost.Float64())
	}
	wall := r.Path[len(r.Path)/2]
	b.Paint(wall, wall, Brush{Ink: Wall, Size: 1})
	if r.Refresh(); slices.Contains(r.Path, wall) || r.Failed || r.Work.Build == 0 || r.Work.Build > cold.Build/2 {
		t.Errorf("after a wall: %s, work %+v, and %+v at first", r.Status, r.Work, cold)
	}
	b.Paint(at(100, 0), at(100, 99), Brush{Ink: Wall, Size: 1})
	for _, want := range []string{"unreachable", "partial"} {
		if r.Refresh(); r.Status != want {
			t.Errorf("status %q, want %q", r.Status, want)
		}
		b.Rules.Partial = true
	}
}

func TestAKeptHierarchyEqualsAFreshOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "number") }
		cell := func() search.Cell { return at(number(0, 69), number(0, 39)) }
		grid, _ := Generate(Swamp, 70, 40, search.Bounded, search.Square, 1)
		b := NewBoard("", grid, nil)
		kept := runOf(b, "Hierarchy")
		for range 8 {
			[]func(){
				func() {
					b.Checkpoint()
					b.Paint(cell(), cell(), Brush{Ink: Ink(number(0, 3)), Cost: uint8(number(0, 9)), Size: number(1, 4)})
				},
				func() { b.Rules = Rules{search.Moves(number(0, 2)), number(1, 3), number(0, 1) == 1, 0} },
				func() { b.Undo() },
				func() { _ = b.AddLink(cell(), cell(), number(0, 9)) },
				func() { _ = b.ToggleWrap() },
			}[number(0, 4)]()
			kept.Refresh()
			if got, want := fmt.Sprint(kept.Outcome), fmt.Sprint(runOf(b, "Hierarchy").Outcome); got != want || kept.Status != runOf(b, "Dijkstra").Status {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	})
}

func TestRulesReachTheSearch(t *testing.T) {
	b := boardOf(t, "S.#..", "...G.", "..#..")
	r := runOf(b, "A*")
	for _, step := range []struct {
		change func()
		want   string
	}{
		{func() { b.Rules.Size = 2 }, "unreachable"},
		{func() { b.Rules.Partial = true }, "partial"},
		{func() { _ = b.ToggleWrap() }, "found"},
	} {
		if r.Refresh() {
			t.Error("searched again with no change")
		}
		if step.change(); !r.Refresh() || r.Status != step.want {
			t.Errorf("status %q, want %q", r.Status, step.want)
		}
	}
}

func TestMeasuringLeavesTheRecordingAlone(t *testing.T) {
	b := boardOf(t, "S.#.G", "....X")
	for _, m := range Methods {
		r := runOf(b, m.Name)
		before := fmt.Sprint(r.order, r.Path, r.Waypoints)
		if r.Measure(); r.Time <= 0 || fmt.Sprint(r.order, r.Path, r.Waypoints) != before {
			t.Errorf("%s: %+v", m.Name, r.Outcome)
		}
	}
}

func TestAReusedRunEqualsAFreshOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "number") }
		newGrid := func() *search.Grid {
			g, _ := Generate([]Terrain{Cave, Maze, Swamp, Empty}[number(0, 3)], number(1, 20), number(1, 20), search.Bounded, search.Square, 1)
			return g
		}
		cell := func() search.Cell { return at(number(-2, 21), number(-2, 21)) }
		b := NewBoard("", newGrid(), nil)
		reused := NewRun(b, Methods[0])
		for range 8 {
			[]func(){
				func() { b.Replace(b.Prepare("", newGrid(), nil)) },
				func() {
					b.Paint(cell(), cell(), Brush{Ink: Ink(number(0, 3)), Cost: uint8(number(0, 9)), Size: number(1, 15)})
				},
				func() { b.Move(number(Start, Goal), cell()) },
				func() { b.Rules = Rules{search.Moves(number(0, 2)), number(1, 3), number(0, 1) == 1, number(0, 6)} },
				func() { b.Undo() },
				func() { _ = b.AddLink(cell(), cell(), number(0, 9)) },
				func() { _ = b.ToggleWrap() },
			}[number(0, 6)]()
			reused.Method = Methods[number(0, len(Methods)-1)]
			reused.Refresh()
			fresh := runOf(b, reused.Method.Name)
			if got, want := fmt.Sprint(reused.Outcome, reused.order), fmt.Sprint(fresh.Outcome, fresh.order); got != want {
				t.Fatalf("%s: got %s, want %s", reused.Method.Name, got, want)
			}
			for c := range cellsOf(b.Grid) {
				if rank := reused.Rank(c.X, c.Y); rank != fresh.Rank(c.X, c.Y) || rank > 0 && reused.Visit(rank) != c {
					t.Fatalf("%v has rank %d", c, rank)
				}
			}
		}
	})
}

func TestPlayback(t *testing.T) {
	p := Playback{Playing: true, Speed: 1}
	p.SetLength(960)
	play := func(steps int) func() {
		return func() {
			for range steps {
				p.Step()
			}
		}
	}
	for i, step := range []struct {
		do   func()
		want int
	}{
		{play(60), 240},
		{p.Toggle, 240},
		{play(60), 240},
		{func() { p.Seek(-5) }, 0},
		{func() { p.Seek(5000) }, 960},
		{func() { p.SetLength(2400) }, 2400}, // an edit keeps showing the result
		{p.Toggle, 0},
		{play(240 + 180), 2400},
		{play(2), 10}, // and again, after the hold
		{func() { p.SetLength(4) }, 4},
	} {
		if step.do(); p.Position() != step.want {
			t.Fatalf("step %d: position %d, want %d", i, p.Position(), step.want)
		}
	}
}

func TestJumpPointsCutCornersToo(t *testing.T) {
	b := boardOf(t, "S#.", "..G")
	b.Rules.Moves = PathMethod(search.JPS).Moves(search.EightCutCorners)
	if r := runOf(b, "Jump points"); r.Substitute != "" || len(r.Path) != 3 {
		t.Errorf("got %+v", r.Outcome)
	}
}
