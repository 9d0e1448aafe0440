package main

import (
	"errors"
	"math/rand/v2"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/audit"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// player presses keys at random, builds and clears walls, and orders a few agents of its own about.
type player struct {
	game    *asteroids.Game
	source  rand.PCG
	random  *rand.Rand
	built   [12]search.Cell // the walls and swamps that it has added
	units   []donburi.Entity
	auditor audit.Auditor
	stale   error
}

func newPlayer(level *search.Grid, seed uint64) (*player, error) {
	game, err := asteroids.New(asteroids.Config{Map: level, Seed: seed, Pilot: asteroids.Forecast})
	if err != nil {
		return nil, err
	}
	p, e := &player{game: game, source: *rand.NewPCG(seed, 1)}, game.Engine()
	p.random = rand.New(&p.source)
	for i := range 4 {
		at := components.Center(p.cell())
		e.Spawn(systems.With(e, components.Position, at), systems.With(e, components.Navigator, components.NavigatorData{
			Speed: components.One / 6, Size: 1 + i/3, Diagonal: i%2 == 0, Partial: i < 2,
		}))
		e.Spawn(systems.With(e, components.Position, at), systems.With(e, components.Follower, components.FollowerData{Speed: components.One / 5}))
	}
	// Two teams of units, which the rest of the game takes no notice of.
	for len(p.units) < 8 {
		if c := p.cell(); !e.Grid(0).Blocked(c.X, c.Y) {
			i := len(p.units)
			p.units = append(p.units, e.Create(systems.With(e, components.Position, components.Center(c)),
				systems.With(e, components.Body, components.BodyData{Shape: components.Circle(2 * components.One / 5), Layer: asteroids.FreeLayer << 1}),
				systems.With(e, components.Navigator, components.NavigatorData{
					Speed: components.One / components.Fixed(3+i), Team: uint8(1 + i/6), Diagonal: i%2 == 0, AnyAngle: i%3 == 0, Partial: i < 4,
				})))
		}
	}
	// Balls that stop each other, and that rocks and the ship run into.
	const balls = asteroids.FreeLayer
	for i := range 6 {
		e.Spawn(systems.With(e, components.Position, components.Center(p.cell())), systems.With(e, components.Velocity, components.Vec{}),
			systems.With(e, components.Body, components.BodyData{
				Shape: []components.Shape{components.Circle(components.One / 3), components.Box(components.One/2, components.One/3)}[i%2],
				Layer: balls, StoppedBy: components.Walls | balls | asteroids.Rocks | asteroids.Ships, Bounces: i < 4,
			}))
	}
	if err := p.auditor.WatchSpeeds(e); err != nil {
		return nil, err
	}
	return p, e.Add(systems.System{Name: "audit", After: systems.PathingSystem, Run: func(e *systems.Engine) {
		p.stale = p.auditor.Routes(e, false)
	}})
}

func (p *player) cell() search.Cell {
	level := p.game.Engine().Map()
	return search.Cell{X: p.random.IntN(level.Width()), Y: p.random.IntN(level.Height())}
}

// act is the input of one tick.
func (p *player) act() {
	switch roll := p.random.IntN(600); {
	case roll < 60:
		keys := p.random.IntN(64)
		p.game.Steer(asteroids.Controls{Turn: keys%3 - 1, Thrust: keys&4 != 0, Fire: keys&24 != 0, Bomb: keys == 63})
	case roll < 62:
		p.game.SetPilot(asteroids.Pilot(p.random.IntN(3)))
	case roll < 64:
		p.game.SetGoal(p.cell())
	case roll < 76:
		p.rebuild(&p.built[roll-64])
	case roll < 80:
		p.redirect()
	}
}

func (p *player) tick() error {
	e := p.game.Engine()
	p.act()
	e.Tick()
	return errors.Join(p.stale, p.auditor.Occupancy(e), p.auditor.Walls(e), p.auditor.Bodies(e), p.auditor.Speeds(), p.auditor.Units(e))
}

func (p *player) redirect() {
	e := p.game.Engine()
	for _, follower := range systems.All(e, components.Follower) {
		follower.Goal = components.To(p.cell())
	}
	for entity, body := range systems.All(e, components.Body) {
		if body.Layer == asteroids.FreeLayer {
			*systems.Get(e, components.Velocity, entity) = components.Angle(p.random.Uint32()).Vec(components.One >> p.random.IntN(4))
		}
	}
	for entity, nav := range systems.All(e, components.Navigator) {
		if systems.Get(e, asteroids.Ship, entity) == nil {
			nav.Goal = components.To(p.cell())
		}
	}
	e.SendGroup(p.units[p.random.IntN(len(p.units)):], systems.GroupOrder{To: p.cell()})
}

// warmUp uses each thing that the engine allocates on first use, so that the heap can be flat from then on.
func (p *player) warmUp() {
	e := p.game.Engine()
	e.SetCost(0, 0, 2)
	for pilot := range asteroids.Forecast + 1 {
		p.game.SetPilot(pilot)
		p.redirect()
		e.Tick()
	}
}

// rebuild moves one of the player's walls or swamps.
func (p *player) rebuild(c *search.Cell) {
	e := p.game.Engine()
	e.SetWall(c.X, c.Y, false)
	e.SetCost(c.X, c.Y, 1)
	if *c = p.cell(); e.Map().Blocked(c.X, c.Y) {
		*c = search.Cell{}
	} else if p.random.IntN(4) == 0 {
		e.SetCost(c.X, c.Y, 5)
	} else {
		e.SetWall(c.X, c.Y, true)
	}
}
