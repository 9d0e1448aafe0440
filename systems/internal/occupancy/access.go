package occupancy

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// access is what may close a cell to a class, other than terrain and obstacles.
type access struct {
	zones search.Zones
	bars  uint32 // of its door, unless that is held open
}

func (m *Map) accessAt(c search.Cell) access {
	a := access{zones: m.level.Zones(c.X, c.Y)}
	if door, _ := m.level.Door(c.X, c.Y); door.State != search.DoorOpen {
		a.bars = door.Bars
	}
	return a
}

// noteDoors follows a door being added or removed.
func (m *Map) noteDoors() {
	m.hasDoors = false
	for range m.level.Doors() {
		m.hasDoors, m.restricted = true, true
		break
	}
}

// noteAccess follows a change of the whole level.
func (m *Map) noteAccess() {
	m.restricted = false
	for range m.level.ZonedCells() {
		m.restricted = true
		break
	}
	m.noteDoors()
}

// HeedsZones reports whether a class is kept within any zone, or out of any.
func (m *Map) HeedsZones(class uint8) bool {
	return class != 0 && m.Class(class).within|m.Class(class).avoids != 0
}

// OutOfZone reports whether a cell is in none of the zones that a class is kept within, or in one that it avoids.
func (m *Map) OutOfZone(class uint8, c search.Cell) bool {
	if !m.HeedsZones(class) || !m.Has(c) {
		return false
	}
	rules := m.Class(class)
	return zoneTrouble(m.level.Zones(c.X, c.Y), rules.within, rules.avoids) != 0
}

// zoneTrouble returns what is wrong with a cell's zones, for a class that is kept within some and avoids others.
func zoneTrouble(zones, within, avoids search.Zones) (trouble step.Trouble) {
	if within != 0 && zones&within == 0 {
		trouble = step.Outside
	}
	if zones&avoids != 0 {
		trouble |= step.Avoided
	}
	return trouble
}

// copyAccess gives a view's grid the zones and the door of a cell of the level.
func (m *Map) copyAccess(v *View, c search.Cell) {
	v.grid.SetZones(c.X, c.Y, m.level.Zones(c.X, c.Y))
	if door, ok := m.level.Door(c.X, c.Y); ok && v.heedsWalls() {
		_ = v.grid.SetDoor(c.X, c.Y, door) // the level has taken it
	} else {
		v.grid.RemoveDoor(c.X, c.Y)
	}
}

// denial returns what is wrong for the view with a cell's terrain, zones and door.
func (v *View) denial(c *Contents) (trouble step.Trouble) {
	trouble = zoneTrouble(c.zones, v.within, v.avoids)
	if v.costs[c.Cost] == search.Forbidden {
		trouble |= step.Forbidden
	}
	if c.bars&v.tags != 0 && v.heedsWalls() {
		trouble |= step.Barred
	}
	return trouble
}
