package systems_test

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/audit"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestFootprintIsTheCellsThatAShapeOverlaps(t *testing.T) {
	s := stageOn(t, blank(t, 16, 16, search.Bounded))
	d := dice{roll(t, 1, 9).Rand, s.Map()}
	for range 2000 {
		shape, at := Shape{Half: Vec{X: 1 + d.upTo(One), Y: 1 + d.upTo(One)}, Radius: d.upTo(3*One) * Fixed(d.IntN(2))}, d.place()
		var want []search.Cell
		for y := range 16 {
			for x := range 16 {
				gap := mid(x, y).Sub(at)
				dx, dy := (gap.X.Abs() - shape.Half.X - One/2).Float64(), (gap.Y.Abs() - shape.Half.Y - One/2).Float64()
				if dx < 0 && dy < 0 || math.Hypot(max(dx, 0), max(dy, 0)) < shape.Radius.Float64() {
					want = append(want, cell(x, y))
				}
			}
		}
		if got := s.Footprint(nil, shape, at); !slices.Equal(got, want) {
			t.Fatalf("%+v at %v: got %v, want %v", shape, at, got, want)
		}
	}
}

func TestAShapeThatFitsACellFillsOnlyThat(t *testing.T) {
	s := stageOn(t, blank(t, 5, 5, search.Bounded))
	for _, shape := range []Shape{{}, Circle(One / 2), Box(One, One)} {
		if got := s.Footprint(nil, shape, mid(2, 3)); !slices.Equal(got, []search.Cell{cell(2, 3)}) {
			t.Errorf("%+v fills %v", shape, got)
		}
	}
}

func TestWrapTakesAnyNumberOfLaps(t *testing.T) {
	s := stageOn(t, blank(t, 100, 4, search.Torus))
	equal(t, "x = 250", s.Wrap(Vec{X: 250 * One}).X, 50*One)
	equal(t, "x = -1 unit", s.Wrap(Vec{X: -1}).X, 100*One-1)
	equal(t, "across the seam", s.Delta(mid(99, 0), mid(1, 3)), Vec{X: 2 * One, Y: -One})
	fast := s.body(Vec{}, Vec{X: 250 * One}, BodyData{})
	s.Tick()
	equal(t, "after a tick", s.at(fast).X, 50*One)
}

// meddle makes one random change, directly or through the engine.
func meddle(s stage, d dice, entities *[]donburi.Entity) {
	e, c := s.Engine, d.cell()
	body := BodyData{Shape: d.shape(3 * One), Role: Role(d.IntN(3)), Layer: Layers(d.IntN(16)) &^ Walls}
	*entities = (*entities)[:0]
	for entity := range systems.All(e, Position) {
		*entities = append(*entities, entity)
	}
	if len(*entities) < 6 {
		e.Spawn(systems.With(e, Position, d.place()), systems.With(e, Body, body), systems.With(e, Velocity, d.vec(One/2)))
		return
	}
	entity := (*entities)[d.IntN(len(*entities))]
	switch entry := e.World().Entry(entity); d.IntN(10) {
	case 0:
		e.SetWall(c.X, c.Y, d.IntN(2) == 0)
	case 1:
		*s.at(entity) = d.place().Add(d.vec(3 * One))
	case 2:
		Position.Set(entry, new(d.place()))
	case 3:
		e.World().Remove(entity)
	case 4:
		e.Remove(entity)
	case 5:
		e.Attach(entity, systems.With(e, Body, body))
	case 6:
		e.Detach(entity, Body)
	case 7:
		entry.RemoveComponent(Velocity)
	case 8:
		donburi.Add(entry, Body, &body)
	case 9:
		e.Attach(entity, systems.With(e, Navigator, NavigatorData{Goal: To(c), Speed: One / 3}))
	}
}

func TestOccupancyEqualsARebuildBetweenPhases(t *testing.T) {
	t.Parallel()
	for seed := range 40 {
		d := roll(t, seed, 10)
		s := stageOn(t, d.level)
		var auditor audit.Auditor
		var entities []donburi.Entity
		check := func(e *systems.Engine) {
			if err := auditor.Occupancy(e); err != nil {
				t.Fatalf("seed %d, tick %d: %v", seed, e.Ticks(), err)
			}
		}
		for _, first := range []string{systems.DangerSystem, systems.MovementSystem, systems.CollisionSystem} {
			must(t, s.Add(systems.System{Name: "check " + first, Before: first, Run: check}))
		}
		for phase := systems.Input; phase <= systems.Resolve; phase++ {
			s.system(string('a'+rune(phase)), phase, func(*systems.Engine) { meddle(s, d, &entities) })
		}
		for range 60 {
			s.Tick()
			check(s.Engine)
			meddle(s, d, &entities)
		}
	}
}

func TestChangedListsExactlyTheCellsThatDiffer(t *testing.T) {
	for seed := range 30 {
		d := roll(t, seed, 10)
		s := stageOn(t, d.level)
		var entities []donburi.Entity
		before := map[search.Cell]systems.Contents{}
		s.system("meddle", systems.Resolve, func(*systems.Engine) { meddle(s, d, &entities) })
		must(t, s.Add(systems.System{Name: "compare", Before: systems.DangerSystem, Run: func(e *systems.Engine) {
			differing := 0
			for i := range d.level.Width() * d.level.Height() {
				c := cell(i%d.level.Width(), i/d.level.Width())
				now := e.At(c.X, c.Y)
				if e.Ticks() > 0 && now != before[c] {
					differing++
					equal(t, "a changed cell is listed", slices.Contains(e.Changed(), c), true)
				}
				before[c] = now
			}
			equal(t, "cells listed", len(e.Changed()), differing)
		}}))
		s.run(60)
	}
}

func TestOverlapsAreCountedAndLayersKeptApart(t *testing.T) {
	s := stageOn(t, drawn(t, "...#"))
	first, second := s.rock(mid(1, 0), Vec{}, 0), s.rock(mid(1, 0), Vec{}, 0)
	s.body(mid(2, 0), Vec{}, BodyData{Role: Target, Layer: food})
	s.Tick()
	equal(t, "target", s.At(2, 0), systems.Contents{Targets: food})
	equal(t, "a flier's view", s.Grid(rocks).String(), drawn(t, "...#").String())
	equal(t, "a ghost's view", s.Grid(Walls).String(), drawn(t, ".#..").String())
	s.Remove(first)
	s.Tick()
	equal(t, "with one left", s.Grid(0).Blocked(1, 0), true)
	s.Remove(second)
	s.Tick()
	equal(t, "with none", s.At(1, 0), systems.Contents{})
}

func TestDangerIsTheStepsFromTheNearestRockRoundWalls(t *testing.T) {
	s := newStage(t, systems.Config{Map: drawn(t, ".#......../.........."), DangerLayers: rocks, DangerRange: 4})
	near := s.rock(mid(0, 0), Vec{}, 0)
	s.rock(mid(9, 0), Vec{}, 0)
	s.body(mid(4, 0), Vec{}, BodyData{})
	row := func() (steps [10]int) {
		s.Tick()
		for x := range steps {
			steps[x] = s.Danger().Distance(x, 0)
		}
		return steps
	}
	const far = search.Unreached
	equal(t, "both", row(), [10]int{0, far, 4, far, far, 4, 3, 2, 1, 0})
	s.Remove(near)
	equal(t, "one", row(), [10]int{far, far, far, far, far, 4, 3, 2, 1, 0})
}

func TestAQuietTickSearchesNothing(t *testing.T) {
	s := newStage(t, systems.Config{Map: blank(t, 64, 64, search.Torus), DangerLayers: rocks})
	s.rock(mid(9, 9), Vec{}, One)
	s.navigator(mid(1, 1), NavigatorData{Goal: To(cell(30, 30))})
	s.navigator(mid(40, 1), NavigatorData{Goal: To(cell(40, 1)), Speed: One / 4, Horizon: 8})
	s.follower(mid(2, 2), FollowerData{Goal: To(cell(20, 20))})
	s.run(3)
	visited := 0
	s.Workspace().Watch(func(search.Cell) { visited++ })
	s.run(100)
	equal(t, "cells visited", visited, 0)
	equal(t, "cells changed", len(s.Changed()), 0)
}

func TestSetUpSeesWhatWasCreated(t *testing.T) {
	s := field(t, 9, 9)
	s.rock(mid(4, 4), Vec{}, One)
	spot, _ := s.FreeSpot(Circle(One/2), mid(4, 4), 0, donburi.Null)
	if spot == mid(4, 4) || s.At(4, 4).Obstacles == 0 {
		t.Fatalf("spot %v, contents %+v", spot.Cell(), s.At(4, 4))
	}
}
