// Package landmark builds tables of distances from a few cells, and reads lower bounds for A* from them (ALT).
package landmark

import (
	"bytes"
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
)

// Tables hold the distance from each landmark to every cell.
type Tables struct {
	Base       grid.Map // the map as it was measured
	Opts       Options
	Generation int // how often Start has been called
	Ready      bool

	landmarks int
	measured  int      // how many of them are done
	distances []uint16 // a row of landmarks for each index, in units
	unitShift uint     // a unit is 1<<unitShift ticks
	slack     int      // in ticks, the most by which the tables can overstate a distance
	builder   *builder
}

// Options say what tables are for. The public search.PrepareOptions explains the fields.
type Options struct {
	Moves              grid.Moves
	Size, BytesPerCell int
}

// maxLandmarks fills three vectors of eight.
const maxLandmarks = 24

// DropScratch frees the memory that only building needs.
func (t *Tables) DropScratch() { t.builder = nil }

// Serves reports whether finished tables bound the paths of a mover.
func (t *Tables) Serves(m grid.Mover) bool {
	return t.measured > 0 && m.Moves <= t.Opts.Moves && m.Size >= t.Opts.Size
}

// CountShortcuts returns how many cells of a map are better than the tables take them for.
func (t *Tables) CountShortcuts(g *grid.Map) (count int) {
	base := &t.Base
	samePrices := g.Prices == base.Prices
	for y := range g.Height {
		first := g.Index(0, y)
		if end := first + g.Pitch; samePrices && bytes.Equal(g.Terrain[first:end], base.Terrain[first:end]) {
			for at := first / 8; at < end/8; at++ {
				count += bits.OnesCount8(g.Rows[at] &^ base.Rows[at])
			}
			continue
		}
		for i := first; i < first+g.Width; i++ {
			count += t.IsShortcut(g, i, g.Terrain[i])
		}
	}
	return count
}

// IsShortcut returns 1 if the cell at index i, given its terrain, is better than the tables take it for.
func (t *Tables) IsShortcut(g *grid.Map, i int, terrain uint8) int {
	base := &t.Base
	return hot.OneIf(g.Rows.Has(i) && (!base.Rows.Has(i) || g.Prices[terrain] < base.CostAt(i)))
}
