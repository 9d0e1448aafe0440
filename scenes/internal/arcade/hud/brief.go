package hud

import (
	"fmt"
	"strconv"

	"github.com/hud-asteroids/engine/scenes/internal/arcade/neon"
	"github.com/hud-asteroids/engine/scenes/internal/arcade/stage"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

func (h *HUD) drawBriefBar(r view.Rect) {
	neon.Style{Color: theme.Cyan, Height: 18}.Write(h.canvas, view.Pt(r.X+4, r.Y+14), fmt.Sprintf("%06.0f", h.score))
	h.canvas.Text(view.Pt(r.X+2, r.Y+36), "WAVE "+strconv.Itoa(h.game.State().Wave), ui.Tinted(status, theme.Magenta))
	h.drawLives(view.Pt(r.X+r.W, r.Center().Y), 9, 4)
}

func (h *HUD) drawBriefGauges(r view.Rect) {
	h.row(r, 7, "Energy", fmt.Sprintf("%.0f", h.energy), theme.Yellow)
	h.bar(view.Rect{X: r.X, Y: r.Y + 18, W: r.W, H: 8}, 10, h.energy/asteroids.MaxEnergy, theme.Yellow)
	_, threat := h.threatReading()
	h.row(r, 42, "Threat", threat, threatColor(h.threatNow()))
	pilot, hue := h.pilotReading()
	h.row(r, 61, "Pilot", pilot, hue)

	seconds := func(ticks int) string { return fmt.Sprintf("%.1f s", float64(ticks)/systems.TicksPerSecond) }
	if _, ship := systems.First(h.game.Engine(), asteroids.Ship); ship != nil && ship.Shield > 0 {
		h.row(r, 80, "Shield", seconds(ship.Shield), stage.PickupColor(asteroids.ShieldPickup))
	} else if ship != nil && ship.Spread > 0 {
		h.row(r, 80, "Triple fire", seconds(ship.Spread), stage.PickupColor(asteroids.SpreadPickup))
	}
}
