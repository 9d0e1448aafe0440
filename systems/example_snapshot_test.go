package systems_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func ExampleEngine_Snapshot() {
	type looted struct{ Gold int }
	cargo, tint := donburi.NewComponentType[int](), donburi.NewComponentType[[3]float32]()
	level, _ := search.NewGrid(8, 8, search.Bounded)
	e, _ := systems.New(systems.Config{Map: level})
	var score int
	err := e.Register(
		systems.Component("cargo", cargo),
		systems.Component("tint", tint).Cosmetic(),
		systems.Resource("score", &score),
		systems.Event[looted]("looted"),
	)
	ship := e.Create(systems.With(e, components.Position, components.Vec{}), systems.With(e, cargo, 3))

	var quickSave systems.Snapshot
	err = errors.Join(err, e.Snapshot(&quickSave))
	e.Remove(ship)
	score = 100
	err = errors.Join(err, e.Restore(&quickSave))
	fmt.Println(score, *systems.Get(e, cargo, ship))

	var file bytes.Buffer
	if _, failed := quickSave.WriteTo(&file); errors.Join(err, failed) != nil {
		log.Fatal(err, failed)
	}
	saved, err := systems.ReadSnapshot(&file)
	if err == nil {
		err = e.Restore(saved)
	}
	fmt.Println(err)
	// Output:
	// 0 3
	// <nil>
}

func ExampleDropped() {
	level, _ := search.NewGrid(8, 8, search.Bounded)
	var file bytes.Buffer
	var saved systems.Snapshot
	old, _ := systems.New(systems.Config{Map: level})
	err := old.Register(systems.Resource("stats", &struct{ hp, Rank int }{7, 3}), systems.Resource("fame", new(12)))
	err = errors.Join(err, old.Snapshot(&saved))
	if _, failed := saved.WriteTo(&file); errors.Join(err, failed) != nil {
		log.Fatal(err, failed)
	}

	type stats struct {
		Hp int      `was:"hp,health"` // renamed twice
		_  struct{} `was:"Rank"`      // dropped
	}
	var hero stats
	e, _ := systems.New(systems.Config{Map: level})
	loaded, err := systems.ReadSnapshot(&file)
	if err == nil {
		err = errors.Join(e.Register(systems.Resource("stats", &hero), systems.Dropped("fame")), e.Restore(loaded))
	}
	fmt.Println(hero.Hp, err)
	// Output: 7 <nil>
}
