package systems_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestAGroupArrivesAndSettlesAroundItsGoal(t *testing.T) {
	level := blank(t, 64, 40, search.Bounded)
	for y := range 40 {
		level.SetBlocked(20, y, y < 17 || y > 21)
	}
	s := stageOn(t, level)
	const group = 200
	for i := range group {
		s.follower(mid(i%5, i/5), FollowerData{Goal: To(cell(44, 20)), Speed: One / 6})
	}
	arrivals := collect[systems.Arrival](s, "arrivals")
	s.run(1500)
	equal(t, "arrivals", len(*arrivals), group)
	equal(t, "fields computed", s.Stats().FlowRefreshes, 1)
	places := map[search.Cell]bool{}
	var sum Vec
	for entity := range systems.All(s.Engine, Follower) {
		equal(t, "motion", s.Motion(entity), Vec{})
		off := s.at(entity).Sub(mid(44, 20))
		if off.Length() > 14*One {
			t.Errorf("one has stopped at %v", s.at(entity).Cell())
		}
		places[s.at(entity).Cell()], sum = true, sum.Add(off)
	}
	equal(t, "cells taken", len(places), group)
	if middle := sum.Scale(One / group); middle.Length() > 3*One {
		t.Errorf("the group's middle is %.1f cells from its goal", middle.Length().Float64())
	}
}

func TestAFlowIsRefreshedOnlyWhenAChangeAffectsIt(t *testing.T) {
	s := stageOn(t, drawn(t, "....#.../....#..."))
	s.follower(mid(3, 0), FollowerData{Goal: To(cell(0, 0))})
	s.follower(mid(3, 1), FollowerData{Goal: To(cell(0, 0))})
	after := func(change func()) int {
		before := s.Stats().FlowRefreshes
		change()
		s.run(3)
		return s.Stats().FlowRefreshes - before
	}
	equal(t, "at first", after(func() {}), 1)
	equal(t, "a wall out of reach", after(func() { s.SetWall(6, 0, true) }), 0)
	equal(t, "cleared again", after(func() { s.SetWall(6, 0, false) }), 0)
	equal(t, "a wall in reach", after(func() { s.SetWall(1, 0, true) }), 1)
	equal(t, "a cost", after(func() { s.SetCost(1, 1, 5) }), 1)
	equal(t, "a door", after(func() { s.SetWall(4, 1, false) }), 1)
	equal(t, "distance", s.Flow(To(cell(0, 0)), 0).Distance(5, 1), 10)
}

func TestAFlowAlwaysEqualsAFreshField(t *testing.T) {
	for seed := range seeds(40) {
		d := roll(t, seed, 4)
		s := stageOn(t, d.level)
		turmoil(s, d, seed%2 == 0)
		var fresh search.Field
		s.system("compare", systems.Decide, func(e *systems.Engine) {
			grid, width := e.Grid(0), d.level.Width()
			var sources []search.Cell
			for i := range width * d.level.Height() {
				if in := e.At(i%width, i/width); in.Targets != 0 && in.Obstacles == 0 {
					sources = append(sources, cell(i%width, i/width))
				}
			}
			if len(sources) == 0 || e.Ticks()%16 > 12 { // the gap lets the flow lapse
				return
			}
			flow := e.Flow(ToNearest(food), 0)
			e.Workspace().Field(&fresh, grid, sources, search.FieldOptions{Inward: true})
			for i := range width * d.level.Height() {
				if got, want := flow.Distance(i%width, i/width), fresh.Distance(i%width, i/width); got != want {
					t.Fatalf("seed %d, tick %d, cell %d: %d, want %d", seed, e.Ticks(), i, got, want)
				}
			}
		})
		s.run(100)
	}
}

func TestFollowersCutOffByADriftingRockWalkUpToIt(t *testing.T) {
	s := stageOn(t, drawn(t, ".........."))
	s.body(mid(7, 0), Vec{Y: 1}, BodyData{})
	follower := s.follower(mid(0, 0), FollowerData{Goal: To(cell(9, 0)), Speed: One / 4})
	s.run(60)
	equal(t, "cell", s.at(follower).Cell(), cell(6, 0))
}

func TestFlowEverySetsTheRate(t *testing.T) {
	s := newStage(t, systems.Config{Map: blank(t, 30, 30, search.Torus), FlowEvery: 20})
	s.follower(mid(3, 3), FollowerData{Goal: To(cell(0, 0))})
	s.rock(mid(0, 15), Vec{X: One}, 0)
	s.run(100)
	equal(t, "refreshes", s.Stats().FlowRefreshes, 5)
}

func TestFollowersGetThroughAnyMap(t *testing.T) {
	for seed := range seeds(60) {
		d := roll(t, seed, 4)
		for range seed % 2 * 40 {
			c := d.cell()
			d.level.SetCost(c.X, c.Y, uint8(d.IntN(6)))
		}
		s := stageOn(t, d.level)
		goal := d.cell()
		if d.level.Blocked(goal.X, goal.Y) {
			continue
		}
		bystanders := bystanderCounts[seed%6/4+seed%12/11]
		s.addBystanders(bystanders)
		region := s.Workspace().Flood(nil, d.level, goal)
		for range 30 {
			s.follower(Center(region[d.IntN(len(region))]), FollowerData{Goal: To(goal), Speed: One/4 + d.upTo(One/4)})
		}
		s.system("exit", systems.Resolve, func(e *systems.Engine) {
			for _, arrival := range systems.Events[systems.Arrival](e) {
				e.Remove(arrival.Entity)
			}
		})
		for s.World().Len() > bystanders && s.Ticks() < 2000 {
			s.Tick()
		}
		for follower, data := range systems.All(s.Engine, Follower) {
			if data.Goal.Kind != NoGoal {
				t.Fatalf("seed %d: one is stuck at %v on the way to %v in\n%v", seed, s.at(follower).Cell(), goal, d.level)
			}
		}
	}
}

func TestFollowersInOnePlaceSpreadOut(t *testing.T) {
	s := stageOn(t, blank(t, 60, 21, search.Bounded))
	var group []donburi.Entity
	for range 8 {
		group = append(group, s.follower(mid(1, 10), FollowerData{Goal: To(cell(59, 10)), Speed: One / 4}))
	}
	s.run(60)
	// Separation is soft, so paths may cross. What counts is that no two travel as one.
	var together [8][8]int
	for range 140 {
		s.Tick()
		for i, a := range group {
			for j, b := range group[:i] {
				if s.at(a).Sub(*s.at(b)).Length() < One/3 {
					together[i][j]++
				}
			}
		}
	}
	for _, row := range together {
		if most := slices.Max(row[:]); most > 14 {
			t.Errorf("two overlapped on %d ticks of 140", most)
		}
	}
}

func TestFollowersPassHeadOn(t *testing.T) {
	s := stageOn(t, drawn(t, "...../##.##"))
	east := s.follower(mid(0, 0), FollowerData{Goal: To(cell(4, 0)), Speed: One / 8})
	west := s.follower(mid(4, 0), FollowerData{Goal: To(cell(0, 0)), Speed: One / 8})
	for range 100 {
		s.Tick()
		if gap := s.at(east).Sub(*s.at(west)).Length(); gap < One/3 {
			t.Fatalf("they come within %.2f", gap.Float64())
		}
	}
	equal(t, "places", [2]Vec{*s.at(east), *s.at(west)}, [2]Vec{mid(4, 0), mid(0, 0)})
}

func TestFollowerEscapesRoundABend(t *testing.T) {
	s := stageOn(t, drawn(t, ".####/....."))
	f := s.follower(mid(0, 0), FollowerData{Goal: To(cell(4, 1)), Speed: One / 4})
	s.body(Vec{X: One / 2, Y: One}, Vec{}, BodyData{Shape: Box(One, 2*One), Layer: rocks})
	s.run(600)
	equal(t, "cell", s.at(f).Cell(), cell(4, 1))
}

func TestFlowIsFreshBeforeTheFlowsSystem(t *testing.T) {
	s := field(t, 5, 1)
	distance := 0
	must(t, s.Add(systems.System{Name: "ai", Before: systems.PathingSystem, Run: func(e *systems.Engine) {
		distance = e.Flow(To(cell(4, 0)), 0).Distance(0, 0)
	}}))
	s.run(2)
	s.SetWall(2, 0, true)
	s.run(1)
	equal(t, "distance through the wall", distance, search.Unreached)
}

func TestTheStalestFlowIsRefreshedFirst(t *testing.T) {
	s := newStage(t, systems.Config{Map: blank(t, 30, 30, search.Torus), FlowEvery: 2})
	const goals = 5
	for x := range goals {
		s.follower(mid(3, 3), FollowerData{Goal: To(cell(x, 0))})
	}
	s.run(3)
	for tick := range 4 * goals {
		s.SetWall(tick, 15, true)
		before := s.Stats().FlowRefreshes
		s.Tick()
		equal(t, "refreshes in a tick", s.Stats().FlowRefreshes-before, 1)
		for goal, flow := range s.Flows() {
			if tick >= goals && flow.Distance(tick-goals+1, 15) != search.Unreached {
				t.Fatalf("on tick %d the flow to %v has missed its turn", tick, goal.Cell)
			}
		}
	}
}

func TestAPackedCellStillPushes(t *testing.T) {
	for _, packed := range []int{16, 17, 256, 4096} {
		s := field(t, 9, 40)
		for range packed {
			s.follower(mid(3, 1), FollowerData{Goal: To(cell(4, 39))})
		}
		beside := s.follower(mid(4, 1), FollowerData{Goal: To(cell(4, 39)), Speed: One / 8})
		s.run(3)
		if drift := s.at(beside).X - mid(4, 1).X; drift < One/16 {
			t.Errorf("%d followers in the next cell push one by %.3f", packed, drift.Float64())
		}
	}
}
