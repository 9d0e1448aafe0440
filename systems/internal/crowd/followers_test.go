package crowd_test

import (
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/crowd"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

// field is one follower on a scene, on its way from a to z.
type field struct {
	*Scene
	flows     *crowd.Flows
	followers *crowd.Followers
	follower  donburi.Entity
	visited   map[search.Cell]bool
	arrivals  int
	crossings []Crossing
}

func newField(t *testing.T, picture string, flowEvery int) *field {
	t.Helper()
	s, workers := New(t, search.Bounded, picture), parallel.New(1)
	s.ForbidLakes()
	workers.Reserve(s.Map.Width, s.Map.Height)
	flows := crowd.NewFlows(s.World, &s.Clock, s.Map, workers, flowEvery, 0)
	return &field{
		Scene: s, flows: flows, followers: crowd.NewFollowers(flows, nil, Capacity, Capacity), visited: map[search.Cell]bool{},
		follower: Put(s, s.Mark('a'), Follower, FollowerData{Goal: To(s.Cell('z')), Speed: One / 4, Class: OnFoot}),
	}
}

func (f *field) run(ticks int) {
	for range ticks {
		f.Tick(func() {
			f.flows.Run()
			f.arrivals += len(f.followers.Run())
		}, func() {})
		f.visited[f.cell()], f.crossings = true, append(f.crossings, f.followers.Crossings()...)
	}
}

func (f *field) cell() search.Cell { return f.Position(f.follower).Cell() }

func (f *field) set(letter rune, terrain uint8) {
	f.Map.Level().SetCost(f.Cell(letter).X, f.Cell(letter).Y, terrain)
}

func TestAFollowerGoesRoundALakeAndArrivesOnce(t *testing.T) {
	f := newField(t, "a.2.z ..2.. .....", 1)
	f.run(100)
	Equal(t, "its cell", f.cell(), f.Cell('z'))
	Equal(t, "arrivals", f.arrivals, 1)
	Equal(t, "it got wet", f.visited[At(2, 0)] || f.visited[At(2, 1)], false)
}

func TestAStrandedFollowerTakesTheShoreThatLeadsToItsGoal(t *testing.T) {
	for _, picture := range []string{"xa2222z", "xa#.z #2#.# #22.#"} {
		f := newField(t, picture, 1)
		f.set('a', Lake)
		f.run(100)
		Equal(t, picture, f.cell(), f.Cell('z'))
		Equal(t, picture+" by the wrong shore", f.visited[f.Cell('x')], false)
	}
}

func TestAStrandedFollowerMayLeaveByALink(t *testing.T) {
	f := newField(t, "a#z", 1)
	f.set('a', Lake)
	f.run(3)
	Must(t, f.Map.Level().SetLink(search.Link{From: f.Cell('a'), To: f.Cell('z'), Cost: 1}))
	f.run(5)
	Equal(t, "its cell", f.cell(), f.Cell('z'))
}

func TestACrossingIsCalledOffBeforeTheFieldIsRefreshed(t *testing.T) {
	f := newField(t, "a#z", 100)
	link := search.Link{From: f.Cell('a'), To: f.Cell('z'), Cost: 1, Ticks: 5}
	for _, link.Shut = range []bool{false, true} {
		Must(t, f.Map.Level().SetLink(link))
		f.run(3)
	}
	Equal(t, "crossings", f.crossings, []Crossing{
		{Entity: f.follower, From: link.From, To: link.To, Ticks: 5}, {Entity: f.follower, From: link.From, To: link.From, Done: true},
	})
}

func TestAFieldIsRefreshedOnlyForEditsThatItCouldFeel(t *testing.T) {
	f := newField(t, "ab.z#xy", 1)
	level := f.Map.Level()
	link := func(from, to rune) func() {
		return func() { Must(t, level.SetLink(search.Link{From: f.Cell(from), To: f.Cell(to), Cost: 1})) }
	}
	f.run(1)
	for _, c := range []struct {
		name      string
		edit      func()
		refreshes int
	}{
		{"a dear cell beyond the wall", func() { f.set('x', 3) }, 0},
		{"one on this side", func() { f.set('b', 3) }, 1},
		{"another class", func() { Must(t, f.Map.SetClass(OnFoot+1, search.Class{Others: 1}, nil)) }, 0},
		{"its own class", func() { Must(t, f.Map.SetClass(OnFoot, search.Class{Others: 1}, nil)) }, 1},
		{"a link away from the goal", link('b', 'x'), 0},
		{"one toward it", link('y', 'b'), 1},
	} {
		before := f.flows.Refreshes()
		c.edit()
		f.run(2)
		Equal(t, c.name, f.flows.Refreshes()-before, c.refreshes)
	}
}

func TestAFollowerHeedsExitsBeforeTheFieldIsRefreshed(t *testing.T) {
	f := newField(t, "ab.z", 100)
	f.run(1)
	f.Map.Level().SetExits(1, 0, 0)
	f.run(20)
	Equal(t, "its cell while that has no exit", f.cell(), f.Cell('b'))
	f.Map.Level().SetExits(1, 0, search.AllSides)
	f.run(20)
	Equal(t, "its cell", f.cell(), f.Cell('z'))
	Equal(t, "fields made", f.flows.Refreshes(), 1)
}

func TestAFollowerWaitsOnItsLinkUntilARockLeavesTheFarEnd(t *testing.T) {
	f := newField(t, "a#b.z", 1)
	Must(t, f.Map.Level().SetLink(search.Link{From: f.Cell('a'), To: f.Cell('b'), Cost: 1, Ticks: 3}))
	rock := f.Add(f.Mark('b'), Vec{X: 1}, BodyData{Shape: Circle(One / 4), Layer: FirstLayer})
	f.run(10)
	Equal(t, "its cell", f.cell(), f.Cell('a'))
	f.World.Remove(rock)
	f.run(20)
	Equal(t, "its cell", f.cell(), f.Cell('z'))
}
