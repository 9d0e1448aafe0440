package asteroids

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	shipRadius = 2 * one / 5
	turnRate   = components.QuarterTurn / 14
	thrust     = one / 160
	drag       = one - one/64
	topSpeed   = one / 4

	respawnShield = 2 * second
	respawnMargin = 5
)

// Controls is what the player is doing.
type Controls struct {
	// Turn is -1 for anticlockwise and 1 for clockwise.
	Turn int
	// Aim, unless it is zero, is a direction to turn toward, as from a stick or the mouse.
	Aim                components.Vec
	Thrust, Fire, Bomb bool
}

func (g *Game) createShip() {
	e := g.engine
	start := search.Cell{X: e.Map().Width() / 2, Y: e.Map().Height() / 2}
	if !g.arena.Has(start) {
		start = g.arena.RandomCell(e.Rand())
	}
	g.ship = e.Create(
		systems.With(e, Ship, ShipData{Facing: 3 * components.QuarterTurn, Shield: respawnShield}),
		systems.With(e, autopilot, autopilotData{}),
		systems.With(e, components.Position, components.Center(start)),
		systems.With(e, components.Velocity, vec{}),
		systems.With(e, components.Navigator, components.NavigatorData{Speed: pilotSpeed}),
		systems.With(e, components.Body, components.BodyData{
			Shape: components.Circle(shipRadius), Role: components.Passive,
			Layer: Ships, Collides: Rocks | Pickups, StoppedBy: components.Walls,
		}),
	)
}

// shipAt returns the ship and its position, or nils once the game is over.
func (g *Game) shipAt() (*ShipData, *vec) {
	return systems.Get(g.engine, Ship, g.ship), systems.Get(g.engine, components.Position, g.ship)
}

// steer runs the ship's timers, and manual flight.
func (g *Game) steer(e *systems.Engine) {
	ship, _ := g.shipAt()
	if ship == nil {
		return
	}
	for _, timer := range [...]*int{&ship.Shield, &ship.Spread, &ship.reload, &ship.bombReload} {
		*timer = max(*timer-1, 0)
	}
	velocity, mind := systems.Get(e, components.Velocity, g.ship), systems.Get(e, autopilot, g.ship)
	if g.state.Pilot == Manual {
		ship.Facing += components.Angle(min(max(g.controls.Turn, -1), 1)) * turnRate
		if g.controls.Aim != (vec{}) {
			ship.turnToward(g.controls.Aim.Angle())
		}
		if g.controls.Thrust || g.controls.Turn != 0 {
			*mind = autopilotData{}
		}
	}
	if g.state.Pilot != Manual || mind.Errand == ordered {
		*velocity, ship.Thrusting = vec{}, e.Motion(g.ship) != (vec{})
		return
	}
	if ship.Thrusting = g.controls.Thrust; ship.Thrusting {
		*velocity = velocity.Add(ship.Facing.Vec(thrust))
	}
	if *velocity = velocity.Scale(drag); velocity.Length() > topSpeed {
		*velocity = velocity.WithLength(topSpeed)
	}
}

// turnToward turns at the player's rate, and returns how far there still is to turn.
func (s *ShipData) turnToward(heading components.Angle) int {
	gap := int(int16(heading - s.Facing))
	turn := min(max(gap, -int(turnRate)), int(turnRate))
	s.Facing += components.Angle(turn)
	return max(gap-turn, turn-gap)
}

// strike costs a ship, unless it is shielded, and puts the next somewhere safe.
func (g *Game) strike() {
	e := g.engine
	ship, at := g.shipAt()
	if !e.Alive(g.ship) {
		return
	}
	systems.Emit(e, Struck{*at, ship.Shield > 0})
	if ship.Shield > 0 {
		return
	}
	g.state.Hits++
	e.Explode(*at, components.ExplosiveData{Kind: WreckBlast, Radius: 5, Damage: 2, TicksPerRing: 3, Spares: ^Rocks})
	if g.state.Lives > 0 {
		if g.state.Lives--; g.state.Lives == 0 {
			g.state.Over = true
			e.Remove(g.ship)
			return
		}
	}
	ship.Shield, ship.Spread = respawnShield, 0
	*systems.Get(e, components.Velocity, g.ship) = vec{}
	spot, _ := e.FreeSpot(components.Circle(shipRadius), *at, respawnMargin, g.ship)
	e.Teleport(g.ship, spot)
}
