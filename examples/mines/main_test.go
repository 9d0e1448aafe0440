package main

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

func TestTheGameWithMinesCanBeSaved(t *testing.T) {
	game, err := asteroids.New(asteroids.Config{Pilot: asteroids.Forecast})
	if err != nil {
		t.Fatal(err)
	}
	err = setup(game.Engine())
	for range 300 {
		game.Engine().Tick()
	}
	if err := errors.Join(err, game.Engine().Snapshot(new(systems.Snapshot))); err != nil {
		t.Error(err)
	}
}

func TestAMineInAnAsteroidsWayPaysAndHarmsIt(t *testing.T) {
	game, err := asteroids.New(asteroids.Config{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	e := game.Engine()
	if err := setup(e); err != nil {
		t.Fatal(err)
	}
	for _, rock := systems.First(e, asteroids.Asteroid); rock == nil; _, rock = systems.First(e, asteroids.Asteroid) {
		e.Tick()
	}
	rock, _ := systems.First(e, asteroids.Asteroid)
	ship, _ := systems.First(e, asteroids.Ship)
	near := e.Create(systems.With(e, mine, 900), systems.With(e, components.Position, *systems.Get(e, components.Position, rock)))
	far := e.Create(systems.With(e, mine, 10), systems.With(e, components.Position, *systems.Get(e, components.Position, ship)))

	e.Tick()
	if e.Alive(near) || !e.Alive(far) || game.State().Score != 50 {
		t.Errorf("alive: near %v, far %v; %+v", e.Alive(near), e.Alive(far), game.State())
	}
	for range 30 {
		e.Tick()
	}
	if e.Alive(rock) || e.Alive(far) || !e.Alive(ship) {
		t.Errorf("alive: asteroid %v, spent mine %v, ship %v", e.Alive(rock), e.Alive(far), e.Alive(ship))
	}
}

func TestItRunsHeadlessWithTheStockFlags(t *testing.T) {
	sim := func(opts app.Options) (hash, all string) {
		var out strings.Builder
		if code := app.Run(t.Context(), []string{"sim", "--ticks", "900", "--seed", "3"}, &out, t.Output(), opts); code != 0 {
			t.Fatalf("exit code %d", code)
		}
		hash, _, _ = strings.Cut(out.String(), "\n")
		return hash, out.String()
	}
	stock, _ := sim(app.Options{})
	first, report := sim(app.Options{Setup: setup})
	second, _ := sim(app.Options{Setup: setup})
	if first == stock || first != second || !strings.Contains(report, "  mines ") {
		t.Errorf("stock: %s; with mines: %s, and %s", stock, second, report)
	}
}

func TestItIsUnderSixtyLines(t *testing.T) {
	source, err := os.ReadFile("main.go")
	if lines := bytes.Count(source, []byte("\n")); err != nil || lines >= 60 {
		t.Errorf("%d lines, %v", lines, err)
	}
}
