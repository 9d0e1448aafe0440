package asteroids

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

// register puts the whole game in the engine's hash and snapshots. Saved games hold these names.
func (g *Game) register() error {
	g.engine.OnRestore(g.restored)
	return g.engine.Register(
		systems.Component("asteroids.State", State), systems.Component("asteroids.Ship", Ship),
		systems.Component("asteroids.Asteroid", Asteroid), systems.Component("asteroids.Bullet", Bullet),
		systems.Component("asteroids.Pickup", Pickup), systems.Component("asteroids.Autopilot", autopilot),
		systems.Component("asteroids.ShelfLife", shelfLife),
		systems.Resource("asteroids.arena", &g.arena), systems.Resource("asteroids.ship", &g.ship),
		systems.Resource("asteroids.controls", &g.controls),
		systems.Event[Fired]("asteroids.Fired"), systems.Event[Struck]("asteroids.Struck"),
		systems.Event[Collected]("asteroids.Collected"), systems.Event[Destroyed]("asteroids.Destroyed"),
		systems.Event[WaveBegan]("asteroids.WaveBegan"),
	)
}

// restored picks the game up from a snapshot, and refuses one that its systems could not play.
func (g *Game) restored(e *systems.Engine) error {
	_, g.state = systems.First(e, State)
	g.screens = screensOf(g.arena.Cells)
	has := func(entity donburi.Entity, types ...donburi.IComponentType) bool {
		for _, c := range types {
			if !e.World().Entry(entity).HasComponent(c) {
				return false
			}
		}
		return true
	}
	moves := func(entity donburi.Entity) bool {
		return has(entity, components.Position, components.Velocity, components.Body)
	}
	sound := g.state != nil && g.state.Pilot <= Forecast && g.state.Wave >= 0 && g.arena.Fits(e.Map())
	if e.Alive(g.ship) {
		sound = sound && moves(g.ship) && has(g.ship, Ship, autopilot, components.Navigator)
	}
	for entity, rock := range systems.All(e, Asteroid) {
		sound = sound && rock.Size <= Large && rock.Kind <= Volatile && moves(entity) && has(entity, components.Health)
	}
	for entity, kind := range systems.All(e, Pickup) {
		sound = sound && *kind <= SpreadPickup && has(entity, components.Position)
	}
	for entity := range systems.All(e, Bullet) {
		sound = sound && moves(entity)
	}
	if !sound {
		return errors.New("asteroids: the snapshot is not of a game that can be played")
	}
	return nil
}
