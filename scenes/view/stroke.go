package view

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/search"
)

// Stroke is the look of a line. Its lengths are in HUD pixels.
type Stroke struct {
	Color color.NRGBA
	Width float64 // 0 means 1
	Glow  float64 // how far light spills from the line; 0 is a plain line
}

// Line draws a straight line with round ends.
func (c Canvas) Line(from, to Point, stroke Stroke) { c.trace([]Point{from, to}, false, stroke) }

// Polyline draws lines from each point to the next.
func (c Canvas) Polyline(points []Point, stroke Stroke) { c.trace(points, false, stroke) }

// Polygon draws a [Canvas.Polyline] that returns to its first point.
func (c Canvas) Polygon(points []Point, stroke Stroke) { c.trace(points, true, stroke) }

// Box draws the outline of a rectangle.
func (c Canvas) Box(r Rect, stroke Stroke) {
	c.trace([]Point{{r.X, r.Y}, {r.X + r.W, r.Y}, {r.X + r.W, r.Y + r.H}, {r.X, r.Y + r.H}}, true, stroke)
}

// Circle draws the outline of a circle.
func (c Canvas) Circle(center Point, radius float64, stroke Stroke) {
	points := c.arcPoints(center, radius, 0, 2*math.Pi)
	c.trace(points[1:], true, stroke)
}

// Arc draws part of a circle, between two angles as [Polar] takes them.
func (c Canvas) Arc(center Point, radius, from, to float64, stroke Stroke) {
	c.trace(c.arcPoints(center, radius, from, to), false, stroke)
}

func (c *Canvas) arcPoints(center Point, radius, from, to float64) []Point {
	// With this many chords, none strays more than an eighth of a pixel from the circle.
	chords := clamp(math.Ceil(math.Abs(to-from)*math.Sqrt(math.Abs(radius)*c.unit)), 4, 512)
	points := c.surface.points[:0]
	for i := 0.0; i <= chords; i++ {
		points = append(points, center.Add(Polar(radius, from+(to-from)*i/chords)))
	}
	c.surface.points = points
	return points
}

// Route draws a line through the middles of a path's cells, taking each step the short way round a torus.
func (c Canvas) Route(path []search.Cell, stroke Stroke) {
	points := c.surface.points[:0]
	var heading Point
	for i, cell := range path {
		p := c.camera.Center(cell)
		if i > 0 {
			last := points[len(points)-1]
			if c.camera != nil {
				p = c.camera.Nearest(p, last)
			}
			if i > 1 && p.Sub(last) == heading {
				points = points[:len(points)-1]
			}
			heading = p.Sub(last)
		}
		points = append(points, p)
	}
	c.surface.points = points
	c.trace(points, false, stroke)
}

// pen is a Stroke in device pixels.
type pen struct {
	vertex ebiten.Vertex
	reach  float64 // from the middle of the line to the last pixel that it touches
}

func (s *Surface) pen(stroke Stroke) pen {
	width := stroke.Width
	if width == 0 {
		width = 1
	}
	radius, glow := width*s.scale/2, stroke.Glow*s.scale
	return pen{shape(stroke.Color, Point{}, radius, glow), radius + glow + 0.5}
}

func (c *Canvas) trace(points []Point, closed bool, stroke Stroke) {
	if len(points) == 0 {
		return
	}
	s := c.surface
	pen := s.pen(stroke)
	c.eachImage(boundsOf(points), pen.reach, func(origin Point) {
		s.pixels = s.pixels[:0]
		for _, p := range points {
			// Detail below a pixel is dropped, which also leaves every segment with a direction.
			pixel := origin.Add(p.Mul(c.unit))
			if n := len(s.pixels); n == 0 || pixel.Sub(s.pixels[n-1]).Len() > 0.5 {
				s.pixels = append(s.pixels, pixel)
			}
		}
		s.trace(s.pixels, closed, pen)
	})
}

func (s *Surface) trace(pixels []Point, closed bool, pen pen) {
	n := len(pixels)
	if closed && n > 1 && pixels[0].Sub(pixels[n-1]).Len() <= 0.5 {
		n--
	}
	if n == 1 {
		s.box(pen.vertex, pixels[0])
		return
	}
	segments := n - 1
	closed = closed && n > 2
	if closed {
		segments = n
	}
	heading := func(i int) Point {
		if !closed && (i < 0 || i >= segments) {
			return Point{}
		}
		d := pixels[(i+1)%n].Sub(pixels[(i+n)%n])
		return d.Mul(1 / d.Len())
	}
	clip := Rect{float64(s.clip.Min.X), float64(s.clip.Min.Y), float64(s.clip.Dx()), float64(s.clip.Dy())}.Inset(-pen.reach)
	before, along := heading(-1), heading(0)
	for i := range segments {
		after, ends := heading(i+1), [2]Point{pixels[i], pixels[(i+1)%n]}
		if !lapsInView(boundsOf(ends[:]), clip, Point{}).Empty() {
			s.segment(ends, before, along, after, pen)
		}
		before, along = along, after
	}
}

// segment adds one piece of a line, given its own heading and its neighbours', which are zero at an end.
//
// Two glows that overlapped at a joint would show as a bright bead, so each piece stops at the line that halves the
// joint:
//
//	+----------+
//	|  a-----b/|
//	+-------+| |
//	        |c |
func (s *Surface) segment(ends [2]Point, before, along, after Point, pen pen) {
	middle, half := ends[0].Add(ends[1]).Mul(0.5), ends[1].Sub(ends[0]).Len()/2
	across := Point{-along.Y, along.X}
	local := func(p Point) Point { return Point{dot(p, along), dot(p, across)} }

	w, h := half+pen.reach, pen.reach
	area := convex{corners: [8]Point{{-w, -h}, {w, -h}, {w, h}, {-w, h}}, n: 4}
	if before != (Point{}) {
		area.cut(Point{X: -half}, local(before.Add(along)).Mul(-1))
	}
	if after != (Point{}) {
		area.cut(Point{X: half}, local(along.Add(after)))
	}

	pen.vertex.Custom0 = float32(half)
	first := len(s.vertices)
	for _, p := range area.corners[:area.n] {
		s.vertices = append(s.vertices, placed(pen.vertex, middle.Add(along.Mul(p.X)).Add(across.Mul(p.Y)), p))
	}
	s.fan(first)
}

// convex is a small convex polygon.
type convex struct {
	corners [8]Point
	n       int
}

// cut removes the side of a line through a point that its normal points to.
func (c *convex) cut(through, normal Point) {
	if dot(normal, normal) < 1e-6 {
		return // the path doubles back, so there is no side to choose
	}
	var kept convex
	for i, p := range c.corners[:c.n] {
		q := c.corners[(i+1)%c.n]
		pSide, qSide := dot(p.Sub(through), normal), dot(q.Sub(through), normal)
		if pSide <= 0 {
			kept.corners[kept.n] = p
			kept.n++
		}
		if pSide*qSide < 0 {
			kept.corners[kept.n] = p.Add(q.Sub(p).Mul(pSide / (pSide - qSide)))
			kept.n++
		}
	}
	*c = kept
}

func dot(p, q Point) float64 { return p.X*q.X + p.Y*q.Y }
