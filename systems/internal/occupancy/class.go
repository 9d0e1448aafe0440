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
	costs          [256]int16 // by terrain; search.Forbidden where it cannot go
	speeds         [256]fixed
	tags           uint32
	within, avoids search.Zones
	// set is false for a number that names no class.
	set, ignoresWalls, ignoresExits, slows bool
}

// MaxSpeedFactor is the most by which terrain multiplies a speed.
const MaxSpeedFactor = 16 * one

var plainClass, _ = compile(search.Class{}, nil)

func compile(rules search.Class, speeds map[uint8]fixed) (Class, error) {
	speck, _ := search.NewGrid(1, 1, search.Bounded)
	if err := speck.SetClass(rules); err != nil {
		return Class{}, err
	}
	c := Class{tags: rules.Tags, within: rules.Within, avoids: rules.Avoids, set: true, ignoresWalls: rules.IgnoreWalls, ignoresExits: rules.IgnoreExits}
	for terrain := range 256 {
		c.costs[terrain], c.speeds[terrain] = int16(rules.Cost(uint8(terrain))), one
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
	rules := search.Class{Costs: map[uint8]int{}, IgnoreWalls: c.ignoresWalls, IgnoreExits: c.ignoresExits, Tags: c.tags, Within: c.within, Avoids: c.avoids}
	for terrain, cost := range c.costs {
		if int(cost) != terrain {
			rules.Costs[uint8(terrain)] = int(cost)
		}
	}
	return rules
}

// Defines reports whether a number is that of a class. A mover of any other stands still.
func (m *Map) Defines(number uint8) bool {
	return number == 0 || int(number) < len(m.classes) && m.classes[number].set
}

// Class returns a class by its number, or class 0 if there is none.
func (m *Map) Class(number uint8) *Class {
	if number != 0 && m.Defines(number) {
		return &m.classes[number]
	}
	return &plainClass
}

// HasClasses reports whether the map's classes are these.
func (m *Map) HasClasses(classes []Class) bool { return slices.Equal(m.classes, classes) }

// SetClasses gives a map that has no views yet a copy of some classes.
func (m *Map) SetClasses(classes []Class) { m.classes = slices.Clone(classes) }

// Define returns a list of classes by number, with one more or one changed. After an error the list is as it was.
func Define(classes []Class, number uint8, rules search.Class, speeds map[uint8]fixed) ([]Class, error) {
	if number == 0 {
		return classes, errors.New("class 0 is the map as it is: number yours from 1")
	}
	class, err := compile(rules, speeds)
	if err == nil {
		classes = store.Extend(classes, int(number)+1)
		classes[number] = class
	}
	return classes, err
}

// SetClass defines or changes a class, and tells the journal what difference that makes.
func (m *Map) SetClass(number uint8, rules search.Class, speeds map[uint8]fixed) (err error) {
	before, isNew := *m.Class(number), !m.Defines(number)
	if m.classes, err = Define(m.classes, number, rules, speeds); err != nil || !isNew && m.classes[number] == before {
		return err
	}
	for id := range m.views {
		if m.views[id].Class == number {
			m.drawView(ViewID(id))
		}
	}
	m.edition++
	effect := Closes | Opens | Dearer | Cheaper
	if !isNew {
		effect = m.difference(&before, &m.classes[number])
	}
	m.publish()
	m.journal.log, m.journal.editPending = append(m.journal.log, Change{Kind: ClassChange, Class: number, Effect: effect}), true
	m.journal.repriced = m.Latest()
	return nil
}

// difference returns what changing a class does on this map.
func (m *Map) difference(was, is *Class) (effect Effect) {
	if was.ignoresWalls != is.ignoresWalls || was.within != is.within || was.avoids != is.avoids || m.hasDoors && was.tags != is.tags ||
		m.hasPassages() && (was.ignoresExits != is.ignoresExits || was.tags != is.tags) {
		return Closes | Opens | Dearer | Cheaper
	}
	for terrain, present := range m.terrains() {
		if present {
			effect |= effectOf(was.price(terrain), is.price(terrain))
		}
	}
	return effect
}

func (c *Class) price(terrain int) search.Cost {
	if c.costs[terrain] == search.Forbidden {
		return Closed
	}
	return search.Cost(c.costs[terrain])
}

// hasPassages reports whether there is a one-way cell or a link, whomever it is for.
func (m *Map) hasPassages() bool {
	for range m.level.Links() {
		return true
	}
	return m.level.Directed()
}

// terrains returns which terrains are on the map, or were before edits that readers may not have seen.
func (m *Map) terrains() (present [256]bool) {
	for c := range m.Cells(m.All()) {
		present[m.level.Terrain(c.X, c.Y)] = true
	}
	for _, changes := range [2][]Change{m.journal.edits, m.journal.log} {
		for _, c := range changes {
			present[c.Before.Cost] = present[c.Before.Cost] || c.Kind == CellChange
		}
	}
	return present
}

// SpeedFactor returns what a class's speed is multiplied by on its way into a cell.
func (m *Map) SpeedFactor(class uint8, c search.Cell) fixed {
	if !m.Defines(class) {
		return 0
	}
	if rules := m.Class(class); rules.slows {
		return rules.speeds[m.level.Terrain(c.X, c.Y)]
	}
	return one
}
