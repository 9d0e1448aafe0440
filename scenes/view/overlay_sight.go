package view

import (
	"image/color"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

var (
	borderStrokes = [...]Stroke{
		search.Fence:    {Color: obstacleRed, Width: 2},
		search.Curtain:  {Color: loudInk, Width: 2},
		search.ThinWall: {Color: obstacleRed, Width: 4, Glow: 6},
	}
	visibilityShades = [...]color.NRGBA{search.Unexplored: unreached, search.Explored: Fade(rgb(0x25325f), veil), search.Visible: Fade(accent, 0.4)}
)

// drawBorders draws what blocks only walking or only sight: borders, a white ring on an opaque cell, and a slash on a transparent one.
func drawBorders(c *Canvas, level *search.Grid) {
	c.Borders(level, func(b search.Border) Stroke { return borderStrokes[b] })
	for cell, opacity := range level.Opacities() {
		if at := Center(cell); opacity == search.Opaque {
			c.Circle(at, 0.35, Stroke{Color: loudInk})
		} else {
			c.Line(at.Add(Point{-0.3, 0.3}), at.Add(Point{0.3, -0.3}), Stroke{Color: loudInk})
		}
	}
}

// findViewers picks the team whose fog is shown: that of the watched agent if it sees, or else that of any viewer.
func (s *survey) findViewers(e *systems.Engine) {
	s.vision = nil
	for entity, vision := range systems.All(e, components.Vision) {
		if s.vision == nil || entity == s.agent.entity {
			s.vision = new(*vision)
		}
	}
}

func (s *survey) sightShader(e *systems.Engine) func(x, y int) color.NRGBA {
	if s.findViewers(e); s.vision == nil {
		return func(int, int) color.NRGBA { return dimmed }
	}
	return func(x, y int) color.NRGBA {
		return visibilityShades[e.Visibility(s.vision.Team, search.Cell{X: x, Y: y})]
	}
}
