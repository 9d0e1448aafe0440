package step

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// Parted reports whether a fence stands between two cells that touch, or ends at the corner that they share. Both are unwrapped.
func (m Model) Parted(a, b search.Cell) bool {
	return m.Grid.Fenced() && m.Grid.Fences(a.X, a.Y)|m.Grid.Fences(b.X, b.Y) != 0 && geom.FenceIn(m.Grid, geom.Square(a, 1).Union(geom.Square(b, 1)))
}

// touchesPastFences is Reaches with no gap, for a square that has a fence at hand.
func (m Model) touchesPastFences(own, area geom.Area) bool {
	for y := own.Top - 1; y <= own.Bottom+1; y++ {
		for x := own.Left - 1; x <= own.Right+1; x++ {
			near := search.Cell{X: min(max(x, own.Left), own.Right), Y: min(max(y, own.Top), own.Bottom)}
			sealed := x != near.X && y != near.Y && m.Walls.Blocked(near.X, y) && m.Walls.Blocked(x, near.Y)
			if far, ok := m.Cell(x, y); ok && m.Contains(area, far) && !sealed && !m.Parted(near, search.Cell{X: x, Y: y}) {
				return true
			}
		}
	}
	return false
}

// atFenceGap reports whether a cell has a side in a narrow gap that a fence bounds: a gateway, or the way between two fences.
func (m Model) atFenceGap(c search.Cell) bool {
	if !geom.FenceIn(m.Ground, geom.Square(c, 2*chokeWidth+1)) {
		return false
	}
	for side := range 4 {
		if open, _ := m.crossable(c, side); !open {
			continue
		}
		before, fenceBefore := m.gapBeside(c, side, (side+1)%4)
		after, fenceAfter := m.gapBeside(c, side, (side+3)%4)
		if before+after < chokeWidth && (fenceBefore || fenceAfter) {
			return true
		}
	}
	return false
}

// crossable reports whether the ground lets a side of a cell be crossed, and whether that has a fence.
func (m Model) crossable(c search.Cell, side int) (open, fenced bool) {
	next, fenced := geom.Around(c)[side], m.Ground.Fences(c.X, c.Y)>>side&1 != 0
	return !fenced && !m.Ground.Blocked(c.X, c.Y) && !m.Ground.Blocked(next.X, next.Y), fenced
}

// gapBeside counts the cells in a row from c whose same side can be crossed too, and reports whether a fence ends them.
func (m Model) gapBeside(c search.Cell, side, along int) (cells int, fenced bool) {
	for ; cells < chokeWidth; cells++ {
		if _, fenced := m.crossable(c, along); fenced {
			return cells, true
		}
		c = geom.Around(c)[along]
		if open, fenced := m.crossable(c, side); !open {
			return cells, fenced
		}
	}
	return cells, false
}
