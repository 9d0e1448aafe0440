package docs_test

import (
	"context"
	"errors"
	"fmt"
	"runtime/pprof"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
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

func slowMotion(e *systems.Engine) error {
	return e.Around(systems.MovementSystem, func(e *systems.Engine, original func(*systems.Engine)) {
		if e.Ticks()%2 == 0 {
			original(e)
		}
	})
}

func Example_aroundASystem() {
	level, err := search.NewGrid(20, 1, search.Bounded)
	if err != nil {
		panic(err)
	}
	e, err := systems.New(systems.Config{Map: level})
	if err != nil {
		panic(err)
	}
	fmt.Println(slowMotion(e))
	ball := e.Create(systems.With(e, components.Position, components.Vec{}), systems.With(e, components.Velocity, components.Vec{X: components.One}))
	pprof.Do(context.Background(), pprof.Labels("match", "final"), func(ctx context.Context) {
		for range 10 {
			e.TickContext(ctx)
		}
	})
	fmt.Println(systems.Get(e, components.Position, ball).Cell())
	// Output:
	// <nil>
	// {5 0}
}
