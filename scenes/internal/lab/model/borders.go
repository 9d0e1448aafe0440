package model

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search"
)

// Corner names a point at which four cells meet, by the cell below it and to its right.
type Corner search.Cell

// CornerNear returns the corner nearest to a place on a map of squares.
func CornerNear(x, y float64) Corner { return Corner{X: int(math.Round(x)), Y: int(math.Round(y))} }

// DrawThinWall follows the borders of cells from one corner to another, without gaps. It fails on hexes.
func (b *Board) DrawThinWall(from, to Corner) error {
	line := search.Square.Line(nil, search.Cell(from), search.Cell(to))
	for i, end := range line[1:] {
		start, side := line[i], search.West
		if start.Y == end.Y {
			side = search.North
		}
		if err := b.setBorder(search.Cell{X: min(start.X, end.X), Y: min(start.Y, end.Y)}, side, search.ThinWall); err != nil {
			return err
		}
	}
	return nil
}

// CycleBorder makes the border nearest to a place a thin wall, then a fence, then a curtain, and then takes it away. It fails on hexes.
func (b *Board) CycleBorder(x, y float64) error {
	corner := CornerNear(x, y)
	c, side := search.Cell{X: int(math.Floor(x)), Y: corner.Y}, search.North
	if math.Abs(x-float64(corner.X)) < math.Abs(y-float64(corner.Y)) {
		c, side = search.Cell{X: corner.X, Y: int(math.Floor(y))}, search.West
	}
	order := []search.Border{search.NoBorder, search.ThinWall, search.Fence, search.Curtain}
	return b.setBorder(c, side, order[(slices.Index(order, b.Grid.Border(c.X, c.Y, side))+1)%len(order)])
}

func (b *Board) setBorder(c search.Cell, side search.Sides, border search.Border) error {
	was := b.Grid.Border(c.X, c.Y, side)
	if _, inside := b.Grid.Wrap(c); !inside {
		return nil
	}
	err := b.Grid.SetBorder(c.X, c.Y, side, border)
	if b.Grid.Border(c.X, c.Y, side) != was {
		b.noteEdit()
	}
	return err
}

// clearBorders takes away the borders of a cell of the map, and its opacity.
func (b *Board) clearBorders(c search.Cell) {
	_ = b.setBorder(c, search.AllSides, search.NoBorder) // which every cell takes
	if b.Grid.Opacity(c.X, c.Y) != search.OpaqueIfWall {
		_ = b.Grid.SetOpacity(c.X, c.Y, search.OpaqueIfWall) // likewise
		b.noteEdit()
	}
}
