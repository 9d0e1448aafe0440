package field

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// measureHexes sets reach to the steps to the nearest wall. It sweeps to and fro until nothing changes.
func (c *Clearance) measureHexes(g *grid.Map) {
	for y := range g.Height {
		for x := range g.Width {
			c.row(y)[x+1] = uint8(MaxReach * hot.OneIf(!g.Blocked(x, y)))
		}
	}
	size := g.Lattice.AsPointy(layout.Cell{g.Width, g.Height})
	for first, step, changed := 0, 1, true; changed; first, step = g.Area()-1-first, -step {
		changed = false
		for i := first; uint(i) < uint(g.Area()); i += step {
			at := g.Lattice.AsPointy(layout.Cell{i % size.X, i / size.X})
			reach := &c.row(at.Y)[at.X+1]
			for _, side := range layout.HexSteps {
				if beyond := c.reachBeside(at, side) + 1; beyond < *reach {
					*reach, changed = beyond, true
				}
			}
		}
	}
}

// reachBeside returns the reach of the hex at an offset in doubled coordinates.
func (c *Clearance) reachBeside(hex, by layout.Cell) uint8 {
	if at, inside := c.Wrap(c.Lattice.Moved(hex, by)); inside {
		return c.row(at.Y)[at.X+1]
	}
	return 0
}
