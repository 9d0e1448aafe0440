package search

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Layout is the shape of a grid's cells: squares, or hexes in one of Tiled's four staggered layouts.
// A [Cell] is a column and a row in all of them. Its methods know of no map, so they neither wrap nor see walls.
type Layout uint8

// The layouts. Pointy hexes have a corner at the top, and flat ones a side. An unnamed value means Square.
const (
	Square     Layout = iota
	PointyOdd         // odd rows are moved right by half a cell
	PointyEven        // even rows are
	FlatOdd           // odd columns are moved down by half a cell
	FlatEven          // even columns are
)

var layoutNames = [...]string{"square", "pointy-odd", "pointy-even", "flat-odd", "flat-even"}

func (l Layout) lattice() layout.Lattice { return layout.Lattice(int(l) * hot.OneIf(l <= FlatEven)) }

// Flat reports whether the cells are flat hexes, whose columns are staggered.
func (l Layout) Flat() bool { return l.lattice().IsFlat() }

// String returns the name that [Layout.UnmarshalText] reads, such as "pointy-odd".
func (l Layout) String() string { return layoutNames[l.lattice()] }

// MarshalText returns the same name as [Layout.String].
func (l Layout) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a layout's name, in any case. The error lists the names.
func (l *Layout) UnmarshalText(text []byte) error {
	i := slices.Index(layoutNames[:], strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("unknown layout %.40q: want one of %s", text, strings.Join(layoutNames[:], ", "))
	}
	*l = Layout(i)
	return nil
}

// clockwise begins with the first direction at or after east.
var clockwise = [...]grid.Direction{grid.East, grid.SouthEast, grid.South, grid.SouthWest, grid.West, grid.NorthWest, grid.North, grid.NorthEast}

// Neighbours yields the six cells that share a side with a hex, or the four of a square, clockwise from the right.
// [Mover.StepsFrom] gives those that an agent can step to.
func (l Layout) Neighbours(c Cell) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for _, d := range clockwise {
			if grid.Sides[l.lattice()].Has(d) && !yield(grid.Neighbour(l.lattice(), c, d)) {
				return
			}
		}
	}
}

// Distance returns the number of steps between two cells, each to one of the [Layout.Neighbours].
// [Grid.Estimate] goes the short way round a torus.
func (l Layout) Distance(from, to Cell) int {
	offset := l.offset(from, to)
	if l.lattice() == layout.Square {
		return hot.Abs(offset.X) + hot.Abs(offset.Y)
	}
	return layout.HexLength(offset)
}

// offset is in coordinates in which straight lines are straight.
func (l Layout) offset(from, to Cell) Cell {
	from, to = l.lattice().Doubled(from), l.lattice().Doubled(to)
	return Cell{to.X - from.X, to.Y - from.Y}
}

// Line writes into buf[:0] the shortest chain of neighbours that keeps closest to the straight line
// between two cells, both included. It is the same chain from either end.
func (l Layout) Line(buf []Cell, from, to Cell) []Cell {
	if to.Y < from.Y || to.Y == from.Y && to.X < from.X {
		buf = l.Line(buf, to, from)
		slices.Reverse(buf)
		return buf
	}
	buf = append(buf[:0], from)
	line := l.offset(from, to)
	for left := l.Distance(from, to); left > 0; left-- {
		best, least := from, -1
		for next := range l.Neighbours(buf[len(buf)-1]) {
			at := l.offset(from, next)
			if stray := hot.Abs(at.X*line.Y - at.Y*line.X); l.Distance(next, to) < left && (least < 0 || stray < least) {
				best, least = next, stray
			}
		}
		buf = append(buf, best)
	}
	return buf
}

// Layout returns the shape of the grid's cells.
func (g *Grid) Layout() Layout { return Layout(g.m.Lattice) }

// SetLayout makes the cells squares or hexes. On hexes every search steps across the six sides,
// each [Straight] long, whatever its [Moves]. A torus needs an even number of staggered
// rows or columns, and hexes can have no [Border]. After an error nothing has changed.
func (g *Grid) SetLayout(l Layout) error { return g.reshape(g.m.Topology, l.lattice()) }

// mustBeSquare refuses a call that has no meaning on hexes, and no result that could say so.
func (g *Grid) mustBeSquare(call string) {
	if g.m.Lattice != layout.Square {
		panic("search: " + call + " needs square cells; on hexes, walk a path cell by cell, or use Layout.Line and Grid.LineOfSight")
	}
}
