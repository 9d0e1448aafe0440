package asteroids

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	bulletSpeed  = one / 2
	bulletRadius = one / 8
	bulletTicks  = 30
	gunRange     = 13 * one
	reloadTicks  = 12
	spreadAngle  = components.QuarterTurn / 8
	// The gunner fires when it is this near its mark.
	aimTolerance = int(components.QuarterTurn / 24)
	// The gunner bombs when so many asteroids are within bombRange.
	bombWorthy, bombRange = 6, 6 * one
)

// shoot locks the sights, and fires for the player or the autopilot's gunner.
func (g *Game) shoot(e *systems.Engine) {
	for bullet, ticks := range systems.All(e, Bullet) {
		if *ticks--; *ticks <= 0 {
			e.Remove(bullet)
		}
	}
	ship, at := g.shipAt()
	if ship == nil {
		return
	}
	view := g.lock(ship, *at)
	fire, bomb := g.controls.Fire, g.controls.Bomb
	if g.state.Pilot != Manual {
		bomb = bomb || view.crowding >= bombWorthy
		if ship.Locked != donburi.Null {
			fire = ship.turnToward(view.mark.Angle()) <= aimTolerance && !view.risky || fire
		} else if motion := e.Motion(g.ship); motion != (vec{}) {
			ship.turnToward(motion.Angle())
		}
	}
	if fire && ship.reload == 0 {
		g.fire(ship, *at)
	}
	if bomb && ship.bombReload == 0 && g.state.Energy >= BombCost {
		g.state.Energy, ship.bombReload = g.state.Energy-BombCost, second
		e.Explode(*at, components.ExplosiveData{Kind: BombBlast, Radius: 10, Damage: 24, TicksPerRing: 2, Spares: ^Rocks})
	}
}

// sights is what the gunner sees.
type sights struct {
	mark     vec  // where to aim, from the ship
	crowding int  // the asteroids within bombRange
	risky    bool // one that is too near to destroy is close to the line of fire
}

// lock picks the asteroid in sight that is quickest to shoot.
func (g *Game) lock(ship *ShipData, at vec) (view sights) {
	e := g.engine
	ship.Locked, ship.LockedSteps = donburi.Null, 0
	var best int
	var bestCell search.Cell
	g.inRange = e.Nearest(g.inRange[:0], at, systems.Filter{Layers: Rocks}, systems.NearestOptions{Within: gunRange})
	for _, near := range g.inRange {
		entity, offset, distance := near.Entity, near.Offset, near.Distance
		rock := systems.Get(e, Asteroid, entity)
		if rock == nil {
			continue
		}
		if distance <= bombRange {
			view.crowding++
		}
		flight := int(distance / bulletSpeed)
		lead := offset.Add(systems.Get(e, components.Velocity, entity).Scale(fixed(flight) * one))
		if distance < rock.standOff() {
			view.risky = view.risky || lead.Sub(ship.Facing.Vec(lead.Length())).Length() < rock.Size.radius()+one
			continue
		}
		turn := int(int16(lead.Angle() - ship.Facing))
		ticks := 2*flight + max(turn, -turn)/int(turnRate)
		if rock.Kind == Hunter {
			ticks /= 2
		}
		if ship.Locked != donburi.Null && ticks >= best {
			continue
		}
		if _, walled := e.Cast(components.Circle(bulletRadius), at, offset, systems.Filter{Layers: components.Walls}); !walled {
			ship.Locked, best, bestCell, view.mark = entity, ticks, e.Wrap(at.Add(offset)).Cell(), lead
		}
	}
	if ship.Locked != donburi.Null {
		way := e.Workspace().Path(g.cells, e.Map(), at.Cell(), bestCell, search.PathOptions{})
		g.cells, ship.LockedSteps = way.Path, way.Steps()
	}
	return view
}

// standOff is the least distance at which destroying an asteroid will not harm the ship.
func (a AsteroidData) standOff() fixed {
	switch {
	case a.Kind == Volatile:
		return a.Size.radius() + (volatileRadius+2)*one
	case a.Size > Small:
		return a.Size.radius() + 4*one
	}
	return 0
}

func (g *Game) fire(ship *ShipData, at vec) {
	ship.reload = reloadTicks
	g.spawnBullet(at, ship.Facing)
	if ship.Spread > 0 {
		g.spawnBullet(at, ship.Facing-spreadAngle)
		g.spawnBullet(at, ship.Facing+spreadAngle)
	}
	systems.Emit(g.engine, Fired{at})
}

func (g *Game) spawnBullet(at vec, heading components.Angle) {
	e := g.engine
	e.Spawn(
		systems.With(e, Bullet, bulletTicks),
		systems.With(e, components.Position, at),
		systems.With(e, components.Velocity, heading.Vec(bulletSpeed)),
		systems.With(e, components.Body, components.BodyData{
			Shape: components.Circle(bulletRadius), Role: components.Passive,
			Layer: Bullets, Collides: Rocks | components.Walls, StoppedBy: components.Walls,
		}),
	)
}
