package view

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/search"
)

// SetTiling has the camera show hexes, as in SetTiling(grid.Layout().Tiling(1)), or unit squares again. Its
// coordinates are then the tiling's, and the calls that take or give whole cells follow it.
func (c *Camera) SetTiling(t search.Tiling) {
	if c.hexes = t; t.Layout == search.Square {
		c.hexes = search.Tiling{}
	}
	c.measure()
}

func (c *Camera) showsHexes() bool { return c != nil && c.hexes.Layout != search.Square }

// Center returns the middle of a cell, be it a square or a hex. The camera may be nil, as that of a HUD canvas is.
func (c *Camera) Center(cell search.Cell) Point {
	if c.showsHexes() {
		return Pt(c.hexes.Center(cell))
	}
	return Center(cell)
}

// hexStep returns the distance between columns of hexes, and between rows.
func (c *Camera) hexStep() Point {
	return c.Center(search.Cell{X: 2, Y: 2}).Sub(c.Center(search.Cell{})).Mul(0.5)
}

func (c *Camera) visibleHexes() image.Rectangle {
	seen := c.seen()
	first, last := c.hexes.CellAt(seen.X, seen.Y), c.hexes.CellAt(seen.X+seen.W, seen.Y+seen.H)
	cells := image.Rect(first.X-1, first.Y-1, last.X+2, last.Y+2)
	if c.wraps {
		return cells
	}
	return cells.Intersect(image.Rectangle{Max: c.cells})
}

// corners returns those of a cell in the surface's scratch, clockwise.
func (c *Canvas) corners(cell search.Cell) []Point {
	tiling, points := search.Square.Tiling(1), c.surface.points[:0]
	if c.camera.showsHexes() {
		tiling = c.camera.hexes
	}
	for x, y := range tiling.Corners(cell) {
		points = append(points, Point{x, y})
	}
	c.surface.points = points
	return points
}

// OutlineCell draws the border of one cell.
func (c Canvas) OutlineCell(x, y int, stroke Stroke) {
	c.Polygon(c.corners(search.Cell{X: x, Y: y}), stroke)
}

// hexBorders draws each side in view that a test picks, given the wrapped hexes that it parts.
func (c *Canvas) hexBorders(picks func(a, b search.Cell) bool, stroke Stroke) {
	camera, cells := c.camera, c.camera.Visible()
	c.period = Point{} // the range of cells already runs past the edges
	for i := range cells.Dx() * cells.Dy() {
		hex, side := search.Cell{X: cells.Min.X + i%cells.Dx(), Y: cells.Min.Y + i/cells.Dx()}, 0
		for next := range camera.hexes.Layout.Neighbours(hex) {
			if (camera.wraps || image.Point(next).In(cells)) && picks(camera.wrap(hex.X, hex.Y), camera.wrap(next.X, next.Y)) {
				corners := c.corners(hex)
				c.Line(corners[side], corners[side+1], stroke)
			}
			if side++; side == 3 { // the other three are some neighbour's first
				break
			}
		}
	}
}

// drawHexes is the end of Cells for hexes.
func (c *Canvas) drawHexes(layer *Layer, gap float64) {
	t, step, first := c.camera.hexes, c.camera.hexStep(), layer.sampled.cells.Min
	corner := Point{float64(first.X) * step.X, float64(first.Y) * step.Y}
	shift := c.camera.Center(search.Cell(first)).Sub(corner).Sub(Point{t.Width, t.Height}.Mul(0.5))
	v := ebiten.Vertex{
		ColorR: float32(t.Height/step.Y - 1), ColorG: float32(2 * shift.X / step.X), ColorA: float32(layer.sampled.stride),
		Custom0: float32(step.X * c.unit), Custom1: float32(step.Y * c.unit), Custom2: float32(gap),
	}
	if t.Layout.Flat() {
		v.ColorR, v.ColorG, v.ColorB = float32(t.Width/step.X-1), float32(2*shift.Y/step.Y), 1
	}
	var quad [4]ebiten.Vertex
	for i := range quad {
		p := Point{c.seen.X + float64(i%2)*c.seen.W, c.seen.Y + float64(i/2)*c.seen.H}
		quad[i] = placed(v, c.origin.Add(p.Mul(c.unit)), Point{(p.X - corner.X) / step.X, (p.Y - corner.Y) / step.Y})
	}
	c.drawQuad(quad, hexesShader(), layer.image.SubImage(image.Rectangle{Max: layer.sampled.size()}).(*ebiten.Image))
}
