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
