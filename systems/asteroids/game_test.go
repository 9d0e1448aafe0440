package asteroids_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

const one = components.One

// table is a game with shorthands.
type table struct {
	*asteroids.Game
	e    *systems.Engine
	ship donburi.Entity
}

func start(t *testing.T, config asteroids.Config) table {
	t.Helper()
	game, err := asteroids.New(config)
	if err != nil {
		t.Fatal(err)
	}
	ship, _ := systems.First(game.Engine(), asteroids.Ship)
	return table{game, game.Engine(), ship}
}

func (g table) run(ticks int) {
	for range ticks {
		g.e.Tick()
	}
}

func (g table) at(entity donburi.Entity) *components.Vec {
	return systems.Get(g.e, components.Position, entity)
}

// keep clears the field but for some asteroids of the first wave, stopped at offsets from
// the ship, which loses its shield.
func (g table) keep(t *testing.T, kind asteroids.AsteroidKind, offsets ...components.Vec) (kept []donburi.Entity) {
	t.Helper()
	g.run(1)
	if err := g.e.Enable("waves", false); err != nil {
		t.Fatal(err)
	}
	for pickup := range systems.All(g.e, asteroids.Pickup) {
		g.e.Remove(pickup)
	}
	for entity, rock := range systems.All(g.e, asteroids.Asteroid) {
		if rock.Kind != kind || len(kept) == len(offsets) {
			g.e.Remove(entity)
			continue
		}
		*g.at(entity), *systems.Get(g.e, components.Velocity, entity) = g.at(g.ship).Add(offsets[len(kept)]), components.Vec{}
		kept = append(kept, entity)
	}
	systems.Get(g.e, asteroids.Ship, g.ship).Shield = 0
	return kept
}

func (g table) sizes() (counts [3]int) {
	for _, rock := range systems.All(g.e, asteroids.Asteroid) {
		counts[rock.Size]++
	}
	return counts
}

func TestAShotAsteroidSplitsAndScores(t *testing.T) {
	g := start(t, asteroids.Config{})
	rock := g.keep(t, asteroids.Plain, components.Vec{Y: -9 * one})[0]
	g.Steer(asteroids.Controls{Fire: true})
	for g.e.Alive(rock) && g.e.Ticks() < 200 {
		g.run(1)
	}
	g.Steer(asteroids.Controls{})
	g.run(4)
	if got := g.sizes(); got != [3]int{asteroids.Medium: 2} || g.State().Score != 20 {
		t.Errorf("sizes %v, state %+v", got, g.State())
	}
}

func TestManualFlightHasMomentum(t *testing.T) {
	g := start(t, asteroids.Config{})
	g.keep(t, asteroids.Plain)
	g.Steer(asteroids.Controls{Turn: 1})
	g.run(14)
	g.Steer(asteroids.Controls{Thrust: true})
	g.run(20)
	g.Steer(asteroids.Controls{})
	g.run(10)
	if motion := g.e.Motion(g.ship); motion.X < one/16 || motion.Y.Abs() > one/100 {
		t.Errorf("after a quarter turn and a push it moves by %v", motion)
	}
}

func TestAHitCostsALifeAndTheLastEndsTheGame(t *testing.T) {
	g := start(t, asteroids.Config{Lives: 2})
	rocks := g.keep(t, asteroids.Plain, components.Vec{X: 9 * one}, components.Vec{X: -15 * one})
	g.run(1)
	*g.at(rocks[0]) = *g.at(g.ship)
	g.run(1)
	if state := g.State(); state.Lives != 1 || state.Hits != 1 || g.e.Delta(*g.at(g.ship), *g.at(rocks[0])).Length() < 5*one {
		t.Fatalf("%+v, respawned at %v", state, g.at(g.ship).Cell())
	}
	systems.Get(g.e, asteroids.Ship, g.ship).Shield = 0
	*g.at(rocks[1]) = *g.at(g.ship)
	g.run(60)
	g.SetGoal(search.Cell{})
	if !g.State().Over || g.e.Alive(g.ship) {
		t.Errorf("%+v", g.State())
	}
	if err := g.Restart(asteroids.Config{Lives: 3}); err != nil || g.State() != (asteroids.StateData{Lives: 3}) {
		t.Errorf("restarted as %+v, %v", g.State(), err)
	}
}

func TestVolatileAsteroidsChain(t *testing.T) {
	g := start(t, asteroids.Config{})
	rocks := g.keep(t, asteroids.Volatile, components.Vec{X: 14 * one}, components.Vec{X: 10 * one})
	*systems.Get(g.e, components.Health, rocks[0]) = 0
	g.run(120)
	if g.sizes() != [3]int{} || g.State().Hits != 0 {
		t.Errorf("sizes %v, state %+v", g.sizes(), g.State())
	}
}

func TestABombIsPaidForWithEnergy(t *testing.T) {
	g := start(t, asteroids.Config{})
	g.keep(t, asteroids.Plain, components.Vec{X: 6 * one}, components.Vec{Y: 6 * one})
	g.Steer(asteroids.Controls{Bomb: true})
	g.run(40)
	if g.sizes()[asteroids.Large] != 2 {
		t.Fatal("it went off with no energy")
	}
	_, state := systems.First(g.e, asteroids.State)
	state.Energy = asteroids.BombCost + 3
	g.run(90)
	if g.sizes() != [3]int{} || state.Energy != 3 {
		t.Errorf("sizes %v, energy %d", g.sizes(), state.Energy)
	}
}

func TestAHunterFindsItsWayRoundAWall(t *testing.T) {
	level, _ := search.NewGrid(40, 30, search.Bounded)
	for y := 8; y < 23; y++ {
		level.SetBlocked(24, y, true)
	}
	g := start(t, asteroids.Config{Map: level})
	g.keep(t, asteroids.Hunter, components.Vec{X: 8 * one})
	g.run(420)
	if g.State().Hits != 1 {
		t.Errorf("%+v", g.State())
	}
}

func TestAnOrderTakesTheShipThere(t *testing.T) {
	for pilot := range asteroids.Forecast + 1 {
		g := start(t, asteroids.Config{Map: asteroids.Levels()[1].Map, Pilot: pilot})
		g.keep(t, asteroids.Plain)
		goal, reached := search.Cell{X: 9, Y: 8}, false
		g.SetGoal(goal)
		for range 300 {
			g.run(1)
			reached = reached || *g.at(g.ship) == components.Center(goal)
		}
		if !reached {
			t.Errorf("%v ended at %v", pilot, g.at(g.ship).Cell())
		}
	}
}

func TestBothPilotsPlayEveryLevel(t *testing.T) {
	for _, level := range asteroids.Levels() {
		for _, pilot := range []asteroids.Pilot{asteroids.Static, asteroids.Forecast} {
			g := start(t, asteroids.Config{Map: level.Map, Pilot: pilot, Seed: 2})
			g.run(1800)
			if state := g.State(); state.Pickups < 4 || g.e.Stats().Explosions < 10 {
				t.Errorf("%s, %v: %+v", level.Name, pilot, state)
			}
		}
	}
}

func TestAPowerUpThatNobodyTakesGoesAway(t *testing.T) {
	g := start(t, asteroids.Config{})
	born, longest := map[donburi.Entity]int{}, 0
	for range 3000 {
		g.run(1)
		systems.Get(g.e, asteroids.Ship, g.ship).Shield = 9
		for rock := range systems.All(g.e, asteroids.Asteroid) {
			*systems.Get(g.e, components.Health, rock) = 0
		}
		for entity, kind := range systems.All(g.e, asteroids.Pickup) {
			if *kind != asteroids.EnergyPickup {
				born[entity]++
				longest = max(longest, born[entity])
			}
		}
	}
	if want := 15 * systems.TicksPerSecond; longest < want-2 || longest > want {
		t.Errorf("one lasted %d ticks", longest)
	}
}

func TestCrampedMapsPlayAndSolidOnesAreRefused(t *testing.T) {
	for _, rows := range [][]string{{"."}, {".."}, {"#.#", "#.#"}, {"...", ".#.", "..."}, {"090", "1#0"}} {
		for topology := range search.Topology(2) {
			level, _ := search.ParseGrid(topology, rows...)
			g := start(t, asteroids.Config{Map: level, Pilot: asteroids.Static + asteroids.Pilot(topology)})
			if g.run(300); g.State().Wave == 0 || g.State().Wave > 2 {
				t.Errorf("%q: %d waves in five seconds", rows, g.State().Wave)
			}
		}
	}
	solid, _ := search.ParseGrid(search.Bounded, "##")
	if _, err := asteroids.New(asteroids.Config{Map: solid}); err == nil {
		t.Error("a solid map was accepted")
	}
}

func TestTheGameAllocatesOnlyToSpawn(t *testing.T) {
	const mostPerSpawn = 13
	for _, pilot := range []asteroids.Pilot{asteroids.Static, asteroids.Forecast} {
		g := start(t, asteroids.Config{Map: asteroids.Levels()[1].Map, Pilot: pilot})
		g.run(600)
		quiet := 0
		for range 400 {
			var spawns int
			allocations := int(testing.AllocsPerRun(1, func() {
				before := g.e.Stats().Spawns
				g.e.Tick()
				spawns = g.e.Stats().Spawns - before
			}))
			if allocations > mostPerSpawn*spawns {
				t.Fatalf("%v, tick %d: %d allocations for %d spawns", pilot, g.e.Ticks(), allocations, spawns)
			}
			if spawns == 0 {
				quiet++
			}
		}
		if quiet < 100 || quiet == 400 {
			t.Errorf("%d ticks of 400 had no spawn", quiet)
		}
	}
}
