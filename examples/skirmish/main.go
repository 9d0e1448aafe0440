// Skirmish is a small strategy game on a Tiled level. Take flags for gold, buy infantry, tanks, boats and fliers,
// and destroy the red base before its attacks grow too strong. It plays by mouse or by touch.
//
// game.go sets a match up, kinds.go has the units' figures, combat.go and economy.go are the rules, and enemy.go is the
// opponent. None of those needs a window: that is input.go, draw.go, hud.go and question.go. Quick saves are in
// save.go, and resume.go keeps the match when the window closes.
package main

import (
	"embed"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
)

//go:generate go run ./art

//go:embed assets
var files embed.FS

var options = app.Options{
	Name: "skirmish",
	Game: app.Game{Build: newEngine, Window: openWindow, Files: files, Map: "assets/river.tmx", Rules: []level.Rule{
		level.Match{Class: "road"}.Terrain(road),
		level.Match{Class: "forest"}.Terrain(forest),
		level.Match{Class: "water"}.Terrain(water),
		level.Match{Class: "bridge"}.Terrain(bridge),
		level.Match{Class: "rock"}.Wall(),
		level.Match{Class: "teleporter"}.Link("to", search.Link{Cost: 6, Ticks: second / 2, Only: onFoot}),
	}},
}

func main() { app.Main(options) }
