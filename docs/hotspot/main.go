// Hotspot is the stock game with one slow system, which docs/profiling.md tracks down.
package main

import (
	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

const alarmSteps = 12

// alarm is the event of how many asteroids are within alarmSteps of the ship, round walls.
type alarm struct{ asteroids int }

func countByPaths(e *systems.Engine, ship search.Cell) (near int) {
	for rock := range systems.All(e, asteroids.Asteroid) {
		at := systems.Get(e, components.Position, rock).Cell()
		way := e.Workspace().Path(nil, e.Map(), ship, at, search.PathOptions{})
		if way.Status == search.Found && way.Steps() <= alarmSteps {
			near++
		}
	}
	return near
}

type counter struct{ field search.Field }

func (c *counter) countByField(e *systems.Engine, ship search.Cell) (near int) {
	e.Workspace().Field(&c.field, e.Map(), []search.Cell{ship}, search.FieldOptions{Limit: alarmSteps})
	for rock := range systems.All(e, asteroids.Asteroid) {
		at := systems.Get(e, components.Position, rock).Cell()
		if c.field.Distance(at.X, at.Y) != search.Unreached {
			near++
		}
	}
	return near
}

func alarmSystem(count func(*systems.Engine, search.Cell) int) systems.System {
	return systems.System{Name: "alarm", Phase: systems.Decide, Run: func(e *systems.Engine) {
		if ship, data := systems.First(e, asteroids.Ship); data != nil {
			systems.Emit(e, alarm{count(e, systems.Get(e, components.Position, ship).Cell())})
		}
	}}
}

func main() {
	count := countByPaths // the cure is new(counter).countByField
	app.Main(app.Options{Name: "hotspot", Setup: func(e *systems.Engine) error { return e.Add(alarmSystem(count)) }})
}
