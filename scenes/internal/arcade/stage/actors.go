package stage

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

const (
	shipRadius = 0.62
	flashTicks = 8
)

// inView spares the work on the thousands of things that a large map has off screen.
func inView(c view.Canvas, at view.Point, radius float64) bool {
	for range c.Camera().Images(at, radius) {
		return true
	}
	return false
}

func (s *Stage) radius(entity donburi.Entity) float64 {
	if b := systems.Get(s.engine, components.Body, entity); b != nil {
		return (b.Shape.Radius + max(b.Shape.Half.X, b.Shape.Half.Y)).Float64()
	}
	return 0.5
}

func (s *Stage) drawRocks(c view.Canvas) {
	for entity, rock := range systems.All(s.engine, asteroids.Asteroid) {
		pose := Pose{At: c.Position(s.engine, entity), Radius: s.radius(entity)}
		if !inView(c, pose.At, pose.Radius+2) {
			continue
		}
		look := RockLook{AsteroidData: *rock, Seed: uint64(entity), Throb: s.pulse(36)}
		if hit, ok := s.flashes[entity]; ok {
			look.Flash = max(0, 1-(s.now-float64(hit))/flashTicks)
		}
		spin := (noise(look.Seed, -2) - 0.5) * 0.06 / float64(1+rock.Size)
		if rock.Kind == asteroids.Hunter {
			spin = 0.12
		}
		pose.Angle = s.now * (spin + math.Copysign(0.004, spin))
		Rock(c, pose, look)
	}
}

func (s *Stage) drawPickups(c view.Canvas) {
	for entity, kind := range systems.All(s.engine, asteroids.Pickup) {
		if at := c.Position(s.engine, entity); inView(c, at, 2) {
			Pickup(c, Pose{At: at, Radius: 0.42 + 0.05*s.pulse(50), Angle: s.now/40 + noise(uint64(entity), 0)}, *kind)
		}
	}
}

func (s *Stage) drawBullets(c view.Canvas) {
	for entity := range systems.All(s.engine, asteroids.Bullet) {
		at, motion := c.Position(s.engine, entity), view.PointOf(s.engine.Motion(entity))
		c.Line(at, at.Sub(motion.Mul(2.2)), view.Stroke{Color: view.Fade(theme.Cyan, 0.35), Width: 1.2, Glow: 4})
		c.Line(at, at.Sub(motion.Mul(0.8)), view.Stroke{Color: view.Mix(theme.Cyan, theme.White, 0.5), Width: 2.4, Glow: 9})
	}
}

func (s *Stage) drawShip(c view.Canvas, fraction float64) {
	entity, ship := systems.First(s.engine, asteroids.Ship)
	if ship == nil {
		return
	}
	turn := float64(int16(ship.Facing-s.lastFacing)) * radians(1)
	pose := Pose{At: c.Position(s.engine, entity), Radius: shipRadius, Angle: radians(ship.Facing) - turn*(1-fraction)}
	c.Glow(pose.At, 2.4, view.Fade(theme.Cyan, 0.3))
	if ship.Thrusting {
		jet := Pose{At: pose.At, Radius: shipRadius, Angle: s.thrustAngle(entity, ship)}
		tip := jet.point(-1.6-0.8*noise(0, int(s.now)), 0)
		body(c, []view.Point{jet.point(-0.5, 0), jet.point(-0.85, 0.33), tip, jet.point(-0.85, -0.33)}, theme.Orange, 0.9)
	}
	Ship(c, pose, theme.Cyan)

	const runningOut = 45
	if ship.Shield > runningOut || ship.Shield > 0 && s.pulse(10) > 0.4 {
		c.Circle(pose.At, 1.1, view.Stroke{Color: view.Fade(theme.Cyan, 0.3), Glow: 8})
		for third := range 3 {
			from := s.now/14 + float64(third)*2*math.Pi/3
			c.Arc(pose.At, 1.1, from, from+1, view.Stroke{Color: theme.Cyan, Width: 1.5, Glow: 6})
		}
	}
	if s.engine.Alive(ship.Locked) {
		s.drawSights(c, c.Position(s.engine, ship.Locked), s.radius(ship.Locked)+0.55)
	}
}

// routed reports whether the engine is flying the ship along a route.
func (s *Stage) routed(ship donburi.Entity) bool {
	nav := systems.Get(s.engine, components.Navigator, ship)
	return nav != nil && nav.Goal.Kind != components.NoGoal
}

// thrustAngle is the way that the engine pushes: ahead for the player, and along its route for an autopilot.
func (s *Stage) thrustAngle(entity donburi.Entity, ship *asteroids.ShipData) float64 {
	if s.routed(entity) {
		return radians(s.engine.Motion(entity).Angle())
	}
	return radians(ship.Facing)
}

func (s *Stage) drawSights(c view.Canvas, at view.Point, reach float64) {
	const arm = 0.35
	for _, side := range [...]view.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		corner := at.Add(side.Mul(reach))
		c.Polyline([]view.Point{corner.Sub(view.Pt(side.X*arm, 0)), corner, corner.Sub(view.Pt(0, side.Y*arm))},
			view.Stroke{Color: theme.Red, Width: 1.5, Glow: 6})
	}
}
