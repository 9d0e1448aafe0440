// Package swarm is the rules of the crowd demo, with nothing drawn: followers stream
// between a few goals while asteroids drift through them and blow up.
package swarm

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/internal/arena"
)

// MaxAgents is the most agents that a swarm may have.
const MaxAgents = 2_000_000

// Rocks is the layer of the asteroids, which are the swarm's only bodies.
const Rocks = components.FirstLayer

const (
	one          = components.One
	goalCount    = 8
	mostRocks    = 500
	cellsPerRock = 60
	blastEvery   = 15
)

// Config describes a swarm.
type Config struct {
	// Map is where it lives. Nil is a 320×240 cave made from the seed.
	Map  *search.Grid
	Seed uint64
	// Agents is how many there are. Zero means 10,000.
	Agents int
	// Workers is passed on to the engine.
	Workers int
}

// Swarm is an engine with the demo's systems in it.
type Swarm struct {
	engine   *systems.Engine
	arena    arena.Arena
	goals    []search.Cell
	rocks    int
	within   int32
	gathered bool
}

// New returns a swarm at tick 0.
func New(config Config) (*Swarm, error) {
	agents := cmp.Or(config.Agents, 10_000)
	if agents < 0 || agents > MaxAgents {
		return nil, fmt.Errorf("a swarm has 1 to %d agents, not %d", MaxAgents, agents)
	}
	if config.Map == nil {
		config.Map, _ = search.NewGrid(320, 240, search.Bounded) // well within the limits
		new(search.Workspace).Cave(config.Map, config.Seed)
	}
	found, err := arena.New(config.Map)
	if err != nil {
		return nil, err
	}
	engine, err := systems.New(systems.Config{
		Map: config.Map, Seed: config.Seed, Workers: config.Workers, FlowEvery: systems.TicksPerSecond / 2,
		Capacity: systems.Capacity{Entities: 2 * mostRocks, Followers: agents, Events: 1024 + agents/8},
	})
	if err != nil {
		return nil, err
	}
	s := &Swarm{engine: engine, arena: found, rocks: min(mostRocks, found.Cells/cellsPerRock)}
	if err := engine.Add(
		systems.System{Name: "errands", Before: systems.FlowsSystem, Run: s.sendOn},
		systems.System{Name: "blasts", Before: systems.ExplosionsSystem, Run: s.blast},
	); err != nil {
		return nil, err
	}
	s.populate(agents)
	engine.OnRestore(s.check)
	return s, engine.Register(
		systems.Resource("swarm.arena", &s.arena), systems.Resource("swarm.goals", &s.goals), systems.Resource("swarm.gathered", &s.gathered))
}

// check refuses a snapshot that the swarm's systems could not run.
func (s *Swarm) check(e *systems.Engine) error {
	if len(s.goals) != goalCount || !s.arena.Fits(e.Map()) {
		return errors.New("swarm: the snapshot is not of a swarm that can be run")
	}
	return nil
}

func (s *Swarm) populate(agents int) {
	e := s.engine
	for range goalCount {
		s.goals = append(s.goals, s.arena.RandomCell(e.Rand()))
	}
	// A goal's area grows with the traffic through it, up to a share of the map.
	s.within = 2
	for int(s.within*s.within) < min(agents, s.arena.Cells)/512 {
		s.within++
	}
	for range s.rocks {
		s.spawnRock()
	}
	for range agents {
		jitter := components.Angle(e.Rand().Uint32()).Vec(one / 4)
		e.Spawn(
			systems.With(e, components.Position, components.Center(s.arena.RandomCell(e.Rand())).Add(jitter)),
			systems.With(e, components.Follower, components.FollowerData{
				Goal: s.randomGoal(), Within: s.within, Speed: one/8 + components.Fixed(e.Rand().Int32N(int32(one/8))),
			}),
		)
	}
}

// Engine returns the engine. Tick it to run the swarm.
func (s *Swarm) Engine() *systems.Engine { return s.engine }

// Goals returns the cells that the agents stream between.
func (s *Swarm) Goals() []search.Cell { return s.goals }

// Gather orders every agent to one cell, to settle around it.
func (s *Swarm) Gather(cell search.Cell) {
	s.gathered = true
	for _, agent := range systems.All(s.engine, components.Follower) {
		agent.Goal = components.To(cell)
	}
}

// Gathered returns the cell that [Swarm.Gather] sent the agents to, or false while they stream.
func (s *Swarm) Gathered() (search.Cell, bool) {
	if _, agent := systems.First(s.engine, components.Follower); s.gathered && agent != nil {
		return agent.Goal.Cell, true
	}
	return search.Cell{}, false
}

// Disperse sets the agents streaming again.
func (s *Swarm) Disperse() {
	s.gathered = false
	for _, agent := range systems.All(s.engine, components.Follower) {
		agent.Goal = s.randomGoal()
	}
}

func (s *Swarm) randomGoal() components.Goal {
	return components.To(s.goals[s.engine.Rand().IntN(len(s.goals))])
}

// sendOn gives each agent that has arrived another goal.
func (s *Swarm) sendOn(e *systems.Engine) {
	for _, arrival := range systems.Events[systems.Arrival](e) {
		agent := systems.Get(e, components.Follower, arrival.Entity)
		if agent == nil || s.gathered {
			continue
		}
		next := e.Rand().IntN(len(s.goals))
		if agent.Goal.Cell == s.goals[next] {
			next = (next + 1) % len(s.goals)
		}
		agent.Goal = components.To(s.goals[next])
	}
}
