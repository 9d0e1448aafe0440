package view

import (
	"image/color"
	"math"

	"github.com/hud-asteroids/engine/search"
)

// ChunkLines draws the borders of the chunks of a [search.Hierarchy]. It does nothing on a HUD canvas, or when chunks
// are under 8 HUD pixels.
func (c Canvas) ChunkLines(line color.NRGBA) {
	if c.camera == nil || c.camera.zoom*search.ChunkSide < 8 {
		return
	}
	c.period = Point{} // the range of cells already runs past the edges
	cells, width := c.camera.Visible(), 1/c.camera.zoom
	for x := cells.Min.X; x <= cells.Max.X; x++ {
		if c.camera.wrap(x, 0).X%search.ChunkSide == 0 {
			c.Fill(Rect{float64(x) - width/2, c.seen.Y, width, c.seen.H}, 0, line)
		}
	}
	for y := cells.Min.Y; y <= cells.Max.Y; y++ {
		if c.camera.wrap(0, y).Y%search.ChunkSide == 0 {
			c.Fill(Rect{c.seen.X, float64(y) - width/2, c.seen.W, width}, 0, line)
		}
	}
}

// Portal draws one step of [search.Hierarchy.Portals]: a dot on the cell that it leaves, and from close up a line to
// the next, unless the step is a link. It does nothing on a HUD canvas.
func (c Canvas) Portal(from, to search.Cell, ink color.NRGBA) {
	if c.camera == nil {
		return
	}
	at := Center(from)
	c.Dot(at, max(0.25, 1/c.camera.zoom), ink)
	if next := c.camera.Nearest(Center(to), at); c.camera.zoom >= minDetailZoom && next.Sub(at).Len() <= math.Sqrt2 {
		c.Line(at, next, Stroke{Color: ink, Width: 1.5})
	}
}
