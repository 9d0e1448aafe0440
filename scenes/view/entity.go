package view

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

// Renderer draws part of a game, once a frame, on a canvas in cell coordinates. It must only read the engine:
// no writes to components, no Engine.Rand and no Engine.Flow.
type Renderer func(c *Canvas, e *systems.Engine)

// PointOf returns a position or an offset of the simulation in cell coordinates.
func PointOf(v components.Vec) Point { return Point{v.X.Float64(), v.Y.Float64()} }

// Interpolated returns a canvas for a frame that is a fraction, from 0 to 1, of the way from one tick to the next.
// The canvases made from it keep the fraction. Without one, [Canvas.Position] is that of the latest tick.
func (c Canvas) Interpolated(fraction float64) Canvas {
	c.lag = 1 - clamp(fraction, 0, 1)
	return c
}

// Position returns where to draw an entity in this frame, so that it moves smoothly at any refresh rate.
// It is the zero Point for an entity that has no components.Position.
func (c Canvas) Position(e *systems.Engine, entity donburi.Entity) Point {
	at := systems.Get(e, components.Position, entity)
	if at == nil {
		return Point{}
	}
	fraction := components.Fixed((1 - c.lag) * float64(components.One))
	return PointOf(*at).Sub(PointOf(e.MotionAfter(entity, fraction)))
}
