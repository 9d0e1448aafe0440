package level_test

import (
	"fmt"
	"os"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
)

func ExampleReadMap() {
	m, err := level.ReadMap(os.DirFS("testdata"), "ford.tmx", level.MapOptions{})
	if err != nil {
		panic(err)
	}
	fmt.Println(m.Grid)
	// Output:
	// .....#.
	// .....#.
	// .......
}

func ford() *level.Level {
	file, err := level.Load("testdata/ford.tmx")
	if err != nil {
		panic(err)
	}
	return file.Levels[0]
}

func ExampleLevel_Grid() {
	lv := ford()
	grid, err := lv.Grid(
		level.Match{Class: "forest"}.Terrain(4),
		level.Match{Class: "water"}.Wall(),
		level.Match{Class: "bridge"}.Terrain(1),
		level.Match{Layer: "Walls"}.Wall(),
	)
	if err != nil {
		panic(err)
	}
	fmt.Println(grid)
	// Output:
	// .44#.#.
	// ..4#.#.
	// .......
}

func ExampleLevel_Spawn() {
	lv := ford()
	err := lv.Spawn(func(o *level.Object) error {
		if o.Class == "scout" {
			fmt.Println(o.Cell, o.Properties["health"].Int(), o.Properties["guards"].Object().Name)
		}
		return nil
	})
	if err != nil {
		panic(err)
	}
	// Output: {0 0} 30 tower
}

func ExampleMatch_Link() {
	lv := ford()
	grid, err := lv.Grid(level.Match{Class: "teleporter"}.Link("to", search.Link{Cost: 2}))
	if err != nil {
		panic(err)
	}
	var w search.Workspace
	fmt.Println(w.Path(nil, grid, search.Cell{X: 0, Y: 1}, search.Cell{X: 6, Y: 0}, search.PathOptions{}).Path)
	// Output: [{0 1} {0 2} {6 0}]
}
