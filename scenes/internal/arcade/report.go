package arcade

import (
	"github.com/hud-asteroids/engine/scenes/internal/arcade/stage"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// report is the state of a screen, for tests.
type report struct {
	asteroids.StateData
	Dialog  dialog
	Level   string
	Tick    int
	Hash    uint64
	Overlay bool
	Bullets int
	Facing  int
	Cell    search.Cell // the ship's
	// Field is where the world is drawn and Ship where the ship is, in HUD pixels.
	Field view.Rect
	Ship  view.Point
	Zoom  float64
}

func (a *Arcade) report(world *stage.Stage, shown dialog) report {
	e := a.game.Engine()
	r := report{
		StateData: a.game.State(), Dialog: shown, Level: a.levels[a.level].Name, Tick: e.Ticks(), Hash: e.Hash(),
		Overlay: a.overlay.On, Field: world.Camera.Frame(), Ship: world.ShipPixel(), Zoom: world.Camera.Zoom(),
		Cell: search.Cell{X: int(world.Ship().X), Y: int(world.Ship().Y)},
	}
	if a.prompt != nil {
		r.Dialog = a.prompt.name
	}
	for range systems.All(e, asteroids.Bullet) {
		r.Bullets++
	}
	if _, ship := systems.First(e, asteroids.Ship); ship != nil {
		r.Facing = int(ship.Facing)
	}
	return r
}
