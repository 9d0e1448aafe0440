package systems_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func newUnit(e *systems.Engine, at search.Cell, nav components.NavigatorData) donburi.Entity {
	nav.Team, nav.Speed = 1, components.One/4
	return e.Create(
		systems.With(e, components.Position, components.Center(at)),
		systems.With(e, components.Body, components.BodyData{Shape: components.Circle(2 * components.One / 5)}),
		systems.With(e, components.Navigator, nav),
	)
}

func engineWith(config systems.Config, rows ...string) *systems.Engine {
	var err error
	if config.Map, err = search.ParseGrid(search.Bounded, rows...); err != nil {
		log.Fatal(err)
	}
	e, err := systems.New(config)
	if err != nil {
		log.Fatal(err)
	}
	return e
}

func ExampleEngine_SendGroup() {
	e := engineWith(systems.Config{},
		"....#....",
		".........",
		"....#....")
	var squad []donburi.Entity
	for y := range 3 {
		squad = append(squad, newUnit(e, search.Cell{Y: y}, components.NavigatorData{}))
	}
	e.SendGroup(squad, systems.GroupOrder{To: search.Cell{X: 7, Y: 1}, March: true})
	for range 120 {
		e.Tick()
	}
	for _, unit := range squad {
		route, _ := e.Route(unit)
		fmt.Println(route.Arrived, "in column", systems.Get(e, components.Position, unit).Cell().X)
	}
	// Output:
	// true in column 7
	// true in column 7
	// true in column 7
}

func ExampleEngine_SendGroup_patrol() {
	e := engineWith(systems.Config{}, ".......", ".......", ".......")
	guards := []donburi.Entity{newUnit(e, search.Cell{}, components.NavigatorData{})}
	gate, tower := search.Cell{X: 6}, search.Cell{X: 6, Y: 2}
	e.SendGroup(guards, systems.GroupOrder{To: gate, Patrol: true})
	e.SendGroup(guards, systems.GroupOrder{To: tower, Patrol: true, Queue: true})
	fmt.Println(e.AppendWaypoints(nil, guards[0]))
	// Output: [{6 0} {6 2} {0 0}] true
}

func ExampleArrival_withinRange() {
	e := engineWith(systems.Config{}, "..........")
	enemy := e.Create(systems.With(e, components.Position, components.Center(search.Cell{X: 9})))
	goal := components.ToEntity(enemy, 3)
	goal.InSight = true
	archer := newUnit(e, search.Cell{}, components.NavigatorData{Goal: goal})
	for range 60 {
		e.Tick()
	}
	route, _ := e.Route(archer)
	fmt.Println(route.Arrived, systems.Get(e, components.Position, archer).Cell())
	// Output: true {5 0}
}

func ExampleClass() {
	const infantry, boats = 1, 2
	const grass, mud, water = 1, 4, 9
	config := systems.Config{Classes: map[uint8]systems.Class{
		infantry: {
			Class:  search.Class{Costs: map[uint8]int{grass: 1, mud: 4, water: search.Forbidden}},
			Speeds: map[uint8]components.Fixed{mud: components.One / 4},
		},
		boats: {Class: search.Class{Costs: map[uint8]int{water: 1}, Others: search.Forbidden}},
	}}
	e := engineWith(config,
		"..4..",
		"99999")
	soldier := newUnit(e, search.Cell{}, components.NavigatorData{Class: infantry, Goal: components.To(search.Cell{X: 4})})
	boat := newUnit(e, search.Cell{Y: 1}, components.NavigatorData{Class: boats, Goal: components.To(search.Cell{X: 4, Y: 1})})
	for range 40 {
		e.Tick()
		for _, arrival := range systems.Events[systems.Arrival](e) {
			fmt.Println(map[donburi.Entity]string{soldier: "soldier", boat: "boat"}[arrival.Entity], "on tick", e.Ticks()-1)
		}
	}
	// Output:
	// boat on tick 16
	// soldier on tick 28
}

func ExampleEngine_SetExits() {
	e := engineWith(systems.Config{},
		"...",
		".#.",
		"...")
	e.SetExits(1, 0, search.East) // a lane
	scout := newUnit(e, search.Cell{X: 2}, components.NavigatorData{Goal: components.To(search.Cell{})})
	e.Tick()
	fmt.Println(e.AppendRoute(nil, scout))
	// Output: [{2 0} {2 1} {2 2} {1 2} {0 2} {0 1} {0 0}]
}

func ExampleEngine_SetLink() {
	e := engineWith(systems.Config{}, "..#..")
	teleporter := search.Link{From: search.Cell{X: 1}, To: search.Cell{X: 3}, Cost: 2, Ticks: 30}
	if err := e.SetLink(teleporter); err != nil {
		log.Fatal(err)
	}
	newUnit(e, search.Cell{}, components.NavigatorData{Goal: components.To(search.Cell{X: 4})})
	for range 60 {
		e.Tick()
		for _, crossing := range systems.Events[systems.Crossing](e) {
			fmt.Println("tick", e.Ticks()-1, "done:", crossing.Done)
		}
	}
	// Output:
	// tick 4 done: false
	// tick 34 done: true
}
