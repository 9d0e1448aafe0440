package asteroids

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	blocksPerScreen = 3
	// A wave's asteroids start at least this far from the ship, where the map allows.
	waveMargin = 9 * one
	// The waves grow until this one.
	hardestWave = 8
	// An extra ship comes with every so many waves.
	bonusShipEvery = 3
	shortestWave   = 3 * second
	powerUpLife    = 15 * second
)

// shelfLife is the ticks until a power-up that nobody takes goes away.
var shelfLife = donburi.NewComponentType[int]()

// replenish keeps up the energy blocks, and sends a wave when the last is all but gone.
func (g *Game) replenish(e *systems.Engine) {
	blocks := 0
	for _, kind := range systems.All(e, Pickup) {
		if *kind == EnergyPickup {
			blocks++
		}
	}
	for powerUp, ticks := range systems.All(e, shelfLife) {
		if *ticks--; *ticks <= 0 {
			e.Remove(powerUp)
		}
	}
	for ; blocks < blocksPerScreen*g.screens; blocks++ {
		g.spawnPickup(EnergyPickup, g.arena.RandomCell(e.Rand()))
	}

	rocks := 0
	for range systems.All(e, Asteroid) {
		rocks++
	}
	for wave := range e.Waves() {
		if wave.Kind == MediumBlast || wave.Kind == LargeBlast {
			return // its fragments may be still to come
		}
	}
	// On a large map nobody should have to hunt down the last few.
	if rocks <= 2*(g.screens-1) && !g.state.Over && e.Ticks() >= g.state.nextWave {
		g.sendWave()
	}
}

func (g *Game) sendWave() {
	if g.state.Wave++; g.state.Lives > 0 && g.state.Wave%bonusShipEvery == 0 {
		g.state.Lives++
	}
	wave := min(g.state.Wave, hardestWave)
	g.state.nextWave = g.engine.Ticks() + shortestWave
	// A map smaller than a screen gets its share of each kind.
	share := func(n int) int { return (n*min(g.arena.Cells, screenCells) + screenCells/2) / screenCells }
	for range g.screens {
		for range max(share(3+2*wave), 1) {
			g.launch(AsteroidData{Size: Large})
		}
		for range share(2 + wave/2) {
			g.launch(AsteroidData{Size: Medium, Kind: Volatile})
		}
		for range share(1 + wave/2) {
			g.launch(AsteroidData{Size: Small, Kind: Hunter})
		}
	}
	systems.Emit(g.engine, WaveBegan{g.state.Wave})
}

// launch starts an asteroid somewhere clear of the ship, shrinking it until it fits the map.
func (g *Game) launch(rock AsteroidData) {
	const triesPerSize = 16
	e := g.engine
	_, ship := g.shipAt()
	for try := 1; ; try++ {
		c := g.arena.RandomCell(e.Rand())
		at, width := components.Center(c), 1+2*(rock.Size.radius()+one/2-1).Floor()
		away := ship == nil || e.Delta(*ship, at).Length() >= waveMargin
		if away && e.Map().Fits(c.X, c.Y, width) || try > 4*triesPerSize {
			g.spawnRock(rock, at, components.Angle(e.Rand().Uint32()), 0)
			return
		}
		if try%triesPerSize == 0 && rock.Size > Small {
			rock.Size--
		}
	}
}

func (g *Game) spawnPickup(kind PickupKind, c search.Cell) {
	e := g.engine
	what, where := systems.With(e, Pickup, kind), systems.With(e, components.Position, components.Center(c))
	body := systems.With(e, components.Body, components.BodyData{
		Shape: components.Box(3*one/4, 3*one/4), Role: components.Target, Layer: Pickups, StoppedBy: components.Walls,
	})
	if kind == EnergyPickup {
		e.Spawn(what, where, body)
	} else {
		e.Spawn(what, where, body, systems.With(e, shelfLife, powerUpLife))
	}
}
