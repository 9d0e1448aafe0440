package search

import (
	"fmt"
	"iter"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Border is what stands between two square cells. The values combine as bits.
type Border uint8

const (
	// NoBorder blocks nothing.
	NoBorder Border = iota
	// Fence is solid but can be seen through, like railings or a window. No step crosses it or
	// passes its end, and no wide agent fits astride it. A [Class] that ignores walls ignores it.
	Fence
	// Curtain blocks sight, and nothing else.
	Curtain
	// ThinWall is both: a wall of no thickness.
	ThinWall
)

// String returns "none", "fence", "curtain" or "wall".
func (b Border) String() string {
	if b > ThinWall {
		return fmt.Sprintf("Border(%d)", b)
	}
	return [...]string{"none", "fence", "curtain", "wall"}[b]
}

// SetBorder puts a border on some sides of a cell, each of which it shares with a neighbour. The rim
// of a bounded grid is closed already, and takes none. Hexes have no borders. After an error nothing has changed.
//
// No diagonal step passes the end of a fence, even with [EightCutCorners], and no wide agent fits astride one. A
// link crosses it. A path that meets no fence takes the same search as it would with none. Where more than one
// cell in 16 has a fence, paths in eight directions are found by A* and not by jump points.
func (g *Grid) SetBorder(x, y int, sides Sides, b Border) error {
	c, inside := g.m.Wrap(Cell{x, y})
	switch {
	case g.m.Lattice != layout.Square && b != NoBorder:
		return fmt.Errorf("thin walls need square cells, and this map has %v hexes", g.Layout())
	case !inside:
		return g.errOutside(c)
	case sides > AllSides:
		return fmt.Errorf("%d is no set of sides: combine East, South, West and North", sides)
	case b > ThinWall:
		return fmt.Errorf("%d is no border: want NoBorder, Fence, Curtain or ThinWall", b)
	}
	for rest := grid.Directions(sides); rest != 0; rest = rest.Rest() {
		d := rest.First()
		if other, ok := g.m.Wrap(d.From(c, 1)); ok && g.Border(c.X, c.Y, 1<<d) != b {
			g.announce(BorderEdit, c, other, false)
			g.m.SetBorder(c, d, b&Fence != 0, b&Curtain != 0)
			g.announce(BorderEdit, c, other, true)
		}
	}
	return nil
}

func (g *Grid) errOutside(c Cell) error {
	return fmt.Errorf("cell (%d, %d) is outside the map of %d×%d", c.X, c.Y, g.m.Width, g.m.Height)
}

// Border returns what stands on a side of a cell, whatever the grid's [Class]. Given several sides, it combines them.
func (g *Grid) Border(x, y int, sides Sides) (b Border) {
	c, inside := g.m.Wrap(Cell{x, y})
	if !inside {
		return NoBorder
	}
	fences, curtains := g.m.BordersOf(c)
	if Sides(fences)&sides != 0 {
		b = Fence
	}
	if Sides(curtains)&sides != 0 {
		b |= Curtain
	}
	return b
}

// Fences returns the sides of a cell that a [Fence] or a [ThinWall] closes: none, to a [Class] that ignores walls.
func (g *Grid) Fences(x, y int) Sides {
	if !g.m.HasFences() {
		return 0
	}
	return g.fences(x, y)
}

// fences is apart so that the test for none is inlined.
func (g *Grid) fences(x, y int) Sides {
	c, inside := g.m.Wrap(Cell{x, y})
	if !inside {
		return 0
	}
	return Sides(g.m.Fences(c)) & AllSides
}

// FenceWithin reports whether one of the [Grid.Fences] stands between two cells of the rectangle from low to high, both included.
func (g *Grid) FenceWithin(low, high Cell) bool {
	return g.m.FenceWithin(low.X, low.Y, high.X-low.X+1, high.Y-low.Y+1)
}

// Fenced reports whether any cell has [Grid.Fences].
func (g *Grid) Fenced() bool { return g.m.HasFences() }

// CellSide names a border by one of its two cells.
type CellSide struct {
	Cell Cell
	Side Sides
}

// Borders yields each border once, row by row, as the East or South side of a cell. It reads the whole grid, unless there are none.
func (g *Grid) Borders() iter.Seq2[CellSide, Border] {
	return func(yield func(CellSide, Border) bool) {
		for c := range g.m.EachMarked {
			for _, side := range [...]Sides{East, South} {
				if b := g.Border(c.X, c.Y, side); b != NoBorder && !yield(CellSide{c, side}, b) {
					return
				}
			}
		}
	}
}

// checkBorders returns an error if the grid has a border for which another shape has no place.
func (g *Grid) checkBorders(s *layout.Shape) error {
	for at := range g.Borders() {
		switch x, y := at.Cell.X, at.Cell.Y; {
		case s.Lattice != layout.Square:
			return fmt.Errorf("thin walls need square cells, and cell (%d, %d) has one: remove them before making hexes", x, y)
		case s.Topology != Torus && (at.Side == East && x == s.Width-1 || at.Side == South && y == s.Height-1):
			return fmt.Errorf("cell (%d, %d) has a thin wall on the edge of the map, which only one that wraps can have: remove it first", x, y)
		}
	}
	return nil
}

// Opacity says whether a cell blocks sight. A cell keeps it when a wall is built there or cleared, as it keeps its cost.
type Opacity uint8

const (
	// OpaqueIfWall is what every cell begins with.
	OpaqueIfWall Opacity = iota
	// Opaque blocks sight even if the cell is open, like smoke or tall grass.
	Opaque
	// Transparent lets sight through even a wall, like glass or a pit.
	Transparent
)

// String returns "opaque if wall", "opaque" or "transparent".
func (o Opacity) String() string {
	if o > Transparent {
		return fmt.Sprintf("Opacity(%d)", o)
	}
	return [...]string{"opaque if wall", "opaque", "transparent"}[o]
}

// SetOpacity says whether a cell blocks sight. It changes no step. After an error nothing has changed.
func (g *Grid) SetOpacity(x, y int, o Opacity) error {
	c, inside := g.m.Wrap(Cell{x, y})
	switch {
	case !inside:
		return g.errOutside(c)
	case o > Transparent:
		return fmt.Errorf("%d is no opacity: want OpaqueIfWall, Opaque or Transparent", o)
	case o != g.Opacity(c.X, c.Y):
		g.announce(SightEdit, c, c, false)
		g.m.MarkSight(c, grid.Opaque|grid.Transparent, uint8(o)*grid.Opaque)
		g.announce(SightEdit, c, c, true)
	}
	return nil
}

// Opacity returns what [Grid.SetOpacity] gave a cell.
func (g *Grid) Opacity(x, y int) Opacity {
	c, inside := g.m.Wrap(Cell{x, y})
	if !inside {
		return OpaqueIfWall
	}
	return Opacity(g.m.SightMarks(c) & (grid.Opaque | grid.Transparent) / grid.Opaque)
}

// Opacities yields, row by row, each cell that is [Opaque] or [Transparent]. It reads the whole grid, unless there are none.
func (g *Grid) Opacities() iter.Seq2[Cell, Opacity] {
	return func(yield func(Cell, Opacity) bool) {
		for c := range g.m.EachMarked {
			if o := g.Opacity(c.X, c.Y); o != OpaqueIfWall && !yield(c, o) {
				return
			}
		}
	}
}
