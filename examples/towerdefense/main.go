// Towerdefense is a small game on the engine that shares no rule with the asteroids. Creeps follow a flow field, and
// the towers that shoot them are also the walls of the maze that they walk.
package main

import (
	"embed"

	"github.com/hud-asteroids/engine/app"
)

//go:embed field.txt
var files embed.FS

var options = app.Options{
	Name: "towerdefense",
	Game: app.Game{Build: newEngine, Window: openWindow, Files: files, Map: "field.txt"},
}

func main() { app.Main(options) }
