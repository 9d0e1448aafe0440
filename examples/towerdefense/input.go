package main

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// The buttons. The first three choose what a click or a tap on the map does.
const laserTool, mortarTool, sellTool, waveButton, restartButton = 0, 1, 2, 3, 4

var buttons = [...]struct {
	label string
	key   ebiten.Key
}{
	laserTool:     {fmt.Sprint("Laser ", laser.price), ebiten.KeyL},
	mortarTool:    {fmt.Sprint("Mortar ", mortar.price), ebiten.KeyM},
	sellTool:      {"Sell", ebiten.KeyS},
	waveButton:    {"Wave", ebiten.KeySpace},
	restartButton: {"Restart", ebiten.KeyR},
}

// screen is the game in a window. It is paused only to ask whether to restart.
type screen struct {
	*view.Game
	builder
	ground      view.Layer
	tool        int
	aim         search.Cell // the cell that the tool is held over, if aiming
	aiming      bool
	refusal     error
	refusedTick int
}

func openWindow(w *view.Game, _ app.Start) error {
	newScreen(w)
	return nil
}

func newScreen(w *view.Game) *screen {
	s := &screen{Game: w, ground: view.Layer{Gap: 2}}
	w.Input = func() error { s.input(view.KeyPressed); return nil }
	w.Viewport = func(screen view.Screen) view.Rect { return layOut(screen).field }
	w.Renderers = []view.Renderer{s.drawGround, drawBlasts, drawCreeps, drawTowers, s.drawCursor, s.drawHUD}
	return s
}

func (s *screen) input(pressed func(ebiten.Key) bool) {
	l, g := layOut(s.Screen), gameOf(s.Engine)
	// Restart does not answer its own question, so a double press does no harm.
	if s.Paused {
		if s.Pointer.Clicked(l.answer(0)) || pressed(ebiten.KeyEscape) {
			s.Paused = false
		} else if s.Pointer.Clicked(l.answer(1)) || pressed(ebiten.KeyEnter) {
			s.restart()
		}
		s.Pointer.Claim(s.Screen.Bounds)
		return
	}
	for i, b := range buttons {
		switch {
		case !s.Pointer.ClickedOnce(l.button(i)) && !pressed(b.key):
		case i == waveButton:
			g.nextWave = 0
		case i == restartButton && g.over(s.Engine):
			s.restart()
			return
		case i == restartButton:
			s.Paused = true
		default:
			s.tool = i
		}
	}
	s.Camera.Steer(&s.Pointer, true)
	s.point()
}

func (s *screen) restart() {
	s.Engine.Reset(nil, 1)
	begin(s.Engine)
	s.refusal, s.Paused = nil, false
}

// point acts on the map. A mouse aims as it hovers. A finger covers several cells, so it aims with its first tap,
// and acts with a second on the same cell.
func (s *screen) point() {
	p := &s.Pointer
	if !p.Touch {
		s.aim, s.aiming = s.Camera.CellAt(p.At)
	}
	tool := s.tool
	pixel, tapped := p.Tap()
	if at, clicked := p.RightClick(); clicked {
		pixel, tapped, tool = at, true, mortarTool
	}
	switch cell, onMap := s.Camera.CellAt(pixel); {
	case !tapped || !onMap:
	case p.Touch && (!s.aiming || cell != s.aim):
		s.aim, s.aiming = cell, true
	default:
		s.refusal, s.refusedTick, s.aiming = s.use(tool, cell), s.Engine.Ticks(), !p.Touch
	}
}

var weapons = [...]weapon{laserTool: laser, mortarTool: mortar}

func (s *screen) use(tool int, cell search.Cell) error {
	if tool == sellTool {
		return sell(s.Engine, cell)
	}
	return s.build(s.Engine, cell, weapons[tool])
}
