package main

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	second    = systems.TicksPerSecond
	waveTicks = 14 * second
	lastWave  = 10
	bounty    = 2
)

// creep holds the health that a creep began with.
var creep = donburi.NewComponentType[int]()

// standing is on one entity. Being in the engine, it is part of the hash.
var standing = donburi.NewComponentType[game]()

type game struct {
	gate, base        search.Cell // creeps come in at one, and make for the other
	gold, lives, wave int
	due               int // creeps of this wave that have yet to come
	nextWave          int // ticks
}

func gameOf(e *systems.Engine) *game {
	_, g := systems.First(e, standing)
	return g
}

func newEngine(start app.Start) (*systems.Engine, error) {
	e, err := systems.New(start.Config)
	if err != nil {
		return nil, err
	}
	begin(e)
	err = e.Register(systems.Component("standing", standing), systems.Component("creep", creep), systems.Component("tower", tower))
	return e, errors.Join(err, e.Add(
		systems.System{Name: "waves", Phase: systems.Input, Run: sendWaves},
		systems.System{Name: "towers", After: systems.FlowsSystem, Run: shoot},
		systems.System{Name: "tally", Phase: systems.Resolve, Run: tally},
	))
}

// begin puts the gate and the base on the outermost open cells of the map's middle row.
func begin(e *systems.Engine) {
	y, left, right := e.Map().Height()/2, 0, e.Map().Width()-1
	for left < right && e.Map().Blocked(left, y) {
		left++
	}
	for left < right && e.Map().Blocked(right, y) {
		right--
	}
	e.Spawn(systems.With(e, standing, game{gate: search.Cell{X: left, Y: y}, base: search.Cell{X: right, Y: y}, gold: 80, lives: 20, nextWave: waveTicks}))
}

func (g *game) lost() bool { return g.lives == 0 }

func (g *game) won(e *systems.Engine) bool {
	left, _ := systems.First(e, creep)
	return !g.lost() && g.wave == lastWave && g.due == 0 && left == donburi.Null
}

func (g *game) over(e *systems.Engine) bool { return g.lost() || g.won(e) }

// way returns the cells that the creeps walk through.
func (g *game) way(e *systems.Engine) []search.Cell {
	return e.AppendFlowPath(nil, components.FollowerData{Goal: components.To(g.base)}, g.gate)
}

func sendWaves(e *systems.Engine) {
	g := gameOf(e)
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
		systems.With(e, components.Position, components.Center(g.gate)),
		systems.With(e, components.Follower, components.FollowerData{Goal: components.To(g.base), Speed: speed}),
		// A body lets blasts hit it. A passive one stands in nobody's way.
		systems.With(e, components.Body, components.BodyData{Shape: components.Circle(components.One / 4), Role: components.Passive}),
	)
}

// tally pays for the creeps that died, and charges for those that got through.
func tally(e *systems.Engine) {
	g := gameOf(e)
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
