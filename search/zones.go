package search

import "iter"

// Zones is a set of up to 32 zones, a bit for each. A cell may be in any number of them, whatever its terrain.
// They mean nothing until a [Class] names them in Within or Avoids.
type Zones uint32

// SetZones says which zones a cell is in. The first call takes 4 bytes a cell.
func (g *Grid) SetZones(x, y int, zones Zones) {
	if c, inside := g.m.Wrap(Cell{x, y}); inside && g.Zones(x, y) != zones {
		g.announce(CellEdit, c, c, false)
		g.m.SetZones(g.m.Index(c.X, c.Y), uint32(zones))
		g.accessEdited(CellEdit, c)
	}
}

// Zones returns the zones that a cell is in.
func (g *Grid) Zones(x, y int) Zones {
	if c, inside := g.m.Wrap(Cell{x, y}); inside {
		return Zones(g.m.Passages.Access.ZonesAt(g.m.Index(c.X, c.Y)))
	}
	return 0
}

// ZonedCells yields, row by row, each cell that is in any zone. It reads the grid as far as the last of them.
func (g *Grid) ZonedCells() iter.Seq2[Cell, Zones] {
	return func(yield func(Cell, Zones) bool) {
		a := &g.m.Passages.Access
		for i, left := 0, a.ZonedCells(); left > 0 && i < g.m.Indexes(); i++ {
			if zones := a.ZonesAt(i); zones != 0 {
				if left--; !yield(g.m.CellAt(uint32(i)), Zones(zones)) {
					return
				}
			}
		}
	}
}
