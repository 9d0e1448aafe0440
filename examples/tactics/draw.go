package main

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

const lineHeight = 22

var (
	night, white, gold = color.NRGBA{12, 15, 28, 255}, color.NRGBA{240, 244, 255, 255}, color.NRGBA{255, 190, 70, 255}
	sideInks           = map[side]color.NRGBA{blue: {50, 120, 255, 255}, red: {225, 55, 55, 255}}
	grass, wood, rock  = color.NRGBA{84, 132, 78, 255}, color.NRGBA{24, 84, 46, 255}, color.NRGBA{120, 122, 136, 255}
)

func (w *window) Draw(screen *ebiten.Image) {
	screen.Fill(night)
	hud := w.surface.Begin(screen, w.screen.Scale)
	w.drawMap(hud.Through(&w.camera))
	if w.over() {
		card := w.camera.Frame().Tile(1, 1, 3, 0).Inset(32)
		hud.Fill(card, 6, view.Fade(night, 0.85))
		hud.Text(card.Center(), w.advice()[0], view.TextStyle{Color: gold, Size: 32, Align: view.AlignCenter, Bold: true})
	}
	for i, line := range w.advice() {
		at := w.status.Tile(i, 1, 3, 0).Center()
		hud.Text(at, line, view.TextStyle{Color: white, Size: 15, Align: view.AlignCenter, Bold: i == 0})
	}
	hud.Button(&w.pointer, w.undoing, "Undo", false)
	label := "End turn"
	if w.over() {
		label = "Play again"
	}
	hud.Button(&w.pointer, w.turning, label, w.over())
	w.surface.End()
}

func (w *window) advice() []string {
	switch u := w.selected; {
	case w.army(red) == nil:
		return []string{"You win"}
	case w.army(blue) == nil:
		return []string{"You lose"}
	case w.turn == red:
		return []string{"Red is moving"}
	case u == nil:
		return []string{"Your turn", "Choose a blue unit. Red is north.", "Woods cost 2. Rocks hide foes."}
	case u.moved && w.find(red, func(foe *unit) bool { return w.canStrike(u, u.at, foe) }) == nil:
		return []string{u.name + " is done", "Choose another, or end the turn."}
	case u.moved:
		return []string{u.name + " has moved", "Strike a ringed foe, or choose another."}
	case w.pointer.Touch:
		return []string{describe(u), "Tap a lit hex twice, or a ringed foe.", "A gold hex ends the move."}
	default:
		return []string{describe(u), "Click a lit hex, or a ringed foe.", "A gold hex ends the move."}
	}
}

func (w *window) drawMap(c view.Canvas) {
	var seen []search.Cell
	for _, u := range w.army(blue) {
		seen = append(seen, w.workspace.FieldOfView(nil, w.grid, u.at, sightRange)...)
	}
	inSight := func(c search.Cell) bool { return w.over() || slices.Contains(seen, c) }
	w.ground.Gap = 2
	c.Cells(&w.ground, func(x, y int) color.NRGBA {
		ink := grass
		if w.grid.Blocked(x, y) {
			ink = rock
		} else if w.grid.Cost(x, y) > 1 {
			ink = wood
		}
		if !inSight(search.Cell{X: x, Y: y}) {
			return view.Mix(ink, night, 0.65)
		}
		return ink
	})
	if w.selected != nil {
		w.drawMoves(c, w.movesOf(w.selected))
	}
	for _, u := range append(w.army(blue), w.army(red)...) {
		w.drawUnit(c, u, inSight)
	}
	if b := w.blow; b != nil {
		from, to := w.camera.Center(b.from), w.camera.Center(b.to)
		c.Line(from, to, view.Stroke{Color: gold, Width: 4, Glow: 8})
		c.Dot(to, 0.4, gold)
		c.Text(to, fmt.Sprint(-b.damage), view.TextStyle{Color: night, Size: 0.45 * w.camera.Zoom(), Align: view.AlignCenter, Bold: true})
	}
}

func describe(u *unit) string {
	return fmt.Sprintf("%s: health %d, hits %d, range %d", u.name, u.health, u.damage, u.reach)
}

func (w *window) drawMoves(c view.Canvas, moves *search.Range) {
	for _, to := range moves.Cells()[1:] {
		ink := view.Fade(white, 0.3)
		if w.inZone(red, to) {
			ink = view.Fade(gold, 0.7)
		}
		c.FillCell(to.X, to.Y, ink)
		c.OutlineCell(to.X, to.Y, view.Stroke{Color: night, Width: 2})
	}
	if cost, ok := moves.Cost(w.aim); ok && cost > 0 {
		c.Route(moves.Path(nil, w.aim), view.Stroke{Color: white, Width: 4})
		c.Dot(w.camera.Center(w.aim), 0.36, white)
		c.Text(w.camera.Center(w.aim), fmt.Sprint(cost.Float64(), "/", movePoints), view.TextStyle{Color: night, Size: 14, Align: view.AlignCenter, Bold: true})
	}
}

func (w *window) drawUnit(c view.Canvas, u *unit, inSight func(search.Cell) bool) {
	cell, at := u.at, w.camera.Center(u.at)
	if step := w.frame / framesPerStep; u == w.walker && step+1 < len(w.walk) {
		cell, at = w.walk[step], w.camera.Center(w.walk[step])
		at = at.Add(w.camera.Center(w.walk[step+1]).Sub(at).Mul(float64(w.frame%framesPerStep) / framesPerStep))
	}
	if !inSight(cell) {
		return
	}
	ink := sideInks[u.side]
	if u.side == blue && u.moved {
		ink = view.Mix(ink, night, 0.5)
	}
	c.Dot(at, 0.4, ink)
	if s := w.selected; u == s || s != nil && u.side == red && w.canStrike(s, s.at, u) {
		c.Circle(at, 0.43, view.Stroke{Color: white, Width: 3, Glow: 6})
	}
	c.Text(at, fmt.Sprint(u.name[:1], u.health), view.TextStyle{Color: white, Size: 0.38 * w.camera.Zoom(), Align: view.AlignCenter, Bold: true})
}
