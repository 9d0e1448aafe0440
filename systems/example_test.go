package systems_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func engineOn(rows ...string) *systems.Engine {
	level, err := search.ParseGrid(search.Bounded, rows...)
	if err != nil {
		log.Fatal(err)
	}
	e, err := systems.New(systems.Config{Map: level})
	if err != nil {
		log.Fatal(err)
	}
	return e
}

// A navigator searches once, and again only when something gets in its way.
func Example() {
	level, err := search.NewGrid(6, 2, search.Bounded)
	if err != nil {
		log.Fatal(err)
	}
	e, err := systems.New(systems.Config{Map: level})
	if err != nil {
		log.Fatal(err)
	}
	scout := e.Create(
		systems.With(e, components.Position, components.Center(search.Cell{})),
		systems.With(e, components.Navigator, components.NavigatorData{
			Goal:  components.To(search.Cell{X: 5}),
			Speed: components.One / 4,
		}),
	)
	e.Tick()
	e.SetWall(3, 0, true)
	for range 60 {
		e.Tick()
	}
	route, _ := e.Route(scout)
	fmt.Println(route.Arrived, e.Stats().Searches, route.Reason)
	// Output: true 2 blocked
}

func ExampleEngine_Add() {
	type Expired struct{ Tick int }
	fuse := donburi.NewComponentType[int]()

	e := engineOn(".")
	err := e.Add(systems.System{Name: "fuses", Phase: systems.Resolve, Run: func(e *systems.Engine) {
		for entity, ticks := range systems.All(e, fuse) {
			if *ticks--; *ticks == 0 {
				systems.Emit(e, Expired{e.Ticks()})
				e.Remove(entity)
			}
		}
	}})
	if err != nil {
		log.Fatal(err)
	}
	e.Spawn(systems.With(e, fuse, 2))
	for range 3 {
		e.Tick()
		fmt.Println(systems.Events[Expired](e))
	}
	// Output:
	// []
	// [{1}]
	// []
}

// Followers with one goal share one search, and each settles in a cell of its own.
func Example_crowd() {
	e := engineOn(
		"....#.....",
		"..........",
		"....#.....")
	for y := range 3 {
		e.Spawn(
			systems.With(e, components.Position, components.Center(search.Cell{Y: y})),
			systems.With(e, components.Follower, components.FollowerData{
				Goal:  components.To(search.Cell{X: 8, Y: 1}),
				Speed: components.One / 4,
			}),
		)
	}
	arrived := 0
	for range 200 {
		e.Tick()
		arrived += len(systems.Events[systems.Arrival](e))
	}
	fmt.Println(arrived, "arrived on", e.Stats().FlowRefreshes, "search")
	// Output: 3 arrived on 1 search
}

// Two stock systems at work: movement carries the bullet, and collision reports what it meets.
func Example_bullet() {
	const rocks = components.FirstLayer
	e := engineOn("......")
	rock := e.Create(
		systems.With(e, components.Position, components.Center(search.Cell{X: 4})),
		systems.With(e, components.Body, components.BodyData{Shape: components.Circle(components.One / 2), Layer: rocks}))
	e.Create(
		systems.With(e, components.Position, components.Center(search.Cell{})),
		systems.With(e, components.Velocity, components.Vec{X: components.One}),
		systems.With(e, components.Body, components.BodyData{Collides: rocks}))
	for len(systems.Events[systems.Collision](e)) == 0 {
		e.Tick()
	}
	hit := systems.Events[systems.Collision](e)[0]
	fmt.Println(hit.A == rock || hit.B == rock, e.Ticks())
	// Output: true 4
}

// The wave has to go round the wall, so it arrives late and weak.
func ExampleEngine_Explode() {
	e := engineOn(
		".#.",
		"...")
	e.Spawn(
		systems.With(e, components.Position, components.Center(search.Cell{X: 2})),
		systems.With(e, components.Body, components.BodyData{}),
	)
	e.Explode(components.Center(search.Cell{}), components.ExplosiveData{Radius: 4, Damage: 50})
	for range 10 {
		e.Tick()
		for _, hit := range systems.Events[systems.BlastHit](e) {
			fmt.Println("ring", hit.Ring, "damage", hit.Damage)
		}
	}
	// Output: ring 4 damage 10
}
