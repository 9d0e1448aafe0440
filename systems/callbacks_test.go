package systems_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/systems"
)

// eachWorld runs a test with callbacks that register adds to the engine's own world, and
// with ones that a world had before the engine adopted it.
func eachWorld(t *testing.T, test func(t *testing.T, start func(register func(donburi.World)) *systems.Engine)) {
	for name, adopted := range map[string]bool{"own": false, "adopted": true} {
		t.Run(name, func(t *testing.T) {
			test(t, func(register func(donburi.World)) *systems.Engine {
				config := systems.Config{Map: drawn(t, ".")}
				if adopted {
					config.World = donburi.NewWorld()
					register(config.World)
				}
				e := newStage(t, config).Engine
				if !adopted {
					register(e.World())
				}
				return e
			})
		})
	}
}

// tickWith runs one tick, in which a system calls f.
func tickWith(t *testing.T, e *systems.Engine, f func()) {
	t.Helper()
	done := false
	(&stage{Engine: e, t: t}).system("once", systems.Input, func(*systems.Engine) {
		if !done {
			done = true
			f()
		}
	})
	e.Tick()
}

func sumOfNumbers(e *systems.Engine) (sum int) {
	for _, n := range systems.All(e, number) {
		sum += *n
	}
	return sum
}

func TestEntitiesThatRemoveEachOtherTakeNoOtherWithThem(t *testing.T) {
	eachWorld(t, func(t *testing.T, start func(func(donburi.World)) *systems.Engine) {
		for name, remove := range map[string]func(*systems.Engine, donburi.Entity){
			"direct":           func(e *systems.Engine, entity donburi.Entity) { e.World().Remove(entity) },
			"by its entry":     func(e *systems.Engine, entity donburi.Entity) { e.World().Entry(entity).Remove() },
			"queued":           (*systems.Engine).Remove,
			"stripped":         func(e *systems.Engine, entity donburi.Entity) { e.Detach(entity, number) },
			"direct in a tick": func(e *systems.Engine, entity donburi.Entity) { tickWith(t, e, func() { e.World().Remove(entity) }) },
		} {
			for _, byDetaching := range []bool{false, true} {
				var e *systems.Engine
				var all [4]donburi.Entity
				calls := 0
				e = start(func(w donburi.World) {
					w.OnRemove(func(_ donburi.World, entity donburi.Entity) {
						calls++
						equal(t, name+": alive in its OnRemove", e.Alive(entity), false)
						for _, partner := range all[:2] {
							if byDetaching {
								e.Detach(partner, number)
							} else {
								e.Remove(partner)
							}
						}
					})
				})
				for i := range all {
					all[i] = e.Create(systems.With(e, number, 1<<i))
				}
				remove(e, all[0])
				equal(t, name+": calls, entities, sum", [3]int{calls, e.World().Len(), sumOfNumbers(e)}, [3]int{2, 2, 4 + 8})
			}
		}
	})
}

func TestSpawnInOnCreateWaitsItsTurn(t *testing.T) {
	eachWorld(t, func(t *testing.T, start func(func(donburi.World)) *systems.Engine) {
		for name, create := range map[string]func(*systems.Engine){
			"direct": func(e *systems.Engine) { e.World().Create(number) },
			"queued": func(e *systems.Engine) { e.Spawn(systems.With(e, number, 0)) },
			"direct in a tick": func(e *systems.Engine) {
				tickWith(t, e, func() {
					e.World().Create(number)
					equal(t, "entities before the end of the tick", e.World().Len(), 1)
				})
			},
		} {
			var e *systems.Engine
			var seen []int
			e = start(func(w donburi.World) {
				w.OnCreate(func(_ donburi.World, entity donburi.Entity) {
					if n := *systems.Get(e, number, entity); n < 2 {
						e.Spawn(systems.With(e, number, n+1))
					}
				})
				w.OnCreate(func(w donburi.World, _ donburi.Entity) { seen = append(seen, w.Len()) })
			})
			create(e)
			equal(t, name+": entities at each OnCreate", [3]int(seen), [3]int{1, 2, 3})
			equal(t, name+": sum", sumOfNumbers(e), 0+1+2)
		}
	})
}

func TestChangesWaitForTheOutermostCallbacks(t *testing.T) {
	e := stageOn(t, drawn(t, ".")).Engine
	e.World().OnCreate(func(w donburi.World, entity donburi.Entity) {
		if systems.Get(e, number, entity) != nil {
			e.Remove(entity)
			w.Create(marked)
			equal(t, "valid after an inner Create", w.Valid(entity), true)
		}
	})
	equal(t, "valid afterwards", e.World().Valid(e.World().Create(number)), false)
}

func TestChangesInOnCreateWaitForAnOnRemoveAroundIt(t *testing.T) {
	e := stageOn(t, drawn(t, ".")).Engine
	old := e.Create(systems.With(e, number, 0))
	e.World().OnCreate(func(_ donburi.World, entity donburi.Entity) { e.Attach(entity, systems.With(e, number, 1)) })
	e.World().OnRemove(func(w donburi.World, _ donburi.Entity) {
		w.Create(marked)
		equal(t, "sum inside", sumOfNumbers(e), 0)
	})
	e.World().Remove(old)
	equal(t, "sum afterwards", sumOfNumbers(e), 1)
}

func TestCreateReturnsItsOwnEntityThoughCallbacksSpawnMore(t *testing.T) {
	e := stageOn(t, drawn(t, ".")).Engine
	e.World().OnCreate(func(_ donburi.World, entity donburi.Entity) {
		if *systems.Get(e, number, entity) == 1 {
			e.Spawn(systems.With(e, number, 2))
		}
	})
	equal(t, "value", *systems.Get(e, number, e.Create(systems.With(e, number, 1))), 1)
}

func TestCreateInADirectCallbackReturnsItsEntity(t *testing.T) {
	e := stageOn(t, drawn(t, ".")).Engine
	e.World().OnCreate(func(_ donburi.World, entity donburi.Entity) {
		if *systems.Get(e, number, entity) == 0 {
			e.Spawn(systems.With(e, number, 1))
			equal(t, "value", *systems.Get(e, number, e.Create(systems.With(e, number, 2))), 2)
		}
	})
	e.World().CreateMany(2, number)
	equal(t, "sum", sumOfNumbers(e), 6)
}

func TestOnCreateSeesItsValuesAndMayChangeThem(t *testing.T) {
	eachWorld(t, func(t *testing.T, start func(func(donburi.World)) *systems.Engine) {
		var e *systems.Engine
		e = start(func(w donburi.World) {
			w.OnCreate(func(_ donburi.World, entity donburi.Entity) { *systems.Get(e, number, entity) *= 10 })
		})
		e.Create(systems.With(e, number, 1))
		tickWith(t, e, func() { e.Spawn(systems.With(e, number, 2)) })
		e.World().Create(number)
		equal(t, "sum", sumOfNumbers(e), 30)
	})
}

func TestAPanicInACallbackLosesNoOtherChange(t *testing.T) {
	e := stageOn(t, drawn(t, ".")).Engine
	first, second := e.Create(systems.With(e, number, 1)), e.Create(systems.With(e, number, 2))
	refuse := true
	e.World().OnRemove(func(donburi.World, donburi.Entity) {
		if refuse {
			refuse = false
			panic("refused")
		}
	})
	contains(t, panicOf(func() {
		tickWith(t, e, func() {
			e.Spawn(systems.With(e, number, 4))
			e.Remove(first)
			e.Remove(second)
			e.Spawn(systems.With(e, number, 8))
		})
	}), "refused")
	e.Tick()
	equal(t, "entities and sum", [2]int{e.World().Len(), sumOfNumbers(e)}, [2]int{3, 1 + 4 + 8})
	e.Remove(first)
	equal(t, "entities after another try", e.World().Len(), 2)
}

func TestAPanicInADirectCallbackLeavesTicksQueueing(t *testing.T) {
	e := stageOn(t, drawn(t, ".")).Engine
	e.World().OnCreate(func(donburi.World, donburi.Entity) {
		if e.World().Len() == 1 {
			e.Spawn(systems.With(e, number, 1))
			panic("refused")
		}
	})
	contains(t, panicOf(func() { e.World().Create(number) }), "refused")
	tickWith(t, e, func() {
		e.World().Create(number)
		equal(t, "sum in the tick", sumOfNumbers(e), 0)
	})
	e.Spawn(systems.With(e, number, 2))
	equal(t, "sum afterwards", sumOfNumbers(e), 3)
}

func TestCallbacksOutliveAResetARestoreAndALoad(t *testing.T) {
	for name, restart := range map[string]func(stage){
		"reset":   func(s stage) { s.Reset(nil, 0) },
		"restore": func(s stage) { must(s.t, s.Restore(s.snapshot())) },
		"load":    func(s stage) { must(s.t, s.load(field(t, 3, 3).file())) },
	} {
		eachWorld(t, func(t *testing.T, start func(func(donburi.World)) *systems.Engine) {
			var e *systems.Engine
			calls := ""
			listen := func(w donburi.World, created, removed string) {
				w.OnCreate(func(w donburi.World, _ donburi.Entity) {
					equal(t, name+": the world is the engine's", w == e.World(), true)
					calls += created
				})
				w.OnRemove(func(donburi.World, donburi.Entity) { calls += removed })
			}
			e = start(func(w donburi.World) { listen(w, "A", "a") })
			must(t, e.Register(systems.Component("number", number)))
			e.Remove(e.Create(systems.With(e, number, 1)))
			e.Create(systems.With(e, number, 2))
			listen(e.World(), "B", "b") // these have yet to run
			for range 2 {
				calls = ""
				restart(stage{e, t})
				e.Remove(e.Create(systems.With(e, number, 3)))
				equal(t, name+": calls", calls, "ABab")
			}
		})
	}
}

func TestResetInACallback(t *testing.T) {
	eachWorld(t, func(t *testing.T, start func(func(donburi.World)) *systems.Engine) {
		var e *systems.Engine
		e = start(func(w donburi.World) {
			w.OnCreate(func(_ donburi.World, entity donburi.Entity) {
				if *systems.Get(e, number, entity) == 0 {
					e.Remove(entity)
				}
			})
			w.OnRemove(func(donburi.World, donburi.Entity) {
				e.Reset(nil, 0)
				e.Spawn(systems.With(e, number, 5))
			})
		})
		e.World().Create(number)
		equal(t, "entities and sum", [2]int{e.World().Len(), sumOfNumbers(e)}, [2]int{1, 5})
	})
}

func TestAWorldOfTheUsersOwnType(t *testing.T) {
	type wrapper struct{ donburi.World }
	e := newStage(t, systems.Config{Map: drawn(t, "."), World: &wrapper{donburi.NewWorld()}}).Engine
	e.World().OnRemove(func(_ donburi.World, entity donburi.Entity) { equal(t, "alive in OnRemove", e.Alive(entity), false) })
	e.Spawn(systems.With(e, number, 1))
	e.Remove(e.Create(systems.With(e, number, 2)))
	equal(t, "entities and sum", [2]int{e.World().Len(), sumOfNumbers(e)}, [2]int{1, 1})
}
