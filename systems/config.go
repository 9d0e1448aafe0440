package systems

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// TicksPerSecond is the fixed rate that an engine is meant to be ticked at.
const TicksPerSecond = store.TicksPerSecond

// Unlimited is the [Config.Budget] with no cap. Every route is then exact, and is found on the tick that it is asked for.
const Unlimited = 1 << 29

const maxWorkers = 256

// Config describes an engine. Only Map is required.
type Config struct {
	// Map gives the size, topology, walls and costs. The engine copies it.
	Map *search.Grid
	// Classes is the movement classes that a game starts with, by their numbers from 1.
	Classes map[uint8]Class
	// Seed starts [Engine.Rand].
	Seed uint64
	// World is an existing world to work on. Nil makes a new one.
	World donburi.World
	// Only names the stock systems to switch on. Nil means all of them. Those that they need
	// come on too: flows for crowds, and occupancy for every other but viewers.
	Only []string

	// Workers is how many goroutines share batches of searches and crowds, each with
	// a workspace of its own. The state is the same for any number. Zero means 1.
	Workers int
	// Budget is the search work (see search.Result.Work) that routes may take on each tick. Flows and
	// traffic each get half as much besides, and [Engine.NearestTarget] a quarter. Zero means 320,000, which is a few milliseconds. See also [Unlimited].
	//
	// An overspend comes off later ticks. Navigators that cannot move get three turns in four, and searches that could only
	// improve a route get a sixteenth of the work. Traffic that has spent its share queues, and looks for no way round.
	// Flows and traffic get at least 100,000 each, however small the budget.
	//
	// Two searches cannot be split, and grow with the map. One is a flow field that counts only steps, which takes about 3 ms on
	// 1024×1024. The other is a flood for a way round bodies, for a solid follower or a unit with a Horizon that is held up,
	// or where edits spoil the hierarchy as fast as it is built.
	Budget int
	// ImproveEvery is the least ticks between a route's search and one made only
	// because a shorter way may have opened. Zero means 30.
	ImproveEvery int
	// FlowEvery is the least ticks between refreshes of a flow field that a change has
	// affected. Above 1, only one field is refreshed per tick. Zero means 1.
	FlowEvery int

	// Rooms has the engine keep [Engine.Rooms], and emit a [RoomChange] for each change to them.
	Rooms bool

	// DangerLayers is the layers whose bodies [Engine.Danger] measures from.
	DangerLayers components.Layers
	// DangerRange is how many steps the danger field reaches. Zero means 8.
	DangerRange int

	Capacity Capacity
}

// Capacity sizes the engine's pools. A pool that runs out grows, which allocates
// on that tick and loses nothing. Zero fields take the defaults.
type Capacity struct {
	// Entities is the most entities at once, followers apart (1,024).
	Entities int
	// Followers is the most followers at once (1,024).
	Followers int
	// RouteCells is the cells in all routes together (65,536).
	RouteCells int
	// RingCells is the cells in all live blasts together (32,768).
	RingCells int
	// Events is the events of one type in two ticks (1,024).
	Events int
}

func (c Config) withDefaults() (Config, error) {
	if c.Map == nil {
		return c, errors.New("systems: Config.Map is nil; make one with search.NewGrid")
	}
	if err := checkSquare(c.Map); err != nil {
		return c, err
	}
	if c.Workers > maxWorkers {
		return c, fmt.Errorf("systems: Config.Workers is %d; the limit is %d", c.Workers, maxWorkers)
	}
	for _, field := range []struct {
		name     string
		value    *int
		fallback int
	}{
		{"Workers", &c.Workers, 1},
		{"Budget", &c.Budget, 320_000},
		{"ImproveEvery", &c.ImproveEvery, 30},
		{"FlowEvery", &c.FlowEvery, 1},
		{"DangerRange", &c.DangerRange, 8},
		{"Capacity.Entities", &c.Capacity.Entities, 1 << 10},
		{"Capacity.Followers", &c.Capacity.Followers, 1 << 10},
		{"Capacity.RouteCells", &c.Capacity.RouteCells, 1 << 16},
		{"Capacity.RingCells", &c.Capacity.RingCells, 1 << 15},
		{"Capacity.Events", &c.Capacity.Events, 1 << 10},
	} {
		if *field.value < 0 {
			return c, fmt.Errorf("systems: Config.%s is %d; it cannot be negative", field.name, *field.value)
		}
		*field.value = cmp.Or(*field.value, field.fallback)
	}
	c.Budget = min(c.Budget, Unlimited)
	return c, nil
}

// routeWork returns the work that routes may do on a tick, or 0 for any amount.
func (c *Config) routeWork() int { return c.Budget % Unlimited }

// sideWork is routeWork for flows, and for traffic. They keep enough to work well under a small budget.
func (c *Config) sideWork() int {
	if c.Budget == Unlimited {
		return 0
	}
	return max(c.Budget/2, 100_000)
}

func checkSquare(level *search.Grid) error {
	if level.Layout() != search.Square {
		return fmt.Errorf("systems: the map is of %v hexes, but the real-time engine needs squares; search hexes with package search", level.Layout())
	}
	return nil
}
