package view

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/search"
)

// Layer holds the pixel buffer behind [Canvas.Cells]. Keep one for each thing that is drawn; its zero value is ready.
type Layer struct {
	// Gap is the space left between cells in HUD pixels, which makes them read as tiles. It closes as cells get small.
	Gap float64
	// Still keeps the colours from one frame to the next, until the view moves or [Layer.Invalidate] is called.
	Still bool

	image   *ebiten.Image
	pixels  []byte
	columns []int
	sampled sampling
}

// sampling is the cells that a layer holds: every stride-th one of a range.
type sampling struct {
	cells  image.Rectangle
	stride float64
}

func (s sampling) size() image.Point {
	return image.Pt(int(math.Ceil(float64(s.cells.Dx())/s.stride)), int(math.Ceil(float64(s.cells.Dy())/s.stride)))
}

// Invalidate makes a still layer ask for its colours again.
func (l *Layer) Invalidate() { l.sampled = sampling{} }

// Cells fills each cell in view with the colour that a function gives for it. The function is asked only about cells
// of the map, and about no more than there are pixels, so the cost does not grow with the map.
// On a HUD canvas it does nothing.
func (c Canvas) Cells(layer *Layer, colorAt func(x, y int) color.NRGBA) {
	if c.camera == nil || c.clip.Empty() {
		return
	}
	want := sampling{c.camera.Visible(), max(1, 1/min(c.unit, c.camera.zoom))}
	if !layer.Still || want != layer.sampled {
		layer.sample(want, c.camera, colorAt)
		layer.upload()
	}

	gap := layer.Gap * c.surface.scale * clamp((c.camera.zoom-4)/8, 0, 1)
	if c.camera.showsHexes() {
		c.drawHexes(layer, gap)
		return
	}
	size, texel := want.size(), want.stride*c.unit
	corner := c.origin.Add(Point{float64(want.cells.Min.X), float64(want.cells.Min.Y)}.Mul(c.unit))
	var quad [4]ebiten.Vertex
	for i := range quad {
		p := Point{float64(i % 2 * size.X), float64(i / 2 * size.Y)}
		quad[i] = placed(ebiten.Vertex{Custom0: float32(texel), Custom1: float32(gap)}, corner.Add(p.Mul(texel)), p)
	}
	c.drawQuad(quad, cellsShader(), layer.image)
}

func (c *Canvas) drawQuad(quad [4]ebiten.Vertex, shader *ebiten.Shader, texels *ebiten.Image) {
	var options ebiten.DrawTrianglesShaderOptions
	options.Images[0] = texels
	screen, _ := c.Image()
	screen.DrawTrianglesShader32(quad[:], []uint32{0, 1, 2, 1, 2, 3}, shader, &options)
}

func (l *Layer) sample(s sampling, camera *Camera, colorAt func(x, y int) color.NRGBA) {
	l.sampled = s
	size := s.size()
	l.columns = l.columns[:0]
	for i := range size.X {
		l.columns = append(l.columns, camera.wrap(s.cells.Min.X+int(float64(i)*s.stride), 0).X)
	}
	l.pixels = slices.Grow(l.pixels[:0], 4*size.X*size.Y)
	for row := range size.Y {
		y := camera.wrap(0, s.cells.Min.Y+int(float64(row)*s.stride)).Y
		for _, x := range l.columns {
			c := colorAt(x, y)
			alpha := uint(c.A) + 1
			l.pixels = append(l.pixels, uint8(uint(c.R)*alpha>>8), uint8(uint(c.G)*alpha>>8), uint8(uint(c.B)*alpha>>8), c.A)
		}
	}
}

func (l *Layer) upload() {
	area := image.Rectangle{Max: l.sampled.size()}
	if l.image == nil || !area.In(l.image.Bounds()) {
		// The room to spare keeps a zoom from making a new image on every frame.
		bounds := image.Rectangle{Max: area.Max.Add(image.Pt(128, 128))}
		if l.image != nil {
			bounds = bounds.Union(l.image.Bounds())
			l.image.Deallocate()
		}
		l.image = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	}
	l.image.SubImage(area).(*ebiten.Image).WritePixels(l.pixels)
}

// minDetailZoom is the side of a cell, in HUD pixels, below which lines between cells would be a blur.
const minDetailZoom = 4

// GridLines draws the lines between cells. It does nothing on a HUD canvas, or when cells are under 4 HUD pixels.
func (c Canvas) GridLines(line color.NRGBA) {
	if c.camera == nil || c.camera.zoom < minDetailZoom {
		return
	}
	if c.camera.showsHexes() {
		c.hexBorders(func(_, _ search.Cell) bool { return true }, Stroke{Color: line})
		return
	}
	c.period = Point{}
	cells, hair := c.camera.Visible(), 1/c.unit
	for x := cells.Min.X; x <= cells.Max.X; x++ {
		c.Fill(Rect{float64(x) - hair/2, c.seen.Y, hair, c.seen.H}, 0, line)
	}
	for y := cells.Min.Y; y <= cells.Max.Y; y++ {
		c.Fill(Rect{c.seen.X, float64(y) - hair/2, c.seen.W, hair}, 0, line)
	}
}

// Outline draws the border between the cells that are inside a shape and those that are not: pass a grid's Blocked
// method to outline its walls. It does nothing on a HUD canvas, or when cells are under 4 HUD pixels.
func (c Canvas) Outline(inside func(x, y int) bool, stroke Stroke) {
	if c.camera == nil || c.camera.zoom < minDetailZoom {
		return
	}
	camera := c.camera
	if camera.showsHexes() {
		c.hexBorders(func(a, b search.Cell) bool { return inside(a.X, a.Y) != inside(b.X, b.Y) }, stroke)
		return
	}
	width, height := camera.cells.X, camera.cells.Y
	at := func(x, y int) bool {
		switch {
		case uint(x) < uint(width) && uint(y) < uint(height):
			return inside(x, y)
		case camera.wraps:
			return inside(wrapIndex(x, width), wrapIndex(y, height))
		default: // the edge of the map is no border
			return inside(max(0, min(x, width-1)), max(0, min(y, height-1)))
		}
	}
	c.period = Point{} // the range of cells already runs past the edges
	cells := camera.Visible()
	for y := cells.Min.Y; y <= cells.Max.Y; y++ {
		eachRun(cells.Min.X, cells.Max.X, func(x int) bool { return at(x, y-1) != at(x, y) }, func(from, to float64) {
			c.Line(Point{from, float64(y)}, Point{to, float64(y)}, stroke)
		})
	}
	for x := cells.Min.X; x <= cells.Max.X; x++ {
		eachRun(cells.Min.Y, cells.Max.Y, func(y int) bool { return at(x-1, y) != at(x, y) }, func(from, to float64) {
			c.Line(Point{float64(x), from}, Point{float64(x), to}, stroke)
		})
	}
}

// eachRun reports each longest stretch of the numbers from low up to high for which holds is true.
func eachRun(low, high int, holds func(int) bool, run func(from, to float64)) {
	for i := low; i < high; i++ {
		from := i
		for i < high && holds(i) {
			i++
		}
		if i > from {
			run(float64(from), float64(i))
		}
	}
}
