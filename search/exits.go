package search

import (
	"iter"
	"strings"
)

// Sides is a set of the sides of a cell. North is towards lower Y.
type Sides uint8

// The sides of a cell.
const (
	East Sides = 1 << iota
	South
	West
	North
	AllSides = East | South | West | North
)

// String names the sides, as in "east|north", or is "none".
func (s Sides) String() string {
	var names []string
	for bit, name := range [...]string{"east", "south", "west", "north"} {
		if s>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, "|")
}

// passages is what makes a map directed: its one-way cells and its links.
type passages struct {
	marks       []uint8 // by index, once there are any: the Sides that are no exits, and linkLeaves and linkArrives
	oneWayCells int
	leaving     []Link // in order of From, then To
	arriving    []Link // the same links in order of To, then From
}

const (
	linkLeaves uint8 = 16 << iota
	linkArrives
)

func (p *passages) copyFrom(src *passages) {
	p.marks, p.oneWayCells = append(p.marks[:0], src.marks...), src.oneWayCells
	p.leaving, p.arriving = append(p.leaving[:0], src.leaving...), append(p.arriving[:0], src.arriving...)
}

// mark returns the mark of a cell, for writing.
func (g *Grid) mark(c Cell) *uint8 {
	p := g.passages
	if len(p.marks) == 0 {
		p.marks = withRoom(p.marks, g.indexes())[:g.indexes()]
		clear(p.marks)
	}
	return &p.marks[g.index(c.X, c.Y)]
}

// SetExits says by which sides routes may leave a cell: East for a conveyor, or
// AllSides &^ North for a ledge. A diagonal step needs both of its sides, and a wide
// agent obeys its own cell only. It is a rule for routes: rings and sight ignore it.
func (g *Grid) SetExits(x, y int, exits Sides) {
	c, ok := g.wrap(Cell{x, y})
	barred := uint8(AllSides &^ exits)
	if !ok || barred == 0 && g.passages.oneWayCells == 0 {
		return
	}
	mark := g.mark(c)
	if *mark&uint8(AllSides) == barred {
		return
	}
	g.announce(CellEdit, c, c, false)
	defer g.announce(CellEdit, c, c, true)
	g.passages.oneWayCells += oneIf(barred != 0) - oneIf(Sides(*mark)&AllSides != 0)
	*mark = *mark&^uint8(AllSides) | barred
}

// Exits returns the sides by which routes may leave a cell: all of them, to a [Class] that ignores exits.
func (g *Grid) Exits(x, y int) Sides {
	if !g.hasOneWay() {
		return AllSides
	}
	c, ok := g.wrap(Cell{x, y})
	if !ok {
		return AllSides
	}
	return AllSides &^ Sides(g.passages.marks[g.index(c.X, c.Y)])
}

// OneWayCells yields, row by row, each cell whose [Grid.Exits] are not all sides.
// It reads the grid as far as the last of them.
func (g *Grid) OneWayCells() iter.Seq2[Cell, Sides] {
	return func(yield func(Cell, Sides) bool) {
		if !g.hasOneWay() {
			return
		}
		marks := g.passages.marks
		for i, left := 0, g.passages.oneWayCells; left > 0 && i < len(marks); i++ {
			if i%8 == 0 && bitmap(marks).word(i) == 0 {
				i += 7
			} else if exits := AllSides &^ Sides(marks[i]); exits != AllSides {
				left--
				if !yield(g.cellAt(uint32(i)), exits) {
					return
				}
			}
		}
	}
}

func (g *Grid) hasOneWay() bool { return g.passages.oneWayCells > 0 && !g.class.ignoresExits }

// waysOut returns the steps that the exits of a cell allow.
func (g *Grid) waysOut(c Cell) directions {
	sides := directions(g.Exits(c.X, c.Y))
	return sides | Eight.allowed(sides)&^directions(AllSides)
}

// waysIn returns those of some neighbours of c whose exits allow a step to c.
func (g *Grid) waysIn(c Cell, neighbours directions) directions {
	for rest := neighbours; rest != 0; rest = rest.rest() {
		if d := rest.first(); !g.waysOut(d.from(c, 1)).has(d.opposite()) {
			neighbours &^= 1 << d
		}
	}
	return neighbours
}
