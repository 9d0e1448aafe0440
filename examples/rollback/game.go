package main

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	players = 2
	one     = components.One

	heroes = components.FirstLayer
	hounds = components.FirstLayer << 1
)

// input is all that one player does in one tick, and all that crosses the network.
type input struct {
	DX, DY int8
	Bomb   bool
}

type heroData struct{ Player, Reload int }

var hero = donburi.NewComponentType[heroData]()

// game is two heroes who bomb the hounds that chase them round a cave.
type game struct {
	*systems.Engine
	inputs [players]input // set before each tick, so no part of the state
	scores [players]int
}

// newGame returns a game with its rules and no entities: begin it, or restore a snapshot.
func newGame(seed uint64) (*game, error) {
	cave, err := search.NewGrid(48, 32, search.Bounded)
	if err != nil {
		return nil, err
	}
	new(search.Workspace).Cave(cave, seed)
	e, err := systems.New(systems.Config{Map: cave, Seed: seed})
	if err != nil {
		return nil, err
	}
	g := &game{Engine: e}
	return g, errors.Join(
		e.Register(systems.Component("hero", hero), systems.Resource("scores", &g.scores)),
		e.Add(
			systems.System{Name: "heroes", Phase: systems.Input, Run: g.obey},
			systems.System{Name: "hounds", Phase: systems.Resolve, Run: g.breed},
		))
}

func (g *game) begin() {
	e := g.Engine
	for player := range players {
		e.Spawn(
			systems.With(e, hero, heroData{Player: player}),
			systems.With(e, components.Position, g.anywhere()),
			systems.With(e, components.Velocity, components.Vec{}),
			systems.With(e, components.Body, components.BodyData{
				Shape: components.Circle(one / 3), Role: components.Target, Layer: heroes, StoppedBy: components.Walls,
			}))
	}
}

func (g *game) anywhere() components.Vec {
	for {
		if x, y := g.Rand().IntN(g.Map().Width()), g.Rand().IntN(g.Map().Height()); !g.Map().Blocked(x, y) {
			return components.Center(search.Cell{X: x, Y: y})
		}
	}
}

func (g *game) obey(e *systems.Engine) {
	for entity, h := range systems.All(e, hero) {
		in := g.inputs[h.Player]
		*systems.Get(e, components.Velocity, entity) = components.Vec{X: components.Fixed(in.DX) * one / 6, Y: components.Fixed(in.DY) * one / 6}
		if h.Reload = max(h.Reload-1, 0); in.Bomb && h.Reload == 0 {
			h.Reload = systems.TicksPerSecond
			e.Explode(*systems.Get(e, components.Position, entity), components.ExplosiveData{Radius: 5, TicksPerRing: 2, Spares: heroes, Kind: h.Player})
		}
	}
}

func (g *game) breed(e *systems.Engine) {
	for _, hit := range systems.Events[systems.BlastHit](e) {
		if e.Alive(hit.Entity) {
			e.Remove(hit.Entity)
			g.scores[hit.Kind]++
		}
	}
	if e.Ticks()%20 == 0 && e.World().Len() < 30 {
		e.Spawn(
			systems.With(e, components.Position, g.anywhere()),
			systems.With(e, components.Navigator, components.NavigatorData{Goal: components.ToNearest(heroes), Speed: one / 10, Team: 1}),
			systems.With(e, components.Body, components.BodyData{Shape: components.Circle(one / 3), Layer: hounds}))
	}
}
