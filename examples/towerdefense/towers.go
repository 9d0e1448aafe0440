package main

import (
	"errors"
	"math"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

type weapon struct {
	price, damage int
	reload        int // ticks
	splash        int // rings
	reach         components.Fixed
}

var (
	laser  = weapon{price: 10, damage: 2, reload: second / 2, reach: 3 * components.One}
	mortar = weapon{price: 30, damage: 9, reload: 3 * second / 2, reach: 5 * components.One, splash: 2}
)

var tower = donburi.NewComponentType[towerData]()

type towerData struct {
	weapon
	wait int            // ticks until it can fire
	aim  components.Vec // where it last fired
}

var (
	errTaken   = errors.New("that cell is taken")
	errSeals   = errors.New("that would seal the way")
	errOver    = errors.New("the game is over")
	errNoTower = errors.New("there is no tower there")
	errNoGold  = errors.New("not enough gold")
)

// builder has the scratch for trying out a tower.
type builder struct {
	trial     search.Grid
	regions   search.Regions
	workspace search.Workspace
}

// check says why no tower may stand on a cell, if none may.
func (b *builder) check(e *systems.Engine, cell search.Cell) error {
	gate, base := gameOf(e).gate, gameOf(e).base
	if gameOf(e).over(e) {
		return errOver
	}
	if cell == gate || cell == base || e.Map().Blocked(cell.X, cell.Y) {
		return errTaken
	}
	b.trial.CopyFrom(e.Map())
	b.trial.SetBlocked(cell.X, cell.Y, true)
	b.workspace.Regions(&b.regions, &b.trial, 1)
	if !b.regions.Connected(gate, base) {
		return errSeals
	}
	for entity := range systems.All(e, creep) {
		if at := systems.Get(e, components.Position, entity).Cell(); at == cell {
			return errTaken
		} else if !b.regions.Connected(at, base) {
			return errSeals
		}
	}
	return nil
}

// build makes a tower's cell a wall. The creeps' flow field follows by itself.
func (b *builder) build(e *systems.Engine, cell search.Cell, w weapon) error {
	if err := b.check(e, cell); err != nil {
		return err
	}
	if gameOf(e).gold < w.price {
		return errNoGold
	}
	gameOf(e).gold -= w.price
	e.SetWall(cell.X, cell.Y, true)
	e.Spawn(systems.With(e, tower, towerData{weapon: w}), systems.With(e, components.Position, components.Center(cell)))
	return nil
}

// sell takes a tower down, for half of its price.
func sell(e *systems.Engine, cell search.Cell) error {
	if gameOf(e).over(e) {
		return errOver
	}
	for entity, t := range systems.All(e, tower) {
		if systems.Get(e, components.Position, entity).Cell() == cell {
			gameOf(e).gold += t.price / 2
			e.SetWall(cell.X, cell.Y, false)
			e.Remove(entity)
			return nil
		}
	}
	return errNoTower
}

func shoot(e *systems.Engine) {
	toBase := e.Flow(components.To(gameOf(e).base), 0)
	for entity, t := range systems.All(e, tower) {
		if t.wait = max(t.wait-1, 0); t.wait > 0 {
			continue
		}
		target := leader(e, toBase, *systems.Get(e, components.Position, entity), t.reach)
		if target == donburi.Null {
			continue
		}
		t.wait, t.aim = t.reload, *systems.Get(e, components.Position, target)
		if t.splash > 0 {
			e.Explode(t.aim, components.ExplosiveData{Radius: t.splash, Damage: t.damage, TicksPerRing: 5})
		} else {
			*systems.Get(e, components.Health, target) -= t.damage
		}
	}
}

// leader returns the living creep within reach that has the shortest path left to walk, or donburi.Null.
func leader(e *systems.Engine, toBase *search.Field, from components.Vec, reach components.Fixed) donburi.Entity {
	best, fewest := donburi.Null, math.MaxInt
	var room [64]systems.Neighbor // on the stack, so that a tick allocates nothing
	for _, near := range e.Nearest(room[:0], from, systems.Filter{}, systems.NearestOptions{Within: reach}) {
		cell := from.Add(near.Offset).Cell()
		if steps := toBase.Distance(cell.X, cell.Y); steps < fewest && *systems.Get(e, components.Health, near.Entity) > 0 {
			best, fewest = near.Entity, steps
		}
	}
	return best
}
