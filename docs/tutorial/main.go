// Tutorial is the program of docs/tutorial.md. Run it in a folder that has the assets of examples/skirmish.
package main

import (
	"errors"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const forest, water = 3, 9 // terrains; every other cell is 1

var game = app.Game{
	Map: "assets/river.tmx",
	Rules: []level.Rule{
		level.Match{Class: "forest"}.Terrain(forest),
		level.Match{Class: "water"}.Terrain(water),
		level.Match{Class: "bridge"}.Terrain(1),
		level.Match{Class: "rock"}.Wall(),
	},
	Build:  build,
	Window: window,
}

func main() { app.Main(app.Options{Name: "march", Game: game}) }

const onFoot = 1

var walking = systems.Class{
	Class:  search.Class{Costs: map[uint8]int{forest: 2, water: search.Forbidden}},
	Speeds: map[uint8]components.Fixed{forest: components.One / 2},
}

func isSoldier(o *level.Object) bool { return o.Class == "infantry" }

func build(start app.Start) (*systems.Engine, error) {
	if start.Level == nil || !slices.ContainsFunc(start.Level.Objects(), isSoldier) {
		return nil, errors.New(`the map has no object of class "infantry"`)
	}
	start.Config.Classes = map[uint8]systems.Class{onFoot: walking}
	e, err := systems.New(start.Config)
	if err != nil {
		return nil, err
	}
	return e, start.Level.Spawn(func(o *level.Object) error {
		if isSoldier(o) {
			e.Spawn(
				systems.With(e, components.Position, components.Center(o.Cell)),
				systems.With(e, components.Body, components.BodyData{Shape: components.Circle(components.One / 3)}),
				systems.With(e, components.Navigator, components.NavigatorData{
					Speed: components.One / 12, Class: onFoot, Team: 1, Diagonal: true, AnyAngle: true, Partial: true,
				}))
		}
		return nil
	})
}

func march(e *systems.Engine, to search.Cell) {
	var all []donburi.Entity
	for soldier := range systems.All(e, components.Navigator) {
		all = append(all, soldier)
	}
	e.SendGroup(all, systems.GroupOrder{To: to})
}

func window(w *view.Game, start app.Start) error {
	scenery, err := view.NewScenery(start.Level)
	if err != nil {
		return err
	}
	objects := start.Level.Objects()
	look := scenery.Sprite(objects[slices.IndexFunc(objects, isSoldier)])
	for _, o := range objects {
		o.Hidden = true // only entities are drawn
	}
	w.Renderers = []view.Renderer{scenery.Draw, view.Sprites(func(*systems.Engine, donburi.Entity) view.Sprite { return look })}
	w.Input = func() error {
		w.Camera.Steer(&w.Pointer, true)
		pixel, tapped := w.Pointer.Tap()
		if cell, onMap := w.Camera.CellAt(pixel); tapped && onMap {
			march(w.Engine, cell)
		}
		return nil
	}
	return nil
}
