// Scenery shows the top left corner of a level's tile layers, at 32 pixels a cell.
package main

import (
	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
)

func main() {
	app.Main(app.Options{Game: app.Game{
		Build: func(start app.Start) (*systems.Engine, error) { return systems.New(start.Config) },
		Window: func(w *view.Game, start app.Start) error {
			for _, o := range start.Level.Objects() {
				o.Hidden = true
			}
			scenery, err := view.NewScenery(start.Level)
			if err != nil {
				return err
			}
			w.Renderers = []view.Renderer{scenery.Draw}
			w.Input = func() error {
				w.Camera.SetZoom(32)
				w.Camera.Follow(view.Point{}, 1)
				return nil
			}
			return nil
		},
	}})
}
