package occupancy

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Class is how one kind of mover prices terrain, and how fast it is on each.
type Class struct {
	costs  [256]int16 // by terrain; search.Forbidden where it cannot go
	speeds [256]fixed
	tags   uint32
	// set is false for a number that names no class, which moves as class 0 does.
	set, ignoresWalls, ignoresExits, slows bool
}

// MaxSpeedFactor is the most by which terrain multiplies a speed.
const MaxSpeedFactor = 16 * one

var plainClass, _ = compile(search.Class{}, nil)

func compile(rules search.Class, speeds map[uint8]fixed) (Class, error) {
	// A strip of every terrain, so that search alone says what a class means.
	strip, _ := search.NewGrid(256, 1, search.Bounded)
	for terrain := range 256 {
		strip.SetCost(terrain, 0, uint8(terrain))
	}
	if err := strip.SetClass(rules); err != nil {
		return Class{}, err
	}
	c := Class{tags: rules.Tags, set: true, ignoresWalls: rules.IgnoreWalls, ignoresExits: rules.IgnoreExits}
	for terrain := range 256 {
		c.costs[terrain], c.speeds[terrain] = int16(strip.Cost(terrain, 0)), one
		if strip.Blocked(terrain, 0) {
			c.costs[terrain] = search.Forbidden
		}
		if factor, ok := speeds[uint8(terrain)]; ok {
			if factor < one/256 || factor > MaxSpeedFactor {
				return Class{}, fmt.Errorf("the speed on terrain %d is %g times the usual: want 1/256 to 16, or forbid the terrain in Costs", terrain, factor.Float64())
			}
			c.speeds[terrain], c.slows = factor, true
		}
	}
	return c, nil
}

// Rules returns the class as search takes it.
func (c *Class) Rules() search.Class {
	rules := search.Class{Costs: map[uint8]int{}, IgnoreWalls: c.ignoresWalls, IgnoreExits: c.ignoresExits, Tags: c.tags}
	for terrain, cost := range c.costs {
		if int(cost) != terrain {
			rules.Costs[uint8(terrain)] = int(cost)
		}
	}
	return rules
}

// Class returns a class by its number.
func (m *Map) Class(number uint8) *Class {
	if int(number) < len(m.classes) && m.classes[number].set {
		return &m.classes[number]
	}
	return &plainClass
}

// Classes returns a copy of all the classes.
func (m *Map) Classes() []Class { return slices.Clone(m.classes) }

// SetClasses gives a map that has no views yet a copy of some classes.
func (m *Map) SetClasses(classes []Class) { m.classes = slices.Clone(classes) }

// SetClass defines or changes a class, and tells its views what difference that makes.
func (m *Map) SetClass(number uint8, rules search.Class, speeds map[uint8]fixed) error {
	if number == 0 {
		return errors.New("class 0 is the map as it is: number yours from 1")
	}
	now, err := compile(rules, speeds)
	if err != nil {
		return err
	}
	before := *m.Class(number)
	m.classes = store.Extend(m.classes, int(number)+1)
	m.classes[number] = now
	for i := range m.preparations {
		if p := &m.preparations[i]; p.class == number {
			m.dropTables(p)
		}
	}
	if !slices.ContainsFunc(m.views, func(v View) bool { return v.Class == number }) {
		return nil
	}
	present := m.terrains()
	for i := range m.views {
		v := &m.views[i]
		if v.Class != number {
			continue
		}
		others := before.ignoresWalls != now.ignoresWalls || m.passages && (before.ignoresExits != now.ignoresExits || before.tags != now.tags)
		tighter, easier := others, others
		for terrain := range 256 {
			// As unsigned numbers, Forbidden is the dearest of all.
			was, is := uint16(before.costs[terrain]), uint16(now.costs[terrain])
			tighter, easier = tighter || present[terrain] && is > was, easier || present[terrain] && is < was
		}
		m.drawView(v)
		m.revise(v, tighter, easier)
	}
	return nil
}

// terrains returns which terrains are on the map, or were before edits that readers may not have seen.
func (m *Map) terrains() (present [256]bool) {
	for c := range m.Cells(m.All()) {
		present[m.level.Terrain(c.X, c.Y)] = true
	}
	for _, changes := range [2][]Change{m.journal.edits, m.journal.log} {
		for _, c := range changes {
			present[c.Before.Cost] = true
		}
	}
	return present
}

// SpeedFactor returns what a class's speed is multiplied by on its way into a cell.
func (m *Map) SpeedFactor(class uint8, c search.Cell) fixed {
	if rules := m.Class(class); rules.slows {
		return rules.speeds[m.level.Terrain(c.X, c.Y)]
	}
	return one
}
