// Command searchonly uses package search and nothing else of the engine.
package main

import (
	"fmt"
	"log"

	"github.com/hud-asteroids/engine/search"
)

func main() {
	g, err := search.ParseGrid(search.Bounded, "S#G", "...")
	if err != nil {
		log.Fatal(err)
	}
	var w search.Workspace
	result := w.Path(nil, g, search.Cell{}, search.Cell{X: 2}, search.PathOptions{})
	fmt.Println(result.Status, result.Steps())
}
