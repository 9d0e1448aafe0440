package stage

import (
	"image"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// An outline must pass once between each wall and each open cell beside it, and nowhere else.
func TestOutlinesPartEveryWallFromEveryOpenCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		level, err := search.NewGrid(1+random.IntN(9), 1+random.IntN(9), search.Topology(random.IntN(2)))
		if err != nil {
			t.Fatal(err)
		}
		for range level.OpenCells() / 2 {
			level.SetBlocked(random.IntN(level.Width()), random.IntN(level.Height()), true)
		}
		w := walls{level: level, squares: image.Rect(random.IntN(3)-1, random.IntN(3)-1, 2+random.IntN(8), 2+random.IntN(8))}

		want := map[view.Point]int{}
		w.each(func(square image.Point) {
			for side := range 4 {
				if w.solid(square, side) != w.solid(square, side+1) {
					want[sideAt(square, side)] = 1
				}
			}
		})
		got := map[view.Point]int{}
		w.eachOutline(func(points []view.Point, closed bool) {
			if closed != (points[0] == points[len(points)-1]) {
				t.Fatalf("%v\nclosed is %v for %v", level, closed, points)
			}
			if !closed {
				got[points[0]]++
			}
			for i, to := range points[1:] {
				for at := range want {
					if from := points[i]; at != from && at.Sub(from).Len()+to.Sub(at).Len() < to.Sub(from).Len()+1e-9 {
						got[at]++
					}
				}
			}
		})
		if !maps.Equal(got, want) {
			t.Fatalf("%v\nin %v the outlines pass %v, want %v", level, w.squares, got, want)
		}
	}
}
