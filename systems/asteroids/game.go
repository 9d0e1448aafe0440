// Package asteroids is the rules of the demo game, with nothing drawn. It uses only
// what the engine exports, so it also serves as a full-size example.
//
// To extend it, add systems to [Game.Engine] that use its components, layers and events.
package asteroids

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/internal/arena"
)

type (
	fixed = components.Fixed
	vec   = components.Vec
)

const (
	one    = components.One
	second = systems.TicksPerSecond
	// screenCells is the area that the game is tuned for.
	screenCells = 40 * 30
)

// Config describes a game. The zero Config is manual flight in the first of [Levels].
type Config struct {
	// Map is where to play. The number of things grows with its open area.
	Map   *search.Grid
	Seed  uint64
	Pilot Pilot
	// Lives is how many ships there are. Zero is no limit.
	Lives int
	// Workers is passed on to the engine.
	Workers int
}

// Game is an engine with the game's systems in it.
type Game struct {
	engine *systems.Engine
	arena  arena.Arena
	// screens is how many times over the arena holds screenCells.
	screens  int
	ship     donburi.Entity
	state    *StateData
	controls Controls

	scent   search.Field // distances to the ship, shared by the hunters
	cells   []search.Cell
	inRange []systems.Neighbor
}

// New returns a game at tick 0.
func New(config Config) (*Game, error) {
	if config.Map == nil {
		config.Map = Levels()[0].Map
	}
	g := &Game{}
	if err := g.admit(config); err != nil {
		return nil, err
	}
	engine, err := systems.New(systems.Config{
		Map: config.Map, Seed: config.Seed, Workers: config.Workers, DangerLayers: Rocks, DangerRange: DangerRange,
		Capacity: systems.Capacity{Entities: 1024 + 64*screensOf(config.Map.OpenCells())},
	})
	if err != nil {
		return nil, err
	}
	g.engine = engine
	if err := engine.Add(
		systems.System{Name: "helm", Phase: systems.Input, Run: g.steer},
		systems.System{Name: "pilot", Before: systems.PathingSystem, Run: g.fly},
		systems.System{Name: "hunters", Phase: systems.Decide, Run: g.aimHunters},
		systems.System{Name: "weapons", Phase: systems.Decide, Run: g.shoot},
		systems.System{Name: "impacts", After: systems.CollisionSystem, Run: g.resolveImpacts},
		systems.System{Name: "wreckage", Phase: systems.Resolve, Run: g.resolveBlasts},
		systems.System{Name: "waves", Phase: systems.Resolve, Run: g.replenish},
	); err != nil {
		return nil, err
	}
	if err := g.register(); err != nil {
		return nil, err
	}
	g.begin(config)
	return g, nil
}

func screensOf(openCells int) int {
	const most = 200 // so that the largest maps still play in real time
	return min(max((openCells+screenCells/2)/screenCells, 1), most)
}

// Restart begins a new game on the same engine, keeping the systems added to it and
// its workers. A nil Map is the one in play.
func (g *Game) Restart(config Config) error {
	if err := g.admit(config); err != nil {
		return err
	}
	g.engine.Reset(config.Map, config.Seed)
	g.begin(config)
	return nil
}

// admit checks a config, and finds the arena of its map.
func (g *Game) admit(config Config) error {
	if config.Pilot > Forecast {
		return fmt.Errorf("asteroids: unknown pilot %d", config.Pilot)
	}
	if config.Map != nil {
		if l := config.Map.Layout(); l != search.Square {
			return fmt.Errorf("the map is of %v hexes, but the real-time engine needs squares", l)
		}
		found, err := arena.New(config.Map)
		if err != nil {
			return err
		}
		g.arena, g.screens = found, screensOf(found.Cells)
	}
	return nil
}

// begin sets a game up on an engine that is at tick 0.
func (g *Game) begin(config Config) {
	e := g.engine
	width, height := e.Map().Width(), e.Map().Height()
	e.Workspace().Reserve(width, height, search.KindWeighted)
	g.scent.Reserve(width, height, search.KindWeighted)
	g.cells, g.controls = make([]search.Cell, 0, 4096), Controls{}
	g.inRange = make([]systems.Neighbor, 0, 256)

	g.state = systems.Get(e, State, e.Create(systems.With(e, State, StateData{Lives: config.Lives, Pilot: config.Pilot})))
	g.createShip()
}

// Engine returns the engine. Tick it to play.
func (g *Game) Engine() *systems.Engine { return g.engine }

// State returns the score and the like.
func (g *Game) State() StateData { return *g.state }

// Steer sets the player's controls, which hold until they are set again. An autopilot
// heeds only Fire and Bomb.
func (g *Game) Steer(controls Controls) { g.controls = controls }

// SetPilot hands the ship to a pilot, or to the player.
func (g *Game) SetPilot(pilot Pilot) {
	g.state.Pilot = pilot
	if mind := systems.Get(g.engine, autopilot, g.ship); mind != nil {
		*mind = autopilotData{}
	}
}

// SetGoal sends the ship to a cell, or as near as it can get. In manual flight the
// forecast pilot takes it there, unless the player turns or thrusts first.
func (g *Game) SetGoal(cell search.Cell) {
	if mind := systems.Get(g.engine, autopilot, g.ship); mind != nil {
		*mind = autopilotData{Errand: ordered, Cell: cell}
	}
}
