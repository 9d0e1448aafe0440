package mapfile_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

func ExampleLoad() {
	g, err := mapfile.Load("testdata/pond.map")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Width(), g.Height(), g.OpenCells())
	// Output: 6 4 18
}

func ExampleRead() {
	_, err := mapfile.Read("level.txt", strings.NewReader("..#\n.3\n"))
	fmt.Println(err)
	// Output: level.txt:2: the row is 2 wide, but the map is 3 wide
}

func ExampleWrite() {
	g, _ := search.ParseGrid(search.Bounded, "..#", "#..")
	if err := mapfile.Write("level.map", os.Stdout, g); err != nil {
		log.Fatal(err)
	}
	// Output:
	// type octile
	// height 2
	// width 3
	// map
	// ..@
	// @..
}

func ExampleLoadScenario() {
	queries, err := mapfile.LoadScenario("testdata/pond.map.scen")
	if err != nil {
		log.Fatal(err)
	}
	terrain, err := mapfile.LoadTerrain("testdata/" + queries[0].Map)
	if err != nil {
		log.Fatal(err)
	}
	var w search.Workspace
	for _, q := range queries {
		g := terrain.From(q.From)
		if g == nil {
			fmt.Println("skipped")
			continue
		}
		result := w.Path(nil, g, q.From, q.To, search.PathOptions{Moves: search.Eight})
		fmt.Println(result.Status, q.Matches(result))
	}
	// Output:
	// found true
	// found true
	// skipped
}
