package systems_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func pricing(costs map[uint8]int) systems.Class {
	return systems.Class{Class: search.Class{Costs: costs}}
}

func TestFollowersOfEachClassGoTheirOwnWay(t *testing.T) {
	const river = 7
	inAnyWorld(t, blank(t, 15, 9, search.Bounded), func(t *testing.T, s stage) {
		for y := range 8 {
			s.SetCost(7, y, river)
		}
		must(t, s.SetClass(1, pricing(map[uint8]int{river: search.Forbidden})))
		must(t, s.SetClass(2, pricing(map[uint8]int{river: 1})))
		var group [2]donburi.Entity
		for i := range group {
			group[i] = s.follower(mid(0, 2*i), FollowerData{Goal: To(cell(14, 2*i)), Speed: One / 4, Class: uint8(i + 1)})
		}
		var lowest [2]int
		for range 200 {
			s.Tick()
			for i, follower := range group {
				lowest[i] = max(lowest[i], s.at(follower).Cell().Y)
			}
		}
		equal(t, "only the first went round", lowest[0] == 8 && lowest[1] < 4, true)
		equal(t, "places", [2]Vec{*s.at(group[0]), *s.at(group[1])}, [2]Vec{mid(14, 0), mid(14, 2)})

		refreshes := func(change func()) int {
			before := s.Stats().FlowRefreshes
			change()
			s.run(2)
			return s.Stats().FlowRefreshes - before
		}
		equal(t, "a new river cell", refreshes(func() { s.SetCost(3, 3, river) }), 1)
		equal(t, "an upgrade", refreshes(func() { must(t, s.SetClass(1, pricing(map[uint8]int{river: 3}))) }), 1)
		equal(t, "distance", s.ClassFlow(1, To(cell(14, 0)), 0).Distance(0, 0), 16)
		equal(t, "a link for neither", refreshes(func() { must(t, s.SetLink(search.Link{To: cell(9, 0), Only: 4})) }), 0)
	})
}

func TestTerrainSetsAFollowersSpeed(t *testing.T) {
	inAnyWorld(t, blank(t, 12, 1, search.Bounded), func(t *testing.T, s stage) {
		factors := map[uint8]Fixed{2: One / 4, 3: 16 * One}
		must(t, s.SetClass(1, systems.Class{Speeds: factors}))
		s.SetCost(3, 0, 2)
		s.SetCost(6, 0, 3)
		follower := s.follower(mid(0, 0), FollowerData{Goal: To(cell(11, 0)), Speed: One / 8, Class: 1})
		speeds := []Fixed{One / 8, One / 8, One / 8, One / 32, One / 8, One / 8, One / 2, One / 8}
		for x := 0; x < len(speeds); x = s.at(follower).Cell().X {
			s.Tick()
			equal(t, "motion", s.Motion(follower), Vec{X: speeds[x]})
		}
	})
}

func TestAFollowerCrossesALinkInItsTicksUnswept(t *testing.T) {
	inAnyWorld(t, drawn(t, "....#...."), func(t *testing.T, s stage) {
		link := search.Link{From: cell(2, 0), To: cell(6, 0), Ticks: 5}
		must(t, s.SetLink(link))
		bare := s.follower(mid(0, 0), FollowerData{Goal: To(cell(8, 0)), Speed: One / 4})
		for _, follower := range []donburi.Entity{bare, donburi.Null} {
			if follower == donburi.Null {
				s.Remove(bare)
				s.Tick()
				follower = s.solidFollower(mid(0, 0), FollowerData{Goal: To(cell(8, 0)), Speed: One / 4})
				systems.Get(s.Engine, Body, follower).Collides = Walls
			}
			var events []systems.Crossing
			var ticks []int
			for tick := range 60 {
				s.Tick()
				for _, crossing := range systems.Events[systems.Crossing](s.Engine) {
					events, ticks = append(events, crossing), append(ticks, tick)
				}
				equal(t, "collisions", len(systems.Events[systems.Collision](s.Engine)), 0)
				equal(t, "unswept", s.Motion(follower).Length() <= One/4, true)
			}
			want := []systems.Crossing{{Entity: follower, From: link.From, To: link.To, Ticks: 5}, {Entity: follower, From: link.From, To: link.To, Done: true}}
			if !slices.Equal(events, want) || ticks[1]-ticks[0] != 5 {
				t.Fatalf("%+v on ticks %v", events, ticks)
			}
			equal(t, "place", *s.at(follower), mid(8, 0))
		}
	})
}

func TestAFollowersCrossingIsCalledOff(t *testing.T) {
	link := search.Link{From: cell(1, 0), To: cell(3, 0), Ticks: 9}
	for name, change := range map[string]func(stage, *FollowerData){
		"link removed": func(s stage, _ *FollowerData) { s.RemoveLink(link.From, link.To) },
		"far end shut": func(s stage, _ *FollowerData) { s.SetWall(3, 0, true) },
		"new goal":     func(_ stage, data *FollowerData) { data.Goal = To(cell(0, 0)) },
		"no goal":      func(_ stage, data *FollowerData) { data.Goal = Goal{} },
	} {
		s := newStage(t, systems.Config{Map: drawn(t, "..#.."), FlowEvery: 100})
		must(t, s.SetLink(link))
		follower := s.follower(mid(1, 0), FollowerData{Goal: To(cell(4, 0)), Speed: One / 4})
		s.run(3)
		crossings := collect[systems.Crossing](s, "crossings")
		change(s, systems.Get(s.Engine, Follower, follower))
		s.run(30)
		last := (*crossings)[len(*crossings)-1]
		equal(t, name, last, systems.Crossing{Entity: follower, From: link.From, To: link.From, Done: true})
		equal(t, name+": still on its side", s.at(follower).Cell().X < 2, true)
	}
}

func TestAFollowerAndAUnitOnBothEndsOfALinkBothCross(t *testing.T) {
	for team := range uint8(3) {
		s := stageOn(t, drawn(t, "...#.../...#.../...#..."))
		must(t, s.SetLink(search.Link{From: cell(2, 1), To: cell(4, 1), Ticks: 6}))
		must(t, s.SetLink(search.Link{From: cell(4, 1), To: cell(2, 1), Ticks: 6}))
		follower := s.solidFollower(mid(2, 1), FollowerData{Goal: To(cell(6, 1)), Speed: One / 8, Team: team})
		unit := s.solidNavigator(mid(4, 1), NavigatorData{Goal: To(cell(0, 1)), Speed: One / 8, Team: 1}, troopRadius)
		s.runMixed(400, []donburi.Entity{follower}, []donburi.Entity{unit})
		equal(t, "cells", [2]search.Cell{s.at(follower).Cell(), s.at(unit).Cell()}, [2]search.Cell{cell(6, 1), cell(0, 1)})
	}
}

// Every move of every follower must be one that search allows, and all who have a way must arrive.
func TestFollowersKeepToTheRulesOfAChangingMap(t *testing.T) {
	crossed := 0
	for seed := range seeds(60) {
		d := roll(t, seed, 8)
		s := newStage(t, systems.Config{Map: d.level, Workers: 1 + seed%2})
		s.addBystanders(bystanderCounts[seed%3/2])
		class, goal := uint8(seed%4/2), To(d.cell())
		edit := func() {
			switch c := d.cell(); d.IntN(8) {
			case 0:
				_ = s.SetLink(search.Link{From: c, To: d.cell(), Cost: d.IntN(4), Ticks: d.IntN(4)}) // one with equal ends is refused
			case 1:
				must(t, s.SetClass(1, pricing(map[uint8]int{2: search.Forbidden, 3: 1 + d.IntN(5)})))
			case 2, 3, 4:
				s.SetExits(c.X, c.Y, search.Sides(1+d.IntN(15)))
			default:
				s.SetCost(c.X, c.Y, uint8(1+d.IntN(3)))
			}
		}
		for range 40 {
			edit()
		}
		var group []donburi.Entity
		for range 25 {
			group = append(group, s.follower(Center(d.cell()), FollowerData{Goal: goal, Speed: One/4 + d.upTo(One/4), Class: class}))
		}
		grid, fresh := s.ClassGrid(class, 0), new(search.Field)
		hasWay := func(follower donburi.Entity) bool {
			return fresh.Distance(s.at(follower).Cell().X, s.at(follower).Cell().Y) != search.Unreached
		}
		for tick := 0; tick < 900 && (tick <= 30 || slices.ContainsFunc(group, hasWay)); tick++ {
			if tick <= 30 {
				edit()
				s.Workspace().Field(fresh, grid, []search.Cell{goal.Cell}, search.FieldOptions{Inward: true})
			}
			if grid.Blocked(goal.Cell.X, goal.Cell.Y) {
				group = nil
			}
			from, hadWay := make([]search.Cell, len(group)), make([]bool, len(group))
			for i, follower := range group {
				from[i], hadWay[i] = s.at(follower).Cell(), hasWay(follower)
			}
			s.Tick()
			for i, follower := range group {
				to := s.at(follower).Cell()
				step := grid.Step(from[i], to, search.Four, 1)
				if to != from[i] && !grid.Blocked(from[i].X, from[i].Y) && (!step.Open || hadWay[i] && !hasWay(follower)) {
					t.Fatalf("seed %d, tick %d: from %v to %v: %+v", seed, tick, from[i], to, step)
				}
			}
			crossed += len(systems.Events[systems.Crossing](s.Engine))
			for _, arrival := range systems.Events[systems.Arrival](s.Engine) {
				s.Remove(arrival.Entity)
			}
			group = slices.DeleteFunc(group, func(follower donburi.Entity) bool { return !s.Alive(follower) })
		}
		if i := slices.IndexFunc(group, hasWay); i >= 0 {
			t.Fatalf("seed %d: one is stuck at %v on the way to %v", seed, *s.at(group[i]), goal.Cell)
		}
	}
	if crossed < 100 {
		t.Errorf("only %d crossings", crossed)
	}
}

func TestAWarmCrowdAllocatesNothingAmongLinksAndUnits(t *testing.T) {
	inAnyWorld(t, drawn(t, ".....#...../.....#...../.....#....."), func(t *testing.T, s stage) {
		must(t, s.SetClass(1, systems.Class{Speeds: map[uint8]Fixed{2: One / 2}}))
		must(t, s.SetLink(search.Link{From: cell(4, 0), To: cell(6, 0), Ticks: 3}))
		must(t, s.SetLink(search.Link{From: cell(6, 2), To: cell(4, 2), Ticks: 3}))
		s.SetExits(2, 1, search.East)
		s.solidNavigator(mid(8, 1), NavigatorData{Goal: To(cell(0, 0)), Speed: One / 64, Team: 1}, troopRadius)
		for y := range 3 {
			s.follower(mid(0, y), FollowerData{Goal: To(cell(10, 1)), Speed: One / 2, Class: 1})
			s.solidFollower(mid(1, y), FollowerData{Goal: To(cell(10, 1)), Speed: One / 2, Class: 1, Team: 1})
		}
		crossings := 0
		s.system("shuttle", systems.Resolve, func(e *systems.Engine) {
			for _, arrival := range systems.Events[systems.Arrival](e) {
				if data := systems.Get(e, Follower, arrival.Entity); data != nil {
					data.Goal.Cell.X = 10 - data.Goal.Cell.X
				}
			}
			crossings += len(systems.Events[systems.Crossing](e))
			e.SetCost(8, 2, uint8(1+e.Ticks()/8%2))
		})
		equal(t, "allocations", testing.AllocsPerRun(1, func() { s.run(150) }), 0)
		equal(t, "they cross", crossings > 20, true)
	})
}
