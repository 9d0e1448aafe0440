package systems

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/blast"
	"github.com/hud-asteroids/engine/systems/internal/contact"
	"github.com/hud-asteroids/engine/systems/internal/crowd"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/orders"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/store"
	"github.com/hud-asteroids/engine/systems/internal/traffic"
	"github.com/hud-asteroids/engine/systems/internal/vision"
)

// Engine is a world, its grid and the schedule that runs on them.
type Engine struct {
	// Package state explains the tags. Snapshots copy some of the given fields by hand.

	config     Config                `state:"given"`
	world      *ecs.World            `state:"given"`
	schedule   schedule              `state:"given"`
	events     events                `state:"given"`
	pending    pending               `state:"given"`
	registry   registry              `state:"given"`
	dropped    []string              `state:"given"` // names whose values a file may lose
	classes    []occupancy.Class     `state:"given"` // those that every game starts with
	goalSets   occupancy.GoalSets    `state:"given"`
	onRestore  []func(*Engine) error `state:"given"`
	workers    *parallel.Workers     `state:"given"`
	archetypes []ecs.Archetype       `state:"scratch"`

	clock  store.Clock
	source rand.PCG
	random *rand.Rand `state:"given"`
	spawns int        `state:"unhashed"`

	cacheDropped bool `state:"unhashed"` // the parts came from a file, and did without its cache

	occupancy *occupancy.Map    `state:"owned"`
	danger    *occupancy.Danger `state:"owned"`
	routes    *nav.Routes       `state:"owned"`
	orders    *orders.Orders    `state:"owned"`
	traffic   *traffic.Traffic  `state:"owned"`
	flows     *crowd.Flows      `state:"owned"`
	followers *crowd.Followers  `state:"owned"`
	contacts  *contact.Contacts `state:"owned"`
	blasts    *blast.Blasts     `state:"owned"`
	vision    *vision.Teams     `state:"owned"`
}

// New returns an engine with the stock systems in its schedule. It fails if the program
// is built with a version of donburi whose private fields the engine does not know.
func New(config Config) (*Engine, error) {
	if err := ecs.CheckDonburi(); err != nil {
		return nil, fmt.Errorf("systems: %w", err)
	}
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	e := &Engine{config: config, workers: parallel.New(config.Workers)}
	e.random = rand.New(&e.source)
	e.events.init(config.Capacity.Events)
	if err := errors.Join(e.registerStock(), e.schedule.init(config.Only)); err != nil {
		return nil, err
	}
	for _, number := range slices.Sorted(maps.Keys(config.Classes)) {
		class := config.Classes[number]
		if e.classes, err = occupancy.Define(e.classes, number, class.Class, class.Speeds); err != nil {
			return nil, fmt.Errorf("systems: class %d: %w", number, err)
		}
	}
	e.Reset(config.Map, config.Seed)
	return e, nil
}

// Reset starts again at tick 0 on a copy of level, or on the last level as it was
// given if level is nil. The schedule and donburi's callbacks stay. The world is replaced
// without calling OnRemove, so old entities mean nothing; a world given in [Config] is kept,
// with its entities. It panics on a map of hexes, which [New] refuses.
func (e *Engine) Reset(level *search.Grid, seed uint64) {
	e.mustBeBetweenTicks("Reset", "call it from the loop that calls Tick")
	if level != nil {
		if err := checkSquare(level); err != nil {
			panic(err)
		}
		e.config.Map = level.Clone()
	}
	if e.world == nil {
		e.world = ecs.NewWorld(e.config.World)
	} else if e.config.World == nil {
		e.world = e.world.Successor()
	}
	e.clock, e.spawns, e.cacheDropped = store.Clock{}, 0, false
	e.source.Seed(seed, 0x9e3779b97f4a7c15)
	e.events.dropBefore(e.schedule.turn + 1)
	e.pending.reset(e.config.Capacity.Entities)
	e.makeParts(e.config.Map, e.classes)
}

// makeParts makes each part afresh, and gives it those that it needs.
func (e *Engine) makeParts(level *search.Grid, classes []occupancy.Class) {
	e.workers.Reserve(level.Width(), level.Height())
	config, room, worker := &e.config, e.config.Capacity, e.workers.Main()
	var lastBlast components.BlastID
	if e.blasts != nil && config.World != nil {
		lastBlast = e.blasts.LastID() // fragments in a kept world remember their blasts
	}
	e.occupancy = occupancy.New(e.world, &e.clock, level, &e.goalSets, room.Entities)
	e.occupancy.SetClasses(classes)
	if config.Rooms {
		e.occupancy.KeepRooms(func(c RoomChange) { Emit(e, c) })
	}
	e.danger = occupancy.NewDanger(e.occupancy, &worker.Workspace, config.DangerLayers, config.DangerRange, room.Entities)
	e.contacts = contact.New(e.world, &e.clock, e.occupancy, worker, room.Entities, room.Events)
	e.blasts = blast.New(blast.Config{
		World: e.world, Queue: &e.pending.Queue, Map: e.occupancy, Workspace: &worker.Workspace, Random: e.random,
		LastID: lastBlast, Bodies: room.Entities, Events: room.Events, RingCells: room.RingCells,
	})
	e.vision = vision.New(e.world, e.occupancy, &worker.Workspace, room.Entities)
	e.routes = nav.New(nav.Config{
		World: e.world, Clock: &e.clock, Map: e.occupancy, Workers: e.workers, Drift: e.contacts, Sight: e.contacts, Blasts: e.blasts,
		Budget: config.routeWork(), ImproveEvery: config.ImproveEvery, Navigators: room.Entities, Cells: room.RouteCells,
	})
	e.orders = orders.New(e.world, e.occupancy, e.routes, worker)
	e.traffic = traffic.New(&e.clock, e.occupancy, e.routes, e.orders, worker, room.Entities, config.sideWork())
	e.flows = crowd.NewFlows(e.world, &e.clock, e.occupancy, e.workers, config.FlowEvery, config.sideWork())
	e.followers = crowd.NewFollowers(e.flows, e.traffic, room.Followers, room.Followers+room.Entities)
}

// Ticks returns how many ticks have finished, which is also the number of the
// tick that is running.
func (e *Engine) Ticks() int { return e.clock.Now() }

// World returns the donburi world. [All], [Get] and [Engine.Spawn] are safer than
// its own calls, but direct changes are noticed too. The engine cannot shield direct calls, so in donburi v1.15 avoid:
//
//   - Keeping an *Entry or a component's pointer. A removal or a Set spoils it. Keep the Entity, and [Get] again.
//   - Creating, removing or changing components inside donburi's own Each or Iter, which then skips or repeats entities.
//     Between ticks Spawn and Remove act at once, so they count too. [All] is safe.
//   - AddComponent or RemoveComponent and then a Create of that layout, which panics unless one of your systems has ended between them.
//   - Any of those three in a world of over 512 archetypes, which can panic.
//   - Create inside OnCreate, which can deadlock, and Remove inside the OnRemove of the same entity, which takes another with it.
//   - With engines on several goroutines: ComponentType.Each, Iter and First, package-level queries, donburi's events,
//     NewWorld and NewComponentType. They race on unlocked globals.
//   - A [Config.World] of your own type that wraps donburi's, as the engine cannot shield its callbacks. Pass the world inside it.
//
// Through the engine's calls, OnCreate sees the values given to [With], and changes made in a callback wait until it has
// returned. Callbacks stay through Reset and Restore, which do not call them. Use the world that a callback is passed.
func (e *Engine) World() donburi.World { return e.world.World }

// Workspace returns the workspace that the stock systems share, for your searches too.
func (e *Engine) Workspace() *search.Workspace { return &e.workers.Main().Workspace }

// Rand returns the simulation's random source. Drawing must not use it, and systems
// should keep to its integer methods.
func (e *Engine) Rand() *rand.Rand { return e.random }
