package view

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// drawTraffic outlines the cells that each solid navigator claims, and points from one that
// is making way to whom it does that for.
func drawTraffic(c *Canvas, e *systems.Engine) {
	for claim := range e.Claims() {
		low, high := Center(claim.Min), Center(claim.Max)
		area := Rect{X: low.X - 0.46, Y: low.Y - 0.46, W: high.X - low.X + 0.92, H: high.Y - low.Y + 0.92}
		if !e.Alive(claim.MakingWayFor) || !e.Alive(claim.Entity) {
			c.Box(area, Stroke{Color: Fade(accent, 0.7)})
			continue
		}
		yielding, from := Stroke{Color: targetYellow, Width: 2}, c.Position(e, claim.Entity)
		c.Box(area, yielding)
		c.arrow(from, c.camera.Nearest(c.Position(e, claim.MakingWayFor), from), yielding)
	}
}

// drawLinks draws each link as an arrow, faint if it is shut.
func drawLinks(c *Canvas, level *search.Grid) {
	for link := range level.Links() {
		stroke := Stroke{Color: linkViolet, Width: 2, Glow: 6}
		if link.Shut {
			stroke = Stroke{Color: Fade(linkViolet, 0.35)}
		}
		from := Center(link.From)
		c.Circle(from, 0.3, stroke)
		c.arrow(from, c.camera.Nearest(Center(link.To), from), stroke)
	}
}
