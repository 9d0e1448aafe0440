package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func viewSet(t *testing.T, cells []search.Cell) map[search.Cell]bool {
	t.Helper()
	set := map[search.Cell]bool{}
	for _, c := range cells {
		if set[c] {
			t.Fatalf("%v is listed twice", c)
		}
		set[c] = true
	}
	return set
}

func TestFieldOfViewIsLineOfSight(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	var w search.Workspace
	for range 1500 {
		g := sightGrid(r)
		eye, radius := sightCell(r, g), r.IntN(20)
		seen := viewSet(t, w.FieldOfView(nil, g, eye, radius))
		count := 0
		for _, c := range sightCells(g) {
			line := sightOffsets(g, eye, c)[0]
			near := line.X*line.X+line.Y*line.Y <= radius*radius
			want := near && sightOracle(g, eye, c)
			// Light may also fall on a part of a wall whose centre is hidden.
			if seen[c] != want && (want || !near || !g.Blocked(c.X, c.Y)) {
				t.Fatalf("from %v within %d, %v seen is %v, topology %v:\n%v", eye, radius, c, seen[c], g.Topology(), g)
			}
			if seen[c] {
				count++
			}
		}
		if count != len(seen) {
			t.Fatalf("%v holds cells outside the grid", seen)
		}
	}
}

func TestFieldOfViewHasNoFavouriteSide(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	var w search.Workspace
	for range 500 {
		g := sightGrid(r)
		turn := func(c search.Cell) search.Cell { return search.Cell{X: g.Height() - 1 - c.Y, Y: c.X} }
		turned, _ := search.NewGrid(g.Height(), g.Width(), g.Topology())
		for _, c := range sightCells(g) {
			turned.SetBlocked(turn(c).X, turn(c).Y, g.Blocked(c.X, c.Y))
		}
		eye := sightCell(r, g)
		seen, seenTurned := viewSet(t, w.FieldOfView(nil, g, eye, 9)), viewSet(t, w.FieldOfView(nil, turned, turn(eye), 9))
		for _, c := range sightCells(g) {
			if seen[c] != seenTurned[turn(c)] {
				t.Fatalf("from %v, a quarter turn changes %v, topology %v:\n%v", eye, c, g.Topology(), g)
			}
		}
	}
}

func TestFieldOfViewShowsARoomAndNothingBehindIt(t *testing.T) {
	g, _ := search.ParseGrid(search.Bounded,
		"##############",
		"##############",
		"##..........##",
		"##..........##",
		"##############",
		"##############",
	)
	var w search.Workspace
	var watched []search.Cell
	w.Watch(func(c search.Cell) { watched = append(watched, c) })
	for _, eye := range slices.DeleteFunc(sightCells(g), func(c search.Cell) bool { return g.Blocked(c.X, c.Y) }) {
		watched = nil
		cells := w.FieldOfView(nil, g, eye, 20)
		seen := viewSet(t, cells)
		for _, c := range sightCells(g) {
			if want := c.X >= 1 && c.X <= 12 && c.Y >= 1 && c.Y <= 4; seen[c] != want {
				t.Fatalf("from %v, %v seen is %v", eye, c, seen[c])
			}
		}
		if !slices.Equal(watched, cells) {
			t.Fatalf("watched %v, but got %v", watched, cells)
		}
	}
}

func BenchmarkFieldOfView(b *testing.B) {
	var w search.Workspace
	g, _ := search.NewGrid(128, 128, search.Bounded)
	var seen []search.Cell
	for b.Loop() {
		seen = w.FieldOfView(seen, g, search.Cell{X: 64, Y: 64}, 20)
	}
}

func ExampleWorkspace_FieldOfView() {
	rows := []string{
		"#########",
		"#.......#",
		"#E.#....#",
		"#.......#",
		"#########",
	}
	g, _ := search.ParseGrid(search.Bounded, rows...)
	var w search.Workspace
	seen := w.FieldOfView(nil, g, search.Cell{X: 1, Y: 2}, 10)
	for y, row := range rows {
		shown := []byte(row)
		for x := range shown {
			if !slices.Contains(seen, search.Cell{X: x, Y: y}) {
				shown[x] = '?'
			}
		}
		fmt.Println(string(shown))
	}
	// Output:
	// ######???
	// #...?????
	// #E.#?????
	// #...?????
	// ######???
}
