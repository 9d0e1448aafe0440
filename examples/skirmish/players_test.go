package main

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/audit"
	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/systems"
)

func startOf(seed uint64) (app.Start, error) {
	m, err := level.ReadMap(files, options.Game.Map, level.MapOptions{Rules: options.Game.Rules})
	return app.Start{Config: systems.Config{Map: m.Grid, Seed: seed}, Level: m.Level}, err
}

func begin(t *testing.T, seed uint64) *systems.Engine {
	t.Helper()
	start, err := startOf(seed)
	must(t, err)
	e, err := newEngine(start)
	must(t, err)
	return e
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A player has the orders that a person has, and acts every two seconds.
type player func(*systems.Engine)

func (p player) tick(e *systems.Engine) {
	if e.Ticks()%(2*second) == 0 {
		p(e)
	}
	e.Tick()
}

// play runs a match to its end or for ten minutes, and fails if two units ever overlap.
func (p player) play(t *testing.T, e *systems.Engine) (winner uint8) {
	t.Helper()
	var auditor audit.Auditor
	for matchOf(e).winner == nobody && e.Ticks() < 600*second {
		if p.tick(e); e.Ticks()%4 == 0 {
			if err := auditor.Units(e); err != nil {
				t.Fatalf("tick %d: %v", e.Ticks(), err)
			}
		}
	}
	return matchOf(e).winner
}

func idle(*systems.Engine) {}

// rusher buys one kind, and sends each straight at the red base.
func rusher(of int) player {
	return func(e *systems.Engine) {
		_ = buy(e, blue, of)
		attack(e, troops(e, blue), matchOf(e).armies[red].base)
	}
}

// general buys a mixed army, and keeps it together. It takes the flags from the nearest on, falls back to defend its
// base, and goes for the red one only in strength.
func general() player {
	bought, storming, sentTo := 0, false, components.Vec{}
	return func(e *systems.Engine) {
		for mix := []int{infantry, tank, infantry, infantry, boat, tank, flier}; buy(e, blue, mix[bought%len(mix)]) == nil; {
			bought++
		}
		m, all := matchOf(e), troops(e, blue)
		home, goal := m.armies[blue].home, m.armies[red].home
		storming = len(all) >= 18 || storming && len(all) >= 8
		if !storming {
			goal = home.Add(goal.Sub(home).Scale(one * 5 / 8))
			best := 30 * one
			for entity, f := range systems.All(e, flag) {
				if at := placeOf(e, entity); f.owner != blue && at.Sub(home).Length() < best {
					goal, best = at, at.Sub(home).Length()
				}
			}
		}
		if raiders := e.Nearest(nil, home, systems.Filter{Layers: layersOf(red, land|air)}, systems.NearestOptions{Within: 9 * one}); len(raiders) > 2 {
			goal = home.Add(raiders[0].Offset)
		}
		if goal.Sub(sentTo).Length() < 2*one && e.Ticks()%(10*second) != 0 {
			return
		}
		sentTo = goal
		move(e, slices.DeleteFunc(all, func(entity donburi.Entity) bool { return systems.Get(e, unit, entity).wait > 0 }), goal.Cell(), sweeping)
	}
}
