package view

import (
	"image/color"
	"math"

	"github.com/hud-asteroids/engine/search"
)

// Point is a position or an offset, in cells or in HUD pixels.
type Point struct{ X, Y float64 }

// Pt is shorthand for Point{X: x, Y: y}.
func Pt(x, y float64) Point { return Point{x, y} }

// Center returns the middle of a square cell. [Camera.Center] serves hexes too.
func Center(c search.Cell) Point { return Point{float64(c.X) + 0.5, float64(c.Y) + 0.5} }

// Polar returns the offset of a length at an angle in radians, which turns clockwise on screen from the right.
func Polar(length, angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{length * cos, length * sin}
}

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p − q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Len returns the distance of p from the origin.
func (p Point) Len() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Rect is a rectangle given by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Center returns the middle of r.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Contains reports whether p is in r, whose right and bottom edges are outside it.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H
}

// Inset moves every edge of r inward by d, or outward if d is negative.
func (r Rect) Inset(d float64) Rect { return Rect{r.X + d, r.Y + d, r.W - 2*d, r.H - 2*d} }

func around(p Point, radius float64) Rect {
	return Rect{p.X - radius, p.Y - radius, 2 * radius, 2 * radius}
}

func boundsOf(points []Point) Rect {
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		low = Point{min(low.X, p.X), min(low.Y, p.Y)}
		high = Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return Rect{low.X, low.Y, high.X - low.X, high.Y - low.Y}
}

// Fade multiplies the opacity of c by a share, which is held between 0 and 1.
func Fade(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(float64(c.A)*clamp(share, 0, 1) + 0.5)
	return c
}

// Mix returns the colour a share of the way from a to b. The share is held between 0 and 1.
func Mix(a, b color.NRGBA, share float64) color.NRGBA {
	k := int(clamp(share, 0, 1) * 256)
	mix := func(x, y uint8) uint8 { return uint8((int(x)*(256-k) + int(y)*k) >> 8) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}

func clamp(v, low, high float64) float64 { return max(low, min(v, high)) }

// floorMod returns v modulo period, from 0 up to the period, also for a negative v.
func floorMod(v, period float64) float64 { return v - period*math.Floor(v/period) }

func wrapIndex(i, n int) int { return (i%n + n) % n }
