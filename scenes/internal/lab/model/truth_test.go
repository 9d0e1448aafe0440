package model

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hud-asteroids/engine/search"
)

// touchesWall moves a square of some size along a line in small steps. Size 0 is a point.
func touchesWall(g *search.Grid, from, to search.Cell, size int) bool {
	const steps, hair = 997, 1e-6
	low, high := -float64((size-1)/2)+hair, float64(size/2)+1-hair
	if size == 0 {
		low, high = 0.5, 0.5
	}
	for i := range steps + 1 {
		x, y := float64(from.X)+float64((to.X-from.X)*i)/steps, float64(from.Y)+float64((to.Y-from.Y)*i)/steps
		for row := math.Floor(y + low); row <= y+high; row++ {
			for column := math.Floor(x + low); column <= x+high; column++ {
				if g.Blocked(int(column), int(row)) {
					return true
				}
			}
		}
	}
	return false
}

func TestASmoothedAgentOfAnySizeStaysOffTheWallsAndPaysForItsLines(t *testing.T) {
	smoothed := 0
	for seed := range uint64(40) {
		terrain, topology := []Terrain{Cave, Swamp}[seed%2], []search.Topology{search.Bounded, search.Torus}[seed/20]
		grid, _ := Generate(terrain, 71, 37, topology, search.Square, seed)
		b := NewBoard("", grid, nil)
		for b.Rules.Size = 1; b.Rules.Size <= 3; b.Rules.Size++ {
			r, length := runOf(b, "Smoothing"), 0.0
			if r.Failed {
				continue
			}
			smoothed++
			for i, to := range r.Waypoints[1:] {
				from := r.Waypoints[i]
				if length += math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y)); touchesWall(grid, from, to, b.Rules.Size) {
					t.Errorf("seed %d, size %d: through a wall from %v to %v", seed, b.Rules.Size, from, to)
				}
			}
			if stepwise := runOf(b, "A*").Cost; r.Cost > stepwise+0.01 || r.Cost < length-0.01 || terrain == Cave && r.Cost > length+0.01 {
				t.Errorf("seed %d, size %d: cost %v for a length of %v, and %v unsmoothed", seed, b.Rules.Size, r.Cost, length, stepwise)
			}
		}
	}
	if smoothed < 45 {
		t.Errorf("only %d paths were found", smoothed)
	}
}

func TestALineThatIsInSightIsDrawnTheClearWayRound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "number") }
		grid, _ := search.NewGrid(2*number(2, 5), 2*number(2, 5), search.Torus)
		start := at(number(0, 3), number(0, 3))
		goal, _ := grid.Wrap(at(start.X+grid.Width()/2*number(0, 1), start.Y+number(0, grid.Height()/2)))
		for range number(1, 5) {
			if wall, _ := grid.Wrap(at(number(0, 9), number(0, 9))); wall != start && wall != goal {
				grid.SetBlocked(wall.X, wall.Y, true)
			}
		}
		b := NewBoard("", grid, nil)
		b.Markers = []search.Cell{start, goal}
		r := runOf(b, "Line of sight")
		if end, _ := grid.Wrap(r.Waypoints[1]); end != goal || !r.Failed && touchesWall(grid, start, r.Waypoints[1], 0) {
			t.Fatalf("%s along %v on\n%v", r.Status, r.Waypoints, grid)
		}
	})
}

func TestAMarkerThatTheAgentDoesNotFitOnIsBlamed(t *testing.T) {
	for want, rows := range map[string][]string{
		"start does not fit": {"S#G..", ".....", "....."},
		"goal does not fit":  {"S..G#", ".....", "....."},
	} {
		b := boardOf(t, rows...)
		b.Rules.Size = 2
		for _, m := range Methods {
			if r := runOf(b, m.Name); m.UsesSize && (r.Status != want || !r.Failed) {
				t.Errorf("%s: %q, failed %v, want %q", m.Name, r.Status, r.Failed, want)
			}
		}
	}
}

func TestEverySearchTakesALinkOrSaysThatItDoesNot(t *testing.T) {
	b := boardOf(t, "S..#..G")
	if err := b.AddLink(at(2, 0), at(5, 0), 7); err != nil {
		t.Fatal(err)
	}
	for _, m := range Methods {
		b.Rules.Moves = m.Moves(search.Eight)
		switch r := runOf(b, m.Name); {
		case m.directedNote != "":
			if r.Note != m.directedNote {
				t.Errorf("%s notes %q", m.Name, r.Note)
			}
		case m.Name == "Flood":
			if r.Visits() != 6 {
				t.Errorf("the flood is %d cells", r.Visits())
			}
		case r.Cost != 10 || r.Path[0] != at(0, 0) || r.Substitute != "" && !strings.Contains(r.Note, "links"):
			t.Errorf("%s: %+v", m.Name, r.Outcome)
		}
	}
}

func TestASubstitutionAlwaysHasItsReason(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "number") }
		grid, _ := Generate([]Terrain{Empty, Swamp}[number(0, 1)], number(12, 13), 12, search.Topology(number(0, 1)), search.Square, 1)
		b := NewBoard("", grid, nil)
		b.Rules = Rules{Moves: search.Moves(number(0, 2)), Size: number(1, 2), Partial: number(0, 1) == 1}
		r := runOf(b, Methods[number(1, len(search.Algorithms())-1)].Name)
		if strings.Contains(r.Note, "does not suit") || strings.Contains(r.Note, "partial") && !b.Rules.Partial {
			t.Fatalf("%+v: %s", b.Rules, r.Note)
		}
	})
}

func TestEverySearchHeedsTheSizeOrSaysThatItDoesNot(t *testing.T) {
	b := boardOf(t, "S..G.", ".....")
	for b.Rules.Size = 1; b.Rules.Size <= 2; b.Rules.Size++ {
		for _, m := range Methods {
			if note := runOf(b, m.Name).Note; strings.Contains(note, "Ignores the agent's size") != (b.Rules.Size > 1 && !m.UsesSize) {
				t.Errorf("%s at size %d says %q", m.Name, b.Rules.Size, note)
			}
		}
	}
}

func TestALargeAgentHasRoomOnTheMarkersOfANewMapAndWhenItGrows(t *testing.T) {
	for seed := range uint64(12) {
		grid, _ := Generate(Cave, 71, 37, search.Bounded, search.Square, seed)
		for size := 2; size <= 3; size++ {
			b := NewBoard("", grid.Clone(), nil)
			before := slices.Clone(b.Markers)
			if b.SetSize(size); strings.Contains(runOf(b, "A*").Status, "fit") {
				t.Errorf("seed %d, grown to %d: %s", seed, size, runOf(b, "A*").Status)
			}
			if b.Undo(); !slices.Equal(b.Markers, before) {
				t.Errorf("seed %d: Undo left the markers at %v, not %v", seed, b.Markers, before)
			}
			if b.Replace(b.Prepare("", grid.Clone(), nil)); b.Rules.Size != size || runOf(b, "A*").Failed {
				t.Errorf("seed %d, opened at size %d: %s", seed, b.Rules.Size, runOf(b, "A*").Status)
			}
		}
	}
}
