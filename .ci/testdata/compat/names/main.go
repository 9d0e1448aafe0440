// Names prints the words that JSON output may hold, though one run shows only some of them.
package main

import (
	"fmt"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func main() {
	for reason := systems.GoalChanged; reason <= systems.Opened; reason++ {
		fmt.Println("reason", reason)
	}
	for _, status := range []search.Status{
		search.Found, search.Unreachable, search.Partial, search.StartBlocked, search.GoalBlocked, search.OutOfBounds,
	} {
		fmt.Println("status", status)
	}
	for _, algorithm := range search.Algorithms() {
		fmt.Println("algorithm", algorithm)
	}
}
