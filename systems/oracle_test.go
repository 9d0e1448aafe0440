package systems_test

import (
	"math"
	"math/big"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// The oracle of contact knows nothing of sweeps, legs or indexes. It cuts a tick into tiny
// steps and looks at every pair after each. Its lengths are whole numbers of a unit so fine
// that a step at any velocity is exact.
const (
	tinySteps = 1024
	fineCell  = int64(One) * tinySteps
)

type fine struct{ x, y int64 }

func finely(v Vec) fine         { return fine{int64(v.X) * tinySteps, int64(v.Y) * tinySteps} }
func perStep(v Vec) fine        { return fine{int64(v.X), int64(v.Y)} }
func (p fine) plus(q fine) fine { return fine{p.x + q.x, p.y + q.y} }
func (p fine) less(q fine) fine { return fine{p.x - q.x, p.y - q.y} }
func (p fine) dot(q fine) int64 { return p.x*q.x + p.y*q.y }
func (p fine) coarse() Vec      { return Vec{X: Fixed(p.x / tinySteps), Y: Fixed(p.y / tinySteps)} }

// apart returns p − q, the short way round a torus.
func apart(level *search.Grid, p, q fine) fine {
	d := p.less(q)
	if level.Topology() == search.Torus {
		w, h := int64(level.Width())*fineCell, int64(level.Height())*fineCell
		d = fine{(d.x%w+w+w/2)%w - w/2, (d.y%h+h+h/2)%h - h/2}
	}
	return d
}

// overlap reports whether two shapes, so far apart, overlap when grown by a margin, and
// the direction out of the second.
func overlap(a, b Shape, d fine, margin Fixed) (normal fine, overlaps bool) {
	half, radius := finely(a.Half.Add(b.Half)), int64(a.Radius+b.Radius+margin)*tinySteps
	if radius < 0 {
		half, radius = fine{half.x + radius, half.y + radius}, 0
	}
	x, y := max(d.x, -d.x)-half.x, max(d.y, -d.y)-half.y
	if x >= radius || y >= radius {
		return normal, false
	}
	normal = fine{min(max(d.x, -1), 1), min(max(d.y, -1), 1)}
	switch {
	case x > 0 && y > 0:
		return fine{normal.x * x, normal.y * y}, x*x+y*y < radius*radius
	case x > y:
		return fine{x: normal.x}, true
	}
	return fine{y: normal.y}, true
}

// inWalls returns the direction out of the wall that a shape is deepest in, if any.
func inWalls(level *search.Grid, s Shape, at fine, margin Fixed) (normal fine, overlaps bool) {
	middle, reach, least := at.coarse().Cell(), (s.Radius+max(s.Half.X, s.Half.Y)+margin).Floor()+1, int64(math.MaxInt64)
	for y := middle.Y - reach; y <= middle.Y+reach; y++ {
		for x := middle.X - reach; x <= middle.X+reach; x++ {
			if d := at.less(finely(mid(x, y))); level.Blocked(x, y) && d.dot(d) < least {
				if n, ok := overlap(s, Box(One, One), d, margin); ok {
					normal, overlaps, least = n, true, d.dot(d)
				}
			}
		}
	}
	return normal, overlaps
}

// turned returns a velocity after meeting a surface that has a velocity of its own.
func turned(v, normal, surface fine, bounces bool) fine {
	change := min(surface.dot(normal), 0) - v.dot(normal)
	if bounces {
		change = -2 * v.dot(normal)
	}
	part := func(n int64) int64 {
		product := new(big.Int).Mul(big.NewInt(change), big.NewInt(n))
		return product.Quo(product, big.NewInt(normal.dot(normal))).Int64()
	}
	return v.plus(fine{part(normal.x), part(normal.y)})
}
