package main

import (
	"errors"
	"image/color"
	"math"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

var (
	night  = color.NRGBA{7, 16, 22, 255}
	floor  = color.NRGBA{14, 34, 42, 255}
	rock   = color.NRGBA{36, 68, 82, 255}
	grey   = color.NRGBA{130, 165, 180, 255}
	white  = color.NRGBA{240, 250, 255, 255}
	green  = color.NRGBA{70, 255, 160, 255}
	cyan   = color.NRGBA{50, 220, 255, 255}
	orange = color.NRGBA{255, 160, 50, 255}
	yellow = color.NRGBA{255, 225, 80, 255}
	pink   = color.NRGBA{255, 70, 130, 255}
)

func neon(c color.NRGBA) view.Stroke { return view.Stroke{Color: c, Width: 2, Glow: 12} }

func square(cell search.Cell) view.Rect {
	return view.Rect{X: float64(cell.X), Y: float64(cell.Y), W: 1, H: 1}
}

// polygon returns the corners of a regular polygon.
func polygon(sides int, middle view.Point, radius, turn float64) []view.Point {
	corners := make([]view.Point, sides)
	for i := range corners {
		corners[i] = middle.Add(view.Polar(radius, turn+2*math.Pi*float64(i)/float64(sides)))
	}
	return corners
}

func (s *screen) drawGround(c *view.Canvas, e *systems.Engine) {
	g := gameOf(e)
	c.HUD().Fill(c.HUD().Bounds(), 0, night)
	c.Cells(&s.ground, func(x, y int) color.NRGBA {
		if e.Map().Blocked(x, y) {
			return rock
		}
		return floor
	})
	c.Outline(e.Map().Blocked, view.Stroke{Color: view.Fade(grey, 0.5)})
	for i, cell := range g.way(e) {
		pulse := math.Sin(float64(i)/2 - float64(e.Ticks())/10)
		c.Dot(view.Center(cell), max(0.07, 1.5/s.Camera.Zoom()), view.Fade(green, 0.45+0.35*pulse))
	}
	turn := float64(e.Ticks()) / 60
	for cell, light := range map[search.Cell]color.NRGBA{g.gate: pink, g.base: green} {
		c.Glow(view.Center(cell), 2.5, view.Fade(light, 0.7))
		c.Polygon(polygon(6, view.Center(cell), 0.45, turn), neon(light))
		c.Polygon(polygon(3, view.Center(cell), 0.22, -turn), neon(light))
	}
}

func drawBlasts(c *view.Canvas, e *systems.Engine) {
	for wave := range e.Waves() {
		c.Glow(view.PointOf(wave.At), 2, orange)
		for ring := range wave.Ring + 1 {
			for _, cell := range wave.AppendRing(nil, ring) {
				c.Fill(square(cell).Inset(0.04), 0.08, view.Fade(orange, 0.4/float64(1+2*(wave.Ring-ring))))
			}
		}
	}
}

func drawCreeps(c *view.Canvas, e *systems.Engine) {
	for entity, full := range systems.All(e, creep) {
		at, motion := c.Position(e, entity), view.PointOf(e.Motion(entity))
		body := polygon(3, at, 0.3, math.Atan2(motion.Y, motion.X))
		c.FillPolygon(body, view.Fade(pink, 0.3))
		c.Polygon(body, neon(pink))
		if left := *systems.Get(e, components.Health, entity); left < *full {
			c.Fill(view.Rect{X: at.X - 0.3, Y: at.Y - 0.45, W: 0.6 * float64(left) / float64(*full), H: 0.07}, 0, yellow)
		}
	}
}

func drawTowers(c *view.Canvas, e *systems.Engine) {
	for entity, t := range systems.All(e, tower) {
		at, light, sides := c.Position(e, entity), cyan, 4
		if t.splash > 0 {
			light, sides = orange, 8
		}
		c.Fill(square(search.Cell{X: int(at.X), Y: int(at.Y)}).Inset(0.06), 0.15, night)
		c.Polygon(polygon(sides, at, 0.32, 0), neon(light))
		aim := view.PointOf(t.aim).Sub(at)
		c.Line(at, at.Add(view.Polar(0.4, math.Atan2(aim.Y, aim.X))), view.Stroke{Color: white, Width: 4})
		if flash := 1 - float64(t.reload-t.wait)/10; flash > 0 {
			c.Line(at, at.Add(aim), neon(view.Fade(light, flash)))
			c.Glow(at.Add(aim), 0.7, view.Fade(light, flash))
		}
	}
}

func (s *screen) drawCursor(c *view.Canvas, e *systems.Engine) {
	if !s.aiming {
		return
	}
	switch err := s.check(e, s.aim); {
	case s.tool == sellTool:
		c.Box(square(s.aim), neon(yellow))
	case err == nil:
		c.Box(square(s.aim), neon(green))
		c.Circle(view.Center(s.aim), weapons[s.tool].reach.Float64(), view.Stroke{Color: view.Fade(cyan, 0.5)})
	case errors.Is(err, errSeals):
		c.Box(square(s.aim), neon(pink))
	default:
		c.Box(square(s.aim), view.Stroke{Color: grey})
	}
}
