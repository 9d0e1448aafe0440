package view

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/search"
)

// Canvas draws shapes and text, each over the ones before, either in HUD pixels or in the cells of a camera's map.
// Through a camera it skips what is out of view, and draws a thing near a wrapping edge on both sides.
// Shapes are batched, so tens of thousands a frame are fine. A Canvas is valid for the frame that it was made in.
type Canvas struct {
	surface *Surface
	camera  *Camera
	clip    image.Rectangle // in device pixels
	seen    Rect            // the same in the canvas's coordinates
	period  Point           // of a torus, or zero
	origin  Point           // the device pixel of (0, 0)
	unit    float64         // device pixels in a length of 1
	lag     float64         // how far the frame is behind the latest tick, in ticks
}

// HUD returns a canvas for the whole screen, in HUD pixels.
func (c Canvas) HUD() Canvas {
	s := c.surface
	size := s.screen.Bounds().Max
	return Canvas{
		surface: s, clip: s.screen.Bounds(), unit: s.scale, lag: c.lag,
		seen: Rect{W: float64(size.X) / s.scale, H: float64(size.Y) / s.scale},
	}
}

// Through returns a canvas in cell coordinates, cut off at the camera's frame. Move the camera first.
func (c Canvas) Through(camera *Camera) Canvas {
	s := c.surface
	return Canvas{
		surface: s, camera: camera, clip: s.devicePixels(camera.Frame()), seen: camera.seen(), period: camera.period(),
		origin: camera.ToPixel(Point{}).Mul(s.scale), unit: camera.zoom * s.scale, lag: c.lag,
	}
}

// Camera returns the camera that the canvas draws through, or nil for a HUD canvas.
func (c Canvas) Camera() *Camera { return c.camera }

// Bounds returns the area in view, in the canvas's coordinates.
func (c Canvas) Bounds() Rect { return c.seen }

// Image returns the canvas's part of the screen, with all shapes so far on it, for drawing with Ebitengine itself.
// The scale is the device pixels in a HUD pixel.
func (c Canvas) Image() (screen *ebiten.Image, scale float64) {
	c.surface.prepare(c.clip)
	c.surface.flush()
	return c.surface.target(), c.surface.scale
}

// eachImage calls draw for every image of a box that is in view, with the device pixel of that image's (0, 0).
// The margin, in device pixels, is how far the shape spills out of the box.
func (c *Canvas) eachImage(box Rect, margin float64, draw func(origin Point)) {
	laps := lapsInView(box.Inset(-margin/c.unit), c.seen, c.period)
	for y := laps.Min.Y; y < laps.Max.Y; y++ {
		for x := laps.Min.X; x < laps.Max.X; x++ {
			c.surface.prepare(c.clip)
			draw(c.origin.Add(Point{float64(x) * c.period.X, float64(y) * c.period.Y}.Mul(c.unit)))
		}
	}
}

// Dot draws a solid disc. However far out the camera is, it covers about a pixel.
func (c Canvas) Dot(at Point, radius float64, fill color.NRGBA) {
	c.eachImage(around(at, radius), 1, func(origin Point) {
		c.surface.box(shape(fill, Point{}, max(radius*c.unit, 0.6), 0), origin.Add(at.Mul(c.unit)))
	})
}

// Glow adds a soft light that fades to nothing at the radius. Lights that overlap grow brighter.
func (c Canvas) Glow(at Point, radius float64, light color.NRGBA) {
	// A radius of -0.5 has no solid part. The shader's glow peaks at half strength, hence the doubling.
	v := shape(light, Point{}, -0.5, radius*c.unit)
	v.ColorR, v.ColorG, v.ColorB = 2*v.ColorR, 2*v.ColorG, 2*v.ColorB
	c.eachImage(around(at, radius), 1, func(origin Point) { c.surface.box(v, origin.Add(at.Mul(c.unit))) })
}

// Fill draws a solid rectangle whose corners are rounded by a radius, which may be 0.
func (c Canvas) Fill(r Rect, corner float64, fill color.NRGBA) {
	if r.W <= 0 || r.H <= 0 {
		return
	}
	c.eachImage(r, 1, func(origin Point) {
		// Whole pixels keep edges sharp, and leave no seam between rectangles that touch.
		low := rounded(origin.Add(Point{r.X, r.Y}.Mul(c.unit)))
		high := rounded(origin.Add(Point{r.X + r.W, r.Y + r.H}.Mul(c.unit)))
		half := Point{max(high.X-low.X, 1), max(high.Y-low.Y, 1)}.Mul(0.5)
		radius := clamp(corner*c.unit, 0.5, min(half.X, half.Y))
		c.surface.box(shape(fill, half.Sub(Point{radius, radius}), radius, 0), low.Add(half))
	})
}

// FillCell fills one cell.
func (c Canvas) FillCell(x, y int, fill color.NRGBA) {
	if c.camera.showsHexes() {
		c.FillPolygon(c.corners(search.Cell{X: x, Y: y}), fill)
		return
	}
	c.Fill(Rect{float64(x), float64(y), 1, 1}, 0, fill)
}

// FillPolygon fills a polygon whose every corner can be seen from the mean of its corners, such as a convex one or a
// jagged rock. Its edge is hard: draw a [Canvas.Polygon] over it.
func (c Canvas) FillPolygon(points []Point, fill color.NRGBA) {
	if len(points) < 3 {
		return
	}
	var sum Point
	for _, p := range points {
		sum = sum.Add(p)
	}
	s, v := c.surface, shape(fill, Point{}, 1, 0)
	c.eachImage(boundsOf(points), 0, func(origin Point) {
		first := len(s.vertices)
		s.vertices = append(s.vertices, placed(v, origin.Add(sum.Mul(c.unit/float64(len(points)))), Point{}))
		for i := range len(points) + 1 {
			s.vertices = append(s.vertices, placed(v, origin.Add(points[i%len(points)].Mul(c.unit)), Point{}))
		}
		s.fan(first)
	})
}

func rounded(p Point) Point { return Point{math.Floor(p.X + 0.5), math.Floor(p.Y + 0.5)} }
