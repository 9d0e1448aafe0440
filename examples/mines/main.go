// Mines is the stock game with proximity mines, which the ship leaves in its wake.
package main

import (
	"errors"
	"image/color"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
	"github.com/yohamta/donburi"
)

var mine = donburi.NewComponentType[int]() // the ticks until it goes off by itself

type tripped struct{} // the event of an asteroid setting off a mine

func runMines(e *systems.Engine) {
	ship, _ := systems.First(e, asteroids.Ship)
	if at := systems.Get(e, components.Position, ship); at != nil && e.Ticks()%120 == 60 {
		e.Spawn(systems.With(e, mine, 900), systems.With(e, components.Position, *at))
	}
	for entity, fuse := range systems.All(e, mine) {
		at := *systems.Get(e, components.Position, entity)
		steps := e.Danger().Distance(at.Cell().X, at.Cell().Y) // negative if no asteroid is near
		if *fuse--; steps == 0 || steps == 1 {
			systems.Emit(e, tripped{})
		} else if *fuse > 0 {
			continue
		}
		e.Explode(at, components.ExplosiveData{Radius: 4, Damage: 12, TicksPerRing: 3, Spares: ^asteroids.Rocks})
		e.Remove(entity)
	}
}

func payBounty(e *systems.Engine) {
	_, state := systems.First(e, asteroids.State)
	state.Score += 50 * len(systems.Events[tripped](e))
}

func drawMines(c *view.Canvas, e *systems.Engine) {
	pink := color.NRGBA{R: 255, G: 60, B: 200, A: 255}
	for entity, fuse := range systems.All(e, mine) {
		c.Circle(c.Position(e, entity), 0.3, view.Stroke{Color: pink, Width: 3, Glow: float64(*fuse % 30)})
	}
}

func setup(e *systems.Engine) error {
	return errors.Join(e.Register(systems.Component("mine", mine), systems.Event[tripped]("tripped")), e.Add(
		systems.System{Name: "mines", After: systems.DangerSystem, Run: runMines},
		systems.System{Name: "bounty", Phase: systems.Resolve, Run: payBounty},
	))
}

func main() {
	app.Main(app.Options{Name: "mines", Setup: setup, Renderers: []view.Renderer{drawMines}})
}
