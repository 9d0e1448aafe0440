package occupancy

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Revision counts the edits of a view that the log of cells does not show: those of one-way
// cells, links and classes. A reader that finds it changed looks at all its routes again.
type Revision struct {
	// Tighter counts the edits that closed a way or made one dearer, and Easier the opposite.
	Tighter, Easier uint32
}

func (m *Map) revise(v *View, tighter, easier bool) {
	v.revision.Tighter += uint32(store.Bit(tighter))
	v.revision.Easier += uint32(store.Bit(easier))
	m.costEdits++
}

// HasPassages reports whether the map has, or has had, a one-way cell or a link.
func (m *Map) HasPassages() bool { return m.passages }

func hasPassages(g *search.Grid) bool {
	for range g.Links() {
		return true
	}
	for range g.OneWayCells() {
		return true
	}
	return false
}

// SetExits says by which sides routes may leave a cell.
func (m *Map) SetExits(x, y int, exits search.Sides) {
	if m.level.Exits(x, y) == exits {
		return
	}
	m.passages = true
	m.dropAllTables()
	m.level.SetExits(x, y, exits)
	for i := range m.views {
		v := &m.views[i]
		was := v.grid.Exits(x, y)
		v.grid.SetExits(x, y, exits)
		is := v.grid.Exits(x, y)
		m.revise(v, was&^is != 0, is&^was != 0)
	}
}

// SetLink adds a link, or replaces the one with the same ends.
func (m *Map) SetLink(link search.Link) error {
	if err := m.level.SetLink(link); err != nil {
		return err
	}
	m.passages = true
	m.dropAllTables()
	m.editLink(link.From, link.To, func(g *search.Grid) { _ = g.SetLink(link) }) // the map has just taken it
	return nil
}

// RemoveLink removes a link, and reports whether there was one.
func (m *Map) RemoveLink(from, to search.Cell) bool {
	m.dropAllTables()
	m.editLink(from, to, func(g *search.Grid) { g.RemoveLink(from, to) })
	return m.level.RemoveLink(from, to)
}

func (m *Map) editLink(from, to search.Cell, edit func(*search.Grid)) {
	price := func(g *search.Grid) int {
		if link, ok := g.Link(from, to); ok && g.CanTake(link) {
			return link.Cost
		}
		return math.MaxInt
	}
	for i := range m.views {
		v := &m.views[i]
		was := price(v.grid)
		edit(v.grid)
		m.revise(v, price(v.grid) > was, price(v.grid) < was)
	}
}

// Crossing is an agent setting out over a link, or coming off it. Package systems publishes it.
type Crossing struct {
	Entity   donburi.Entity
	From, To search.Cell
	Ticks    int
	Done     bool
}
