package asteroids

import (
	"embed"
	"strings"

	"github.com/hud-asteroids/engine/search"
)

//go:embed levels/*.txt
var levelFiles embed.FS

// Level is one of the game's own maps.
type Level struct {
	Name string
	Map  *search.Grid
}

// Levels returns fresh copies of the game's maps. The first is empty space, 40×30 and wrapping.
func Levels() []Level {
	return []Level{
		{"Deep space", loadLevel("deep-space", search.Torus)},
		{"Bastion", loadLevel("bastion", search.Torus)},
		{"Pinwheel", loadLevel("pinwheel", search.Torus)},
		{"Dry dock", loadLevel("dry-dock", search.Bounded)},
	}
}

// loadLevel panics on an error, which could only be a broken build.
func loadLevel(name string, topology search.Topology) *search.Grid {
	text, err := levelFiles.ReadFile("levels/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	level, err := search.ParseGrid(topology, strings.Fields(string(text))...)
	if err != nil {
		panic(err)
	}
	return level
}
