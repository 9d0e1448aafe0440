package occupancy

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
)

// hierarchyKey is all that sets one hierarchy apart. Teams share those of lasting views.
type hierarchyKey struct {
	view  ViewID
	moves search.Moves
	size  int
}

// ledger is what is saved of a hierarchy: which of its parts have been paid for, as of the latest snapshot.
type ledger struct {
	hierarchyKey
	paid []uint64
}

type hierarchy struct {
	hierarchyKey
	*search.Hierarchy
	grid *search.Grid
}

// Lasting returns the viewer that sees only what stays put of what this one sees: walls, terrain and such obstacles as buildings.
func (v Viewer) Lasting() Viewer {
	return Viewer{Ignores: v.Ignores, UpTo: Resting, Team: everyTeam, Class: v.Class}
}

// Hierarchy returns that of a view for a kind of mover, making it on first use.
func (m *Map) Hierarchy(view ViewID, moves search.Moves, size int) *search.Hierarchy {
	key, grid := hierarchyKey{view, moves, size}, m.View(view).grid
	i := slices.IndexFunc(m.hierarchies, func(h hierarchy) bool { return h.hierarchyKey == key })
	if i < 0 {
		i, m.hierarchies = len(m.hierarchies), append(m.hierarchies, hierarchy{key, search.NewHierarchy(grid, moves, size), grid})
	}
	return m.hierarchies[i].Hierarchy
}

// HasHierarchy reports whether a view has one for a kind of mover.
func (m *Map) HasHierarchy(viewer Viewer, moves search.Moves, size int) bool {
	return slices.ContainsFunc(m.hierarchies, func(h hierarchy) bool {
		return h.moves == moves && h.size == size && m.View(h.view).Viewer == viewer
	})
}

// CountHierarchies returns how many are in use.
func (m *Map) CountHierarchies() int { return len(m.hierarchies) }

// Hierarchies yields those in use.
func (m *Map) Hierarchies(yield func(*search.Hierarchy) bool) {
	for _, h := range m.hierarchies {
		if !yield(h.Hierarchy) {
			return
		}
	}
}

// NoteLedgers must come before the state is copied for a snapshot.
func (m *Map) NoteLedgers() {
	m.NoteRooms()
	m.ledgers = slices.Grow(m.ledgers[:0], len(m.hierarchies))[:len(m.hierarchies)]
	for i, h := range m.hierarchies {
		m.ledgers[i] = ledger{h.hierarchyKey, append(m.ledgers[i].paid[:0], h.Ledger()...)}
	}
}

// restoreHierarchies leaves just those that have ledgers. It builds what those have paid for, so that no tick has to.
func (m *Map) restoreHierarchies() {
	m.hierarchies = slices.DeleteFunc(m.hierarchies, func(h hierarchy) bool {
		return !slices.ContainsFunc(m.ledgers, func(l ledger) bool { return l.hierarchyKey == h.hierarchyKey }) || h.grid != m.View(h.view).grid
	})
	for _, l := range m.ledgers {
		m.Hierarchy(l.view, l.moves, l.size).SetLedger(l.paid)
	}
}

func (m *Map) validLedgers() bool {
	const most, mostCells = 1 << 10, 1 << 27
	return len(m.ledgers) <= min(most, mostCells/m.Size()) && !slices.ContainsFunc(m.ledgers, func(l ledger) bool { return !m.HasView(l.view) || l.moves > search.Eight || l.size < 1 })
}
