// Package hud draws the instruments round an asteroids game. It only reads the engine.
package hud

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/arcade/neon"
	"github.com/hud-asteroids/engine/scenes/internal/arcade/stage"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// HUD is the instruments of one game.
type HUD struct {
	game  *asteroids.Game
	ui    *ui.UI
	level string
	best  int

	// The needles, which trail what they measure.
	score, energy, threat float64
	waveBegan             int // at this tick

	canvas view.Canvas   // while drawing
	now    float64       // in ticks, likewise
	route  []search.Cell // likewise: the ship's, without its waits
}

// New returns the instruments of a game on a named level, with the score to beat.
func New(game *asteroids.Game, controls *ui.UI, level string, best int) *HUD {
	h := &HUD{game: game, ui: controls, level: level, best: best}
	if game.Engine().Ticks() > 0 { // it goes on from a snapshot
		h.score, h.energy, h.waveBegan = float64(game.State().Score), float64(game.State().Energy), math.MinInt32
		h.threat = h.threatNow()
	}
	return h
}

// Step follows one tick of the engine.
func (h *HUD) Step() {
	const ease = 0.18
	e, state := h.game.Engine(), h.game.State()
	h.score += (float64(state.Score) - h.score) * ease
	h.energy += (float64(state.Energy) - h.energy) * ease
	h.threat += (h.threatNow() - h.threat) * ease
	if len(systems.Events[asteroids.WaveBegan](e)) > 0 {
		h.waveBegan = e.Ticks()
	}
}

// threatNow is where the threat's needle is heading: from 0 with nothing near, to 1 beside an asteroid.
func (h *HUD) threatNow() float64 {
	if steps, near := h.stepsFromDanger(); near {
		return 1 - float64(steps-1)/asteroids.DangerRange
	}
	return 0
}

// stepsFromDanger reads the danger field under the ship.
func (h *HUD) stepsFromDanger() (steps int, near bool) {
	e := h.game.Engine()
	ship, _ := systems.First(e, asteroids.Ship)
	at := systems.Get(e, components.Position, ship)
	if at == nil {
		return 0, false
	}
	steps = e.Danger().Distance(at.Cell().X, at.Cell().Y)
	return steps, steps != search.Unreached
}

// Draw paints the instruments round a stage that has been drawn. With clearLeft a full HUD leaves its top left free.
func (h *HUD) Draw(canvas view.Canvas, layout Layout, world *stage.Stage, fraction float64, clearLeft bool) {
	h.canvas, h.now = canvas, float64(h.game.Engine().Ticks())+fraction
	ship, _ := systems.First(h.game.Engine(), asteroids.Ship)
	h.route = slices.Compact(h.game.Engine().AppendRoute(h.route[:0], ship))
	field, frame := layout.Field, world.Camera.Frame()
	alarm := view.Mix(theme.Cyan, theme.Red, 12*h.threat-8.3)
	canvas.Box(frame.Inset(-1), view.Stroke{Color: view.Mix(theme.Border, alarm, 0.2), Glow: 6})
	h.ui.Brackets(frame.Inset(-1), 22, view.Stroke{Color: alarm, Width: 2, Glow: 10})
	if layout.Brief {
		h.drawBriefBar(layout.bar)
		h.drawBriefGauges(layout.gauges)
		h.drawRadar(layout.radar, world)
		return
	}
	h.drawTopBar(field)

	// The panels keep to the size that they have in the smallest window.
	const height = 600
	left := view.Rect{X: gutter, Y: field.Center().Y - height/2, W: sideRoom - 2*gutter}
	right := left
	right.X += field.X + field.W
	if clearLeft {
		left.Y += height - 180
	} else {
		h.drawThreat(h.panel(&left, 208, "THREAT"))
		h.drawSystems(h.panel(&left, 180, "SYSTEMS"))
	}
	h.drawEnergy(h.panel(&left, 180, "ENERGY"))
	h.drawRadar(h.panel(&right, 208, "RADAR").Inset(-3), world)
	h.drawTarget(h.panel(&right, 120, "TARGET"))
	h.drawRoute(h.panel(&right, 240, "ROUTE"))
}

// panel draws a titled plate at the top of a column, moves the column down past it, and returns the room inside.
func (h *HUD) panel(column *view.Rect, height float64, title string) view.Rect {
	plate := view.Rect{X: column.X, Y: column.Y, W: column.W, H: height}
	column.Y += height + gutter
	h.ui.Panel(plate)
	h.canvas.Text(view.Pt(plate.X+padding, plate.Y+18), title, ui.Heading)
	return view.Rect{X: plate.X + padding, Y: plate.Y + 34, W: plate.W - 2*padding, H: height - 34 - padding}
}

// row writes a name on the left of a panel and its value on the right, some way down.
func (h *HUD) row(r view.Rect, down float64, name, value string, hue color.NRGBA) {
	h.canvas.Text(view.Pt(r.X, r.Y+down), name, ui.Note)
	h.canvas.Text(view.Pt(r.X+r.W, r.Y+down), value, view.TextStyle{Color: hue, Size: 12, Bold: true, Align: view.AlignRight})
}

func (h *HUD) drawTopBar(field view.Rect) {
	c, state := h.canvas, h.game.State()
	y, right := field.Y-29, field.X+field.W
	neon.Style{Color: theme.Cyan, Height: 24}.Write(c, view.Pt(field.X+2, y), fmt.Sprintf("%06.0f", h.score))
	c.Text(view.Pt(gutter, y-8), "HIGH SCORE", ui.Heading)
	c.Text(view.Pt(gutter, y+9), fmt.Sprintf("%06d", max(h.best, int(math.Round(h.score)))), view.TextStyle{Color: theme.Text, Size: 15, Spacing: 2, Bold: true})
	neon.Style{Color: theme.Magenta, Height: 18, Align: view.AlignCenter}.Write(c, view.Pt(field.Center().X, y), "WAVE "+strconv.Itoa(state.Wave))

	h.drawLives(view.Pt(right, y+1), 11, 6)

	edge, name := right+sideRoom-gutter, ui.Shorten(strings.ToUpper(h.level), 16)
	c.Text(view.Pt(edge, y-8), "LEVEL", ui.Aligned(ui.Heading, view.AlignRight))
	c.Text(view.Pt(edge, y+9), name, view.TextStyle{Color: theme.Text, Size: 15, Spacing: 2, Bold: true, Align: view.AlignRight})
}

// drawLives draws ships of some radius leftward from a point, and counts those that there is no room for.
func (h *HUD) drawLives(at view.Point, radius float64, room int) {
	lives, pitch := h.game.State().Lives, 2.5*radius
	for i := range min(lives, room) {
		stage.Ship(h.canvas, stage.Pose{At: at.Sub(view.Pt(radius+1+pitch*float64(i), 0)), Radius: radius, Angle: -math.Pi / 2}, theme.Cyan)
	}
	if lives > room {
		h.canvas.Text(at.Sub(view.Pt(pitch*float64(room)+4, 0)), fmt.Sprint("+", lives-room), ui.Aligned(ui.Body, view.AlignRight))
	}
}

// DrawBanner announces a wave that has just begun.
func (h *HUD) DrawBanner(canvas view.Canvas, field view.Rect) {
	const ticks = 110
	age := h.now - float64(h.waveBegan)
	if age >= ticks {
		return
	}
	opacity := min(age/12, (ticks-age)/30, 1)
	at := view.Pt(field.Center().X, field.Y+field.H/4)
	style := neon.Style{Color: view.Fade(theme.Magenta, opacity), Height: 44, Align: view.AlignCenter, Slant: 0.15}
	style.Write(canvas, at, "WAVE "+strconv.Itoa(h.game.State().Wave))
	reach := view.Pt(60+140*math.Sqrt(age/ticks), 0)
	at.Y += 42
	canvas.Line(at.Sub(reach), at.Add(reach), view.Stroke{Color: view.Fade(theme.Cyan, opacity), Width: 1.5, Glow: 9})
}
