package view

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/systems"
)

// Game is an ebiten.Game that ticks an engine and draws it, with the debug overlay. It is all the window that a small
// game needs: fill in Engine and Renderers, and pass it to ebiten.RunGame.
//
// It ticks once for each of Ebitengine's updates, or Speed times. Its HUD is at least 1280×720 on a desktop, and
// compact on a phone or in a small window, so that text stays readable: see [Screen].
type Game struct {
	Engine *systems.Engine
	// Input, if set, runs before each tick, and while the game or the overlay is paused. An error ends the game, as in ebiten.Game.
	Input     func() error
	Renderers []Renderer
	// Suspend, if set, is the last chance to save. Package app calls it when the window has closed, and whenever a
	// browser's tab is hidden, reloaded or closed. A hidden tab may go on.
	Suspend func()
	// Smooth interpolates [Canvas.Position] between ticks, for screens faster than 60 Hz. It shows the game up to a tick late.
	Smooth bool
	// Paused holds the engine still. Input and the renderers go on.
	Paused bool
	// Speed is how many ticks each update runs, to play faster. Zero means 1. A renderer gets only the last one's events.
	Speed int
	// FullHUD keeps the HUD at least 1280×720 on every screen, however small that makes its text.
	FullHUD bool
	// Header is the HUD pixels kept clear above the map.
	Header float64
	// Viewport, if set, returns the part of the screen that is for the map, in place of all below the Header.
	Viewport func(Screen) Rect
	// Camera shows the whole map, until Input moves it.
	Camera  Camera
	Overlay Overlay
	// Screen and Pointer are up to date whenever Input or a renderer runs.
	Screen  Screen
	Pointer Pointer

	surface Surface
	phase   phase
}

// Cursor returns where the mouse is or a finger last was, in HUD pixels. [Camera.CellAt] turns that into a cell.
func (g *Game) Cursor() Point { return g.Pointer.At }

// Update implements ebiten.Game.
func (g *Game) Update() error {
	g.Pointer.Update(g.Screen)
	g.Overlay.Update()
	g.Overlay.Claim(&g.Pointer)
	if g.Input != nil {
		if err := g.Input(); err != nil {
			return err
		}
	}
	ticks := 0
	for !g.Paused && ticks < max(g.Speed, 1) && g.Overlay.Tick(g.Engine) {
		ticks++
	}
	if ticks > 0 {
		g.phase.tick(time.Now())
	}
	return nil
}

// Draw implements ebiten.Game.
func (g *Game) Draw(screen *ebiten.Image) {
	canvas := g.surface.Begin(screen, g.Screen.Scale).Through(&g.Camera)
	if g.Smooth {
		canvas = canvas.Interpolated(g.phase.fraction(time.Now()))
	}
	for _, render := range g.Renderers {
		own := canvas
		render(&own, g.Engine)
	}
	g.Overlay.Draw(&canvas, g.Engine)
	g.surface.End()
}

// Layout implements ebiten.Game. It asks for one pixel for each of the device's, so that nothing is stretched.
func (g *Game) Layout(width, height int) (int, int) {
	g.Screen.Adaptive = !g.FullHUD
	w, h := g.Screen.Layout(float64(width), float64(height))
	viewport := g.Screen.Bounds
	viewport.CutTop(g.Header, 0)
	if g.Viewport != nil {
		viewport = g.Viewport(g.Screen)
	}
	level := g.Engine.Map()
	g.Camera.SetMap(level.Width(), level.Height(), level.Topology())
	g.Camera.SetViewport(g.Overlay.Reserve(viewport))
	return int(w), int(h)
}
