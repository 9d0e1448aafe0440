package occupancy

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Restored draws the views again, once the level and the state have been restored.
func (m *Map) Restored() {
	m.removals = -1 // nothing says that every body's entity was there
	for i := range m.views {
		v := &m.views[i]
		if v.grid == nil {
			v.grid = new(search.Grid)
		}
		m.drawView(v)
	}
	m.restoreTables()
}

// SavedClass is a class as a snapshot file holds it for good. The names of the fields are its keys.
type SavedClass struct {
	Number uint8
	Rules  search.Class
	Speeds map[uint8]fixed
}

// SaveClasses describes the classes that have been set.
func (m *Map) SaveClasses() (saved []SavedClass) {
	for number := range m.classes {
		c, speeds := &m.classes[number], map[uint8]fixed{}
		for terrain, factor := range c.speeds {
			if factor != one {
				speeds[uint8(terrain)] = factor
			}
		}
		if c.set {
			saved = append(saved, SavedClass{uint8(number), c.Rules(), speeds})
		}
	}
	return saved
}

// LoadClasses returns saved classes as [Map.SetClasses] takes them.
func LoadClasses(saved []SavedClass) (classes []Class, err error) {
	for _, c := range saved {
		if int(c.Number) < max(len(classes), 1) {
			return nil, fmt.Errorf("class %d is out of order", c.Number)
		}
		classes = store.Extend(classes, int(c.Number)+1)
		if classes[c.Number], err = compile(c.Rules, c.Speeds); err != nil {
			return nil, err
		}
	}
	return classes, nil
}

// Sound reports whether state from a file is such that every loop over it ends, and its views fit in memory.
func (m *Map) Sound() bool {
	const mostViews, mostCells = 1 << 12, 1 << 29
	if m.Space != geom.SpaceOf(m.level) || len(m.first) != m.Size() || len(m.journal.edited) != (m.Size()+63)/64 ||
		len(m.views) > mostViews || int64(len(m.views))*int64(m.Size()) > mostCells || !m.soundTables() {
		return false
	}
	ofBody, sound := m.occupants.Census()
	inCell := slices.Clone(ofBody)
	for slot, b := range m.Bodies() {
		if b.Entity == donburi.Null {
			sound = sound && b == Body{} && m.bodies.Entity(int32(slot)) == donburi.Null
		} else {
			sound = sound && int(b.Slot) == slot && b.Entity == m.bodies.Entity(b.Slot) && b.Mobility < mobilities && b.Shape == geom.LimitShape(b.Shape)
		}
		for i := b.cells; sound && i != 0; i = m.occupants.At(i).nextOfBody {
			sound = ofBody.Claim(i) && m.occupants.At(i).body == b.Slot
		}
	}
	for cell, i := range m.first {
		for ; sound && i != 0; i = m.occupants.At(i).nextInCell {
			sound = inCell.Claim(i) && m.occupants.At(i).cell == geom.Pack(search.Cell{X: cell % m.Width, Y: cell / m.Width})
		}
	}
	return sound && ofBody.Whole() && inCell.Whole() && !slices.ContainsFunc(m.views, func(v View) bool { return v.UpTo >= mobilities })
}

// soundTables reports whether the tables that a file asks for are within the limit.
func (m *Map) soundTables() bool {
	room := m.tableBytes / m.Size()
	for _, p := range m.preparations {
		bytes := p.recipe.bytesPerCell
		if bytes < 0 || bytes > room || bytes == 0 && p.stage != unprepared || len(p.undo) > maxUndo {
			return false
		}
		room -= bytes
	}
	return len(m.preparations) <= len(m.views)*2
}
