package systems_test

import (
	"fmt"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

func TestTheEngineRefusesHexes(t *testing.T) {
	const refusal = "the map is of flat-odd hexes, but the real-time engine needs squares"
	squares, _ := search.NewGrid(40, 30, search.Bounded)
	hexes := squares.Clone()
	if err := hexes.SetLayout(search.FlatOdd); err != nil {
		t.Fatal(err)
	}
	_, err := systems.New(systems.Config{Map: hexes})
	contains(t, fmt.Sprint(err), refusal)

	game, err := asteroids.New(asteroids.Config{Map: squares})
	if err != nil {
		t.Fatal(err)
	}
	contains(t, fmt.Sprint(game.Restart(asteroids.Config{Map: hexes})), refusal)
	contains(t, panicOf(func() { game.Engine().Reset(hexes, 1) }), refusal)
	if game.Engine().Map().Layout() != search.Square {
		t.Error("the engine took the map")
	}
}
