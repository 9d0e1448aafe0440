package occupancy

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// Saved is what a snapshot file holds of the bodies for good. The names of the fields, here and below, are its keys.
type Saved struct {
	// Bodies is in order of slots, with no entity in a free one.
	Bodies []SavedBody
	// Edits is the changes of which routes have yet to hear, oldest first.
	Edits  []SavedEdit
	Swings []Swing
	Rooms  search.RoomIDs
}

// SavedBody is a body as it was last drawn, from which its components may since have changed.
type SavedBody struct {
	Entity       donburi.Entity
	Body         components.BodyData
	At, Velocity vec
	Mobility     Mobility
	Stance       Stance
	ParkedFor    Team
}

// SavedEdit is a change: what a cell held before it, or else what it did to a link or a class.
type SavedEdit struct {
	Cell            geom.Packed
	Obstacles       [mobilities]layers
	Parked, Targets layers
	Cost            uint8
	Team            Team
	Barred          search.Sides
	Borders         Borders
	Zones           search.Zones
	Bars            uint32

	Kind    ChangeKind
	To      geom.Packed
	Was, Is Terms
	Class   uint8
	Effect  Effect
}

// Save describes the bodies, and the changes after a bookmark.
func (m *Map) Save(unread Bookmark) (s Saved) {
	for _, b := range m.Bodies()[1:] {
		s.Bodies = append(s.Bodies, SavedBody{b.Entity, b.BodyData, b.At, b.Velocity, b.Mobility, b.Stance, b.ParkedFor})
	}
	for _, c := range slices.Concat(m.journal.log[m.Unread(unread)-Bookmark(m.journal.dropped):], m.journal.edits) {
		was := &c.Before
		s.Edits = append(s.Edits, SavedEdit{c.At, was.obstacles, was.parked, was.Targets, was.Cost, was.team, was.Barred, was.Borders, was.zones, was.bars, c.Kind, c.To, c.Was, c.Is, c.Class, c.Effect})
	}
	s.Swings = append(s.Swings, m.swings...)
	s.Rooms = search.RoomIDs{Last: m.roomIDs.Last, IDs: slices.Concat(m.roomIDs.IDs), Cells: slices.Concat(m.roomIDs.Cells)}
	return s
}

// Unread returns where the log goes on for a reader: at its bookmark, unless it has missed some changes.
func (m *Map) Unread(bookmark Bookmark) Bookmark { return max(bookmark, Bookmark(m.journal.dropped)) }

// Valid reports whether all of it can be loaded on a map.
func (s *Saved) Valid(space geom.Space) bool {
	return !slices.ContainsFunc(s.Bodies, func(b SavedBody) bool { return !b.valid(space) }) &&
		!slices.ContainsFunc(s.Edits, func(e SavedEdit) bool { return !e.valid(space) }) && validSwings(s.Swings, space)
}

func (e *SavedEdit) valid(space geom.Space) bool {
	return space.Holds(e.Cell) && space.Holds(e.To) && e.Kind <= ClassChange
}

func (b *SavedBody) valid(space geom.Space) bool {
	return b.Entity == donburi.Null || b.Mobility < mobilities && b.Stance <= Standing && b.Body.Layer != 0 &&
		b.Body.Shape == geom.LimitShape(b.Body.Shape) && b.At == space.Confine(b.At) && b.Velocity == geom.LimitSpeed(b.Velocity)
}

// Load draws the valid bodies on a map that has none, and makes the edits the whole of its log.
func (m *Map) Load(s *Saved) {
	for _, saved := range s.Bodies {
		if !saved.valid(m.Space) {
			saved.Entity = donburi.Null
		}
		if slot := m.bodies.Append(saved.Entity); slot != 0 {
			b := m.Body(slot)
			*b = Body{
				Entity: saved.Entity, Slot: slot, BodyData: saved.Body, At: saved.At, expected: saved.At, Velocity: saved.Velocity,
				Mobility: saved.Mobility, Stance: saved.Stance, ParkedFor: saved.ParkedFor, Placed: true,
			}
			m.update(b, b.BodyData, b.At, b.Velocity, b.Mobility)
		}
	}
	m.publish()
	j, later := &m.journal, map[geom.Packed]Contents{}
	j.log = j.log[:0]
	for _, e := range slices.Backward(s.Edits) {
		if !e.valid(m.Space) {
			continue
		}
		if e.Kind != CellChange {
			j.log = append(j.log, Change{Kind: e.Kind, At: e.Cell, To: e.To, Was: e.Was, Is: e.Is, Class: e.Class, Effect: e.Effect})
			continue
		}
		after, ok := later[e.Cell]
		if !ok {
			after = m.ContentsOf(e.Cell.Cell())
		}
		later[e.Cell] = Contents{obstacles: e.Obstacles, parked: e.Parked, Targets: e.Targets, Cost: e.Cost, Barred: e.Barred, team: e.Team, Borders: e.Borders, access: access{e.Zones, e.Bars}}
		j.log = append(j.log, Change{At: e.Cell, Before: later[e.Cell], After: after})
	}
	slices.Reverse(j.log)
	j.editsEnd, j.repriced = m.Latest(), m.Latest()
	if validSwings(s.Swings, m.Space) {
		m.swings = slices.Clone(s.Swings)
	}
	m.roomIDs = search.RoomIDs{Last: s.Rooms.Last, IDs: slices.Clone(s.Rooms.IDs), Cells: slices.Clone(s.Rooms.Cells)}
	m.restoreRooms()
}

// SavedClass is a class.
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
		if classes, err = Define(classes, c.Number, c.Rules, c.Speeds); err != nil {
			return nil, err
		}
	}
	return classes, nil
}
