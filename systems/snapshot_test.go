package systems_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// A field that is neither plain data nor tagged has no plan, and this names it. One that is
// tagged wrongly fails the tests below.
func TestEveryFieldOfTheEngineIsSavedOrMarked(t *testing.T) {
	s := field(t, 4, 4)
	if message := panicOf(func() { s.snapshot() }); message != "" {
		t.Fatal(message)
	}
}

func TestARestoredGameGoesOnAsIfUnbroken(t *testing.T) {
	t.Parallel()
	for seed := range seeds(12) {
		config := brawlConfig(t, seed)
		unbroken := newBrawl(t, config)
		for round := range 4 {
			// The other engine has a past of its own, or none, on another map, with other workers and pools.
			config.Map, config.Workers, config.Capacity = brawlConfig(t, seed+round%2).Map, 1+round%3, systems.Capacity{Entities: round, Followers: round, RouteCells: round, RingCells: round, Events: round}
			other := newBrawl(t, config)
			other.run((seed + round) % 3 * 40)
			if round >= 2 == (seed%2 == 0) {
				must(t, other.load(unbroken.file()))
				equal(t, "the cache was dropped, so a Valid method refuses what play can lead to", other.Stats().CacheDropped, false)
			} else {
				must(t, other.Restore(unbroken.snapshot()))
			}
			for range 70 {
				agree(t, fmt.Sprint("seed ", seed, " round ", round), unbroken.stage, other.stage)
				if !slices.Equal(slices.Collect(unbroken.Claims()), slices.Collect(other.Claims())) || unbroken.Stats() != other.Stats() {
					t.Fatalf("seed %d, tick %d: the claims or the counters differ", seed, other.Ticks())
				}
				unbroken.Tick()
				other.Tick()
			}
		}
	}
}

func TestAMispredictionLeavesNoTrace(t *testing.T) {
	t.Parallel()
	for seed := range seeds(10) {
		unbroken, guessing := newBrawl(t, brawlConfig(t, seed)), newBrawl(t, brawlConfig(t, seed))
		var s systems.Snapshot
		for tick := range 150 {
			must(t, guessing.Snapshot(&s))
			guessing.Rand().Uint64()
			guessing.run(tick % 9)
			must(t, guessing.Restore(&s))
			guessing.Tick()
			unbroken.Tick()
			agree(t, fmt.Sprint("seed ", seed), unbroken.stage, guessing.stage)
		}
	}
}

func TestWhatIsCosmeticChangesNoHash(t *testing.T) {
	t.Parallel()
	for seed := range seeds(6) {
		plain, pretty := newBrawl(t, brawlConfig(t, seed)), newBrawl(t, brawlConfig(t, seed))
		e, unnamed := pretty.Engine, donburi.NewComponentType[float64]()
		var sparks []donburi.Entity
		pretty.system("sparkle", systems.Resolve, func(e *systems.Engine) {
			e.Spawn(systems.With(e, glow, glowData{Alpha: 0.5}))
		})
		for tick := range 250 {
			sparks = append(sparks, e.Create(systems.With(e, unnamed, 1)),
				e.Create(systems.With(e, Cosmetic, struct{}{}), systems.With(e, Position, mid(0, 0)), systems.With(e, Velocity, Vec{X: One})))
			e.Remove(sparks[tick])
			e.ClassGrid(uint8(tick%3), Layers(tick%16))
			agree(t, fmt.Sprint("seed ", seed), plain.stage, pretty.stage)
			plain.Tick()
			pretty.Tick()
		}
	}
}

func TestHandlesAndQueriesOutliveARestore(t *testing.T) {
	world := donburi.NewWorld()
	config := brawlConfig(t, 1)
	config.World = world
	b := newBrawl(t, config)
	e, picture := b.Engine, "ship.png"
	doomed := e.Create(systems.With(e, Health, 7), systems.With(e, glow, glowData{0.25, &picture}))
	entry, query := world.Entry(doomed), donburi.NewQuery(filter.Contains(Health))
	s, file, callbacks := b.snapshot(), b.file(), 0
	e.Remove(doomed)
	later := e.Create(systems.With(e, Health, 1), systems.With(e, Fragment, 1))
	equal(t, "before", query.Count(world), 1)
	world.OnCreate(func(donburi.World, donburi.Entity) { callbacks++ })
	world.OnRemove(func(donburi.World, donburi.Entity) { callbacks++ })

	must(t, e.Restore(s))
	equal(t, "callbacks", callbacks, 0)
	equal(t, "who is alive", [2]bool{e.Alive(doomed), e.Alive(later)}, [2]bool{true, false})
	equal(t, "health, by a kept entry", Health.GetValue(entry), 7)
	equal(t, "glow", *systems.Get(e, glow, doomed), glowData{0.25, &picture})
	e.Create(systems.With(e, Fragment, 2)) // its archetype takes the number of one that the query knew
	equal(t, "after", query.Count(world), 1)
	equal(t, "callbacks", callbacks, 1)
	equal(t, "entities", world.Len(), 2)

	must(t, b.load(file))
	equal(t, "glow from a file", *systems.Get(e, glow, doomed), glowData{Alpha: 0.25})
}

func TestARestoreDoesNotWriteThroughAGamesSlices(t *testing.T) {
	b := newBrawl(t, brawlConfig(t, 1))
	entity := b.Create(systems.With(b.Engine, grudge, grudgeData{Trail: []search.Cell{cell(1, 1)}}))
	s, shared := b.snapshot(), []search.Cell{cell(2, 2)}
	systems.Get(b.Engine, grudge, entity).Trail = shared
	for range 2 {
		must(t, b.Restore(s))
		trail := systems.Get(b.Engine, grudge, entity).Trail
		equal(t, "trail and constant", [2]search.Cell{trail[0], shared[0]}, [2]search.Cell{cell(1, 1), cell(2, 2)})
		trail[0] = cell(3, 3)
	}
}

func TestAWorldOfManyArchetypesIsRestored(t *testing.T) {
	var marks []*donburi.ComponentType[int]
	a, b := field(t, 4, 4), field(t, 4, 4)
	for i := range 10 {
		marks = append(marks, donburi.NewComponentType[int]())
		must(t, a.Register(systems.Component(fmt.Sprint("mark", i), marks[i])))
		must(t, b.Register(systems.Component(fmt.Sprint("mark", i), marks[i])))
	}
	for set := 1; set < 600; set++ {
		var parts []systems.Part
		for i, mark := range marks {
			if set>>i&1 != 0 {
				parts = append(parts, systems.With(a.Engine, mark, set))
			}
		}
		a.Create(parts...)
	}
	must(t, b.Restore(a.snapshot()))
	agree(t, "restored", a, b)
}

func TestAWarmSnapshotAllocatesNothing(t *testing.T) {
	b := newBrawl(t, brawlConfig(t, 5))
	b.run(300)
	b.tally.byCell = nil // a map is copied by making one
	s := b.snapshot()
	equal(t, "allocations", testing.AllocsPerRun(10, func() { must(t, b.Snapshot(s)) }), 0)
}

func TestWhatASnapshotCannotKeepIsReported(t *testing.T) {
	type mineData struct{ Fuse int }
	mine := donburi.NewComponentType[mineData]()
	s, b := field(t, 4, 4), newBrawl(t, brawlConfig(t, 0))
	s.Create(systems.With(s.Engine, mine, mineData{}))
	systems.Emit(s.Engine, shout{})
	var inTick error
	b.system("save", systems.Move, func(e *systems.Engine) { inTick = e.Snapshot(new(systems.Snapshot)) })
	b.run(60)
	same := newStage(t, brawlConfig(t, 0))
	before, ratio := same.Hash(), 0.5
	for want, err := range map[string]error{
		"would lose the component mineData, the event systems_test.shout": s.Snapshot(new(systems.Snapshot)),
		"during a tick":                      inTick,
		"is empty":                           s.Restore(new(systems.Snapshot)),
		"ImproveEvery:4":                     s.Restore(b.snapshot()),
		`holds the component "`:              same.Restore(b.snapshot()),
		"which this engine has not":          same.load(b.file()),
		"it holds a float64":                 s.Register(systems.Resource("ratio", &ratio)),
		"*string at glows[].Picture":         s.Register(systems.Resource("x", new(struct{ glows [1]struct{ Picture *string } }))),
		"another component has that name":    b.Register(systems.Component("grudge", mine)),
		`already registered as "grudge"`:     b.Register(systems.Component("spite", grudge)),
		`does not begin with "engine."`:      b.Register(systems.Component("engine.Mine", mine)),
		`registered as "engine.Position"`:    b.Register(systems.Component("at", Position)),
		`the resource "nothing": it is nil,`: b.Register(systems.Resource[int]("nothing", nil)),
	} {
		contains(t, fmt.Sprint(err), want)
	}
	equal(t, "hash after the refusals", same.Hash(), before)
}

func TestDiffNamesTheFirstDifference(t *testing.T) {
	a := newBrawl(t, systems.Config{Map: blank(t, 12, 12, search.Bounded)})
	must(t, a.Enable("meddle", false))
	walker := a.solidNavigator(mid(1, 1), NavigatorData{Goal: To(cell(9, 9)), Speed: One / 8}, One/3)
	a.run(3)
	b := newBrawl(t, systems.Config{Map: a.Map()})
	for _, c := range []struct {
		change func()
		want   systems.Difference
	}{
		{func() {}, systems.Difference{}},
		{b.Tick, systems.Difference{Part: "tick", A: "3", B: "4"}},
		{func() { b.SetCost(1, 2, 9) }, systems.Difference{Part: "map", Field: "Terrain[25]", A: "1", B: "9"}},
		{func() { systems.Get(b.Engine, Navigator, walker).Goal.Cell.Y = 2 },
			systems.Difference{Part: "entities", Entity: walker, Name: "engine.Navigator", Field: "Goal.Cell.Y", A: "9", B: "2"}},
		{func() { b.tally.Shouts++ }, systems.Difference{Part: "resources", Name: "tally", Field: "Shouts", A: "0", B: "1"}},
	} {
		must(t, b.Restore(a.snapshot()))
		c.change()
		got, differ := a.Diff(b.Engine)
		equal(t, "difference", got, c.want)
		equal(t, "the hashes differ", a.Hash() != b.Hash(), differ)
	}

	// Another route, and nothing else.
	must(t, b.Restore(a.snapshot()))
	must(t, b.SetRoute(walker, b.AppendRoute(nil, walker)[:5]))
	got, _ := a.Diff(b.Engine)
	equal(t, "part", got.Part, "routes")
	equal(t, "entity", got.Entity, walker)
}
