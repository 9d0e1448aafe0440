// Towerdefense is a small game on the engine that shares nothing with the asteroids. Creeps follow a flow field, and
// the towers that shoot them are also the walls of the maze that they walk.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/hud-asteroids/engine/scenes/view"
)

// screen is the game in a window.
type screen struct {
	*game
	window      view.Game
	ground      view.Layer
	refusal     error
	refusedTick int
}

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	s := &screen{game: g, ground: view.Layer{Gap: 2}}
	s.window = view.Game{
		Engine:    g.engine,
		Input:     s.input,
		Renderers: []view.Renderer{s.drawGround, drawBlasts, drawCreeps, drawTowers, s.drawCursor, s.drawHUD},
		Header:    header,
	}
	ebiten.SetWindowTitle("Tower defense")
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(&s.window); err != nil {
		log.Fatal(err)
	}
}

func (s *screen) input() error {
	if inpututil.IsKeyJustPressed(ebiten.KeyR) {
		s.restart()
		s.refusal = nil
	}
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		s.nextWave = 0
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		s.buildOrSell(laser)
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight) {
		s.buildOrSell(mortar)
	}
	return nil
}

func (s *screen) buildOrSell(w weapon) {
	if cell, ok := s.window.Camera.CellAt(s.window.Cursor()); ok && !s.sell(cell) {
		s.refusal, s.refusedTick = s.build(cell, w), s.engine.Ticks()
	}
}
