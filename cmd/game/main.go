// Command game is HUD-Asteroids, with the engine's tools for maps and profiling.
package main

import "github.com/hud-asteroids/engine/app"

// version is set by the linker in a release archive.
var version string

func main() {
	app.Main(app.Options{Version: version})
}
