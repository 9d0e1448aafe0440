package systems_test

import (
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

func TestEveryCombinationOfTenComponents(t *testing.T) {
	var optional [10]*donburi.ComponentType[int]
	for i := range optional {
		optional[i] = donburi.NewComponentType[int]()
	}
	e := stageOn(t, drawn(t, ".")).Engine
	for set := range 1 << len(optional) {
		entity := e.Create(systems.With(e, number, set))
		for bit, c := range optional {
			if set>>bit&1 == 1 {
				e.Attach(entity, systems.With(e, c, 1<<bit))
			}
		}
	}
	equal(t, "entities", e.World().Len(), 1024)
	for entity, set := range systems.All(e, number) {
		sum := 0
		for _, c := range optional {
			if n := systems.Get(e, c, entity); n != nil {
				sum += *n
			}
		}
		equal(t, "components", sum, *set)
	}
}

func TestCreateAfterAPanicInASystem(t *testing.T) {
	e := stageOn(t, drawn(t, ".")).Engine
	moved := e.Create(systems.With(e, number, 1))
	contains(t, panicOf(func() {
		tickWith(t, e, func() {
			e.World().Entry(moved).AddComponent(marked)
			e.Spawn(systems.With(e, number, 2), systems.With(e, marked, ""))
			panic("broken")
		})
	}), "broken")
	equal(t, "value", *systems.Get(e, number, e.Create(systems.With(e, number, 4))), 4)
	equal(t, "sum", sumOfNumbers(e), 7)
}

func TestResetForgetsTheChangesOfABrokenTick(t *testing.T) {
	e := stageOn(t, drawn(t, ".")).Engine
	old := e.Create(systems.With(e, number, 1))
	contains(t, panicOf(func() {
		tickWith(t, e, func() {
			e.Remove(old)
			e.Spawn(systems.With(e, number, 2))
			panic("broken")
		})
	}), "broken")
	e.Reset(nil, 0)
	e.Spawn(systems.With(e, number, 4))
	equal(t, "sum", sumOfNumbers(e), 4)
}

func TestAPartMadeBetweenTicksLasts(t *testing.T) {
	e := stageOn(t, drawn(t, ".")).Engine
	part := systems.With(e, number, 1)
	e.Reset(nil, 0)
	for range 200 {
		e.Spawn(part)
		e.Spawn(systems.With(e, number, 1000))
	}
	e.Tick()
	tickWith(t, e, func() { e.Spawn(part) })
	equal(t, "sum", sumOfNumbers(e), 200_201)
}

func TestAPartMadeInATickEndsWithIt(t *testing.T) {
	e := stageOn(t, drawn(t, ".")).Engine
	var part systems.Part
	tickWith(t, e, func() {
		part = systems.With(e, number, 1)
		e.Spawn(part)
		e.Spawn(part)
	})
	entity, _ := systems.First(e, number)
	contains(t, panicOf(func() { e.Spawn(part) }), "earlier tick")
	contains(t, panicOf(func() { e.Create(part) }), "earlier tick")
	contains(t, panicOf(func() { e.Attach(entity, part) }), "earlier tick")
	contains(t, panicOf(func() { e.Spawn() }), "at least one")
	e.Tick()
	equal(t, "sum and spawns", [2]int{sumOfNumbers(e), e.Stats().Spawns}, [2]int{2, 2})
}

func TestOverwritingInAWarmTickAllocatesNothing(t *testing.T) {
	s := stageOn(t, drawn(t, "."))
	entity := s.Create(systems.With(s.Engine, number, 0))
	s.system("overwrite", systems.Input, func(e *systems.Engine) {
		for i := range 200 {
			e.Attach(entity, systems.With(e, number, i))
		}
	})
	equal(t, "allocations", testing.AllocsPerRun(20, s.Tick), 0)
	equal(t, "value and spawns", [2]int{sumOfNumbers(s.Engine), s.Stats().Spawns}, [2]int{199, 1})
}

func TestARemovalMarksOnlyItsOwnEntity(t *testing.T) {
	e := stageOn(t, drawn(t, ".")).Engine
	stale := e.Create(systems.With(e, number, 1))
	tickWith(t, e, func() {
		e.Remove(stale)
		equal(t, "sum without the doomed", sumOfNumbers(e), 0)
		e.World().Remove(stale)
		heir := e.World().Create(number)
		equal(t, "the heir is alive", e.Alive(heir), true)
		e.Remove(heir)
		e.Remove(stale)
		equal(t, "the heir is alive once removed", e.Alive(heir), false)
	})
	equal(t, "entities", e.World().Len(), 0)
}

func TestAllAllocatesNothingHoweverOftenItRuns(t *testing.T) {
	e := stageOn(t, drawn(t, ".")).Engine
	for range 100 {
		e.Spawn(systems.With(e, number, 1))
	}
	equal(t, "allocations", testing.AllocsPerRun(1, func() {
		for range 1000 {
			sumOfNumbers(e)
		}
	}), 0)
}

func TestTheGridShowsAChangeAsSoonAsItIsMade(t *testing.T) {
	s := stageOn(t, drawn(t, "..."))
	first, second := s.rock(mid(0, 0), Vec{}, 0), s.rock(mid(2, 0), Vec{}, 0)
	s.Remove(first)
	equal(t, "between ticks", s.Grid(0).String(), drawn(t, "..#").String())
	tickWith(t, s.Engine, func() { s.Remove(second) })
	equal(t, "after a tick", s.Grid(0).String(), drawn(t, "...").String())
}

func TestSpawningLeavesTheGridToAReplacedOccupancy(t *testing.T) {
	s := stageOn(t, drawn(t, "..."))
	equal(t, "error", s.Replace(systems.OccupancySystem, func(*systems.Engine) {}), nil)
	s.rock(mid(0, 0), Vec{}, 0)
	equal(t, "grid", s.Grid(0).String(), drawn(t, "...").String())
}
