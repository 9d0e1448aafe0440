package grid

import (
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Passages is what lies between the cells of a map: its borders, its one-way cells and its links.
type Passages struct {
	Borders
	Marks       []uint8 // by index, once there are any: the Sides that are no exits, and linkLeaves and LinkArrives
	oneWayCells int
	Leaving     []Link // in order of From, then To
	arriving    []Link // the same links in order of To, then From
	Access      Access
}

// The marks of a cell. The four sides come first, as the bits of their directions.
const (
	BarredSides uint8 = 15
	linkLeaves  uint8 = 16
	LinkArrives uint8 = 32
)

// mark returns the mark of a cell, for writing.
func (g *Map) mark(c layout.Cell) *uint8 {
	p := g.Passages
	if len(p.Marks) == 0 {
		p.Marks = hot.WithRoom(p.Marks, g.Indexes())[:g.Indexes()]
		clear(p.Marks)
	}
	return &p.Marks[g.Index(c.X, c.Y)]
}

// Barred returns the sides by which no route leaves a wrapped cell, whatever the class.
func (g *Map) Barred(c layout.Cell) uint8 {
	if g.Passages.oneWayCells == 0 {
		return 0
	}
	return g.Passages.Marks[g.Index(c.X, c.Y)] & BarredSides
}

// Bar sets what Barred returns.
func (g *Map) Bar(c layout.Cell, sides uint8) {
	mark := g.mark(c)
	g.Passages.oneWayCells += hot.OneIf(sides != 0) - hot.OneIf(*mark&BarredSides != 0)
	*mark = *mark&^BarredSides | sides
}

// HasOneWay reports whether there is a one-way cell that the class heeds.
func (g *Map) HasOneWay() bool { return g.Passages.oneWayCells > 0 && !g.Class.IgnoresExits }

// EachOneWay yields, row by row, the one-way cells that the class heeds.
func (g *Map) EachOneWay(yield func(layout.Cell) bool) {
	marks := g.Passages.Marks
	for i, left := 0, g.Passages.oneWayCells*hot.OneIf(g.HasOneWay()); left > 0 && i < len(marks); i++ {
		if i%8 == 0 && layout.Bitmap(marks).Word(i) == 0 {
			i += 7
		} else if marks[i]&BarredSides != 0 {
			if left--; !yield(g.CellAt(uint32(i))) {
				return
			}
		}
	}
}

// WaysOut returns the steps that the exits of a cell allow. A diagonal needs both of its sides.
func (g *Map) WaysOut(c layout.Cell) Directions {
	c, ok := g.Wrap(c)
	if !ok || !g.HasOneWay() {
		return 0xff
	}
	sides := Directions(BarredSides &^ g.Barred(c))
	return sides | Eight.allowed(sides)&^Directions(BarredSides)
}

// WaysIn returns those of some neighbours of c whose exits allow a step to c.
func (g *Map) WaysIn(c layout.Cell, neighbours Directions) Directions {
	for rest := neighbours; rest != 0; rest = rest.Rest() {
		if d := rest.First(); !g.WaysOut(Neighbour(g.Lattice, c, d)).Has(d.Opposite()) {
			neighbours &^= 1 << d
		}
	}
	return neighbours
}
