// Package crowd is the screen of the swarm. Package swarm holds its rules.
package crowd

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/swarm"
)

// Options say what the screen opens on. The zero value is 10,000 agents in a generated cave.
type Options struct {
	Map             *search.Grid
	MapName         string
	Seed            uint64
	Agents, Workers int
	Debug           bool // opens with the overlay on
}

var (
	gatherButton = input.Confirm // gathers in the middle of the view
	disperseKey  = input.Keys(ebiten.KeySpace).OrPad(ebiten.StandardGamepadButtonRightLeft)
	fogKey       = input.Keys(ebiten.KeyF).OrPad(ebiten.StandardGamepadButtonRightTop)
	pauseKey     = input.Keys(ebiten.KeyP).OrPad(ebiten.StandardGamepadButtonCenterRight)
	fitKey       = input.Keys(ebiten.KeyHome, ebiten.KeyDigit0)
	zoomInKey    = input.Keys(ebiten.KeyEqual, ebiten.KeyNumpadAdd).OrPad(ebiten.StandardGamepadButtonFrontTopRight)
	zoomOutKey   = input.Keys(ebiten.KeyMinus, ebiten.KeyNumpadSubtract).OrPad(ebiten.StandardGamepadButtonFrontTopLeft)
)

const (
	zoomPerSecond = 4
	panPerSecond  = 700 // HUD pixels
)

// Crowd is the screen.
type Crowd struct {
	host    *screen.Host
	swarm   *swarm.Swarm
	engine  *systems.Engine
	mapName string

	camera  view.Camera
	overlay view.Overlay
	ground  view.Layer
	agents  agents
	fog     fog

	paused   bool
	tickTime time.Duration // smoothed
}

// New returns a swarm that is already on the move.
func New(host *screen.Host, opts Options) (*Crowd, error) {
	s, err := swarm.New(swarm.Config{Map: opts.Map, Seed: opts.Seed, Agents: opts.Agents, Workers: opts.Workers})
	if err != nil {
		return nil, err
	}
	name := cmp.Or(opts.MapName, "Map")
	if opts.Map == nil {
		name = fmt.Sprint("Cave ", opts.Seed)
	}
	c := &Crowd{
		host: host, swarm: s, engine: s.Engine(), mapName: name,
		overlay: view.Overlay{On: opts.Debug}, ground: view.Layer{Still: true},
	}
	level := c.engine.Map()
	c.camera.SetMap(level.Width(), level.Height(), level.Topology())
	return c, nil
}

// Update handles the keys, and the pointer on the map.
func (c *Crowd) Update() {
	in := c.host.Input
	// The overlay's freeze is the screen's own pause, so that either's keys work on both.
	c.overlay.SetPaused(c.paused)
	wasOn := c.overlay.On
	if in.Work(&c.overlay); wasOn && c.overlay.On {
		c.paused = c.overlay.Paused()
	}
	c.moveCamera()
	if at, tapped := in.Tap(); tapped {
		if cell, ok := c.camera.CellAt(at); ok {
			c.gather(cell)
		}
	}
	if cell, ok := c.camera.CellAt(c.camera.Frame().Center()); ok && in.Pressed(gatherButton) {
		c.gather(cell)
	}
	if in.Pressed(disperseKey) {
		c.swarm.Disperse()
	}
	if in.Pressed(fogKey) {
		c.toggleFog()
	}
	if in.Pressed(pauseKey) {
		c.paused = !c.paused
	}
	if in.Pressed(input.Back) {
		c.host.GoHome()
	}
	c.overlay.SetPaused(c.paused)
}

func (c *Crowd) moveCamera() {
	in, seconds := c.host.Input, c.host.Elapsed.Seconds()
	viewport, _ := c.layOut()
	viewport = c.overlay.Reserve(viewport)
	c.camera.SetViewport(viewport)
	axis := func(less, more input.Action) (amount float64) {
		if in.Held(less) {
			amount -= seconds
		}
		if in.Held(more) {
			amount += seconds
		}
		return amount
	}
	if pan := view.Pt(axis(input.Right, input.Left), axis(input.Down, input.Up)); pan != (view.Point{}) {
		c.camera.Pan(pan.Mul(panPerSecond))
	}
	if zoom := axis(zoomOutKey, zoomInKey); zoom != 0 {
		c.camera.ZoomAt(viewport.Center(), math.Pow(zoomPerSecond, zoom))
	}
	c.camera.Steer(&in.Pointer, true)
	if in.Pressed(fitKey) {
		c.camera.Fit()
	}
}

// gather sends everyone as near to a cell as they can get, since a click may land on a wall or in a sealed yard.
func (c *Crowd) gather(cell search.Cell) {
	way := c.engine.Workspace().Path(nil, c.engine.Map(), c.swarm.Goals()[0], cell, search.PathOptions{Partial: true})
	if len(way.Path) == 0 {
		return
	}
	c.swarm.Gather(way.Path[way.Steps()])
	c.host.Sound.Play(sound.Blip)
}

func (c *Crowd) toggleFog() {
	c.fog.toggle(c.engine.Map())
	clear(c.agents.trails.pixels) // or a paused game would go on showing whoever is now hidden
}

// Step runs a tick.
func (c *Crowd) Step() {
	if start := time.Now(); (c.overlay.On || !c.paused) && c.overlay.Tick(c.engine) {
		const memory = 30 // ticks
		c.tickTime += (time.Since(start) - c.tickTime) / time.Duration(min(c.engine.Ticks(), memory))
	}
}

// Draw paints the map, and the panel beside it.
func (c *Crowd) Draw(canvas view.Canvas, fraction float64) {
	if c.paused {
		fraction = 1
	}
	world := canvas.Interpolated(fraction).Through(&c.camera)
	c.fog.look(c.engine, &c.camera, c.host.Input.At)
	c.drawGround(world)
	c.fog.draw(world)
	c.drawWaves(world)
	c.agents.draw(world, c.engine, c.swarm.Goals(), &c.fog, float64(c.engine.Ticks())+fraction)
	c.drawRocks(world)
	c.drawGoals(world)
	c.fog.drawScouts(world)
	c.overlay.Draw(&world, c.engine)
	c.drawPanel(canvas)
}

type report struct {
	Ticks, Agents, InSight int
	Gathered               bool
	Rally                  search.Cell
	Fog, Paused, Debug     bool
	Origin                 view.Point // the HUD pixel of the map's top left corner
	Zoom                   float64
}

// Report gives the screen's state to end-to-end tests.
func (c *Crowd) Report() (name string, state any) {
	rally, gathered := c.swarm.Gathered()
	return "swarm", report{
		Ticks: c.engine.Ticks(), Agents: c.agents.total, InSight: c.agents.inSight, Gathered: gathered, Rally: rally,
		Fog: c.fog.on, Paused: c.paused, Debug: c.overlay.On,
		Origin: c.camera.ToPixel(view.Point{}), Zoom: c.camera.Zoom(),
	}
}
