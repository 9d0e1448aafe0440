package main

import (
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

func TestTheCureGivesTheSameCounts(t *testing.T) {
	game, err := asteroids.New(asteroids.Config{Map: asteroids.Levels()[1].Map, Pilot: asteroids.Forecast})
	if err != nil {
		t.Fatal(err)
	}
	var cure counter
	e, total := game.Engine(), 0
	if err := e.Add(alarmSystem(func(e *systems.Engine, ship search.Cell) int {
		slow, quick := countByPaths(e, ship), cure.countByField(e, ship)
		if slow != quick {
			t.Fatalf("tick %d: %d by paths and %d by field", e.Ticks(), slow, quick)
		}
		return slow
	})); err != nil {
		t.Fatal(err)
	}
	for range 1200 {
		e.Tick()
		total += systems.Events[alarm](e)[0].asteroids
	}
	if total == 0 {
		t.Error("no asteroid came near")
	}
}
