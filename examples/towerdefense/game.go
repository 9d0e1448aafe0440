package main

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

var level = []string{
	"..............................",
	"..........##.........#........",
	"....#.....##.........#........",
	"....#................#...##...",
	"..............................",
	"........#......##.............",
	"........#......##.....#.......",
	"........#......##.....#.......",
	"........#.............#.......",
	"......................#.......",
	"...##.........................",
	"............###...........#...",
	"............#......##.....#...",
	"...................##.........",
	"..............................",
}

// Creeps come in at the gate, and make for the base.
var gate, base = search.Cell{X: 0, Y: 7}, search.Cell{X: 28, Y: 7}

const (
	second    = systems.TicksPerSecond
	waveTicks = 14 * second
	lastWave  = 10
	bounty    = 2
)

// creep holds the health that a creep began with.
var creep = donburi.NewComponentType[int]()

// game is the rules, with nothing drawn.
type game struct {
	engine *systems.Engine
	standing

	// Scratch for trying out a tower.
	trial     *search.Grid
	regions   search.Regions
	workspace search.Workspace
}

type standing struct {
	gold, lives, wave int
	due               int // creeps of this wave that have yet to come
	nextWave          int // ticks
}

func newGame() (*game, error) {
	ground, err := search.ParseGrid(search.Bounded, level...)
	if err != nil {
		return nil, err
	}
	e, err := systems.New(systems.Config{Map: ground})
	if err != nil {
		return nil, err
	}
	g := &game{engine: e, trial: ground}
	g.restart()
	return g, errors.Join(e.AddToHash(creep, tower), e.Add(
		systems.System{Name: "waves", Phase: systems.Input, Run: g.sendWaves},
		systems.System{Name: "towers", After: systems.FlowsSystem, Run: shoot},
		systems.System{Name: "tally", Phase: systems.Resolve, Run: g.tally},
	))
}

func (g *game) restart() {
	g.engine.Reset(nil, 1)
	g.standing = standing{gold: 80, lives: 20, nextWave: waveTicks}
}

func (g *game) lost() bool { return g.lives == 0 }

func (g *game) won() bool {
	left, _ := systems.First(g.engine, creep)
	return !g.lost() && g.wave == lastWave && g.due == 0 && left == donburi.Null
}

func (g *game) sendWaves(e *systems.Engine) {
	if g.lost() {
		return
	}
	if g.nextWave--; g.nextWave <= 0 && g.wave < lastWave {
		g.wave++
		g.due, g.nextWave = g.due+8+2*g.wave, waveTicks
	}
	if g.due == 0 || e.Ticks()%15 != 0 {
		return
	}
	g.due--
	health, speed := 4+g.wave+g.wave*g.wave/4, components.One/24
	if g.wave%3 == 0 { // runners
		health, speed = health/2, 2*speed
	}
	e.Spawn(
		systems.With(e, creep, health),
		systems.With(e, components.Health, health),
		systems.With(e, components.Position, components.Center(gate)),
		systems.With(e, components.Follower, components.FollowerData{Goal: components.To(base), Speed: speed}),
		// A body lets blasts hit it. A passive one stands in nobody's way.
		systems.With(e, components.Body, components.BodyData{Shape: components.Circle(components.One / 4), Role: components.Passive}),
	)
}

// tally pays for the creeps that died, and charges for those that got through.
func (g *game) tally(e *systems.Engine) {
	for entity, health := range systems.All(e, components.Health) {
		if *health <= 0 {
			g.gold += bounty
			e.Remove(entity)
		}
	}
	for _, arrival := range systems.Events[systems.Arrival](e) {
		if e.Alive(arrival.Entity) {
			g.lives = max(g.lives-1, 0)
			e.Remove(arrival.Entity)
		}
	}
}
