package level

import (
	"math"

	"github.com/hud-asteroids/engine/search"
)

// Point is a position or a size. Cell 0,0 runs from 0,0 to 1,1.
type Point struct{ X, Y float64 }

// Cell returns the square that holds p. [Level.CellAt] serves hexes too.
func (p Point) Cell() search.Cell { return search.Cell{X: floor(p.X), Y: floor(p.Y)} }

func pointOf(x, y int) Point { return Point{float64(x), float64(y)} }

func (p Point) plus(q Point) Point     { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point    { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) over(q Point) Point     { return Point{float64(p.X / q.X), float64(p.Y / q.Y)} }
func (p Point) scaled(k float64) Point { return p.times(Point{k, k}) }

func (p Point) length() float64 { return math.Sqrt(float64(p.X*p.X) + float64(p.Y*p.Y)) }

// times converts its products, which stops arm64 from fusing them with a later sum and rounding differently.
func (p Point) times(q Point) Point { return Point{float64(p.X * q.X), float64(p.Y * q.Y)} }

// turned rotates p clockwise by the angle of a unit vector.
func (p Point) turned(by Point) Point { return by.scaled(p.X).plus(Point{-by.Y, by.X}.scaled(p.Y)) }

// direction returns the unit vector at an angle. It drops the low bits, in which platforms differ.
func direction(degrees float64) Point {
	const precision = 1 << 24
	sin, cos := math.Sincos(math.Mod(degrees, 360) * math.Pi / 180)
	return Point{math.Round(cos*precision) / precision, math.Round(sin*precision) / precision}
}

// far is well off any map, and safe to count with in 32 bits.
const far = 1 << 28

// floor is defined for any number, which a plain conversion is not.
func floor(x float64) int {
	if math.IsNaN(x) {
		return -far
	}
	return int(math.Floor(min(max(x, -far), far)))
}

func bounds(points []Point) (low, high Point) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return low, high
}

func middle(points []Point) Point {
	low, high := bounds(points)
	return low.plus(high).scaled(0.5)
}
