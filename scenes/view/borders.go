package view

import "github.com/hud-asteroids/engine/search"

// Borders draws the thin walls, fences and curtains of a map, each kind with a stroke of its own. It does nothing on a HUD canvas.
func (c Canvas) Borders(level *search.Grid, strokeOf func(search.Border) Stroke) {
	if c.camera == nil {
		return
	}
	for at, border := range level.Borders() {
		end := Center(at.Cell).Add(Point{0.5, 0.5})
		start := end.Sub(Point{1, 0})
		if at.Side == search.East {
			start = end.Sub(Point{0, 1})
		}
		c.Line(start, end, strokeOf(border))
	}
}
