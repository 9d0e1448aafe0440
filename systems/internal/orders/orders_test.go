package orders_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/orders"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

// parade is orders on a scene. With no traffic, its units plan but do not walk.
type parade struct {
	*Scene
	*orders.Orders
	t      *testing.T
	routes *nav.Routes
	units  map[rune]donburi.Entity
}

// newParade puts a unit on each of some letters.
func newParade(t *testing.T, topology search.Topology, picture, letters string) *parade {
	t.Helper()
	s, workers := New(t, topology, picture), parallel.New(1)
	workers.Reserve(s.Map.Width, s.Map.Height)
	routes := nav.New(nav.Config{World: s.World, Clock: &s.Clock, Map: s.Map, Workers: workers, ImproveEvery: 30, Navigators: Capacity, Cells: 256})
	p := &parade{s, orders.New(s.World, s.Map, routes, workers.Main()), t, routes, map[rune]donburi.Entity{}}
	for _, letter := range letters {
		p.units[letter] = s.Add(s.Mark(letter), Vec{}, BodyData{Shape: Circle(2 * One / 5), Layer: FirstLayer}, Navigator)
		p.data(letter).Speed = One / 4
	}
	return p
}

func (p *parade) data(letter rune) *NavigatorData {
	return ecs.Get(p.World, Navigator, p.units[letter])
}

func (p *parade) send(letters string, to rune, c orders.Command) {
	var members []orders.Member
	for _, letter := range letters {
		unit := p.units[letter]
		members = append(members, orders.Member{Entity: unit, Data: p.data(letter), Body: ecs.Get(p.World, Body, unit), At: *p.Position(unit)})
	}
	c.Place = p.Cell(to)
	p.Give(members, c)
}

func (p *parade) run(ticks int) {
	for range ticks {
		p.Tick(func() { p.Advance(); p.routes.Run(); p.KeepTogether() }, func() { p.routes.TakeEvents() })
	}
}

// put moves a unit to its goal, and gives the orders time to notice.
func (p *parade) put(letter rune) {
	*p.Position(p.units[letter]) = Center(p.data(letter).Goal.Cell)
	p.run(3)
}

// spots draws the walls, and each unit's letter on its goal.
func (p *parade) spots() string {
	rows := strings.Fields(p.Map.Level().String())
	for letter := range p.units {
		if goal := p.data(letter).Goal; goal.Kind == CellGoal {
			rows[goal.Cell.Y] = rows[goal.Cell.Y][:goal.Cell.X] + string(letter) + rows[goal.Cell.Y][goal.Cell.X+1:]
		}
	}
	return strings.Join(rows, " ")
}

func (p *parade) hasStops(letter rune, want string, patrols bool) {
	p.t.Helper()
	var cells []search.Cell
	for _, mark := range want {
		cells = append(cells, p.Cell(mark))
	}
	stops, round := p.AppendStops(nil, p.units[letter])
	Equal(p.t, "the stops", stops, cells)
	Equal(p.t, "it patrols", round, patrols)
}

func tidy(picture string) string { return strings.Join(strings.Fields(picture), " ") }

func TestSpotsAreDealtRoundThePlace(t *testing.T) {
	for name, c := range map[string]struct {
		topology               search.Topology
		letters, picture, want string
	}{
		"a shape is kept on open ground": {search.Bounded, "abcd", `
			.a.........
			b.c.....X..
			.d.........`, `
			........a..
			.......b.c.
			........d..`},
		"a group that straddles the seam": {search.Torus, "abc", `
			bc....X....a`, `
			.....abc....`},
		"one alone goes into a door": {search.Bounded, "a", `
			...#... ...#... ...#... a..X... ...#... ...#... ...#...`, `
			...#... ...#... ...#... ...a... ...#... ...#... ...#...`},
		"nobody is put behind a wall": {search.Bounded, "abc", `
			a....X#..
			b.....#..
			c.....#..
			.........`, `
			....ab#..
			.....c#..
			......#..
			.........`},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParade(t, c.topology, c.picture, c.letters)
			p.send(c.letters, 'X', orders.Command{})
			Equal(t, "the spots", p.spots(), tidy(c.want))
		})
	}
}

func TestAGroupGathersOnOneSideOfADoorAndLeavesItClear(t *testing.T) {
	const picture = `
		.......#.......
		.......#.......
		.......#.......
		abc....#.......
		def...WXY......
		.......#.......
		.......#.......
		.......#.......
		.......#.......`
	for click, beyond := range map[rune]bool{'W': false, 'X': true, 'Y': true} {
		p := newParade(t, search.Bounded, picture, "abcdef")
		p.send("abcdef", click, orders.Command{})
		Equal(t, "spots that differ", strings.Count(p.spots(), "."), 15*9-8-6)
		for letter := range p.units {
			spot := p.data(letter).Goal.Cell
			if apart := p.Map.Apart(spot, p.Cell('X')); spot.X > 7 != beyond || apart < 2 || apart > 4 {
				t.Errorf("after a click on %c, %c is sent to %v", click, letter, spot)
			}
		}
	}
}

func TestNoSpotIsDealtWhereAnotherStands(t *testing.T) {
	p := newParade(t, search.Bounded, "a...X.", "aX")
	p.run(2)
	p.send("a", 'X', orders.Command{})
	Equal(t, "cells from the click", p.Map.Apart(p.data('a').Goal.Cell, p.Cell('X')), 1)
}

func TestASpotThatIsBuiltOverMovesToThePlacesSide(t *testing.T) {
	p := newParade(t, search.Bounded, "a......... b.....X... c.........", "abc")
	p.send("abc", 'X', orders.Command{})
	p.run(1)
	p.Build(At(6, 0))
	p.Map.Level().SetBlocked(5, 1, true)
	p.run(2)
	Equal(t, "the spots", p.spots(), ".......a.. .....#b... ......c...")
}

func TestWaypointsAreTakenInTurnAndAPatrolGoesRound(t *testing.T) {
	p := newParade(t, search.Bounded, "a...W...X...Y...Z", "a")
	p.send("a", 'W', orders.Command{})
	p.send("a", 'X', orders.Command{Queue: true})
	p.hasStops('a', "WX", false)
	p.send("a", 'Y', orders.Command{Queue: true, Patrol: true})
	p.send("a", 'Z', orders.Command{Queue: true, Patrol: true})
	for _, left := range []string{"WXYZ", "XYZ", "YZX", "ZXY", "XYZ"} {
		p.hasStops('a', left, true)
		p.put('a')
	}
}

func TestAnotherGoalEndsAnOrderForGood(t *testing.T) {
	p := newParade(t, search.Bounded, "a...X...Y", "a")
	p.send("a", 'X', orders.Command{Patrol: true})
	p.hasStops('a', "Xa", true)
	p.data('a').Goal = To(p.Cell('Y'))
	p.hasStops('a', "", false)
	p.run(1)
	p.data('a').Goal = To(p.Cell('X'))
	p.hasStops('a', "", false)
}

func TestOnlyMembersOfOneOrderAreInterchangeable(t *testing.T) {
	p := newParade(t, search.Bounded, "ab....... cd....X.. ef....Y..", "abcdef")
	p.send("ab", 'X', orders.Command{})
	p.send("cd", 'X', orders.Command{})
	p.send("ef", 'Y', orders.Command{})
	p.send("ef", 'X', orders.Command{Queue: true})
	p.run(2)
	for pair, want := range map[[2]rune]bool{{'a', 'b'}: true, {'c', 'd'}: true, {'a', 'c'}: false, {'e', 'f'}: false} {
		Equal(t, string(pair[:]), p.Interchangeable(p.routes.Find(p.units[pair[0]]), p.routes.Find(p.units[pair[1]])), want)
	}
}

func TestLoadKeepsOnlyOrdersThatMakeSense(t *testing.T) {
	p := newParade(t, search.Bounded, "a...X...Y b.......Z", "ab")
	p.send("a", 'X', orders.Command{Patrol: true})
	p.send("b", 'Z', orders.Command{})
	good := p.Save()
	for _, spoil := range []func(*orders.Order){
		func(o *orders.Order) { o.Next = -1 }, func(o *orders.Order) { o.Next = len(o.Stops) },
		func(o *orders.Order) { o.Round = -1 }, func(o *orders.Order) { o.Round = len(o.Stops) + 1 },
	} {
		saved := slices.Clone(good)
		spoil(&saved[0])
		p.Load(saved)
		Equal(t, "the orders", p.Save(), good[1:])
	}
	p.Load([]orders.Order{good[1], good[0]})
	p.hasStops('a', "Xa", true)
	p.hasStops('b', "Z", false)
}

func TestAPatrolThatLeadsNowhereStopsSearching(t *testing.T) {
	p := newParade(t, search.Bounded, "aX... b....", "ab")
	p.send("ab", 'X', orders.Command{Patrol: true})
	p.run(10)
	before := p.routes.Stats().Searches
	p.run(10)
	Equal(t, "searches", p.routes.Stats().Searches, before)
}

func TestAQueuedOrderStartsFromTheLastWaypoint(t *testing.T) {
	p := newParade(t, search.Bounded, ".....#..... .....#..... a....#..... b....X...Y. .....#..... .....#..... .....#.....", "ab")
	p.send("ab", 'Y', orders.Command{})
	p.send("ab", 'X', orders.Command{Queue: true})
	stops, _ := p.AppendStops(nil, p.units['a'])
	Equal(t, "it goes back through the door", stops[1].X < 5, true)
}

func TestTwoGroupsThatAreSentToTheirPlaceTogetherBecomeOne(t *testing.T) {
	p := newParade(t, search.Bounded, "ab....... cd....X.. .........", "abcd")
	p.send("ab", 'X', orders.Command{})
	p.send("cd", 'X', orders.Command{})
	p.send("abcd", 'X', orders.Command{})
	Equal(t, "free cells", strings.Count(p.spots(), "."), 27-4)
}

func TestAUnitThatHoldsIsNotInTheWayOfItsOwnWaypoint(t *testing.T) {
	p := newParade(t, search.Bounded, "..a.....X", "a")
	p.data('a').Hold, p.data('a').Goal = true, To(p.Cell('a'))
	p.run(3)
	p.send("a", 'a', orders.Command{Queue: true})
	p.send("a", 'X', orders.Command{Queue: true})
	p.run(1)
	p.hasStops('a', "aX", false)
}
