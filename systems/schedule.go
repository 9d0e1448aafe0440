package systems

import (
	"context"
	"errors"
	"fmt"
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
	// Resolve finds collisions, spreads explosions and lifts the fog of war.
	Resolve
)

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
	timing Timing
	labels context.Context // made once, as making pprof labels allocates
	needs  string
	// stock is the engine's own code for the system, unless that has been replaced.
	stock func(*Engine)
	// off is set for a system that does not run, and held if it was told so by name.
	off, held bool
	lastTurn  uint64
}

func (s *scheduled) runsStock() bool { return s.stock != nil && !s.off }

type schedule struct {
	systems []*scheduled
	// These also have work to do between systems.
	occupancy, pathing, collision, spawning *scheduled

	running *scheduled // nil between ticks
	phase   Phase
	caller  caller
	// turn counts every run of a system and every gap between ticks. Events carry it.
	turn, firstTurnOfTick uint64
}

func (s *schedule) newScheduled(system System) *scheduled {
	entry := &scheduled{System: system, timing: Timing{Name: system.Name}}
	s.label(entry)
	return entry
}

func (s *schedule) init(only []string) error {
	for _, stock := range stockSystems() {
		system := s.newScheduled(System{Name: stock.name, Phase: stock.phase})
		system.Run, system.stock, system.needs, system.off = stock.run, stock.run, stock.needs, only != nil
		s.systems = append(s.systems, system)
	}
	s.occupancy, s.pathing, s.collision = s.named(OccupancySystem), s.named(PathingSystem), s.named(CollisionSystem)
	s.spawning = s.newScheduled(System{Name: "spawning", Run: (*Engine).applyPending})
	for _, name := range only {
		i, err := s.find(name)
		if err != nil {
			return err
		}
		s.switchOn(s.systems[i])
	}
	return nil
}

func (s *schedule) named(name string) *scheduled { return s.systems[s.index(name)] }

// switchOn switches a system on, with all that it needs but those being held off.
func (s *schedule) switchOn(system *scheduled) {
	system.off, system.held = false, false
	for system.needs != "" {
		system = s.named(system.needs)
		system.off = system.held
	}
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
	s.systems = slices.Insert(s.systems, at, s.newScheduled(system))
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

// Replace runs another function in a system's place, under its name. To call the original
// from it, use [Engine.Around]. A replacement for pathing answers with [Engine.SetRoute].
func (e *Engine) Replace(name string, run func(*Engine)) error {
	i, err := e.schedule.find(name)
	if err != nil {
		return err
	}
	if run == nil {
		return fmt.Errorf("systems: the replacement for %q is nil; use Enable to switch it off", name)
	}
	e.schedule.systems[i].Run, e.schedule.systems[i].stock = run, nil
	return nil
}

// Around runs a function in a system's place, and gives it the system to call: once,
// several times or not at all. The two count as one system, in timings and for [Events].
func (e *Engine) Around(name string, run func(e *Engine, original func(*Engine))) error {
	i, err := e.schedule.find(name)
	if err != nil {
		return err
	}
	if run == nil {
		return fmt.Errorf("systems: the function to run around %q is nil", name)
	}
	system := e.schedule.systems[i]
	inner := system.Run
	original := func(e *Engine) {
		e.afterUsersCode()
		if occupancy := e.schedule.occupancy; system != occupancy && occupancy.runsStock() {
			occupancy.stock(e)
		}
		inner(e)
	}
	system.Run = func(e *Engine) {
		run(e, original)
		e.afterUsersCode()
	}
	return nil
}

// Enable switches a system on or off. One that comes on brings those that it needs, unless
// they were switched off here. With occupancy off, the grid stays as it was.
func (e *Engine) Enable(name string, on bool) error {
	i, err := e.schedule.find(name)
	if err != nil {
		return err
	}
	if system := e.schedule.systems[i]; on {
		e.schedule.switchOn(system)
	} else {
		system.off, system.held = true, true
	}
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
