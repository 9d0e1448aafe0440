package sight

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Medium is what stops a straight line: one of light, or of something solid.
type Medium struct {
	*grid.Map
	floor layout.Bitmap // the cells that are not walls
	// marks is by index, or nil. The low bits are the sides that stop a line, and those in opacity overrule the floor.
	marks   []uint8
	opacity uint8
}

// Light returns the medium of sight, given the cells that are not walls. No class has a say in it.
func Light(g *grid.Map, floor layout.Bitmap) Medium {
	if p := g.Passages; p.SightCells > 0 {
		return Medium{g, floor, p.Sight, ^grid.AllSides}
	}
	return Medium{Map: g, floor: floor}
}

// Solid returns the medium of what the map's class cannot walk through.
func Solid(g *grid.Map) Medium {
	if g.HasFences() {
		return Medium{Map: g, floor: g.Rows, marks: g.Passages.Closed}
	}
	return Medium{Map: g, floor: g.Rows}
}

// index returns that of a cell, or of a guard if it is outside a bounded map.
func (m *Medium) index(x, y int) int {
	if s := &m.Shape; uint(x) >= uint(s.Width) || uint(y) >= uint(s.Height) {
		if s.Topology != layout.Torus {
			return 0
		}
		x, y = hot.Modulo(x, s.Width), hot.Modulo(y, s.Height)
	}
	return layout.Margin + (y+1)*m.Pitch + x
}

// Stops reports whether a cell stops light, given its marks and whether it is free of a wall.
func Stops(marks uint8, floor bool) bool {
	return marks&(grid.Opaque|grid.ShutDoor) != 0 || !floor && marks&grid.Transparent == 0
}

// stops reports whether the cell at an index stops a line.
func (m *Medium) stops(i int) bool {
	if i < len(m.marks) {
		return Stops(m.marks[i]&m.opacity, m.floor.Has(i))
	}
	return !m.floor.Has(i)
}

// isWall reports whether the cell at an index stops a line and has no room for anybody.
func (m *Medium) isWall(i int) bool { return m.stops(i) && !m.floor.Has(i) }

// sidesToward returns the sides by which a step leaves its cell.
func sidesToward(x, y int) uint8 {
	return [3]uint8{1 << grid.West, 0, 1 << grid.East}[x+1] | [3]uint8{1 << grid.North, 0, 1 << grid.South}[y+1]
}

// parts reports whether a border stops a line between neighbouring squares. Between diagonal ones the end of a border does.
func (m *Medium) parts(a, b layout.Cell) bool {
	x, y := b.X-a.X, b.Y-a.Y
	return m.marks[m.index(a.X, a.Y)]&sidesToward(x, y) != 0 || m.marks[m.index(b.X, b.Y)]&sidesToward(-x, -y) != 0
}
