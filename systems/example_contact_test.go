package systems_test

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const enemies = components.FirstLayer

func enemyAt(e *systems.Engine, x, y int) donburi.Entity {
	return e.Create(
		systems.With(e, components.Position, components.Center(search.Cell{X: x, Y: y})),
		systems.With(e, components.Body, components.BodyData{Shape: components.Circle(components.One / 2), Layer: enemies}),
	)
}

// A hitscan shot finds the first wall or enemy along a line, and not the one who fires it.
func ExampleEngine_Cast() {
	e := engineOn("......#..")
	shooter, victim := enemyAt(e, 0, 0), enemyAt(e, 4, 0)
	muzzle, shot := components.Center(search.Cell{}), components.Vec{X: 20 * components.One}

	filter := systems.Filter{Layers: components.Walls | enemies, Except: shooter}
	if hit, ok := e.Cast(components.Shape{}, muzzle, shot, filter); ok {
		fmt.Printf("%t, %.1f cells away\n", hit.Entity == victim, hit.Distance.Float64())
	}
	// Output: true, 3.5 cells away
}

// A selection dragged with the mouse is a box between two corners.
func ExampleEngine_Overlapping() {
	e := engineOn(".....", ".....", ".....")
	enemyAt(e, 0, 0)
	enemyAt(e, 2, 1)
	enemyAt(e, 4, 2)
	press, release := components.Center(search.Cell{X: 4, Y: 2}), components.Center(search.Cell{X: 1})

	drag := release.Sub(press)
	box, middle := components.Box(drag.X.Abs(), drag.Y.Abs()), press.Add(drag.Scale(components.One/2))
	fmt.Println(len(e.Overlapping(nil, box, middle, systems.Filter{Layers: enemies})), "selected")
	// Output: 2 selected
}

// A turret picks the nearest enemy that it can see.
func ExampleEngine_Nearest() {
	e := engineOn(".#......")
	enemyAt(e, 0, 0)
	enemyAt(e, 6, 0)
	turret := components.Center(search.Cell{X: 2})

	inSight := systems.NearestOptions{Count: 1, Within: 8 * components.One, HiddenBy: components.Walls}
	for _, target := range e.Nearest(nil, turret, systems.Filter{Layers: enemies}, inSight) {
		fmt.Println(target.Distance.Float64(), "cells away")
	}
	// Output: 4 cells away
}

// A tank two cells wide asks how far it would have to drive.
func ExampleEngine_GridWithout() {
	e := engineOn("......", "......")
	tank := e.Create(
		systems.With(e, components.Position, components.Vec{X: components.One, Y: components.One}),
		systems.With(e, components.Body, components.BodyData{Shape: components.Box(2*components.One, 2*components.One)}),
	)

	from, size, _ := e.Standing(tank)
	e.GridWithout(tank, 0, func(grid *search.Grid) {
		way := e.Workspace().Path(nil, grid, from, search.Cell{X: 4}, search.PathOptions{Size: size})
		fmt.Println(way.Steps(), "steps")
	})
	// Output: 4 steps
}

// A zone is a passive body that watches for a layer. It hears who enters and who leaves.
func ExampleSeparation() {
	e := engineOn("........")
	e.Create(
		systems.With(e, components.Position, components.Center(search.Cell{X: 3})),
		systems.With(e, components.Body, components.BodyData{
			Shape: components.Box(2*components.One, components.One), Role: components.Passive, Collides: enemies,
		}),
	)
	e.Attach(enemyAt(e, 0, 0), systems.With(e, components.Velocity, components.Vec{X: components.One}))

	for tick := range 7 {
		e.Tick()
		for _, touch := range systems.Events[systems.Collision](e) {
			if touch.Began {
				fmt.Println("in on tick", tick)
			}
		}
		for range systems.Events[systems.Separation](e) {
			fmt.Println("out on tick", tick)
		}
	}
	// Output:
	// in on tick 1
	// out on tick 5
}

// A portal moves a body without sweeping it across all that lies between.
func ExampleEngine_Teleport() {
	e := engineOn("........")
	traveller := enemyAt(e, 0, 0)
	e.Teleport(traveller, components.Center(search.Cell{X: 7}))
	fmt.Println(e.At(0, 0).Obstacles == 0, e.At(7, 0).Obstacles == enemies)
	// Output: true true
}
