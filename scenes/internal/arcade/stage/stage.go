// Package stage shows the world of an asteroids game: its floor, its walls, all that flies there, and the sparks and
// sounds of what happens. It only reads the engine, and has a random source of its own.
package stage

import (
	"math"
	"math/rand/v2"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// Stage is the picture of one game, from its first tick.
type Stage struct {
	// Camera is where the game was last drawn.
	Camera view.Camera
	// Aside is how far from the middle of the view the camera keeps the ship, in HUD pixels.
	Aside view.Point

	engine *systems.Engine
	play   func(sound.Effect)
	random *rand.Rand

	ship               view.Point
	focus, lastFocus   view.Point       // what the camera looks at, as of this step and the one before
	facing, lastFacing components.Angle // the ship's, likewise
	shake              float64          // in HUD pixels

	particles []particle
	labels    []label
	lights    []light
	rings     map[components.BlastID]int // the latest ring lit of each blast
	flashes   map[donburi.Entity]int     // the tick at which each rock was last hit

	floor view.Layer
	walls walls
	cells []search.Cell // scratch
	now   float64       // in ticks, while drawing
}

// New returns the stage of a game that has just begun. It makes its sounds through play.
func New(e *systems.Engine, play func(sound.Effect)) *Stage {
	s := &Stage{
		engine: e, play: play, random: rand.New(rand.NewPCG(1, 2)), floor: view.Layer{Gap: 1},
		rings: map[components.BlastID]int{}, flashes: map[donburi.Entity]int{},
	}
	s.Camera.SetMap(e.Map().Width(), e.Map().Height(), e.Map().Topology())
	s.followShip()
	s.focus, s.lastFocus, s.lastFacing = s.ship, s.ship, s.facing
	return s
}

// Step follows one tick of the engine. Call it after each.
func (s *Stage) Step() {
	const trail, calm = 0.09, 0.88
	s.lastFocus, s.lastFacing = s.focus, s.facing
	if entity, ship := s.followShip(); ship != nil && ship.Thrusting {
		s.exhaust(entity, ship)
	}
	s.focus = s.focus.Add(s.Camera.Nearest(s.ship, s.focus).Sub(s.focus).Mul(trail))
	s.shake *= calm
	s.ageEffects()
	s.lightRings()
	s.react()
}

// Draw paints the world in a viewport, at zoom HUD pixels a cell or what more it takes to fill it, and returns the
// canvas that it is on. The fraction is the time since the last tick.
func (s *Stage) Draw(canvas view.Canvas, viewport view.Rect, zoom, fraction float64) view.Canvas {
	s.now = float64(s.engine.Ticks()) + fraction
	// A tiny map is not blown up to fill the viewport: each flare would cover all of it many times over.
	const largestCell = 56
	level, middle := s.engine.Map(), viewport.Center()
	viewport.W, viewport.H = min(viewport.W, largestCell*float64(level.Width())), min(viewport.H, largestCell*float64(level.Height()))
	viewport.X, viewport.Y = middle.X-viewport.W/2, middle.Y-viewport.H/2
	s.Camera.SetViewport(viewport)
	s.Camera.SetZoom(min(zoom, largestCell))
	focus := s.lastFocus.Add(s.focus.Sub(s.lastFocus).Mul(fraction))
	s.Camera.Follow(focus.Sub(s.Aside.Mul(1/s.Camera.Zoom())), 1)

	// A blast shakes a copy, so that the cell under the mouse stays put.
	shaken, jolt := s.Camera, view.Polar(math.Floor(s.shake), s.now*2.4)
	shaken.SetViewport(view.Rect{X: viewport.X + jolt.X, Y: viewport.Y + jolt.Y, W: viewport.W, H: viewport.H})
	world := canvas.Interpolated(fraction).Through(&shaken)

	s.drawFloor(world)
	s.drawLights(world, fraction)
	s.walls.draw(world, s.engine.Map())
	s.drawRoute(world)
	s.drawPickups(world)
	s.drawRocks(world)
	s.drawParticles(world, fraction)
	s.drawBullets(world)
	s.drawLabels(world, fraction)
	s.drawShip(world, fraction)
	return world
}

// ShipPixel returns where the ship is seen, in HUD pixels.
func (s *Stage) ShipPixel() view.Point {
	camera := &s.Camera
	return camera.ToPixel(camera.Nearest(s.ship, camera.ToCell(camera.Frame().Center())))
}

// Ship returns where the ship is, or where it was lost, in cells.
func (s *Stage) Ship() view.Point { return s.ship }

// followShip notes where the ship is, and returns it unless it is lost.
func (s *Stage) followShip() (donburi.Entity, *asteroids.ShipData) {
	entity, ship := systems.First(s.engine, asteroids.Ship)
	if at := systems.Get(s.engine, components.Position, entity); at != nil {
		s.ship, s.facing = view.PointOf(*at), ship.Facing
	}
	return entity, ship
}

func radians(a components.Angle) float64 {
	return float64(a) / float64(components.QuarterTurn) * math.Pi / 2
}

// noise returns a number from 0 to 1 that depends on nothing but its arguments.
func noise(seed uint64, index int) float64 {
	var source rand.PCG
	source.Seed(seed*0x9e3779b97f4a7c15, uint64(index)*0xbf58476d1ce4e5b9)
	return float64(source.Uint64()>>11) / (1 << 53)
}

// pulse swings between 0 and 1, once in a period of ticks.
func (s *Stage) pulse(period float64) float64 { return 0.5 + 0.5*math.Sin(2*math.Pi*s.now/period) }
