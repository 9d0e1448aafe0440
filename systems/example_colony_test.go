package systems_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func colonyOn(config systems.Config, rows ...string) *systems.Engine {
	level, err := search.ParseGrid(search.Bounded, rows...)
	if err != nil {
		log.Fatal(err)
	}
	config.Map = level
	e, err := systems.New(config)
	if err != nil {
		log.Fatal(err)
	}
	return e
}

func ExampleEngine_SetDoor() {
	const cattle, animal = 1, 1 // a class, and a tag
	config := systems.Config{Rooms: true, Classes: map[uint8]systems.Class{cattle: {Class: search.Class{Tags: animal}}}}
	e := colonyOn(config, "..#...", "......", "..#...")

	if err := e.SetDoor(2, 1, search.Door{Bars: animal, Ticks: 20}); err != nil {
		log.Fatal(err)
	}

	for _, change := range systems.Events[systems.RoomChange](e) {
		if change.Kind == search.RoomSplit {
			room, _ := e.Rooms().Room(change.Other)
			fmt.Println("a new room of", room.Size, "cells")
		}
	}

	barn, yard := search.Cell{}, search.Cell{X: 5}
	canLeave := e.CanReach(components.NavigatorData{Class: cattle}, barn, yard)
	fmt.Println(canLeave, e.CanReach(components.NavigatorData{}, barn, yard))
	// Output:
	// a new room of 6 cells
	// false true
}

func ExampleEngine_SetZones() {
	const home, radiation search.Zones = 1, 2
	const children = 1
	config := systems.Config{Classes: map[uint8]systems.Class{
		children: {Class: search.Class{Within: home, Avoids: radiation}},
	}}
	e := colonyOn(config, "......")

	e.SetZones(4, 0, e.Map().Zones(4, 0)|home)

	child := e.Create(
		systems.With(e, components.Position, components.Center(search.Cell{})),
		systems.With(e, components.Navigator, components.NavigatorData{Goal: components.To(search.Cell{X: 5}), Speed: components.One, Class: children, Partial: true}))
	for range 10 {
		e.Tick()
	}
	fmt.Println(systems.Get(e, components.Position, child).Cell())
	// Output: {4 0}
}

func ExampleEngine_NearestTarget() {
	const jobs = components.FirstLayer
	e := colonyOn(systems.Config{}, "##....#")
	for _, rock := range []search.Cell{{X: 0}, {X: 6}} {
		e.Create(
			systems.With(e, components.Position, components.Center(rock)),
			systems.With(e, components.Body, components.BodyData{Role: components.Target, Layer: jobs}))
	}
	pawn := e.Create(
		systems.With(e, components.Position, components.Center(search.Cell{X: 2})),
		systems.With(e, components.Navigator, components.NavigatorData{Speed: components.One}))
	taken := map[donburi.Entity]bool{}

	job, goal, status := e.NearestTarget(pawn, jobs, func(job donburi.Entity) bool { return !taken[job] })
	if status == search.Found {
		taken[job] = true
		systems.Get(e, components.Navigator, pawn).Goal = goal
	}

	for range 10 {
		e.Tick()
	}
	fmt.Println(systems.Get(e, components.Position, pawn).Cell())
	// Output: {5 0}
}
