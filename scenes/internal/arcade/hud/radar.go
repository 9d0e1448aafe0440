package hud

import (
	"image/color"
	"math"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/arcade/stage"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

const (
	radarRange = 40 // in cells, at most
	sweepTicks = 150
	mostOnRim  = 60 // any more would merge into a ring
)

// scope maps the cells round the ship onto the radar's disc.
type scope struct {
	camera *view.Camera
	ship   view.Point // in cells
	hub    view.Point // in HUD pixels
	radius float64    // likewise
	scale  float64    // HUD pixels in a cell
}

// project returns the pixel of a place. One beyond the radar's range is held at the rim, and reported false.
func (s scope) project(place view.Point) (view.Point, bool) {
	rim := s.radius - 3
	offset := s.camera.Nearest(place, s.ship).Sub(s.ship).Mul(s.scale)
	if length := offset.Len(); length > rim {
		return s.hub.Add(offset.Mul(rim / length)), false
	}
	return s.hub.Add(offset), true
}

func (h *HUD) drawRadar(r view.Rect, world *stage.Stage) {
	c, e := h.canvas, h.game.Engine()
	reach := min(radarRange, max(e.Map().Width(), e.Map().Height())/2+2)
	radius := min(r.W, r.H) / 2
	s := scope{&world.Camera, world.Ship(), r.Center().Sub(view.Pt(0, 3)), radius, radius / float64(reach)}
	ship, _ := systems.First(e, asteroids.Ship)
	sweep := 2 * math.Pi * h.now / sweepTicks
	h.drawDisc(s.hub, radius, sweep)
	h.drawRadarWalls(s, reach)

	for _, cell := range h.route {
		if at, inRange := s.project(view.Center(cell)); inRange {
			c.Dot(at, 1, theme.Green)
		}
	}
	onRim := 0
	blip := func(entity donburi.Entity, radius float64, hue color.NRGBA) {
		position := systems.Get(e, components.Position, entity)
		if position == nil {
			return
		}
		at, inRange := s.project(view.PointOf(*position))
		if !inRange {
			if onRim++; onRim <= mostOnRim {
				c.Dot(at, 1, view.Fade(hue, 0.6))
			}
			return
		}
		sinceSwept := math.Mod(sweep-math.Atan2(at.Y-s.hub.Y, at.X-s.hub.X)+2*math.Pi, 2*math.Pi) / (2 * math.Pi)
		c.Glow(at, 3*radius+3, view.Fade(hue, 1-2*sinceSwept))
		c.Dot(at, radius, view.Fade(hue, 1-0.45*sinceSwept))
	}
	for entity, rock := range systems.All(e, asteroids.Asteroid) {
		blip(entity, 1.3+s.scale*0.25*float64(1+rock.Size), stage.RockColor(rock.Kind))
	}
	for entity, kind := range systems.All(e, asteroids.Pickup) {
		blip(entity, 1.8, stage.PickupColor(*kind))
	}
	blip(ship, 2.2, theme.White)
}

func (h *HUD) drawDisc(hub view.Point, radius, sweep float64) {
	c, rule := h.canvas, view.Stroke{Color: view.Fade(theme.Cyan, 0.14)}
	c.Dot(hub, radius, view.Mix(theme.Background, theme.Cyan, 0.05))
	const slices, slice = 16, 0.06
	for i := range slices {
		edge := sweep - slice*float64(i)
		fade := 1 - float64(i)/slices
		c.FillPolygon([]view.Point{hub, hub.Add(view.Polar(radius, edge)), hub.Add(view.Polar(radius, edge-slice))},
			view.Fade(theme.Cyan, 0.22*fade*fade))
	}
	c.Circle(hub, radius/3, rule)
	c.Circle(hub, 2*radius/3, rule)
	c.Line(hub.Sub(view.Pt(radius, 0)), hub.Add(view.Pt(radius, 0)), rule)
	c.Line(hub.Sub(view.Pt(0, radius)), hub.Add(view.Pt(0, radius)), rule)
	c.Line(hub, hub.Add(view.Polar(radius, sweep)), view.Stroke{Color: view.Fade(theme.Cyan, 0.7), Glow: 4})
	c.Circle(hub, radius, view.Stroke{Color: view.Fade(theme.Cyan, 0.7), Width: 1.2, Glow: 6})
}

// drawRadarWalls shows the walls that have open space beside them.
func (h *HUD) drawRadarWalls(s scope, reach int) {
	level, middleX, middleY := h.game.Engine().Map(), int(s.ship.X), int(s.ship.Y)
	for y := middleY - reach; y <= middleY+reach; y++ {
		for x := middleX - reach; x <= middleX+reach; x++ {
			if !level.Blocked(x, y) || level.Blocked(x-1, y) && level.Blocked(x+1, y) && level.Blocked(x, y-1) && level.Blocked(x, y+1) {
				continue
			}
			if at, inRange := s.project(view.Pt(float64(x)+0.5, float64(y)+0.5)); inRange {
				h.canvas.Fill(view.Rect{X: at.X, Y: at.Y}.Inset(-s.scale/2), 0, view.Mix(theme.Wall, theme.WallEdge, 0.7))
			}
		}
	}
}
