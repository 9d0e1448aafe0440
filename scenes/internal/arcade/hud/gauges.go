package hud

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/hud-asteroids/engine/scenes/internal/arcade/neon"
	"github.com/hud-asteroids/engine/scenes/internal/arcade/stage"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

var status = view.TextStyle{Size: 12, Spacing: 2, Bold: true}

func threatColor(share float64) color.NRGBA {
	return view.Mix(view.Mix(theme.Green, theme.Yellow, 2*share), theme.Red, 2.4*share-1.1)
}

// drawThreat is a dial of the danger field's value under the ship.
func (h *HUD) drawThreat(r view.Rect) {
	const marks, radius, from, sweep = 32, 76, 0.8 * math.Pi, 1.4 * math.Pi
	c, hub := h.canvas, view.Pt(r.Center().X, r.Y+radius+6)
	for i := range marks {
		share := (float64(i) + 0.5) / marks
		pen := view.Stroke{Color: theme.Border, Width: 3}
		if share <= h.threat {
			pen.Color, pen.Glow = threatColor(share), 7
		}
		c.Line(hub.Add(view.Polar(radius-13, from+sweep*share)), hub.Add(view.Polar(radius, from+sweep*share)), pen)
	}
	c.Arc(hub, radius-22, from, from+sweep, view.Stroke{Color: theme.Border})

	reading, word := h.threatReading()
	hue := threatColor(h.threatNow())
	neon.Style{Color: hue, Height: 30, Align: view.AlignCenter}.Write(c, hub.Sub(view.Pt(0, 8)), reading)
	c.Text(hub.Add(view.Pt(0, 26)), "steps clear", ui.Aligned(ui.Note, view.AlignCenter))
	c.Text(view.Pt(hub.X, r.Y+r.H-6), word, ui.Aligned(ui.Tinted(status, hue), view.AlignCenter))
}

func (h *HUD) threatReading() (steps, word string) {
	switch n, near := h.stepsFromDanger(); {
	case !near:
		return strconv.Itoa(asteroids.DangerRange) + "+", "CLEAR"
	case n <= 3:
		return strconv.Itoa(n), "DANGER"
	case n <= 6:
		return strconv.Itoa(n), "CAUTION"
	default:
		return strconv.Itoa(n), "CLEAR"
	}
}

func (h *HUD) pilotReading() (word string, hue color.NRGBA) {
	ship, _ := systems.First(h.game.Engine(), asteroids.Ship)
	if h.game.State().Pilot != asteroids.Manual {
		return "AUTOPILOT", theme.Green
	}
	if _, planned := h.game.Engine().Route(ship); planned {
		return "ON COURSE", theme.Green
	}
	return "MANUAL", theme.Text
}

// bar draws a row of segments, lit up to a share.
func (h *HUD) bar(r view.Rect, segments int, share float64, hue color.NRGBA) {
	const gap = 3
	pitch := (r.W + gap) / float64(segments)
	for i := range segments {
		segment := view.Rect{X: r.X + float64(i)*pitch, Y: r.Y, W: pitch - gap, H: r.H}
		lit := share*float64(segments) - float64(i)
		if lit > 0.5 {
			h.canvas.Glow(segment.Center(), r.H+6, view.Fade(hue, 0.3))
		}
		h.canvas.Fill(segment, 1, view.Mix(theme.Control, hue, lit))
	}
}

func (h *HUD) drawEnergy(r view.Rect) {
	c, energy := h.canvas, h.game.State().Energy
	neon.Style{Color: theme.Yellow, Height: 26}.Write(c, view.Pt(r.X+2, r.Y+18), fmt.Sprintf("%.0f", h.energy))
	c.Text(view.Pt(r.X+r.W, r.Y+26), "of "+strconv.Itoa(asteroids.MaxEnergy), ui.Aligned(ui.Note, view.AlignRight))
	h.bar(view.Rect{X: r.X, Y: r.Y + 50, W: r.W, H: 20}, 20, h.energy/asteroids.MaxEnergy, theme.Yellow)

	y := r.Y + 108
	for i := range asteroids.MaxEnergy / asteroids.BombCost {
		at, charge := view.Pt(r.X+13+34*float64(i), y), h.energy/asteroids.BombCost-float64(i)
		c.Circle(at, 12, view.Stroke{Color: theme.Border, Width: 2})
		if energy >= (i+1)*asteroids.BombCost {
			c.Circle(at, 12, view.Stroke{Color: theme.Cyan, Width: 2, Glow: 9})
			c.Glow(at, 14, theme.Cyan)
			c.Dot(at, 4, theme.White)
		} else if charge > 0.01 {
			c.Arc(at, 12, -math.Pi/2, (2*min(charge, 1)-0.5)*math.Pi, view.Stroke{Color: theme.Dim, Width: 2})
		}
	}
	word, hue := "CHARGING", theme.Faint
	if energy >= asteroids.BombCost {
		word, hue = "READY", theme.Cyan
	}
	c.Text(view.Pt(r.X+r.W, y-8), "Bomb", ui.Aligned(ui.Note, view.AlignRight))
	c.Text(view.Pt(r.X+r.W, y+9), word, ui.Aligned(ui.Tinted(status, hue), view.AlignRight))
}

func (h *HUD) drawSystems(r view.Rect) {
	const longest = 6 * systems.TicksPerSecond
	var ship asteroids.ShipData
	if _, data := systems.First(h.game.Engine(), asteroids.Ship); data != nil {
		ship = *data
	}
	timer := func(down float64, name string, ticks int, kind asteroids.PickupKind) {
		value, hue := "off", theme.Faint
		if ticks > 0 {
			value, hue = fmt.Sprintf("%.1f s", float64(ticks)/systems.TicksPerSecond), stage.PickupColor(kind)
		}
		h.row(r, down, name, value, hue)
		h.bar(view.Rect{X: r.X, Y: r.Y + down + 13, W: r.W, H: 7}, 12, float64(ticks)/longest, hue)
	}
	timer(10, "Shield", ship.Shield, asteroids.ShieldPickup)
	timer(56, "Triple fire", ship.Spread, asteroids.SpreadPickup)

	rocks := 0
	for range systems.All(h.game.Engine(), asteroids.Asteroid) {
		rocks++
	}
	h.row(r, 104, "Asteroids left", strconv.Itoa(rocks), theme.Text)
	h.row(r, 124, "Blocks collected", strconv.Itoa(h.game.State().Pickups), theme.Text)
}

func (h *HUD) drawTarget(r view.Rect) {
	c, e := h.canvas, h.game.Engine()
	portrait := view.Rect{X: r.X, Y: r.Y + 2, W: 66, H: 66}
	x := portrait.X + portrait.W + 16
	var rock *asteroids.AsteroidData
	_, ship := systems.First(e, asteroids.Ship)
	if ship != nil {
		rock = systems.Get(e, asteroids.Asteroid, ship.Locked)
	}
	if rock == nil {
		h.ui.Brackets(portrait, 9, view.Stroke{Color: theme.Border, Width: 1.5})
		c.Text(view.Pt(x, portrait.Center().Y), "NO LOCK", ui.Tinted(status, theme.Faint))
		return
	}
	h.ui.Brackets(portrait, 9, view.Stroke{Color: theme.Red, Width: 1.5, Glow: 6})
	stage.Rock(c, stage.Pose{At: portrait.Center(), Radius: 14 + 5*float64(rock.Size), Angle: h.now / 60},
		stage.RockLook{AsteroidData: *rock, Seed: uint64(ship.Locked), Throb: 0.5})
	c.Text(view.Pt(x, r.Y+10), rockName(*rock), ui.Tinted(status, stage.RockColor(rock.Kind)))
	steps, digits := strconv.Itoa(ship.LockedSteps), neon.Style{Color: theme.White, Height: 22}
	digits.Write(c, view.Pt(x+1, r.Y+48), steps)
	c.Text(view.Pt(x+digits.Width(steps)+10, r.Y+54), "steps", ui.Note)
}

func rockName(rock asteroids.AsteroidData) string {
	switch {
	case rock.Kind == asteroids.Hunter:
		return "HUNTER"
	case rock.Kind == asteroids.Volatile:
		return "VOLATILE"
	case rock.Size == asteroids.Small:
		return "SMALL"
	case rock.Size == asteroids.Medium:
		return "MEDIUM"
	default:
		return "LARGE"
	}
}

// drawRoute says who is flying, and how the engine's route cache is doing.
func (h *HUD) drawRoute(r view.Rect) {
	c, e, pilot := h.canvas, h.game.Engine(), h.game.State().Pilot
	ship, _ := systems.First(e, asteroids.Ship)
	route, planned := e.Route(ship)
	word, hue := h.pilotReading()
	neon.Style{Color: hue, Height: 16}.Write(c, view.Pt(r.X+1, r.Y+14), word)

	lines := [...]struct{ name, value string }{{"Pilot", pilot.String()}, {"Route", "none"}, {"Steps planned", "–"}, {"Reason", "–"}}
	if planned {
		lines[1].value, lines[2].value = route.Status.String(), strconv.Itoa(max(len(h.route)-1, 0))
		lines[3].value = strings.ReplaceAll(route.Reason.String(), "-", " ")
	}
	for i, line := range lines {
		h.row(r, 48+21*float64(i), line.name, line.value, hue)
	}

	stats := e.Stats()
	cached := float64(stats.CacheHits) / float64(max(stats.CacheHits+stats.Searches, 1))
	h.row(r, 146, "Searches", strconv.Itoa(stats.Searches), theme.Text)
	h.row(r, 167, "Cache hits", fmt.Sprintf("%.0f%%", 100*cached), theme.Text)
	h.bar(view.Rect{X: r.X, Y: r.Y + 181, W: r.W, H: 7}, 12, cached, theme.Green)
}
