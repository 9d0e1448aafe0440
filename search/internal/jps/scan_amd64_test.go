//go:build !purego

package jps

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

func TestTheFanInAssemblyEqualsThePortableOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		g := new(grid.Map)
		g.Reset(1+random.IntN(300), 1+random.IntN(300), layout.Bounded)
		for range g.Area() >> (1 + random.IntN(14)) {
			g.SetOpen(layout.Cell{random.IntN(g.Width), random.IntN(g.Height)}, false)
		}
		for range 100 {
			x, y, step := random.IntN(g.Width), random.IntN(g.Height), grid.Steps[4+random.IntN(4)]
			g.SetOpen(layout.Cell{x, y}, true)
			f := fan{skip: random.IntN(2), most: 1 + random.IntN(longestFan)}
			f.rows = lineScan{g.Rows, g.Pitch, g.Index(x, y), step.X + step.Y*g.Pitch, step.X, f.most + random.IntN(200)}
			f.columns = lineScan{g.Columns, g.Transposed.Pitch, g.Transposed.Index(y, x), step.Y + step.X*g.Transposed.Pitch, step.Y, f.most + random.IntN(200)}
			want := f
			cells, hits, open := f.spread()
			if wantCells, wantHits, wantOpen := want.spreadPortable(); cells != wantCells || open != wantOpen || !slices.Equal(f.hits[:hits], want.hits[:wantHits]) {
				t.Fatalf("got %v, %v, %v; want %v, %v, %v", cells, open, f.hits[:hits], wantCells, wantOpen, want.hits[:wantHits])
			}
		}
	}
}
