// Package occupancy owns the authoritative map: its walls and costs, and which bodies
// are in each cell.
//
// It reads Position, Velocity and Body from the world, and redraws only what differs.
// It hands on a grid to search for each kind of mover (view.go), a log of the cells that
// changed (journal.go), classes and links (class.go, passages.go), landmark tables (tables.go), how each body moved (motion.go), and the cells of goals (goals.go).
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

	level           *search.Grid `state:"given"`
	empty           *search.Grid `state:"given"` // no walls either, for finding the way out of one
	classes         []Class      // by number
	preparations    []preparation
	tableBytes      int          `state:"given"`
	base            *search.Grid `state:"scratch"`
	passages        bool
	views           []View `state:"unhashed"`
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
	costEdits       int  `state:"unhashed"`
	stale           bool `state:"unhashed"` // the world may have changed since the last sync
	moving          bool // it is the Move phase, when a change of position is motion

	scratch               []search.Cell                    `state:"scratch"`
	positions, velocities *ecs.Column[vec]                 `state:"scratch"`
	shapes                *ecs.Column[components.BodyData] `state:"scratch"`
}

// New returns the map of a copy of level, with room for so many bodies.
func New(world *ecs.World, clock *store.Clock, level *search.Grid, goalSets *GoalSets, capacity int) *Map {
	s := geom.SpaceOf(level)
	empty, _ := search.NewGrid(s.Width, s.Height, level.Topology()) // the size is a grid's already
	level = level.Clone()
	level.SetTables(nil) // see PrepareLike
	return &Map{
		Space: s, world: world, clock: clock, goalSets: goalSets, level: level, empty: empty, passages: hasPassages(level),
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
}

// Level returns the walls and costs, for reading.
func (m *Map) Level() *search.Grid { return m.level }

// Weighted reports whether searches may need the scratch for costs: whether any cell costs other
// than 1, to any class, or there are passages.
func (m *Map) Weighted() bool {
	lowest, highest := m.level.CostRange()
	return lowest != 1 || highest != 1 || m.passages || len(m.classes) > 0
}

// SetWall builds or clears a wall.
func (m *Map) SetWall(x, y int, wall bool) {
	if c, ok := m.Cell(x, y); ok && m.level.Blocked(x, y) != wall {
		m.willChange(c)
		m.noteUndo(c)
		m.level.SetBlocked(x, y, wall)
		m.wallsBuilt = m.wallsBuilt || wall
		m.refreshViews(c)
	}
}

// TakeWallsBuilt reports whether a wall has been built since the last call.
func (m *Map) TakeWallsBuilt() (built bool) {
	built, m.wallsBuilt = m.wallsBuilt, false
	return built
}

// SetCost sets the cost of entering a cell.
func (m *Map) SetCost(x, y int, cost uint8) {
	if c, ok := m.Cell(x, y); ok {
		m.willChange(c)
		m.noteUndo(c)
		m.level.SetCost(x, y, cost)
		m.costEdits++
		for i := range m.views {
			m.views[i].grid.SetCost(x, y, cost)
		}
	}
}

// CostEdits counts the calls that may have changed a cost.
func (m *Map) CostEdits() int { return m.costEdits }

// CostAt is Grid.Cost, but spares the cache miss where all costs are alike.
func CostAt(g *search.Grid, c search.Cell) uint8 {
	if lowest, highest := g.CostRange(); lowest == highest {
		return lowest
	}
	return g.Cost(c.X, c.Y)
}
