// Package arena finds the part of a map that a demo is played in.
package arena

import (
	"errors"
	"math/bits"
	"math/rand/v2"

	"github.com/hud-asteroids/engine/search"
)

// Arena is a map's largest connected region, so that nothing starts out of reach.
type Arena struct {
	// Cells is how many open cells it has.
	Cells int

	// Snapshots hold these, as walls may have been built since.
	width, height int
	inside        []byte // a bit for each cell
}

// New finds the arena of a map.
func New(level *search.Grid) (Arena, error) {
	a, regions, largest := Arena{width: level.Width(), height: level.Height()}, new(search.Regions), 0
	new(search.Workspace).Regions(regions, level, 1)
	sizes := make([]int, regions.Count()+1)
	for i := range a.width * a.height {
		label := regions.Label(i%a.width, i/a.width)
		if sizes[label]++; label != 0 && sizes[label] > a.Cells {
			largest, a.Cells = label, sizes[label]
		}
	}
	if a.Cells == 0 {
		return a, errors.New("the map has no open cell to play in")
	}
	a.inside = make([]byte, (a.width*a.height+7)/8)
	for i := range a.width * a.height {
		if regions.Label(i%a.width, i/a.width) == largest {
			a.inside[i/8] |= 1 << (i % 8)
		}
	}
	return a, nil
}

// Fits reports whether an arena from a snapshot could be that of a map.
func (a *Arena) Fits(level *search.Grid) bool {
	if a.width != level.Width() || a.height != level.Height() || len(a.inside) != (a.width*a.height+7)/8 {
		return false
	}
	cells := 0
	for _, b := range a.inside {
		cells += bits.OnesCount8(b)
	}
	return cells == a.Cells && cells > 0 && a.inside[len(a.inside)-1]>>1>>((a.width*a.height-1)%8) == 0
}

// Has reports whether a cell of the map is in the arena.
func (a *Arena) Has(c search.Cell) bool {
	i := c.Y*a.width + c.X
	return a.inside[i/8]>>(i%8)&1 != 0
}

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
