package docs_test

import (
	"errors"
	"fmt"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

func calmGame(e *systems.Engine) error {
	return errors.Join(
		e.Enable("weapons", false),
		e.Replace("hunters", func(e *systems.Engine) {
			for rock := range systems.All(e, asteroids.Asteroid) {
				*systems.Get(e, components.Velocity, rock) = components.Vec{}
			}
		}),
	)
}

func Example_replacingSystems() {
	game, err := asteroids.New(asteroids.Config{Pilot: asteroids.Forecast})
	if err != nil {
		panic(err)
	}
	e := game.Engine()
	fmt.Println(calmGame(e))
	shots := 0
	for range 600 {
		e.Tick()
		shots += len(systems.Events[asteroids.Fired](e))
	}
	rock, _ := systems.First(e, asteroids.Asteroid)
	fmt.Println(e.Alive(rock), e.Motion(rock), shots)
	// Output:
	// <nil>
	// true {0 0} 0
}
