package grid

import (
	"slices"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Access is what closes cells to some classes, whatever their terrain: zones and doors.
type Access struct {
	zones      []uint32 // by index, once there are any
	zonedCells int
	hasDoor    layout.Bitmap // likewise
	Doors      []Door        // in order of Index
}

// Door is a door in its place. The public search.Door explains its fields.
type Door struct {
	Index int
	Bars  uint32
	State uint8
	Ticks int
}

// HeldOpen is the State of a door that bars nobody.
const HeldOpen = 2

// ZonesAt returns the zones of a cell.
func (a *Access) ZonesAt(index int) uint32 {
	if a.zonedCells == 0 {
		return 0
	}
	return a.zones[index]
}

// ZonedCells returns how many cells are in any zone.
func (a *Access) ZonedCells() int { return a.zonedCells }

// SetZones sets what ZonesAt returns. The caller sees to the open cells.
func (g *Map) SetZones(index int, zones uint32) {
	a := &g.Passages.Access
	a.zones = zeroedOnce(a.zones, g.Indexes())
	a.zonedCells += hot.OneIf(zones != 0) - hot.OneIf(a.zones[index] != 0)
	a.zones[index] = zones
}

// HasDoor reports whether a cell is a door.
func (a *Access) HasDoor(index int) bool { return len(a.Doors) > 0 && a.hasDoor.Has(index) }

func (a *Access) findDoor(index int) (int, bool) {
	return slices.BinarySearchFunc(a.Doors, index, func(d Door, index int) int { return d.Index - index })
}

// DoorAt returns the door of a cell, or nil. It lasts until the next edit.
func (a *Access) DoorAt(index int) *Door {
	if !a.HasDoor(index) {
		return nil
	}
	at, _ := a.findDoor(index)
	return &a.Doors[at]
}

// SetDoor adds or replaces a door. The caller sees to the open cells.
func (g *Map) SetDoor(d Door) {
	a := &g.Passages.Access
	a.hasDoor = zeroedOnce(a.hasDoor, len(g.Rows))
	if at, exists := a.findDoor(d.Index); exists {
		a.Doors[at] = d
	} else {
		a.Doors = slices.Insert(a.Doors, at, d)
		a.hasDoor.Flip(d.Index)
	}
}

// RemoveDoor undoes SetDoor.
func (a *Access) RemoveDoor(index int) {
	at, _ := a.findDoor(index)
	a.Doors = slices.Delete(a.Doors, at, at+1)
	a.hasDoor.Flip(index)
}

// HeedsAccess reports whether a zone or a door could close a cell to the class.
func (c *Class) HeedsAccess() bool { return c.Within|c.Avoids != 0 || c.Tags != 0 && !c.IgnoresWalls }

// Denies reports whether a cell's zones or its door close it to the class.
func (g *Map) Denies(index int) bool {
	c, a := &g.Class, &g.Passages.Access
	if zones := a.ZonesAt(index); c.Within != 0 && zones&c.Within == 0 || zones&c.Avoids != 0 {
		return true
	}
	d := a.DoorAt(index)
	return d != nil && d.State != HeldOpen && d.Bars&c.Tags != 0 && !c.IgnoresWalls
}

func (a *Access) copyFrom(src *Access) {
	a.zones, a.zonedCells = append(a.zones[:0], src.zones...), src.zonedCells
	a.hasDoor, a.Doors = append(a.hasDoor[:0], src.hasDoor...), append(a.Doors[:0], src.Doors...)
}

func (a *Access) equal(other *Access) bool {
	return slices.Equal(a.Doors, other.Doors) && a.zonedCells == other.zonedCells && (a.zonedCells == 0 || slices.Equal(a.zones, other.zones))
}
