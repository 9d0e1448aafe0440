package view

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/systems"
)

// The least size of a [Game]'s HUD, which scales with the window.
const gameWidth, gameHeight = 1280, 720

// Game is an ebiten.Game that ticks an engine and draws it, with the debug overlay. It is all the window that a small
// game needs: fill in Engine and Renderers, and pass it to ebiten.RunGame.
//
// It ticks once for each of Ebitengine's updates, so it does not interpolate. Its HUD is at least 1280×720.
type Game struct {
	Engine *systems.Engine
	// Input, if set, runs before each tick, and while the overlay is paused. An error ends the game, as in ebiten.Game.
	Input     func() error
	Renderers []Renderer
	// Header is the HUD pixels kept clear above the map.
	Header float64
	// Camera shows the whole map, until Input moves it.
	Camera  Camera
	Overlay Overlay

	surface Surface
	scale   float64
}

// Cursor returns where the mouse is, in HUD pixels. [Camera.CellAt] turns that into a cell.
func (g *Game) Cursor() Point { return Pt(ebiten.CursorPositionF()).Mul(1 / g.scale) }

// Update implements ebiten.Game.
func (g *Game) Update() error {
	g.Overlay.Update()
	if g.Input != nil {
		if err := g.Input(); err != nil {
			return err
		}
	}
	g.Overlay.Tick(g.Engine)
	return nil
}

// Draw implements ebiten.Game.
func (g *Game) Draw(screen *ebiten.Image) {
	canvas := g.surface.Begin(screen, g.scale).Through(&g.Camera)
	for _, render := range g.Renderers {
		own := canvas
		render(&own, g.Engine)
	}
	g.Overlay.Draw(&canvas, g.Engine)
	g.surface.End()
}

// Layout implements ebiten.Game. It asks for one pixel for each of the device's, so that nothing is stretched.
func (g *Game) Layout(width, height int) (int, int) {
	density := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		density = monitor.DeviceScaleFactor()
	}
	w, h := max(1, math.Round(float64(width)*density)), max(1, math.Round(float64(height)*density))
	g.scale = min(w/gameWidth, h/gameHeight)
	level := g.Engine.Map()
	g.Camera.SetMap(level.Width(), level.Height(), level.Topology())
	g.Camera.SetViewport(Rect{Y: g.Header, W: w / g.scale, H: h/g.scale - g.Header})
	return int(w), int(h)
}
