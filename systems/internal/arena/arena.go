// Package arena finds the part of a map that a demo is played in.
package arena

import (
	"errors"
	"math/rand/v2"

	"github.com/hud-asteroids/engine/search"
)

// Arena is a map's largest connected region, so that nothing starts out of reach.
type Arena struct {
	// Cells is how many open cells it has.
	Cells int

	regions       search.Regions
	label         int
	width, height int
}

// New finds the arena of a map.
func New(level *search.Grid) (*Arena, error) {
	a := &Arena{width: level.Width(), height: level.Height()}
	new(search.Workspace).Regions(&a.regions, level, 1)
	sizes := make([]int, a.regions.Count()+1)
	for y := range a.height {
		for x := range a.width {
			label := a.regions.Label(x, y)
			if sizes[label]++; label != 0 && sizes[label] > a.Cells {
				a.label, a.Cells = label, sizes[label]
			}
		}
	}
	if a.Cells == 0 {
		return nil, errors.New("the map has no open cell to play in")
	}
	return a, nil
}

// Has reports whether a cell is in the arena.
func (a *Arena) Has(c search.Cell) bool { return a.regions.Label(c.X, c.Y) == a.label }

// RandomCell returns a cell of the arena. All are equally likely, unless the arena is
// so small a part of the map that picking blindly keeps missing it.
func (a *Arena) RandomCell(random *rand.Rand) search.Cell {
	const blindTries = 256
	i := 0
	for try := 0; ; try++ {
		if i = (i + 1) % (a.width * a.height); try < blindTries {
			i = random.IntN(a.width * a.height)
		}
		if c := (search.Cell{X: i % a.width, Y: i / a.width}); a.Has(c) {
			return c
		}
	}
}
