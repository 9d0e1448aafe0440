package systems_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// These are the traps of donburi, each sprung from a user's system.

var (
	number = donburi.NewComponentType[int]()
	marked = donburi.NewTag("marked")
)

func TestChangesWhileIteratingVisitEachEntityOnce(t *testing.T) {
	for name, change := range map[string]func(*systems.Engine, donburi.Entity){
		"attach":        func(e *systems.Engine, entity donburi.Entity) { e.Attach(entity, systems.With(e, marked, "")) },
		"detach":        func(e *systems.Engine, entity donburi.Entity) { e.Detach(entity, number) },
		"remove":        (*systems.Engine).Remove,
		"spawn":         func(e *systems.Engine, _ donburi.Entity) { e.Spawn(systems.With(e, number, 0)) },
		"direct add":    func(e *systems.Engine, entity donburi.Entity) { e.World().Entry(entity).AddComponent(marked) },
		"direct remove": func(e *systems.Engine, entity donburi.Entity) { e.World().Remove(entity) },
		"direct create": func(e *systems.Engine, _ donburi.Entity) { e.World().Create(number) },
	} {
		s := stageOn(t, drawn(t, "."))
		for i := range 10 {
			s.Spawn(systems.With(s.Engine, number, i))
		}
		var visits [10]int
		s.system("change", systems.Decide, func(e *systems.Engine) {
			for entity, n := range systems.All(e, number) {
				visits[*n]++
				change(e, entity)
				for range systems.All(e, number) { // nested
					break
				}
			}
		})
		s.Tick()
		equal(t, name, visits, [10]int{1, 1, 1, 1, 1, 1, 1, 1, 1, 1})
	}
}

func TestStructuralChangesWaitForTheEndOfTheTick(t *testing.T) {
	s := stageOn(t, drawn(t, "."))
	old := s.Create(systems.With(s.Engine, number, 1))
	s.system("change", systems.Input, func(e *systems.Engine) {
		e.Remove(old)
		e.Spawn(systems.With(e, number, 2))
	})
	s.system("look", systems.Resolve, func(e *systems.Engine) {
		_, first := systems.First(e, number)
		equal(t, "first living", first, nil)
		equal(t, "alive", e.Alive(old), false)
		equal(t, "still readable", *systems.Get(e, number, old), 1)
	})
	s.Tick()
	_, first := systems.First(s.Engine, number)
	equal(t, "afterwards", *first, 2)
}

func TestCreatingAfterAnArchetypeMove(t *testing.T) {
	for name, move := range map[string]func(*systems.Engine, donburi.Entity){
		"queued": func(e *systems.Engine, entity donburi.Entity) { e.Attach(entity, systems.With(e, marked, "")) },
		"direct": func(e *systems.Engine, entity donburi.Entity) { e.World().Entry(entity).AddComponent(marked) },
	} {
		s := stageOn(t, drawn(t, "."))
		moved := s.Create(systems.With(s.Engine, number, 1))
		s.system("move", systems.Input, func(e *systems.Engine) {
			move(e, moved)
			e.Spawn(systems.With(e, number, 2), systems.With(e, marked, ""))
		})
		s.Tick()
		s.Detach(moved, number)
		s.World().Create(marked)
		s.World().Create(number, marked)
		sum := 0
		for _, n := range systems.All(s.Engine, number) {
			sum += *n
		}
		equal(t, name, [2]int{s.World().Len(), sum}, [2]int{4, 2})
	}
}

func TestAStaleHandleIsHarmless(t *testing.T) {
	s := stageOn(t, drawn(t, "."))
	var stale donburi.Entity
	for range 5 {
		stale = s.Create(systems.With(s.Engine, number, 1))
	}
	s.Remove(stale)
	heir := s.Create(systems.With(s.Engine, number, 2))
	equal(t, "the id is reused", heir.Id(), stale.Id())
	entry := s.World().Entry(heir)
	s.system("poke", systems.Input, func(e *systems.Engine) {
		equal(t, "component", systems.Get(e, number, stale), nil)
		e.Attach(stale, systems.With(e, number, 3))
		e.Detonate(stale)
		e.Remove(stale)
	})
	s.Tick()
	equal(t, "the heir's entry is valid", entry.Valid(), true)
	equal(t, "the heir's value", *systems.Get(s.Engine, number, heir), 2)
	s.Reset(nil, 0)
	s.Tick()
}

func TestIteratingAndSpawningInsideOnCreate(t *testing.T) {
	s := stageOn(t, drawn(t, "."))
	seen := 0
	s.World().OnCreate(func(_ donburi.World, entity donburi.Entity) {
		for range systems.All(s.Engine, number) {
			seen++
		}
		if systems.Get(s.Engine, number, entity) != nil {
			s.Spawn(systems.With(s.Engine, marked, ""))
		}
	})
	s.system("spawn", systems.Input, func(e *systems.Engine) { e.Spawn(systems.With(e, number, 1)) })
	s.Tick()
	equal(t, "entities seen and made", [2]int{seen, s.World().Len()}, [2]int{2, 2})
}

func TestSetReplacingAPointerIsNoticed(t *testing.T) {
	s := stageOn(t, blank(t, 9, 1, search.Bounded))
	rock := s.rock(mid(0, 0), Vec{X: One}, 0)
	s.system("set", systems.Decide, func(e *systems.Engine) { Position.Set(e.World().Entry(rock), new(mid(4, 0))) })
	s.run(2)
	equal(t, "position", *s.at(rock), mid(5, 0))
	equal(t, "grid", s.Grid(0).String(), drawn(t, ".....#...").String())
}

func TestADeadEngineIsNotKeptByGlobals(t *testing.T) {
	position := func() weak.Pointer[Vec] {
		s := stageOn(t, drawn(t, "..."))
		agent := s.solidNavigator(mid(0, 0), NavigatorData{Goal: To(cell(2, 0))}, 0)
		s.system("iterate", systems.Input, func(e *systems.Engine) {
			for range systems.All(e, Position) {
				systems.Emit(e, 1)
			}
		})
		s.Tick()
		return weak.Make(systems.Get(s.Engine, Position, agent))
	}
	// The runtime packs small values together, so one of a few may be pinned by a neighbour.
	freed := 0
	for _, p := range []weak.Pointer[Vec]{position(), position(), position(), position()} {
		if runtime.GC(); p.Value() == nil {
			freed++
		}
	}
	if freed == 0 {
		t.Error("no world was collected")
	}
}

func TestAdoptingPathingOnAnExistingWorld(t *testing.T) {
	world := donburi.NewWorld()
	hero := world.Entry(world.Create(Position, Navigator))
	Position.SetValue(hero, mid(0, 0))
	Navigator.SetValue(hero, NavigatorData{Goal: To(cell(2, 0))})
	s := newStage(t, systems.Config{Map: drawn(t, "S#G/..."), World: world, Only: []string{systems.OccupancySystem, systems.PathingSystem}})
	for s.Tick(); !s.route(hero.Entity()).Arrived; s.Tick() {
		Position.SetValue(hero, Center(s.AppendRoute(nil, hero.Entity())[1]))
	}
	equal(t, "ticks and searches", [2]int{s.Ticks(), s.Stats().Searches}, [2]int{5, 1})
}

func TestNestedCreate(t *testing.T) {
	e := field(t, 3, 3).Engine
	owner := donburi.NewComponentType[donburi.Entity]()
	equal(t, "panic", panicOf(func() {
		e.Create(systems.With(e, Position, mid(0, 0)), systems.With(e, owner, e.Create(systems.With(e, Health, 1))))
	}), "")
}

func TestCreateInACallbackPanicsWithARemedy(t *testing.T) {
	e := field(t, 3, 3).Engine
	e.World().OnCreate(func(donburi.World, donburi.Entity) { e.Create(systems.With(e, Health, 7)) })
	contains(t, panicOf(func() { e.Spawn(systems.With(e, Position, Vec{})) }), "use Spawn")
}
