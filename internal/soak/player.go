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

// player presses keys at random, moves fixtures round the map, and orders a few agents of its own about.
type player struct {
	game     *asteroids.Game
	source   rand.PCG
	random   *rand.Rand
	fixtures [3 * kinds]fixture
	rooms    *search.Rooms
	units    []donburi.Entity
	auditor  audit.Auditor
	stale    error
}

func newPlayer(level *search.Grid, seed uint64, workers int) (*player, error) {
	game, err := asteroids.New(asteroids.Config{Map: level, Seed: seed, Pilot: asteroids.Forecast, Workers: workers})
	if err != nil {
		return nil, err
	}
	p, e := &player{game: game, source: *rand.NewPCG(seed, 1)}, game.Engine()
	p.random = rand.New(&p.source)
	if err := errors.Join(
		e.SetClass(landlubber, systems.Class{Class: search.Class{Costs: map[uint8]int{swamp: search.Forbidden}, Tags: 1, Avoids: 1}}),
		e.SetClass(flier, systems.Class{Class: search.Class{Others: 1, IgnoreWalls: true, IgnoreExits: true}}),
	); err != nil {
		return nil, err
	}
	for i := range 4 {
		at := components.Center(p.cell())
		e.Spawn(systems.With(e, components.Position, at), systems.With(e, components.Navigator, components.NavigatorData{
			Speed: components.One / 6, Size: 1 + i/3, Diagonal: i%2 == 0, Partial: i < 2, Class: uint8(i % classes),
		}))
		e.Spawn(systems.With(e, components.Position, at), systems.With(e, components.Follower, components.FollowerData{Speed: components.One / 5, Class: uint8(i % flier)}))
	}
	// Two teams of units, which the rest of the game takes no notice of.
	for len(p.units) < 8 {
		if c := p.cell(); !e.Grid(0).Blocked(c.X, c.Y) {
			i := len(p.units)
			p.units = append(p.units, e.Create(systems.With(e, components.Position, components.Center(c)),
				systems.With(e, components.Body, components.BodyData{Shape: components.Circle(2 * components.One / 5), Layer: asteroids.FreeLayer << 1}),
				systems.With(e, components.Navigator, components.NavigatorData{
					Speed: components.One / components.Fixed(3+i), Team: uint8(1 + i/6), Diagonal: i%2 == 0, AnyAngle: i%3 == 0, Partial: i < 4, Class: uint8(i % 4 / 3),
				}),
				systems.With(e, components.Vision, components.VisionData{Radius: 5, Team: uint8(1 + i/6), Degrees: 120 * (i % 2)})))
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
func (p *player) act() error {
	switch roll := p.random.IntN(600); {
	case roll < 60:
		keys := p.random.IntN(64)
		p.game.Steer(asteroids.Controls{Turn: keys%3 - 1, Thrust: keys&4 != 0, Fire: keys&24 != 0, Bomb: keys == 63})
	case roll < 62:
		p.game.SetPilot(asteroids.Pilot(p.random.IntN(3)))
	case roll < 64:
		p.game.SetGoal(p.cell())
	case roll < 68:
		p.redirect()
	case roll < 68+len(p.fixtures):
		return p.rebuild(roll - 68)
	}
	return nil
}

func (p *player) tick() error {
	e := p.game.Engine()
	err := p.act()
	e.Tick()
	return errors.Join(err, p.stale, p.checkRooms(), p.auditor.Occupancy(e), p.auditor.Walls(e), p.auditor.Bodies(e), p.auditor.Speeds(), p.auditor.Units(e))
}

func (p *player) redirect() {
	e := p.game.Engine()
	p.meddle()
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
	group, how := p.units[p.random.IntN(len(p.units)):], p.random.IntN(16)
	e.SendGroup(group, systems.GroupOrder{To: p.cell(), March: how&1 != 0})
	e.SendGroup(group, systems.GroupOrder{To: p.cell(), Queue: how&2 != 0, Patrol: how < 4})
	switch nav := systems.Get(e, components.Navigator, p.units[0]); how % 4 {
	case 0:
		nav.Goal = components.ToEntity(p.units[len(p.units)-1], how/4)
		nav.Goal.InSight = how > 8
	case 1:
		_, nav.Goal, _ = e.NearestTarget(p.units[0], components.AllLayers, nil)
	case 2:
		nav.Goal = e.GoalSet(search.Cell{X: 5, Y: 5}, search.Cell{X: 30, Y: 20})
	}
}

// meddle moves a navigator with no body to a cell that it could have walked to, or else hands it its own route.
func (p *player) meddle() {
	e := p.game.Engine()
	for entity, nav := range systems.All(e, components.Navigator) {
		if systems.Get(e, components.Body, entity) != nil || p.random.IntN(4) != 0 {
			continue
		}
		if to := p.cell(); e.CanReach(*nav, systems.Get(e, components.Position, entity).Cell(), to) {
			e.Teleport(entity, components.Center(to))
		} else if route := e.AppendRoute(nil, entity); len(route) > 0 {
			_ = e.SetRoute(entity, route) // the latest edit may have blocked it
		}
	}
}

// warmUp uses each thing that the engine allocates on first use, so that the heap can be flat from then on.
func (p *player) warmUp() (err error) {
	e := p.game.Engine()
	p.rooms = search.NewRooms(e.Map(), nil)
	for i := range p.fixtures {
		err = errors.Join(err, p.rebuild(i))
	}
	for i := range 200 {
		p.game.SetPilot(asteroids.Pilot(i % 3))
		p.redirect()
		err = errors.Join(err, p.rebuild(i%len(p.fixtures)))
		for range 4 {
			e.Tick()
		}
	}
	return err
}
