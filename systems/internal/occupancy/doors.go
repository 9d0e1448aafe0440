package occupancy

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// A mover that comes to a shut door knocks, and stands until it is ajar. The door shuts once it has been
// left alone for a while. No route hears of either, as a door that is ajar bars just whom it did.

// LingerTicks is how long a door stays ajar after the last mover has left it.
const LingerTicks = 30

// Swing is a door that a mover has had opened. Snapshot files hold it by the names of its fields.
type Swing struct {
	Cell geom.Packed
	// Until is the tick on which it is ajar or, once it has Opened, the last on which it is.
	Until  int
	Opened bool
}

// HasDoors reports whether the map has any.
func (m *Map) HasDoors() bool { return m.hasDoors }

// Delays reports whether a cell is a door that a mover must wait for. One that bars it is an obstacle like any other.
// Workers may ask it.
func (m *Map) Delays(class uint8, ignores layers, c search.Cell) bool {
	door, ok := m.level.Door(c.X, c.Y)
	return ok && isSlow(door) && m.opens(class, ignores, door)
}

func isSlow(d search.Door) bool { return d.State == search.DoorShut && d.Ticks > 0 }

// opens reports whether a mover goes through a door by opening it.
func (m *Map) opens(class uint8, ignores layers, d search.Door) bool {
	rules := m.Class(class)
	return ignores&components.Walls == 0 && !rules.ignoresWalls && d.Bars&rules.tags == 0
}

// Knock has a wrapped cell's door, if any, open for a mover or stay open. It reports whether the mover must wait.
func (m *Map) Knock(view ViewID, c search.Cell, by donburi.Entity) (wait bool) {
	door, ok := m.level.Door(c.X, c.Y)
	if v := m.View(view); !ok || !m.opens(v.Class, v.Ignores, door) {
		return false
	}
	if i, swinging := m.findSwing(c); swinging {
		m.holdAjar(&m.swings[i])
	} else if door.State == search.DoorShut {
		m.swings = slices.Insert(m.swings, i, Swing{Cell: geom.Pack(c), Until: m.clock.Now() + door.Ticks})
		m.swung = append(m.swung, components.DoorSwing{Cell: c, Opens: true, Entity: by, Ticks: door.Ticks})
	}
	return isSlow(door)
}

// HoldDoor keeps a cell's door, if any, from shutting on a mover that stands there.
func (m *Map) HoldDoor(c search.Cell) {
	if _, ok := m.level.Door(c.X, c.Y); ok {
		if i, swinging := m.findSwing(c); swinging {
			m.holdAjar(&m.swings[i])
		}
	}
}

func (m *Map) findSwing(c search.Cell) (int, bool) {
	return slices.BinarySearchFunc(m.swings, geom.Pack(c), func(s Swing, at geom.Packed) int { return cmp.Compare(s.Cell, at) })
}

func (m *Map) holdAjar(s *Swing) {
	if s.Opened {
		s.Until = m.clock.Now() + LingerTicks
	}
}

// SwingDoors ends the Move phase. It returns the doors that began to open in that, and then those that it has shut.
func (m *Map) SwingDoors() []components.DoorSwing {
	kept := m.swings[:0]
	for _, s := range m.swings {
		if m.advance(&s) {
			kept = append(kept, s)
		}
	}
	swung := m.swung
	m.swings, m.swung = kept, swung[:0]
	return swung
}

// advance gives a door its state for the next tick, and reports whether there is more to its swing.
func (m *Map) advance(s *Swing) bool {
	c, now := s.Cell.Cell(), m.clock.Now()
	door, ok := m.level.Door(c.X, c.Y)
	switch {
	case !ok || door.State == search.DoorOpen || (door.State == search.DoorAjar) != s.Opened:
		return false // the game has taken it over
	case !s.Opened && now+1 >= s.Until:
		door.State, s.Opened = search.DoorAjar, true
		m.holdAjar(s)
	case s.Opened && m.first[m.Index(c)] != 0:
		m.holdAjar(s)
	case s.Opened && now >= s.Until:
		door.State, s.Opened = search.DoorShut, false
		m.swung = append(m.swung, components.DoorSwing{Cell: c, Ticks: door.Ticks})
		_ = m.level.SetDoor(c.X, c.Y, door) // it was valid
		return false
	}
	_ = m.level.SetDoor(c.X, c.Y, door)
	return true
}

func validSwings(swings []Swing, space geom.Space) bool {
	for i, s := range swings {
		if !space.Holds(s.Cell) || i > 0 && s.Cell <= swings[i-1].Cell {
			return false
		}
	}
	return true
}
