package hud

import (
	"testing"

	"github.com/hud-asteroids/engine/systems/asteroids"
)

func TestAHUDThatOpensOnDangerShowsItInRed(t *testing.T) {
	game, err := asteroids.New(asteroids.Config{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	for range 3600 {
		game.Engine().Tick()
		h := New(game, nil, "", 0)
		if _, word := h.threatReading(); word == "DANGER" {
			if hue := threatColor(h.threat); hue.R <= hue.G {
				t.Errorf("the needle is at %v, in %v", h.threat, hue)
			}
			return
		}
	}
	t.Fatal("no asteroid came near")
}
