package search_test

import (
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func TestAroundIsNineDistances(t *testing.T) {
	for variant := range 4 {
		g, err := search.ParseGrid(search.Topology(variant%2), "..#....", ".##.#..", "....#.#", ".#.....", "...#...")
		if err != nil {
			t.Fatal(err)
		}
		g.SetCost(3, 2, uint8(1+variant/2))
		var f search.Field
		new(search.Workspace).Field(&f, g, []search.Cell{{X: 1}}, search.FieldOptions{})
		for i := range 11 * 9 {
			x, y := i%11-2, i/11-2
			var got [9]int
			f.Around(&got, x, y)
			for j, distance := range got {
				if want := f.Distance(x+j%3-1, y+j/3-1); distance != want {
					t.Fatalf("variant %d, around (%d,%d): %v, but number %d is %d", variant, x, y, got, j, want)
				}
			}
		}
	}
}
