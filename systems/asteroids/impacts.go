package asteroids

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

const (
	blockEnergy, blockPoints = 10, 25
	powerUpTicks             = 6 * second
	// One volatile asteroid or hunter in so many leaves a power-up.
	powerUpOdds = 4
	// A fragment that would appear this near the ship burns up, as nobody could dodge it.
	burnUpGap = 2 * one
)

// resolveImpacts applies this tick's collisions.
func (g *Game) resolveImpacts(e *systems.Engine) {
	struck := false
	for _, hit := range systems.Events[systems.Collision](e) {
		switch {
		case !e.Alive(hit.A) || hit.B != donburi.Null && !e.Alive(hit.B):
		case systems.Get(e, Bullet, hit.A) != nil:
			e.Remove(hit.A)
			g.chip(hit.B)
		case hit.A != g.ship:
		case systems.Get(e, Pickup, hit.B) != nil:
			g.collect(hit.B)
		case systems.Get(e, Asteroid, hit.B) != nil:
			g.chip(hit.B)
			struck = true
		}
	}
	if struck {
		g.strike()
	}
}

func (g *Game) chip(rock donburi.Entity) {
	if health := systems.Get(g.engine, components.Health, rock); health != nil {
		*health--
	}
}

func (g *Game) collect(pickup donburi.Entity) {
	e := g.engine
	ship, _ := g.shipAt()
	kind := *systems.Get(e, Pickup, pickup)
	switch kind {
	case EnergyPickup:
		g.state.Pickups++
		g.state.Score += blockPoints
		g.state.Energy = min(g.state.Energy+blockEnergy, MaxEnergy)
	case ShieldPickup:
		ship.Shield = powerUpTicks
	case SpreadPickup:
		ship.Spread = powerUpTicks
	}
	systems.Emit(e, Collected{kind, *systems.Get(e, components.Position, pickup)})
	e.Remove(pickup)
}

// resolveBlasts scores what blew up, spawns its fragments, and lets waves hit the ship.
func (g *Game) resolveBlasts(e *systems.Engine) {
	for _, blast := range systems.Events[systems.Detonation](e) {
		rock := systems.Get(e, Asteroid, blast.Owner)
		if rock == nil || g.state.Over {
			continue
		}
		g.state.Score += rock.points()
		systems.Emit(e, Destroyed{*rock, blast.At, rock.points()})
		if rock.Kind != Plain && e.Rand().IntN(powerUpOdds) == 0 {
			g.spawnPickup(ShieldPickup+PickupKind(e.Rand().IntN(2)), blast.At.Cell())
		}
	}
	for _, debris := range systems.Events[systems.Debris](e) {
		if debris.Kind == MediumBlast || debris.Kind == LargeBlast {
			g.spawnFragment(Size(MediumBlast-debris.Kind), debris)
		}
	}
	for _, hit := range systems.Events[systems.BlastHit](e) {
		if hit.Entity == g.ship && hit.Damage > 0 {
			g.strike()
		}
		// A bomb is the player's way out, so what it destroys leaves no fragments and cannot harm the ship.
		if blast := systems.Get(e, components.Explosive, hit.Entity); blast != nil && hit.Kind == BombBlast {
			blast.Debris, blast.Spares = 0, blast.Spares|Ships
		}
	}
}

func (g *Game) spawnFragment(size Size, debris systems.Debris) {
	e, at := g.engine, components.Center(debris.Cell)
	if _, ship := g.shipAt(); ship == nil || e.Delta(*ship, at).Length() > size.radius()+burnUpGap {
		g.spawnRock(AsteroidData{Size: size}, at, e.Delta(debris.From, at).Angle(), debris.Blast)
	}
}
