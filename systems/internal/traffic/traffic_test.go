package traffic_test

import (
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
	traffic *traffic.Traffic
	units   []donburi.Entity
}

func newRoad(t *testing.T, picture string) *road {
	t.Helper()
	s, workers := New(t, search.Bounded, picture), parallel.New(1)
	workers.Reserve(s.Map.Width, s.Map.Height)
	routes := nav.New(nav.Config{World: s.World, Clock: &s.Clock, Map: s.Map, Workers: workers, ImproveEvery: 30, Navigators: Capacity, Cells: 256})
	return &road{Scene: s, t: t, routes: routes, traffic: traffic.New(&s.Clock, s.Map, routes, orders.New(s.World, s.Map, routes, workers.Main()), workers.Main(), Capacity, 0)}
}

func (r *road) unit(from rune, data NavigatorData) donburi.Entity {
	unit := r.Add(r.Mark(from), Vec{}, BodyData{Shape: Circle(radius), Layer: FirstLayer}, Navigator)
	*ecs.Get(r.World, Navigator, unit), r.units = data, append(r.units, unit)
	return unit
}

func (r *road) send(from, to rune) donburi.Entity {
	return r.unit(from, NavigatorData{Goal: To(r.Cell(to)), Speed: One / 4, Team: 1})
}

// run fails if two units ever overlap.
func (r *road) run(ticks int) {
	r.t.Helper()
	for range ticks {
		r.Tick(func() { r.routes.Run(); r.routes.Walk(); r.traffic.Run(false) }, func() { r.routes.TakeEvents() })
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
