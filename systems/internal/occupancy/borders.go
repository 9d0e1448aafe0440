package occupancy

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Borders is what a cell has on its sides, and whether light passes it.
type Borders struct {
	Fences, Curtains search.Sides
	Opaque           bool
}

// Bordered reports whether the level may have a border or an opacity.
func (m *Map) Bordered() bool { return m.bordered }

// noteBorders follows a change of the whole level. A class of its own may block cells that light passes, or the reverse.
func (m *Map) noteBorders(own *search.Class) {
	m.bordered = true
	if own.Costs != nil || own.Others != 0 || own.IgnoreWalls || own.Within|own.Avoids != 0 {
		return
	}
	for range m.level.Borders() {
		return
	}
	for range m.level.Opacities() {
		return
	}
	m.bordered = false
}

func (m *Map) bordersOf(c search.Cell) Borders {
	b := Borders{Opaque: m.level.BlocksSight(c.X, c.Y)}
	if m.level.Border(c.X, c.Y, search.AllSides) == search.NoBorder {
		return b
	}
	b.Fences = m.level.Fences(c.X, c.Y)
	for side := search.East; side <= search.North; side <<= 1 {
		b.Curtains |= side * search.Sides(store.Bit(m.level.Border(c.X, c.Y, side)&search.Curtain != 0))
	}
	return b
}

// borderEdited copies a cell's borders to the views that heed walls.
func (m *Map) borderEdited(c search.Cell) {
	m.wallsBuilt = m.wallsBuilt || m.level.Fences(c.X, c.Y)&^m.edited.Fences != 0
	for i := range m.views {
		for side := search.East; side <= search.North && m.views[i].heedsWalls(); side <<= 1 {
			_ = m.views[i].grid.SetBorder(c.X, c.Y, side, m.level.Border(c.X, c.Y, side)) // the level has just taken it
		}
	}
}

// opacityEdited is borderEdited for a cell's opacity.
func (m *Map) opacityEdited(c search.Cell) {
	for i := range m.views {
		if v := &m.views[i]; v.heedsWalls() {
			_ = v.grid.SetOpacity(c.X, c.Y, m.level.Opacity(c.X, c.Y))
			m.copyAccess(v, c) // a door may have swung
		}
	}
}

// clearBorders takes from a copy of the level what goes with its walls.
func (m *Map) clearBorders(grid *search.Grid) {
	for at := range m.level.Borders() {
		_ = grid.SetBorder(at.Cell.X, at.Cell.Y, at.Side, search.NoBorder) // the level has the same cells
	}
	for c := range m.level.Opacities() {
		_ = grid.SetOpacity(c.X, c.Y, search.OpaqueIfWall)
	}
}

func (v *View) heedsWalls() bool { return v.solid&components.Walls != 0 }

// fenceEffect returns what a change of a cell does in the view by its fences.
func (v *View) fenceEffect(c *Change) Effect {
	was, is := c.Before.Fences, c.After.Fences
	if was == is || !v.heedsWalls() {
		return 0
	}
	return Closes*Effect(store.Bit(is&^was != 0)) | Opens*Effect(store.Bit(was&^is != 0))
}

// Reveals reports whether a change lets light pass where it did not.
func (c *Change) Reveals() bool {
	return c.Before.Opaque && !c.After.Opaque || c.Before.Curtains&^c.After.Curtains != 0
}
