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

func ExampleWriteText() {
	g, _ := search.ParseGrid(search.Torus, "..#..", "..#3.")
	g.SetCost(0, 1, 25)
	g.SetExits(3, 0, search.East)
	if err := g.SetLink(search.Link{From: search.Cell{X: 1}, To: search.Cell{X: 3}, Cost: 5}); err != nil {
		log.Fatal(err)
	}
	setup := &mapfile.Setup{Start: &search.Cell{}, Goal: &search.Cell{X: 4, Y: 1}, Moves: search.Eight}
	if err := mapfile.WriteText(os.Stdout, g, setup); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ..#..
	// +.#3.
	//
	// start 0,0
	// goal 4,1
	// moves 8
	// wrap
	// exits 3,0 east
	// link 1,0 3,0 cost 5
	// cost 0,1 25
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
