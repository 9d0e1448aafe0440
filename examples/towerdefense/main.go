// Towerdefense is a small game on the engine that shares no rule with the asteroids. Creeps follow a flow field, and
// the towers that shoot them are also the walls of the maze that they walk.
package main

import (
	"embed"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/scenes/view"
)

//go:embed field.txt
var files embed.FS

var options = app.Options{
	Name: "towerdefense",
	Game: app.Game{Build: newEngine, Window: openWindow, Files: files, Map: "field.txt"},
}

func main() { app.Main(options) }

// screen is the game in a window.
type screen struct {
	*view.Game
	builder
	ground      view.Layer
	refusal     error
	refusedTick int
}

func openWindow(w *view.Game, _ app.Start) error {
	s := &screen{Game: w, ground: view.Layer{Gap: 2}}
	w.Input, w.Header = s.input, header
	w.Renderers = []view.Renderer{s.drawGround, drawBlasts, drawCreeps, drawTowers, s.drawCursor, s.drawHUD}
	return nil
}

// watchRestart pauses a game under way to ask first. R does not agree, so a double press does no harm.
func (s *screen) watchRestart(pressed func(ebiten.Key) bool) {
	g := gameOf(s.Engine)
	over := g.lost() || g.won(s.Engine)
	switch {
	case over && pressed(ebiten.KeyR), s.Paused && pressed(ebiten.KeyEnter):
		s.Engine.Reset(nil, 1)
		begin(s.Engine)
		s.refusal, s.Paused = nil, false
	case pressed(ebiten.KeyR):
		s.Paused = true
	case pressed(ebiten.KeyEscape):
		s.Paused = false
	}
}

func (s *screen) input() error {
	if s.watchRestart(view.KeyPressed); s.Paused {
		return nil
	}
	if view.KeyPressed(ebiten.KeySpace) {
		gameOf(s.Engine).nextWave = 0
	}
	for button, w := range map[ebiten.MouseButton]weapon{ebiten.MouseButtonLeft: laser, ebiten.MouseButtonRight: mortar} {
		cell, onMap := s.Camera.CellAt(s.Cursor())
		if onMap && inpututil.IsMouseButtonJustPressed(button) && !sell(s.Engine, cell) {
			s.refusal, s.refusedTick = s.build(s.Engine, cell, w), s.Engine.Ticks()
		}
	}
	return nil
}
