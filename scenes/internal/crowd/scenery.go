package crowd

import (
	"image/color"
	"math"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// outlineZoom is the side of a cell, in HUD pixels, from which walls are edged with a line and not with lighter cells.
const outlineZoom = 4

var (
	wallFill = view.Mix(theme.Floor, theme.Wall, 0.5)
	wallRim  = view.Mix(theme.Wall, theme.WallEdge, 0.15)
	rockInk  = theme.Dim
)

func (c *Crowd) drawGround(world view.Canvas) {
	level, near := c.engine.Map(), c.camera.Zoom() >= outlineZoom
	world.Cells(&c.ground, func(x, y int) color.NRGBA {
		switch {
		case !level.Blocked(x, y):
			return view.Mix(theme.Background, theme.Violet, float64(min(max(level.Cost(x, y), 1), 9)-1)/40)
		case near || level.Blocked(x-1, y) && level.Blocked(x+1, y) && level.Blocked(x, y-1) && level.Blocked(x, y+1):
			return wallFill
		default:
			return wallRim
		}
	})
	world.Outline(level.Blocked, view.Stroke{Color: theme.WallEdge, Width: 1.2})
	world.Borders(level, theme.BorderStroke)
	world.HUD().Box(c.camera.Frame().Inset(-0.5), view.Stroke{Color: theme.Border})
}

// drawWaves lights the cells of each blast's latest rings.
func (c *Crowd) drawWaves(world view.Canvas) {
	const tail = 8 // rings
	var cells []search.Cell
	for wave := range c.engine.Waves() {
		left := 1 - math.Pow(float64(wave.Ring)/float64(wave.Rings+1), 3)
		if at := wave.At.Cell(); c.fog.shows(at.X, at.Y) {
			world.Glow(view.PointOf(wave.At), float64(wave.Ring+6), view.Fade(theme.Orange, left))
		}
		for age := range min(tail, wave.Ring+1) {
			heat := 1 - float64(age)/tail
			light := view.Fade(view.Mix(theme.Orange, theme.White, 3*heat-2.2), left*heat*heat)
			cells = wave.AppendRing(cells[:0], wave.Ring-age)
			for _, cell := range cells {
				if c.fog.shows(cell.X, cell.Y) {
					world.FillCell(cell.X, cell.Y, light)
				}
			}
		}
	}
}

func (c *Crowd) drawRocks(world view.Canvas) {
	e, zoom := c.engine, c.camera.Zoom()
	for entity, body := range systems.All(e, components.Body) {
		at, radius := world.Position(e, entity), body.Shape.Radius.Float64()
		if !c.fog.shows(int(at.X), int(at.Y)) {
			continue
		}
		if radius*zoom < 2.5 {
			world.Dot(at, radius, rockInk)
			continue
		}
		// Its number gives each rock its own outline and spin.
		id := float64(entity.Id())
		turn := id + float64(e.Ticks())*0.02*math.Sin(id)
		var corners [8]view.Point
		for i := range corners {
			dent := 0.16 * (1 + math.Sin(id*float64(7+i*i)))
			corners[i] = at.Add(view.Polar(radius*(1.1-dent), turn+2*math.Pi*float64(i)/float64(len(corners))))
		}
		world.FillPolygon(corners[:], theme.Control)
		world.Polygon(corners[:], view.Stroke{Color: rockInk, Width: min(0.6+zoom/12, 1.6)})
	}
}

func (c *Crowd) drawGoals(world view.Canvas) {
	beacon := func(cell search.Cell, light color.NRGBA) {
		at, pixel := view.Center(cell), 1/c.camera.Zoom()
		radius, pulse := max(0.6, 7*pixel), math.Mod(float64(c.engine.Ticks())/70, 1)
		world.Glow(at, 6*radius, light)
		world.Dot(at, radius, view.Fade(theme.Background, 0.85))
		world.Circle(at, radius, view.Stroke{Color: light, Width: 2, Glow: 10})
		world.Circle(at, radius*(3-2*pulse), view.Stroke{Color: view.Fade(light, pulse)})
		world.Dot(at, radius*0.35, theme.White)
	}
	if rally, gathered := c.swarm.Gathered(); gathered {
		beacon(rally, theme.Yellow)
		return
	}
	for i, cell := range c.swarm.Goals() {
		beacon(cell, goalColors[i%len(goalColors)])
	}
}
