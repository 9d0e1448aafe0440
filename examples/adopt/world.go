package main

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const columns, rows, framesPerStep = 24, 16, 8

var crate = donburi.NewTag()

// warehouse is a game with its own world, loop and movement. The engine only keeps the grid and the robot's route.
type warehouse struct {
	world  donburi.World
	engine *systems.Engine
	robot  donburi.Entity
	route  []search.Cell
	frames int
}

func newWarehouse() (*warehouse, error) {
	floor, err := search.NewGrid(columns, rows, search.Bounded)
	if err != nil {
		return nil, err
	}
	world := donburi.NewWorld()
	engine, err := systems.New(systems.Config{
		Map:   floor,
		World: world,
		Only:  []string{systems.PathingSystem},
	})
	if err != nil {
		return nil, err
	}
	w := &warehouse{world: world, engine: engine, robot: world.Create(components.Position, components.Navigator)}
	components.Position.SetValue(world.Entry(w.robot), components.Center(search.Cell{X: 1, Y: 1}))
	for y := range rows - 4 {
		w.toggleCrate(search.Cell{X: 7, Y: y})
		w.toggleCrate(search.Cell{X: 16, Y: rows - 1 - y})
	}
	w.sendTo(search.Cell{X: columns - 2, Y: rows - 2})
	return w, nil
}

func (w *warehouse) sendTo(cell search.Cell) {
	components.Navigator.Get(w.world.Entry(w.robot)).Goal = components.To(cell)
}

// toggleCrate uses plain donburi calls. The engine notices them on its next tick.
func (w *warehouse) toggleCrate(cell search.Cell) {
	found := donburi.Null
	for entry := range crate.Iter(w.world) {
		if components.Position.Get(entry).Cell() == cell {
			found = entry.Entity()
		}
	}
	if found != donburi.Null {
		w.world.Remove(found)
		return
	}
	entry := w.world.Entry(w.world.Create(crate, components.Position, components.Body)) // a zero Body fills one cell
	components.Position.SetValue(entry, components.Center(cell))
}

func (w *warehouse) step() {
	w.engine.Tick()
	w.route = w.engine.AppendRoute(w.route[:0], w.robot)
	if w.frames++; w.frames%framesPerStep == 0 && len(w.route) > 1 {
		components.Position.SetValue(w.world.Entry(w.robot), components.Center(w.route[1]))
	}
}
