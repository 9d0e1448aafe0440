package stage

import (
	"image/color"
	"math"

	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// Pose places a figure on a canvas. The HUD and the help draw the same figures as the world does.
type Pose struct {
	At     view.Point
	Radius float64
	Angle  float64
}

func (p Pose) point(x, y float64) view.Point {
	sin, cos := math.Sincos(p.Angle)
	return p.At.Add(view.Pt(x*cos-y*sin, x*sin+y*cos).Mul(p.Radius))
}

func (p Pose) polar(length, angle float64) view.Point {
	return p.At.Add(view.Polar(p.Radius*length, p.Angle+angle))
}

// star appends points evenly round a pose, at the lengths that reach gives.
func (p Pose) star(points []view.Point, n int, reach func(i int) float64) []view.Point {
	for i := range n {
		points = append(points, p.polar(reach(i), 2*math.Pi*float64(i)/float64(n)))
	}
	return points
}

func tube(c color.NRGBA) view.Stroke { return view.Stroke{Color: c, Width: 1.8, Glow: 10} }

// body draws a glowing outline round a dark fill of the same hue.
func body(c view.Canvas, outline []view.Point, hue color.NRGBA, fill float64) {
	c.FillPolygon(outline, view.Mix(theme.Background, hue, fill))
	c.Polygon(outline, tube(hue))
}

// Ship draws the ship, with its nose along the pose's angle.
func Ship(c view.Canvas, p Pose, hue color.NRGBA) {
	body(c, []view.Point{p.point(1.15, 0), p.point(-0.85, 0.8), p.point(-0.45, 0), p.point(-0.85, -0.8)}, hue, 0.3)
	c.Line(p.point(0.35, 0), p.point(0, 0), view.Stroke{Color: theme.White, Width: 1.5})
}

// RockColor returns the colour of a kind of asteroid.
func RockColor(kind asteroids.AsteroidKind) color.NRGBA {
	switch kind {
	case asteroids.Hunter:
		return theme.Magenta
	case asteroids.Volatile:
		return theme.Orange
	default:
		return view.Mix(theme.Violet, theme.White, 0.38)
	}
}

// RockLook is what sets one asteroid's picture apart from another's.
type RockLook struct {
	asteroids.AsteroidData
	Seed  uint64
	Throb float64 // from 0 to 1: the beat of a live core
	Flash float64 // from 0 to 1: just hit
}

// Rock draws an asteroid.
func Rock(c view.Canvas, p Pose, look RockLook) {
	hue := view.Mix(RockColor(look.Kind), theme.White, look.Flash)
	outline := make([]view.Point, 0, 16)
	if look.Kind == asteroids.Hunter {
		c.Glow(p.At, 3*p.Radius, view.Fade(hue, 0.25+0.2*look.Throb))
		body(c, p.star(outline, 8, func(i int) float64 { return 1.45 - 0.85*float64(i%2) }), hue, 0.2)
		c.Dot(p.At, 0.25*p.Radius, theme.White)
		return
	}
	n := 8 + 3*int(look.Size)
	outline = p.star(outline, n, func(i int) float64 {
		if dent := noise(look.Seed, n+i); i%3 == 0 && (i%6 == 0 || dent < 0.6) {
			return 0.62 + 0.16*dent
		}
		return 0.88 + 0.26*noise(look.Seed, i)
	})
	body(c, outline, hue, 0.1+0.4*look.Flash)

	// Facets run in from every third corner to an inner face that sits off centre.
	facet := view.Stroke{Color: view.Fade(hue, 0.35)}
	hub := p.polar(0.15, 7*noise(look.Seed, -1))
	if look.Kind == asteroids.Volatile {
		hub, facet.Color = p.At, view.Fade(theme.Yellow, 0.35+0.4*look.Throb)
	}
	face := make([]view.Point, 0, 8)
	for i := 1; i < n && look.Size > asteroids.Small; i += 3 {
		face = append(face, hub.Add(outline[i].Sub(hub).Mul(0.42)))
		c.Line(face[len(face)-1], outline[i], facet)
	}
	c.Polygon(face, facet)
	if look.Kind == asteroids.Volatile {
		c.Glow(p.At, p.Radius*(1.2+0.6*look.Throb), view.Fade(hue, 0.6+0.4*look.Throb))
		c.Dot(p.At, p.Radius*(0.13+0.07*look.Throb), view.Mix(theme.Yellow, theme.White, look.Throb))
	}
}

// PickupColor returns the colour of a kind of pick-up.
func PickupColor(kind asteroids.PickupKind) color.NRGBA {
	switch kind {
	case asteroids.ShieldPickup:
		return theme.Cyan
	case asteroids.SpreadPickup:
		return theme.Green
	default:
		return theme.Yellow
	}
}

// Pickup draws a pick-up. Its frame turns with the pose, and its emblem stays upright.
func Pickup(c view.Canvas, p Pose, kind asteroids.PickupKind) {
	hue, upright := PickupColor(kind), Pose{At: p.At, Radius: p.Radius}
	frame, emblem := make([]view.Point, 0, 6), view.Stroke{Color: theme.White, Width: 1.4}
	c.Glow(p.At, 2.8*p.Radius, view.Fade(hue, 0.4))
	if kind == asteroids.EnergyPickup {
		body(c, p.star(frame, 4, func(int) float64 { return 1 }), hue, 0.25)
		c.FillPolygon(p.star(frame, 4, func(int) float64 { return 0.4 }), theme.White)
		return
	}
	body(c, p.star(frame, 6, func(int) float64 { return 1.3 }), hue, 0.15)
	if kind == asteroids.ShieldPickup {
		c.Circle(p.At, 0.55*p.Radius, emblem)
		return
	}
	for _, x := range [...]float64{-0.55, 0, 0.55} {
		c.Line(upright.point(x/3, 0.55), upright.point(x, -0.55), emblem)
	}
}
