package occupancy

import (
	"math"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// onEdit hears of every edit of the level, whoever makes it. It tells the journal, and keeps the views in step.
func (m *Map) onEdit(e search.Edit) {
	switch {
	case m.restoring:
		return
	case e.Kind == search.GridEdit:
		panic("systems: the engine's map cannot be replaced, or given another class or topology: pass a new map to Reset")
	case e.Kind == search.CellEdit && !e.Done:
		m.willChange(e.Cell)
		m.edited = m.ContentsOf(e.Cell)
	case e.Kind == search.CellEdit:
		m.cellEdited(e.Cell)
	case (e.Kind == search.BorderEdit || e.Kind == search.SightEdit) && !e.Done:
		m.willChange(e.Cell)
		m.willChange(e.To)
		m.bordered = true
		m.edited = m.ContentsOf(e.Cell)
		return
	case e.Kind == search.BorderEdit:
		m.borderEdited(e.Cell)
	case e.Kind == search.SightEdit:
		m.opacityEdited(e.Cell)
		return // it changes no step
	case !e.Done:
		m.publish()
		m.journal.log = append(m.journal.log, Change{Kind: LinkChange, At: geom.Pack(e.Cell), To: geom.Pack(e.To), Was: m.termsOf(e.Cell, e.To)})
	default:
		m.journal.log[len(m.journal.log)-1].Is = m.termsOf(e.Cell, e.To)
		m.linkEdited(e.Cell, e.To)
		m.journal.repriced = m.Latest()
	}
	m.journal.editPending, m.edition = true, m.edition+1
}

func (m *Map) cellEdited(c search.Cell) {
	m.noteDoors()
	m.restricted = m.restricted || m.level.Zones(c.X, c.Y) != 0
	before, now := m.edited, m.ContentsOf(c)
	if now.Cost != before.Cost {
		m.journal.repriced = m.Latest() + 1 // its entry is yet to come
	}
	m.wallsBuilt = m.wallsBuilt || m.level.Blocked(c.X, c.Y) && now.Cost == before.Cost && now.Barred == before.Barred
	for i := range m.views {
		v := &m.views[i]
		v.grid.SetBlocked(c.X, c.Y, v.Obstructs(now))
		v.grid.SetCost(c.X, c.Y, now.Cost)
		v.grid.SetExits(c.X, c.Y, search.AllSides&^now.Barred)
		if m.restricted {
			m.copyAccess(v, c)
		}
	}
}

func (m *Map) linkEdited(from, to search.Cell) {
	link, exists := m.level.Link(from, to)
	for i := range m.views {
		if grid := m.views[i].grid; exists {
			_ = grid.SetLink(link) // the level has just taken it
		} else {
			grid.RemoveLink(from, to)
		}
	}
}

// Terms is who may take a link, and at what cost. The zero value is no link, or one that is shut.
// Snapshot files hold it by the names of its fields.
type Terms struct {
	Only uint32
	Cost uint16
	Open bool
}

func (m *Map) termsOf(from, to search.Cell) Terms {
	if link, ok := m.level.Link(from, to); ok && !link.Shut {
		return Terms{link.Only, uint16(link.Cost), true}
	}
	return Terms{}
}

// Closed is the price of a link that cannot be taken.
const Closed search.Cost = math.MaxInt64

// Price returns what a link on some terms costs in the view.
func (v *View) Price(t Terms) search.Cost {
	if !v.grid.CanTake(search.Link{Only: t.Only, Shut: !t.Open}) {
		return Closed
	}
	return search.Cost(t.Cost) * search.Straight
}

// SetLevel replaces the level with a copy of one of the same size, for a restore. [Map.Restored] must follow.
func (m *Map) SetLevel(level *search.Grid) {
	m.restoring = true
	m.level.CopyFrom(level)
	m.restoring = false
	m.noteClass()
	m.noteAccess()
}

// TakeWallsBuilt reports whether a wall has been built since the last call.
func (m *Map) TakeWallsBuilt() (built bool) {
	built, m.wallsBuilt = m.wallsBuilt, false
	return built
}
