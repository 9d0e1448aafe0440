package grid

import (
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// A hex has six of the eight directions, as the compass shows them on screen. So opposites and
// exits work as on squares, and only what a direction adds to a cell depends on where that is.

// Sides is the directions in which cells share a side, by lattice.
var Sides = [layout.Lattices]Directions{1<<East | 1<<South | 1<<West | 1<<North, pointySides, pointySides, flatSides, flatSides}

const (
	pointySides Directions = 0xf0 | 1<<East | 1<<West
	flatSides   Directions = 0xf0 | 1<<South | 1<<North
)

// parity tells apart the cells whose steps may differ.
func parity(c layout.Cell) int { return c.X&1 | c.Y&1<<1 }

var latticeSteps = func() (table [layout.Lattices][4][len(Steps)]layout.Cell) {
	for l := range layout.Lattices {
		for _, c := range [...]layout.Cell{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
			table[l][parity(c)] = Steps
			for d := SouthEast; d < Nowhere && l != layout.Square; d++ {
				next := l.Moved(c, l.AsPointy(Steps[d]))
				table[l][parity(c)][d] = layout.Cell{next.X - c.X, next.Y - c.Y}
			}
		}
	}
	return table
}()

// DoubledSteps is what each direction adds to the Lattice.Doubled coordinates of any cell.
var DoubledSteps = func() (table [layout.Lattices][Nowhere]layout.Cell) {
	for l := range layout.Lattices {
		for d := range Nowhere {
			from, to := l.Doubled(layout.Cell{}), l.Doubled(Neighbour(l, layout.Cell{}, d))
			table[l][d] = layout.Cell{to.X - from.X, to.Y - from.Y}
		}
	}
	return table
}()

// StepsAt returns what each direction adds to a cell.
func StepsAt(l layout.Lattice, c layout.Cell) *[len(Steps)]layout.Cell {
	return &latticeSteps[l][parity(c)]
}

// Neighbour returns the cell one step from c, unwrapped.
func Neighbour(l layout.Lattice, c layout.Cell, d Direction) layout.Cell {
	step := StepsAt(l, c)[d]
	return layout.Cell{c.X + step.X, c.Y + step.Y}
}

// ExitsAmong returns the steps that an agent one cell wide can take from a cell, given the 3×3 bits round it.
func (g *Map) ExitsAmong(c layout.Cell, square uint, moves Moves) Directions {
	if g.Lattice == layout.Square {
		return ExitsFrom[moves][square%512]
	}
	return hexesAround[g.Lattice][parity(c)][square%512]
}

// hexesAround is AroundCentre for hexes, by lattice and parity.
var hexesAround = func() (table [layout.Lattices][4][512]Directions) {
	for l := layout.PointyOdd; l < layout.Lattices; l++ {
		for p, steps := range &latticeSteps[l] {
			table[l][p] = aroundCentre(&steps, Sides[l])
		}
	}
	return table
}()

// fitsAroundHex returns the neighbours of a hex on which an agent fits.
func (g *Map) fitsAroundHex(c layout.Cell, size int) (fits Directions) {
	if size == 1 && !g.OnSeam(c) {
		return g.ExitsAmong(c, g.Rows.Square(uint(g.Index(c.X, c.Y)), uint(g.Pitch)), Four)
	}
	for sides := Sides[g.Lattice]; sides != 0; sides = sides.Rest() {
		n := Neighbour(g.Lattice, c, sides.First())
		fits |= Directions(hot.OneIf(g.Fits(n.X, n.Y, size))) << sides.First()
	}
	return fits
}

// fitsOnHexes is Fits for a wide agent, which spans as many cells along each of the three axes as it would on squares:
//
//	           x x
//	c x       x c x     sizes 2 and 3, on the cell c
//	 x         x x
func (g *Map) fitsOnHexes(c layout.Cell, size int) bool {
	low, high := -(size-1)/2, size/2
	for down := low; down <= high; down++ {
		for along := low - min(down, 0); along <= high-max(down, 0); along++ {
			if part := g.Lattice.Moved(c, layout.Cell{2*along + down, down}); g.Blocked(part.X, part.Y) {
				return false
			}
		}
	}
	return true
}
