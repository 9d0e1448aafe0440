package traffic_test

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
	"github.com/hud-asteroids/engine/systems/internal/traffic"
)

const radius = 2 * One / 5

// road is traffic on a scene.
type road struct {
	*Scene
	t       *testing.T
	routes  *nav.Routes
	orders  *orders.Orders
	traffic *traffic.Traffic
	units   []donburi.Entity
}

func newRoad(t *testing.T, picture string) *road {
	t.Helper()
	s, workers := New(t, search.Bounded, picture), parallel.New(1)
	workers.Reserve(s.Map.Width, s.Map.Height)
	routes := nav.New(nav.Config{World: s.World, Clock: &s.Clock, Map: s.Map, Workers: workers, ImproveEvery: 30, Navigators: Capacity, Cells: 256})
	groups := orders.New(s.World, s.Map, routes, workers.Main())
	return &road{Scene: s, t: t, routes: routes, orders: groups, traffic: traffic.New(&s.Clock, s.Map, routes, groups, workers.Main(), Capacity, 0)}
}

func (r *road) unit(from rune, data NavigatorData) donburi.Entity {
	unit := r.Add(r.Mark(from), Vec{}, BodyData{Shape: Circle(radius), Layer: FirstLayer}, Navigator)
	*ecs.Get(r.World, Navigator, unit), r.units = data, append(r.units, unit)
	return unit
}

func (r *road) send(from, to rune) donburi.Entity {
	return r.unit(from, NavigatorData{Goal: To(r.Cell(to)), Speed: One / 4, Team: 1})
}

// group sends units from some letters to gather round another.
func (r *road) group(to rune, from string) (units []donburi.Entity) {
	var members []orders.Member
	for _, letter := range from {
		unit := r.unit(letter, NavigatorData{Speed: One / 4, Team: 1})
		units = append(units, unit)
		members = append(members, orders.Member{Entity: unit, Data: ecs.Get(r.World, Navigator, unit), Body: ecs.Get(r.World, Body, unit), At: r.Mark(letter)})
	}
	r.orders.Give(members, orders.Command{Place: r.Cell(to)})
	return units
}

// run fails if two units ever overlap.
func (r *road) run(ticks int) {
	r.t.Helper()
	for range ticks {
		r.Tick(func() { r.orders.Advance(); r.routes.Run(); r.routes.Walk(); r.traffic.Run(false) }, func() { r.routes.TakeEvents() })
		for i, a := range r.units {
			for _, b := range r.units[:i] {
				if r.Position(a).Sub(*r.Position(b)).Length() < 2*radius {
					r.t.Fatalf("on tick %d units at %v and %v overlap", r.Clock.Now(), *r.Position(a), *r.Position(b))
				}
			}
		}
	}
}

func (r *road) standsOn(unit donburi.Entity, letter rune) {
	r.t.Helper()
	Equal(r.t, "the unit due on "+string(letter), *r.Position(unit), r.Mark(letter))
}

func TestTwoPassInACorridorWithOneBay(t *testing.T) {
	r := newRoad(t, "a.....b ####.##")
	east, west := r.send('a', 'b'), r.send('b', 'a')
	r.run(200)
	r.standsOn(east, 'b')
	r.standsOn(west, 'a')
}

func TestOnlyAnIdleTeamMateMakesWayAndItReturns(t *testing.T) {
	for end, idler := range map[rune]NavigatorData{'z': {Speed: One / 4, Team: 1}, 'a': {Speed: One / 4, Team: 2}} {
		r := newRoad(t, "a.i.z ##.##")
		idle := r.unit('i', idler)
		r.run(2)
		walker := r.send('a', 'z')
		r.run(200)
		r.standsOn(walker, end)
		r.standsOn(idle, 'i')
	}
}

func TestTwoOnEachOthersFarEndCrossTogether(t *testing.T) {
	r := newRoad(t, "a#b")
	Must(t, r.Map.Level().SetLink(search.Link{From: r.Cell('a'), To: r.Cell('b'), Cost: 1, Ticks: 3}))
	Must(t, r.Map.Level().SetLink(search.Link{From: r.Cell('b'), To: r.Cell('a'), Cost: 1, Ticks: 6}))
	east, west := r.send('a', 'b'), r.send('b', 'a')
	r.run(5)
	r.standsOn(east, 'a')
	r.run(5)
	r.standsOn(east, 'b')
	r.standsOn(west, 'a')
}

// Each scene ends within its ticks, but not without its tactic.
func TestEachTacticIsNeeded(t *testing.T) {
	type scene struct {
		picture string
		ticks   int
		// set returns the units that must arrive.
		set func(r *road) []donburi.Entity
	}
	sent := func(trips ...string) func(*road) []donburi.Entity {
		return func(r *road) (units []donburi.Entity) {
			for _, trip := range trips {
				units = append(units, r.send(rune(trip[0]), rune(trip[1])))
			}
			return units
		}
	}
	past := func(other NavigatorData) func(*road) []donburi.Entity {
		return func(r *road) []donburi.Entity {
			r.unit('o', other)
			r.run(1)
			return sent("az")(r)
		}
	}
	// The other door is beyond the reach of any plan.
	const hall = "...................."
	farDoor := strings.Repeat(hall+".####. ", 30) + hall + "......"
	scenes := map[string]scene{
		"cross together": {"a#b", 30, func(r *road) []donburi.Entity {
			Must(r.t, r.Map.Level().SetLink(search.Link{From: r.Cell('a'), To: r.Cell('b'), Cost: 1}))
			Must(r.t, r.Map.Level().SetLink(search.Link{From: r.Cell('b'), To: r.Cell('a'), Cost: 1}))
			return sent("ab", "ba")(r)
		}},
		"follow route": {"abc...xyz", 26, sent("ax", "by", "cz")},
		"exchange spots": {"a.b...x..", 200, func(r *road) []donburi.Entity {
			// The first stops as soon as it is in range, which leaves the second no room.
			goal := ToEntity(r.unit('x', NavigatorData{Team: 2}), 1)
			return []donburi.Entity{r.unit('a', NavigatorData{Goal: goal, Speed: One / 4, Team: 1}), r.unit('b', NavigatorData{Goal: goal, Speed: One / 4, Team: 1})}
		}},
		"settle nearby": {"a.b.... ....... ....o.. ....... .......", 200, func(r *road) []donburi.Entity {
			// A paused unit blocks no route and holds no spot, and now stands on a member's.
			units := r.group('o', "ab")
			paused := r.Add(Center(ecs.Get(r.World, Navigator, units[0]).Goal.Cell), Vec{}, BodyData{Shape: Circle(radius), Layer: FirstLayer}, Navigator)
			*ecs.Get(r.World, Navigator, paused) = NavigatorData{Goal: To(search.Cell{}), Team: 1}
			return units
		}},
		"untangle": {"ba..............dc #########.########", 400, func(r *road) []donburi.Entity {
			return sent("ac", "bd", "ca", "db")(r)
		}},
		// The team-mate would make way, but it is too wide for anywhere else.
		"go round knot": {hall + "a.o..z " + hall + ".#..#. " + farDoor, 450, past(NavigatorData{Speed: One / 4, Team: 1, Size: 2})},
		"change lane": {"..................... a.o.................z .....................", 100, func(r *road) []donburi.Entity {
			r.unit('o', NavigatorData{Goal: To(search.Cell{X: 19, Y: 1}), Speed: One / 20, Team: 1})
			return sent("az")(r)
		}},
		"push":            {"###.### a..o..z ###.###", 28, past(NavigatorData{Speed: One / 4, Team: 1})},
		"pass in lane":    {"y..ab.......z ##.##########", 60, sent("az", "by")},
		"go round guards": {hall + "a.o..z " + farDoor, 300, past(NavigatorData{Goal: To(search.Cell{}), Team: 1})},
	}
	for _, name := range traffic.Tactics() {
		sc, ok := scenes[name]
		if !ok {
			t.Errorf("%q has no scene", name)
			continue
		}
		play := func() (ticks int) {
			r := newRoad(t, sc.picture)
			away := func(unit donburi.Entity) bool { report, _ := r.routes.Report(unit); return !report.Arrived }
			for units := sc.set(r); ticks < 600 && slices.ContainsFunc(units, away); ticks++ {
				r.run(1)
			}
			return ticks
		}
		if with, without := play(), traffic.Without(name, play); with > sc.ticks || without <= sc.ticks {
			t.Errorf("%q: %d ticks with it and %d without, where %d should lie between", name, with, without, sc.ticks)
		}
	}
}

// deadEnd has an idle team-mate that must back out of a corridor, to the bay behind the walker.
func deadEnd(t *testing.T) (r *road, idle donburi.Entity) {
	t.Helper()
	r = newRoad(t, "..a....w.iz ##b########")
	idle = r.unit('i', NavigatorData{Speed: One / 32, Team: 1})
	r.run(2)
	r.send('a', 'z')
	return r, idle
}

// westmost runs until a unit has left its cell, makes a change, and returns how far west the unit gets after that.
func (r *road) westmost(unit donburi.Entity, change func()) Fixed {
	r.t.Helper()
	for from := r.Position(unit).Cell(); r.Position(unit).Cell().X >= from.X; r.run(1) {
		if r.Clock.Now() > 200 {
			r.t.Fatal("it never makes way")
		}
	}
	change()
	least := r.Position(unit).X
	for range 200 {
		r.run(1)
		least = min(least, r.Position(unit).X)
	}
	return least
}

func TestAPlanLetsGoOfOneThatIsToldToHold(t *testing.T) {
	r, idle := deadEnd(t)
	least := r.westmost(idle, func() { ecs.Get(r.World, Navigator, idle).Hold = true })
	Equal(t, "it takes at most one more step", least >= r.Mark('i').X-2*One, true)
}

func TestAPlanLeadsIntoNoNewWall(t *testing.T) {
	r, idle := deadEnd(t)
	wall := r.Cell('w')
	least := r.westmost(idle, func() { r.Map.Level().SetBlocked(wall.X, wall.Y, true) })
	Equal(t, "it stops short", least >= r.Mark('w').X+One, true)
}

func TestAPlanSendsNobodyWhereThereIsNoWayBack(t *testing.T) {
	r := newRoad(t, "a...i..z ######b#")
	r.Map.Level().SetExits(r.Cell('b').X, r.Cell('b').Y, 0)
	idle := r.unit('i', NavigatorData{Speed: One / 2, Team: 1})
	r.run(2)
	r.send('a', 'z')
	r.run(600)
	Equal(t, "its row", r.Position(idle).Cell().Y, 0)
}
