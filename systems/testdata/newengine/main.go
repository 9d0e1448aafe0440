// Newengine prints the error of systems.New.
package main

import (
	"fmt"

	"github.com/hud-asteroids/engine/systems"
)

func main() {
	_, err := systems.New(systems.Config{})
	fmt.Println(err)
}
