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

// SetExits says by which sides routes may leave a cell: East for a conveyor, or
// AllSides &^ North for a ledge. A diagonal step needs both of its sides, and a wide
// agent obeys its own cell only. It is a rule for routes: rings and sight ignore it.
// On hexes the four slanted steps count as diagonal, so South|East lets a pointy hex be left to the east and the south-east.
func (g *Grid) SetExits(x, y int, exits Sides) {
	barred := uint8(AllSides &^ exits)
	if c, ok := g.m.Wrap(Cell{x, y}); ok && g.m.Barred(c) != barred {
		g.announce(CellEdit, c, c, false)
		g.m.Bar(c, barred)
		g.announce(CellEdit, c, c, true)
	}
}

// Exits returns the sides by which routes may leave a cell: all of them, to a [Class] that ignores exits.
func (g *Grid) Exits(x, y int) Sides {
	if !g.m.HasOneWay() {
		return AllSides
	}
	return Sides(g.m.WaysOut(Cell{x, y})) & AllSides
}

// OneWayCells yields, row by row, each cell whose [Grid.Exits] are not all sides.
// It reads the grid as far as the last of them.
func (g *Grid) OneWayCells() iter.Seq2[Cell, Sides] {
	return func(yield func(Cell, Sides) bool) {
		g.m.EachOneWay(func(c Cell) bool { return yield(c, g.Exits(c.X, c.Y)) })
	}
}
