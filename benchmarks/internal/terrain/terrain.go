// Package terrain lays seeded ground over a map for benchmarks: grass with
// forests and swamps in patches, and winding roads.
package terrain

import (
	"math"
	"math/rand/v2"

	"github.com/hud-asteroids/engine/search"
)

// The costs of each kind of ground.
const (
	Road   = 1
	Grass  = 2
	Forest = 4
	Swamp  = 8
)

// Over returns a copy of a map with ground on it.
func Over(walls *search.Grid, seed uint64) *search.Grid {
	g, random := walls.Clone(), rand.New(rand.NewPCG(seed, 0))
	wet, rough, roads := newNoise(g, 48, random), newNoise(g, 12, random), newNoise(g, 96, random)
	for y := range g.Height() {
		for x := range g.Width() {
			ground := uint8(Grass)
			switch wetness := 0.8*wet.at(x, y) + 0.2*rough.at(x, y); {
			case math.Abs(roads.at(x, y)-0.5) < 0.008: // a contour line of the noise
				ground = Road
			case wetness > 0.7:
				ground = Swamp
			case wetness > 0.55:
				ground = Forest
			}
			g.SetCost(x, y, ground)
		}
	}
	return g
}

// noise is random values from 0 to 1 on a lattice, blended in between.
type noise struct {
	values         []float64
	spacing, pitch int
}

func newNoise(g *search.Grid, spacing int, random *rand.Rand) noise {
	n := noise{spacing: spacing, pitch: g.Width()/spacing + 2}
	for range n.pitch * (g.Height()/spacing + 2) {
		n.values = append(n.values, random.Float64())
	}
	return n
}

func (n noise) at(x, y int) float64 {
	blend := func(a, b float64, at int) float64 { return a + (b-a)*float64(at%n.spacing)/float64(n.spacing) }
	corner := n.values[y/n.spacing*n.pitch+x/n.spacing:]
	return blend(blend(corner[0], corner[1], x), blend(corner[n.pitch], corner[n.pitch+1], x), y)
}
