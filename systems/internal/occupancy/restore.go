package occupancy

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Restored finds each cell's occupants and draws the views again, once the level and the state have been restored.
func (m *Map) Restored() {
	m.removals = -1 // nothing says that every body's entity was there
	m.findFirstOccupants()
	clear(m.journal.edited)
	for _, edit := range m.journal.edits {
		m.journal.mark(m.Index(edit.At.Cell()))
	}
	for id := range m.views {
		m.drawView(ViewID(id))
	}
	m.restoreHierarchies()
	m.restoreReaches()
	m.restoreRooms()
	m.swung = m.swung[:0]
}

// findFirstOccupants uses that every occupant of a cell but the first is the next of another, and so cancels out.
func (m *Map) findFirstOccupants() {
	clear(m.first)
	bodies := m.Bodies()
	for slot := range bodies {
		for i := bodies[slot].cells; i != 0; i = m.occupants.At(i).nextOfBody {
			node := m.occupants.At(i)
			m.first[m.Index(node.cell.Cell())] ^= i ^ node.nextInCell
		}
	}
}

// Suits reports whether a field from a file is empty, or of the map's size.
func (m *Map) Suits(f *search.Field) bool {
	width, height := f.Size()
	return width == 0 || width == m.Width && height == m.Height
}

// HasView reports whether a number from a file is that of a view.
func (m *Map) HasView(id ViewID) bool { return store.In(id, m.views) }

// Valid reports whether state from a file is safe to use, as far as [Map.Save] does not show it.
func (m *Map) Valid() bool {
	const mostViews, mostCells = 1 << 12, 1 << 29
	return m.Space == geom.SpaceOf(m.level) && len(m.views) <= mostViews && int64(len(m.views))*int64(m.Size()) <= mostCells &&
		!slices.ContainsFunc(m.views, func(v View) bool { return v.UpTo >= mobilities }) && !m.moving &&
		m.validBodies() && m.validOccupants() && m.validTargets() && m.validJournal() && m.validLedgers()
}

func (m *Map) validBodies() bool {
	if !m.bodies.Valid() {
		return false
	}
	for slot, b := range m.Bodies() {
		if b.Entity != m.bodies.Entity(int32(slot)) || b.Entity != donburi.Null && int(b.Slot) != slot || b.expected != m.Confine(b.expected) ||
			b.legCount != 0 && (b.legCount < 0 || !store.In(b.firstLeg, m.legs) || !store.In(b.legCount, m.legs[b.firstLeg:])) {
			return false
		}
	}
	return true
}

// validOccupants finds each occupant once among its body's and once among its cell's.
func (m *Map) validOccupants() bool {
	ofBody, valid := m.occupants.Census()
	inCell := slices.Clone(ofBody)
	for _, b := range m.Bodies() {
		for i := b.cells; i != 0; i = m.occupants.At(i).nextOfBody {
			if !ofBody.Claim(i) || m.occupants.At(i).body != b.Slot || !m.Holds(m.occupants.At(i).cell) {
				return false
			}
		}
	}
	m.findFirstOccupants()
	for cell, i := range m.first {
		for ; i != 0; i = m.occupants.At(i).nextInCell {
			if !inCell.Claim(i) || m.Index(m.occupants.At(i).cell.Cell()) != cell {
				return false
			}
		}
	}
	return valid && ofBody.Whole() && inCell.Whole()
}

// validTargets finds each listed body where it says that it is.
func (m *Map) validTargets() bool {
	unlisted := 0
	for _, b := range m.Bodies() {
		unlisted += int(store.Bit(b.listed != 0))
	}
	layersSeen := map[layers]bool{}
	for _, list := range m.targets {
		for i, slot := range list.slots {
			if !store.In(slot, m.Bodies()) || int(m.Body(slot).listed) != i+1 || m.Body(slot).Layer != list.layer {
				return false
			}
		}
		layersSeen[list.layer] = true
		unlisted -= len(list.slots)
	}
	return unlisted == 0 && len(layersSeen) == len(m.targets)
}

func (m *Map) validJournal() bool {
	j := &m.journal
	offMap := func(c Change) bool { return !m.Holds(c.At) || !m.Holds(c.To) || c.Kind > ClassChange }
	return j.dropped >= 0 && int64(j.dropped) < 1<<60 && j.handed >= 0 && j.handed <= len(j.log) &&
		!slices.ContainsFunc(j.edits, offMap) && !slices.ContainsFunc(j.log, offMap)
}
