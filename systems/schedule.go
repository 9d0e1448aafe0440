package systems

import (
	"context"
	"errors"
	"fmt"
	"runtime/pprof"
	"slices"
	"strings"
	"time"
)

// Phase is one of the five parts of a tick.
type Phase uint8

// The phases, in order. The grid is brought up to date between them.
const (
	// Input turns keys, a bot or a test into intents.
	Input Phase = iota
	// Occupancy rasterizes bodies and lists the cells that changed.
	Occupancy
	// Decide measures danger, searches and thinks.
	Decide
	// Move moves things, along routes or by velocity.
	Move
	// Resolve finds collisions and spreads explosions.
	Resolve
)

// The names of the stock systems, in order.
const (
	OccupancySystem  = "occupancy"
	DangerSystem     = "danger"
	PathingSystem    = "pathing"
	FlowsSystem      = "flows"
	MovementSystem   = "movement"
	CrowdsSystem     = "crowds"
	CollisionSystem  = "collision"
	ExplosionsSystem = "explosions"
)

func stockSystems() []System {
	return []System{
		{Name: OccupancySystem, Phase: Occupancy, Run: func(e *Engine) { e.occupancy.sync() }},
		{Name: DangerSystem, Phase: Decide, Run: func(e *Engine) { e.danger.run() }},
		{Name: PathingSystem, Phase: Decide, Run: func(e *Engine) { e.pathing.run() }},
		{Name: FlowsSystem, Phase: Decide, Run: func(e *Engine) { e.flows.run() }},
		{Name: MovementSystem, Phase: Move, Run: func(e *Engine) { e.movement.run() }},
		{Name: CrowdsSystem, Phase: Move, Run: func(e *Engine) { e.crowds.run() }},
		{Name: CollisionSystem, Phase: Resolve, Run: func(e *Engine) { e.collision.run() }},
		{Name: ExplosionsSystem, Phase: Resolve, Run: func(e *Engine) { e.explosions.run() }},
	}
}

// System is a named piece of a tick.
type System struct {
	// Name is unique. It labels the system in profiles, timings and panics.
	Name string
	// Phase is where the system runs, after those already there.
	Phase Phase
	// Before or After puts the system next to a named one instead, in that one's phase.
	// Several next to the same one run in the order that they were added.
	Before, After string
	Run           func(*Engine)
}

// Timing is the wall time that a system has taken.
type Timing struct {
	Name string
	// Last is its time in the latest tick, and Total in all ticks.
	Last, Total time.Duration
}

type scheduled struct {
	System
	timing   Timing
	labels   context.Context // made once, as making pprof labels allocates
	stock    bool
	off      bool
	lastTurn uint64
}

func (s *scheduled) runsStock() bool { return s.stock && !s.off }

type schedule struct {
	systems []*scheduled
	// These also have work to do between systems.
	occupancy, collision, spawning *scheduled

	running *scheduled // nil between ticks
	phase   Phase
	// turn counts every run of a system and every gap between ticks. Events carry it.
	turn, firstTurnOfTick uint64
}

func newScheduled(system System) *scheduled {
	return &scheduled{
		System: system,
		timing: Timing{Name: system.Name},
		labels: pprof.WithLabels(context.Background(), pprof.Labels("system", system.Name)),
	}
}

func (s *schedule) init(only []string) error {
	for _, system := range stockSystems() {
		entry := newScheduled(system)
		entry.stock, entry.off = true, only != nil && !slices.Contains(only, system.Name)
		s.systems = append(s.systems, entry)
	}
	s.occupancy, s.collision = s.systems[s.index(OccupancySystem)], s.systems[s.index(CollisionSystem)]
	s.spawning = newScheduled(System{Name: "spawning", Run: (*Engine).applyPending})
	for _, name := range only {
		if _, err := s.find(name); err != nil {
			return err
		}
	}
	return nil
}

func (s *schedule) find(name string) (int, error) {
	if i := s.index(name); i >= 0 {
		return i, nil
	}
	names := make([]string, len(s.systems))
	for i, system := range s.systems {
		names[i] = system.Name
	}
	return 0, fmt.Errorf("systems: no system is named %q; there are %s", name, strings.Join(names, ", "))
}

func (s *schedule) index(name string) int {
	return slices.IndexFunc(s.systems, func(system *scheduled) bool { return system.Name == name })
}

func (s *schedule) add(system System) error {
	switch {
	case system.Name == "":
		return errors.New("systems: a system needs a Name")
	case s.running != nil:
		return fmt.Errorf("systems: cannot add %q during a tick; add it beforehand and Enable it", system.Name)
	case system.Run == nil:
		return fmt.Errorf("systems: %q has no Run function", system.Name)
	case s.index(system.Name) >= 0 || system.Name == s.spawning.Name:
		return fmt.Errorf("systems: there is already a system named %q; choose another name, or Replace it", system.Name)
	case system.Before != "" && system.After != "":
		return fmt.Errorf("systems: %q has both Before and After; give one", system.Name)
	case system.Phase > Resolve:
		return fmt.Errorf("systems: %q has the unknown phase %d", system.Name, system.Phase)
	}
	at := 0
	if neighbour := system.Before + system.After; neighbour != "" {
		var err error
		if at, err = s.find(neighbour); err != nil {
			return err
		}
		system.Phase = s.systems[at].Phase
		if system.After != "" {
			at++
			for at < len(s.systems) && s.systems[at].After == system.After {
				at++
			}
		}
	} else {
		for at < len(s.systems) && s.systems[at].Phase <= system.Phase {
			at++
		}
	}
	s.systems = slices.Insert(s.systems, at, newScheduled(system))
	return nil
}

// Add puts systems in the schedule, in order. It stops at the first with a missing,
// duplicate or unknown name.
func (e *Engine) Add(systems ...System) error {
	for _, system := range systems {
		if err := e.schedule.add(system); err != nil {
			return err
		}
	}
	return nil
}

// Replace runs another function in a system's place, under its name.
func (e *Engine) Replace(name string, run func(*Engine)) error {
	i, err := e.schedule.find(name)
	if err != nil {
		return err
	}
	if run == nil {
		return fmt.Errorf("systems: the replacement for %q is nil; use Enable to switch it off", name)
	}
	e.schedule.systems[i].Run, e.schedule.systems[i].stock = run, false
	return nil
}

// Enable switches a system on or off. With occupancy off, the grid stays as it was.
func (e *Engine) Enable(name string, on bool) error {
	i, err := e.schedule.find(name)
	if err != nil {
		return err
	}
	e.schedule.systems[i].off = !on
	return nil
}

// Timings appends the time of each system that is on, in order, and last that of
// "spawning": the queued spawns and removals. It is wall time, so systems must not act on it.
func (e *Engine) Timings(buf []Timing) []Timing {
	for _, system := range e.schedule.systems {
		if !system.off {
			buf = append(buf, system.timing)
		}
	}
	return append(buf, e.schedule.spawning.timing)
}
