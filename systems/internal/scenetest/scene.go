// Package scenetest sets up bodies on an ASCII map, for the tests of parts that need no engine.
package scenetest

import (
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Capacity is how many of anything a scene has room for at first.
const Capacity = 16

// Scene is a world and its map.
type Scene struct {
	World *ecs.World
	Clock store.Clock
	Map   *occupancy.Map

	t     testing.TB
	marks map[rune]search.Cell
}

// New reads a map whose rows are separated by white space. # is a wall, a digit is a terrain, and a letter marks an open cell.
func New(t testing.TB, topology search.Topology, picture string) *Scene {
	t.Helper()
	s, rows := &Scene{World: ecs.NewWorld(nil), t: t, marks: map[rune]search.Cell{}}, strings.Fields(picture)
	level, err := search.NewGrid(len(rows[0]), len(rows), topology)
	if err != nil {
		t.Fatal(err)
	}
	for y, row := range rows {
		for x, glyph := range row {
			level.SetBlocked(x, y, glyph == '#')
			if unicode.IsDigit(glyph) {
				level.SetCost(x, y, uint8(glyph-'0'))
			} else if unicode.IsLetter(glyph) {
				s.marks[glyph] = search.Cell{X: x, Y: y}
			}
		}
	}
	s.Map = occupancy.New(s.World, &s.Clock, level, new(occupancy.GoalSets), Capacity)
	return s
}

// Mark returns the middle of the cell with a letter.
func (s *Scene) Mark(letter rune) components.Vec {
	c, ok := s.marks[letter]
	if !ok {
		panic("the map has no " + string(letter))
	}
	return components.Center(c)
}

// Cell returns the cell with a letter.
func (s *Scene) Cell(letter rune) search.Cell { return s.Mark(letter).Cell() }

// Put makes an entity with a Position and one more component.
func Put[T any](s *Scene, at components.Vec, component *donburi.ComponentType[T], data T) donburi.Entity {
	entity := s.World.Create(components.Position, component)
	*s.Position(entity), *ecs.Get(s.World, component, entity) = at, data
	return entity
}

// Build puts an obstacle on a cell.
func (s *Scene) Build(c search.Cell) donburi.Entity {
	return s.Add(components.Center(c), components.Vec{}, components.BodyData{Shape: components.Box(components.One, components.One), Layer: components.FirstLayer})
}

// Lake is a terrain, and OnFoot the class that [Scene.ForbidLakes] keeps off it.
const (
	Lake   = 2
	OnFoot = 1
)

// ForbidLakes defines the class OnFoot.
func (s *Scene) ForbidLakes() {
	Must(s.t, s.Map.SetClass(OnFoot, search.Class{Costs: map[uint8]int{Lake: search.Forbidden}}, nil))
}

// View returns the map as a class sees it, with every obstacle.
func (s *Scene) View(class uint8) *occupancy.View {
	return s.Map.View(s.Map.ViewOf(occupancy.Viewer{UpTo: occupancy.Travelling, Class: class}))
}

// Add makes a body, with the zero value of any further components.
func (s *Scene) Add(at, velocity components.Vec, body components.BodyData, more ...donburi.IComponentType) donburi.Entity {
	entity := s.World.Create(append(more, components.Position, components.Velocity, components.Body)...)
	*s.Position(entity), *s.Velocity(entity), *ecs.Get(s.World, components.Body, entity) = at, velocity, body
	s.Map.SyncOne(entity)
	return entity
}

// Position returns where an entity is.
func (s *Scene) Position(entity donburi.Entity) *components.Vec {
	return ecs.Get(s.World, components.Position, entity)
}

// Velocity returns an entity's velocity.
func (s *Scene) Velocity(entity donburi.Entity) *components.Vec {
	return ecs.Get(s.World, components.Velocity, entity)
}

// Tick runs a Move phase and a Resolve phase, and syncs the map round them as an engine does.
func (s *Scene) Tick(move, resolve func()) {
	s.Map.BeginTick()
	s.Map.Sync()
	s.Map.HandOver()
	s.Map.SetMoving(true)
	move()
	s.Map.Sync()
	s.Map.SetMoving(false)
	resolve()
	s.Clock.Advance()
}

// Equal fails the test unless two values are deeply equal.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// At returns a cell.
func At(x, y int) search.Cell { return search.Cell{X: x, Y: y} }
