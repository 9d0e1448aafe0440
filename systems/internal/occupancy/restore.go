package occupancy

import (
	"fmt"

	"github.com/hud-asteroids/engine/search"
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
