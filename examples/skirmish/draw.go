package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
)

// The sheet of units has two columns for each kind, and then these.
const flagColumn, fireColumn, fireFrames = 12, 14, 5

var (
	night  = color.NRGBA{12, 16, 32, 255}
	white  = color.NRGBA{245, 248, 255, 255}
	yellow = color.NRGBA{255, 217, 90, 255}
	green  = color.NRGBA{150, 255, 130, 255}
	violet = color.NRGBA{199, 125, 255, 255}
	inks   = [...]color.NRGBA{nobody: white, blue: {90, 160, 255, 255}, red: {255, 84, 70, 255}}
)

type sheet [red + 1][fireColumn + fireFrames]view.Sprite

func (s *sheet) load() error {
	file, _ := files.ReadFile("assets/units.png") // without it, decoding fails
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return err
	}
	whole := ebiten.NewImageFromImage(picture)
	for side := range s {
		for column := range s[side] {
			part := whole.SubImage(image.Rect(0, 0, 48, 48).Add(image.Pt(column, side).Mul(48)))
			s[side][column] = view.Sprite{Image: part.(*ebiten.Image), Size: view.Pt(3, 3)}
		}
	}
	return nil
}

func radians(a components.Angle) float64 {
	return float64(a) * math.Pi / 2 / float64(components.QuarterTurn)
}

func drawBackdrop(c *view.Canvas, _ *systems.Engine) { c.HUD().Fill(c.HUD().Bounds(), 0, night) }

// sprites draws one part of each unit at some heights.
func (s *screen) sprites(heights components.Layers, look func(donburi.Entity, *unitData) view.Sprite) view.Renderer {
	return view.Sprites(func(e *systems.Engine, entity donburi.Entity) view.Sprite {
		if u := systems.Get(e, unit, entity); u != nil && kinds[u.kind].height&heights != 0 {
			return look(entity, u)
		}
		return view.Sprite{}
	})
}

func (s *screen) body(entity donburi.Entity, u *unitData) view.Sprite {
	sprite := s.sheet[u.side][2*u.kind]
	if u.kind != infantry {
		sprite.Rotation = radians(s.Engine.Facing(entity))
		return sprite
	}
	if s.Engine.Motion(entity) != (components.Vec{}) {
		sprite = s.sheet[u.side][(s.Engine.Ticks()+int(entity.Id()))/8%2]
	}
	if u.aim.Vec(one).X < 0 {
		sprite.Flip = level.FlipX
	}
	return sprite
}

// top is a gun or a rotor.
func (s *screen) top(_ donburi.Entity, u *unitData) view.Sprite {
	sprite := s.sheet[u.side][2*u.kind+1]
	switch sprite.Rotation = radians(u.aim); u.kind {
	case infantry:
		sprite.Image = nil
	case flier:
		sprite.Rotation = -float64(s.Engine.Ticks()) / 3
	}
	return sprite
}

func (s *screen) shadow(entity donburi.Entity, u *unitData) view.Sprite {
	sprite := s.body(entity, u)
	if sprite.Tint, sprite.Offset = view.Fade(night, 0.3), view.Pt(0.08, 0.12); u.kind == flier {
		sprite.Offset = view.Pt(0.3, 0.75)
	}
	return sprite
}

// drawOrders draws what lies on the ground: flags, and where the selected units stand and are bound.
func (s *screen) drawOrders(c *view.Canvas, e *systems.Engine) {
	for entity, f := range systems.All(e, flag) {
		at := c.Position(e, entity)
		c.Circle(at, captureRange.Float64(), view.Stroke{Color: view.Fade(inks[f.owner], 0.5), Width: 1.5})
		if f.progress > 0 {
			c.Arc(at, captureRange.Float64(), 0, 2*math.Pi*float64(f.progress)/captureTicks, view.Stroke{Color: inks[f.taker], Width: 4})
		}
		c.Sprite(at, s.sheet[f.owner][flagColumn+e.Ticks()/20%2])
	}
	for link := range e.Map().Links() {
		from, to := view.Center(link.From), view.Center(link.To)
		for i := range 4 {
			c.Glow(from.Add(to.Sub(from).Mul(float64((e.Ticks()+60*i)%240)/240)), 0.3, violet)
		}
	}
	for _, entity := range s.selected {
		if u := systems.Get(e, unit, entity); u != nil {
			c.Circle(c.Position(e, entity), float64(kinds[u.kind].size)/2+0.08, view.Stroke{Color: green, Width: 1.5})
			if route := e.AppendRoute(nil, entity); e.Alive(u.order.Entity) {
				size := kinds[systems.Get(e, unit, u.order.Entity).kind].size
				c.Circle(c.Position(e, u.order.Entity), float64(size)/2+0.3, view.Stroke{Color: inks[red], Width: 2.5})
			} else if len(route) > 1 {
				waypoints, _ := e.AppendWaypoints(route[len(route)-1:], entity)
				for _, waypoint := range waypoints {
					c.Dot(view.Center(waypoint), 0.14, green)
				}
			}
		}
	}
}

func (s *screen) drawEffects(c *view.Canvas, e *systems.Engine) {
	for entity, sh := range systems.All(e, shot) {
		at, width := c.Position(e, entity), float64(min(sh.kind, 1)+1)*c.Camera().Zoom()/16
		c.Line(at, at.Sub(view.PointOf(e.Motion(entity))), view.Stroke{Color: view.Mix(yellow, inks[sh.side], 0.3), Width: width, Glow: 3})
	}
	for entity, f := range systems.All(e, fire) {
		sprite := s.sheet[nobody][fireColumn+f.age*fireFrames/fireTicks]
		sprite.Size = sprite.Size.Mul(0.8 * float64(f.size))
		c.Sprite(c.Position(e, entity), sprite)
	}
	for entity, u := range systems.All(e, unit) {
		k, at := &kinds[u.kind], c.Position(e, entity)
		bar := view.Rect{X: at.X - 0.4*float64(k.size), Y: at.Y - float64(k.size)/2 - 0.2, W: 0.8 * float64(k.size), H: 0.12}
		if nav := systems.Get(e, components.Navigator, entity); nav != nil && nav.Hold {
			c.Box(view.Rect{X: at.X, Y: at.Y}.Inset(-float64(k.size)/2), view.Stroke{Color: yellow})
		}
		if health := *systems.Get(e, components.Health, entity); health < k.health {
			c.Fill(bar.Inset(-0.04), 0, night)
			bar.W *= float64(max(health, 0)) / float64(k.health)
			c.Fill(bar, 0, inks[u.side])
		}
	}
	if s.box != (view.Rect{}) {
		c.Fill(s.box, 0, view.Fade(green, 0.15))
		c.Box(s.box, view.Stroke{Color: green, Width: 1.5})
	}
}
