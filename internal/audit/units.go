package audit

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

// Units reports two units that overlap. It takes their shapes as circles, and tests every pair.
func (a *Auditor) Units(e *systems.Engine) error {
	type unit struct {
		entity  donburi.Entity
		at      components.Vec
		body    *components.BodyData
		ignores components.Layers
	}
	var units []unit
	for entity, nav := range systems.All(e, components.Navigator) {
		body := systems.Get(e, components.Body, entity)
		if body == nil || body.Role != components.Obstacle {
			continue
		}
		u := unit{entity, *systems.Get(e, components.Position, entity), body, nav.Ignores}
		for _, other := range units {
			d, touch := e.Delta(u.at, other.at), u.body.Shape.Radius+other.body.Shape.Radius
			if d.X.Abs() < touch && d.Y.Abs() < touch && d.Length() < touch && u.body.Layer&other.ignores|other.body.Layer&u.ignores == 0 {
				return fmt.Errorf("%v at %v and %v at %v are %.4f apart", u.entity, u.at.Cell(), other.entity, other.at.Cell(), d.Length().Float64())
			}
		}
		units = append(units, u)
	}
	return nil
}
