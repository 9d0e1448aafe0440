package systems

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/savefile"
	"github.com/hud-asteroids/engine/systems/internal/state"
)

// Snapshot is all that decides an engine's future, as it stood between two ticks. The zero
// Snapshot is empty: fill it with [Engine.Snapshot], or get one from [ReadSnapshot]. It shares
// nothing with its engine, so another goroutine may write it out. Do not copy one by assignment.
type Snapshot struct {
	// Label is yours, such as the name of a level. It goes into the file, and the engine ignores it.
	Label string

	// One that was taken has these.
	parts    *Engine // only the fields that are state
	settings settings
	level    *search.Grid
	goalSets occupancy.GoalSets
	tables   []savefile.Table
	free     []donburi.Entity
	values   []values // in order of name
	schedule savefile.Schedule

	// One that was read has a level and this, as only an engine knows what types it holds.
	file *savefile.Document
}

// values is what a snapshot holds under one registered name.
type values struct {
	name, kind string
	list       state.List
	turns      []uint64
}

// settings is the part of a Config that shapes the state.
type settings struct {
	Budget, ImproveEvery, FlowEvery, DangerRange int
	DangerLayers                                 components.Layers
}

func (c *Config) settings() settings {
	return settings{c.Budget, c.ImproveEvery, c.FlowEvery, c.DangerRange, c.DangerLayers}
}

var (
	partsPlan    = sync.OnceValue(state.Of[Engine])
	goalSetsPlan = state.Of[occupancy.GoalSets]()

	errEmptySnapshot = errors.New("systems: the snapshot is empty: fill it with Engine.Snapshot")
)

// Ticks returns how many ticks had finished.
func (s *Snapshot) Ticks() int {
	switch {
	case s.file != nil:
		return s.file.Tick
	case s.parts != nil:
		return s.parts.Ticks()
	}
	return 0
}

// Map returns the walls and costs, for reading. It is nil for an empty snapshot.
func (s *Snapshot) Map() *search.Grid { return s.level }

// Size returns roughly how many bytes of memory the snapshot holds, for deciding how many to keep.
func (s *Snapshot) Size() (size int) {
	if s.level != nil {
		size = 2 * s.level.Width() * s.level.Height()
	}
	if s.file != nil {
		size += len(s.file.Cache) + state.Of[savefile.Progress]().Held(unsafe.Pointer(&s.file.Progress))
		for _, v := range s.file.Values {
			size += len(v.List)
		}
	} else if s.parts != nil {
		size += partsPlan().Held(unsafe.Pointer(s.parts))
	}
	for i := range s.values {
		size += s.values[i].list.Plan().Held(s.values[i].list.Slice())
	}
	return size
}

// Snapshot fills s with the engine's state. It reuses the memory that s has, so once that is large
// enough it allocates nothing, unless your state holds a Go map. It fails, and leaves s alone, during a tick or if the game has a
// component or an event that it has not named to [Engine.Register].
func (e *Engine) Snapshot(s *Snapshot) error {
	if err := e.checkAtRest("Snapshot"); err != nil {
		return err
	}
	if e.pending.Waiting() {
		return errors.New("systems: Snapshot while spawns or removals wait, after a panic: Tick first")
	}
	if err := e.checkRegistered(); err != nil {
		return err
	}
	if s.parts == nil {
		s.parts, s.level, s.file = new(Engine), new(search.Grid), nil
	}
	e.occupancy.NoteLedgers()
	partsPlan().Copy(unsafe.Pointer(s.parts), unsafe.Pointer(e))
	goalSetsPlan.Copy(unsafe.Pointer(&s.goalSets), unsafe.Pointer(&e.goalSets))
	s.settings = e.config.settings()
	s.level.CopyFrom(e.Map())
	e.schedule.save(&s.schedule)
	e.saveTables(s)
	s.values = resized(s.values, len(e.registry))
	for i, r := range e.registry {
		e.saveValues(&s.values[i], r)
	}
	return nil
}

func (e *Engine) checkAtRest(call string) error {
	if e.inTick() || e.world.InCallback() {
		return fmt.Errorf("systems: %s during a tick or a donburi callback: call it from the loop that calls Tick", call)
	}
	if err := e.world.CheckArrangeable(); err != nil {
		return fmt.Errorf("systems: %s: %w", call, err)
	}
	return nil
}

// resized returns s with a length. Elements that it had before keep their storage.
func resized[T any](s []T, length int) []T {
	return slices.Grow(s[:cap(s)], max(length-cap(s), 0))[:length]
}

func (e *Engine) saveTables(s *Snapshot) {
	s.tables, s.free = resized(s.tables, len(e.world.Archetypes())), append(s.free[:0], e.world.Free()...)
	for i, archetype := range e.world.Archetypes() {
		t := &s.tables[i]
		t.Components, t.Entities = t.Components[:0], append(t.Entities[:0], archetype.Entities()...)
		for _, c := range archetype.ComponentTypes() {
			t.Components = append(t.Components, e.registry[e.registry.component(c)].name)
		}
		slices.Sort(t.Components)
	}
}

func (e *Engine) saveValues(v *values, r *registered) {
	v.name, v.kind, v.turns = r.name, r.kind, v.turns[:0]
	plan := r.list.Elem()
	switch r.kind {
	case resourceKind:
		v.list.Reset(r.list, 1)
		plan.Copy(v.list.At(0), r.resource)
	case eventKind:
		v.turns = append(v.turns, r.buffer.since(e.schedule.firstTurnOfTick)...)
		v.list.Reset(r.list, len(v.turns))
		for i := range v.turns {
			plan.Copy(v.list.At(i), r.buffer.fromEnd(len(v.turns)-i))
		}
	default:
		count := 0
		for table := range e.world.Tables(r.component) {
			count += len(table.Entities)
		}
		v.list.Reset(r.list, count)
		e.eachValue(r.component, func(i int, value unsafe.Pointer) { plan.Copy(v.list.At(i), value) })
	}
}

// eachValue passes every value of a component to use, numbered in the world's order.
func (e *Engine) eachValue(c donburi.IComponentType, use func(i int, value unsafe.Pointer)) {
	first := 0
	for index, archetype := range e.world.Archetypes() {
		if archetype.Layout().HasComponent(c) {
			e.world.Values(index, c, func(row int, value unsafe.Pointer) { use(first+row, value) })
			first += archetype.Count()
		}
	}
}

// Restore puts the engine in the state of a snapshot, from this engine or from another with the
// same systems, settings and registrations. Every later tick is then as it would have been there.
// After an error nothing has changed.
//
// Entities get back the very handles that they had, so those kept anywhere need no translating.
// Pointers from [Get] and grids from [Engine.Grid] must be asked for again. No donburi callback runs.
//
// A handle that was made after the snapshot names nothing, or whatever is made in its place. A world from
// [Config.World] stays the same value and its queries keep working, though its Id may change.
//
// A file's cache is dropped if it contradicts the rest of the file, and is missing if it was too large to write:
// see [Stats.CacheDropped]. An agent whose saved progress makes no sense starts again from its components.
func (e *Engine) Restore(s *Snapshot) error {
	if err := e.checkAtRest("Restore"); err != nil {
		return err
	}
	if s.file != nil {
		return e.restoreFile(s.file)
	}
	if s.parts == nil {
		return errEmptySnapshot
	}
	if mine := e.config.settings(); mine != s.settings {
		return fmt.Errorf("systems: the snapshot is of an engine with %+v, and this has %+v", s.settings, mine)
	}
	for i := range s.values {
		v := &s.values[i]
		if r := e.registry.named(v.name); r == nil || r.kind != v.kind || r.list.Type() != v.list.Plan().Type() {
			return errUnregistered(v.kind, v.name)
		}
	}
	e.restoreGame(s)
	e.copyParts(s.parts, s.level)
	e.rebuildDerived()
	return e.afterRestore()
}

// OnRestore adds a function to run at the end of every [Engine.Restore]: to work out again whatever
// a game keeps outside snapshots, and to check its own values, as a file may hold any. Restore
// returns the first error, and if the snapshot came from a file it undoes itself.
func (e *Engine) OnRestore(run func(*Engine) error) { e.onRestore = append(e.onRestore, run) }

func (e *Engine) afterRestore() error {
	for _, run := range e.onRestore {
		if err := run(e); err != nil {
			return err
		}
	}
	return nil
}

func errUnregistered(kind, name string) error {
	return fmt.Errorf("systems: the snapshot holds the %s %q, which this engine has not registered as such or as Dropped", kind, name)
}

// restoreGame restores all but the map and the parts.
func (e *Engine) restoreGame(s *Snapshot) {
	e.pending.Discard()
	e.archetypes = resized(e.archetypes, len(s.tables))
	for i, t := range s.tables {
		layout := e.archetypes[i].Components[:0]
		for _, name := range t.Components {
			layout = append(layout, e.registry.named(name).component)
		}
		e.archetypes[i] = ecs.Archetype{Components: layout, Entities: t.Entities}
	}
	e.world.Arrange(e.archetypes, s.free)
	e.events.dropBefore(e.schedule.turn + 1)
	e.schedule.load(&s.schedule)
	goalSetsPlan.Copy(unsafe.Pointer(&e.goalSets), unsafe.Pointer(&s.goalSets))
	for i := range s.values {
		v := &s.values[i]
		// Cloned, as a game's slices may be shared among entities, or with its constants.
		switch r, plan := e.registry.named(v.name), v.list.Plan().Elem(); v.kind {
		case resourceKind:
			plan.Clone(r.resource, v.list.At(0))
		case eventKind:
			for i, turn := range v.turns {
				plan.Clone(r.buffer.push(turn), v.list.At(i))
			}
		default:
			e.eachValue(r.component, func(i int, value unsafe.Pointer) { plan.Clone(value, v.list.At(i)) })
		}
	}
}

func (e *Engine) copyParts(parts *Engine, level *search.Grid) {
	if geom.SpaceOf(level) == e.occupancy.Space {
		e.occupancy.SetLevel(level)
	} else {
		e.makeParts(level, nil)
	}
	partsPlan().Copy(unsafe.Pointer(e), unsafe.Pointer(parts))
}

// rebuildDerived has each part that keeps anything derived work that out again.
func (e *Engine) rebuildDerived() {
	e.occupancy.Restored()
	e.routes.Restored()
	e.traffic.Restored()
	e.flows.Restored()
	e.followers.Restored()
	e.vision.Restored()
}

func (s *schedule) save(to *savefile.Schedule) {
	to.Turn, to.FirstTurnOfTick, to.Systems = s.turn, s.firstTurnOfTick, to.Systems[:0]
	for _, system := range s.systems {
		to.Systems = append(to.Systems, savefile.System{Name: system.Name, Off: system.off, Held: system.held, LastTurn: system.lastTurn})
	}
}

// load restores the systems that were there. Any other stays on or off, and has yet to read every event.
func (s *schedule) load(from *savefile.Schedule) {
	s.turn, s.firstTurnOfTick = from.Turn, from.FirstTurnOfTick
	for _, system := range s.systems {
		system.lastTurn = 0
	}
	for _, saved := range from.Systems {
		if i := s.index(saved.Name); i >= 0 {
			s.systems[i].off, s.systems[i].held, s.systems[i].lastTurn = saved.Off, saved.Held, saved.LastTurn
		}
	}
}
