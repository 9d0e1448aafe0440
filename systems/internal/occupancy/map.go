// Package occupancy owns the authoritative map: its walls and costs, and which bodies
// are in each cell.
//
// It reads Position, Velocity and Body from the world, and redraws only what differs.
// It hears of every edit of the map itself (edits.go). It hands on a grid and a model of a step for each
// kind of mover (view.go), one journal of all changes (journal.go), classes (class.go), hierarchies
// (hierarchies.go), how each body moved (motion.go), the cells of goals (goals.go), who chases whom (chasers.go),
// zones and doors (access.go, doors.go), what can be reached (reach.go) and rooms (rooms.go).
package occupancy

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

type (
	fixed  = components.Fixed
	vec    = components.Vec
	layers = components.Layers
)

const one = components.One

// Map is walls, costs, and who is in each cell.
type Map struct {
	geom.Space
	world    *ecs.World   `state:"given"`
	clock    *store.Clock `state:"given"`
	goalSets *GoalSets    `state:"given"`
	seekers  []Seekers    `state:"given"`

	level           *search.Grid           `state:"given"`
	empty           *search.Grid           `state:"given"` // no walls either, for finding the way out of one
	classes         []Class                // by number
	ownClass        Class                  `state:"derived"`
	classed         bool                   `state:"derived"` // the level prices some terrain by a class
	ledgers         []ledger               `state:"unhashed"`
	hierarchies     []hierarchy            `state:"derived"`
	reaches         []reach                `state:"derived"`
	shores          shores                 `state:"scratch"`
	edition         int                    `state:"scratch"` // goes up with every change, and only says whether shores are out of date
	rooms           *search.Rooms          `state:"given"`
	roomIDs         search.RoomIDs         // as of the latest NoteRooms
	restricted      bool                   `state:"derived"` // the level may have a zone or a door
	bordered        bool                   `state:"derived"` // its blocked cells may not be all that stops steps and light
	hasDoors        bool                   `state:"derived"`
	swings          []Swing                // in order of their cells
	swung           []components.DoorSwing `state:"scratch"`
	grounds         []ground               `state:"derived"`
	base            *search.Grid           `state:"scratch"`
	views           []View                 `state:"unhashed"`
	bodies          store.Table[Body]
	occupants       store.Slab[occupant]
	first           []int32 `state:"derived"` // each cell's first occupant
	targets         []targetList
	journal         journal
	legs            []Leg
	forecastChanges []ForecastChange
	bodyLayers      layers
	removals        int `state:"derived"` // the world's count of them at the last sync
	wallsBuilt      bool
	stale           bool `state:"unhashed"` // the world may have changed since the last sync
	moving          bool // it is the Move phase, when a change of position is motion

	restoring             bool                             `state:"scratch"` // the level is being replaced, which is no edit
	edited                Contents                         `state:"scratch"` // the cell that is being edited, as it was
	scratch               []search.Cell                    `state:"scratch"`
	positions, velocities *ecs.Column[vec]                 `state:"scratch"`
	shapes                *ecs.Column[components.BodyData] `state:"scratch"`
}

// New returns the map of a copy of level, with room for so many bodies.
func New(world *ecs.World, clock *store.Clock, level *search.Grid, goalSets *GoalSets, capacity int) *Map {
	s := geom.SpaceOf(level)
	empty, _ := search.NewGrid(s.Width, s.Height, level.Topology()) // the size is a grid's already
	level = level.Clone()
	level.SetTables(nil) // a snapshot could not say how to build them again
	m := &Map{
		Space: s, world: world, clock: clock, goalSets: goalSets, level: level, empty: empty, base: new(search.Grid),
		bodies: store.NewTable[Body](capacity), occupants: store.NewSlab[occupant](16 * capacity),
		first:           make([]int32, s.Size()),
		journal:         newJournal(s, 16*capacity),
		legs:            make([]Leg, 0, 4*capacity),
		forecastChanges: make([]ForecastChange, 0, 4*capacity),
		scratch:         make([]search.Cell, 0, 256),
		positions:       ecs.NewColumn(components.Position, capacity),
		velocities:      ecs.NewColumn(components.Velocity, capacity),
		shapes:          ecs.NewColumn(components.Body, capacity),
	}
	m.noteClass()
	m.noteAccess()
	level.OnEdit(m.onEdit)
	return m
}

// noteClass makes class 0 that of the level, which a game may have given one.
func (m *Map) noteClass() {
	rules := m.level.Class()
	m.ownClass, _ = compile(rules, nil) // the level has taken it
	m.ownClass.ignoresWalls, m.classed = false, rules.Costs != nil
	m.noteBorders(&rules)
}

// Level returns the walls and costs. The map heeds whatever is done to it.
func (m *Map) Level() *search.Grid { return m.level }

// Weighted reports whether searches may need the scratch for costs: whether any cell costs other
// than 1, to any class, or there are links, fences or one-way cells.
func (m *Map) Weighted() bool {
	lowest, highest := m.level.CostRange()
	return lowest != 1 || highest != 1 || m.level.Directed() || m.level.Fenced() || len(m.classes) > 0
}

// terrainAt is Grid.Terrain, but spares the cache miss where all cells are alike.
func (m *Map) terrainAt(c search.Cell) uint8 {
	if lowest, highest := m.level.CostRange(); lowest == highest && !m.classed {
		return lowest
	}
	return m.level.Terrain(c.X, c.Y)
}
