package systems

import (
	"math/rand/v2"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
)

// Short names for what nearly every line here handles.
type (
	fixed  = components.Fixed
	vec    = components.Vec
	layers = components.Layers
)

const one = components.One

// Engine is a world, its grid and the schedule that runs on them.
type Engine struct {
	config   Config
	world    *ecs.World
	schedule schedule
	events   events
	pending  pending
	hashed   []donburi.IComponentType
	goalSets map[int][]search.Cell
	workers  *workers

	tick   int
	source rand.PCG
	random *rand.Rand
	stats  Stats

	occupancy  *occupancy
	danger     *danger
	pathing    *pathing
	flows      *flows
	movement   *movement
	crowds     *crowds
	collision  *collision
	explosions *explosions
}

// New returns an engine with the stock systems in its schedule.
func New(config Config) (*Engine, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	e := &Engine{config: config, workers: newWorkers(config.Workers), hashed: stockComponents(), goalSets: map[int][]search.Cell{}}
	e.random = rand.New(&e.source)
	e.events.init(config.Capacity.Events)
	if err := e.schedule.init(config.Only); err != nil {
		return nil, err
	}
	e.Reset(config.Map, config.Seed)
	return e, nil
}

// Reset starts again at tick 0 on a copy of level, or on the last level as it was
// given if level is nil. The schedule stays. The world is replaced, so old entities
// mean nothing; a world given in [Config] is kept, with its entities.
func (e *Engine) Reset(level *search.Grid, seed uint64) {
	e.mustBeBetweenTicks("Reset", "call it from the loop that calls Tick")
	if level != nil {
		e.config.Map = level.Clone()
	}
	if e.world == nil || e.config.World == nil {
		e.world = ecs.NewWorld(e.config.World)
	}
	e.tick, e.stats = 0, Stats{}
	e.source.Seed(seed, 0x9e3779b97f4a7c15)
	e.events.dropBefore(e.schedule.turn + 1)
	e.pending.reset(e.config.Capacity.Entities)
	e.workers.reserve(e.config.Map)

	e.occupancy = newOccupancy(e)
	e.danger = newDanger(e)
	e.pathing = newPathing(e)
	e.flows = newFlows(e)
	e.movement = newMovement(e)
	e.crowds = newCrowds(e)
	e.collision = newCollision(e)
	e.explosions = newExplosions(e)
}

// Ticks returns how many ticks have finished, which is also the number of the
// tick that is running.
func (e *Engine) Ticks() int { return e.tick }

// World returns the donburi world. [All], [Get] and [Engine.Spawn] are safer than
// its own calls, but direct changes are noticed too.
func (e *Engine) World() donburi.World { return e.world.World }

// Workspace returns the workspace that the stock systems share, for your searches too.
func (e *Engine) Workspace() *search.Workspace { return &e.workers.all[0].workspace }

// Rand returns the simulation's random source. Drawing must not use it, and systems
// should keep to its integer methods.
func (e *Engine) Rand() *rand.Rand { return e.random }

// Stats counts what an engine has done since it was made or reset.
type Stats struct {
	// Searches is the route searches run for navigators, and ByReason splits them: index it by a [Reason].
	Searches int
	ByReason [16]int
	// CacheHits is the ticks, summed over navigators with a goal, in which one kept
	// its route with no search.
	CacheHits int
	// Work is what those searches cost, in the units of [Config.Budget].
	Work int64
	// LongestWait is the most ticks that a navigator has stood waiting for a search.
	LongestWait int
	// FlowRefreshes is the flow fields computed.
	FlowRefreshes int
	// Explosions is the blasts begun.
	Explosions int
	// Spawns is the entities made by Spawn and Create.
	Spawns int
}

// Stats returns the counters.
func (e *Engine) Stats() Stats { return e.stats }
