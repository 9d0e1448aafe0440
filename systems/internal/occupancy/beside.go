package occupancy

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// AppendBeside appends the cells on which the square of an agent of a size shares a side with a cell, and does not cover it.
// It leaves out the sides that have a fence on the agent's grid. The agent may not fit on the rest.
func (m *Map) AppendBeside(buf []search.Cell, grid *search.Grid, c search.Cell, size int) []search.Cell {
	c, inside := m.Cell(c.X, c.Y)
	for side, next := range geom.Around(c) {
		if !inside || grid.Fences(c.X, c.Y)>>side&1 != 0 {
			continue
		}
		// Of those that cover the neighbour, only the farthest column or row leaves the cell free.
		stands := geom.StandsCovering(next, size)
		switch search.Sides(1) << side {
		case search.East:
			stands.Left = stands.Right
		case search.South:
			stands.Top = stands.Bottom
		case search.West:
			stands.Right = stands.Left
		default:
			stands.Bottom = stands.Top
		}
		for stand := range m.Cells(stands) {
			if !m.Torus || !m.Contains(geom.Square(stand, size), c) {
				buf = append(buf, stand)
			}
		}
	}
	return buf
}

// IsBeside reports whether AppendBeside lists a stand.
func (m *Map) IsBeside(grid *search.Grid, stand search.Cell, size int, c search.Cell) bool {
	var few [16]search.Cell
	return slices.Contains(m.AppendBeside(few[:0], grid, c, size), stand)
}
