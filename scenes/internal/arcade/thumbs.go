package arcade

import (
	"github.com/hud-asteroids/engine/scenes/internal/arcade/hud"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// The rings of the stick, in HUD pixels from its middle: beyond the first it turns, and beyond the second it thrusts.
const stickRest, stickThrust, stickRim = 8, 42, 70

// readThumbs returns what the on-screen controls ask for.
func (p *play) readThumbs() (c asteroids.Controls) {
	in, layout := p.host.Input, p.layOut()
	if press, held := in.Claim(layout.Stick); held {
		if lean := press.At.Sub(layout.Stick.Center()); lean.Len() > stickRest {
			c.Aim, c.Thrust = direction(lean), lean.Len() > stickThrust
		}
	}
	// The frame of a release does not count, or one tap would be two shots.
	fire, firing := in.Claim(layout.Fire)
	bomb, _ := in.Claim(layout.Bomb)
	c.Fire, c.Bomb = firing && !fire.Ended, bomb.Began
	return c
}

// drawControls draws the buttons of a game under way, and either the controls for the thumbs or hints of the keys.
func (p *play) drawControls(canvas view.Canvas, layout hud.Layout) {
	u, state := p.host.UI, p.game.State()
	p.host.SoundButton(canvas, layout.Sound)
	if u.Icon(layout.Pause, "Pause", ui.PauseIcon) && !state.Over {
		p.showMenu(pauseDialog)
	}
	if !p.host.Input.Touch {
		if !layout.Brief && !p.overlay.On {
			drawKeyHints(canvas)
		}
		return
	}
	if u.Choice(layout.Auto, "AUTO", state.Pilot != asteroids.Manual) {
		p.switchPilot()
	}
	u.Hold(layout.Bomb, "BOMB")
	canvas.Button(nil, layout.Bomb, "BOMB", state.Energy >= asteroids.BombCost)
	_, firing := u.Hold(layout.Fire, "FIRE")
	canvas.Button(nil, layout.Fire, "", firing)
	ui.Write(canvas, layout.Fire, "FIRE", ui.Aligned(ui.Tinted(ui.Title, theme.Cyan), view.AlignCenter))

	hub, lean := layout.Stick.Center(), view.Point{}
	if press, held := u.Hold(layout.Stick, "Stick"); held {
		lean = press.At.Sub(hub)
	}
	rim := view.Stroke{Color: theme.Border, Width: 2}
	if lean.Len() > stickThrust {
		rim.Color, rim.Glow = theme.Orange, 8
	}
	const knobRadius = 20
	knob := hub.Add(lean.Mul(min(1, (stickRim-knobRadius/2)/max(lean.Len(), 1))))
	canvas.Dot(hub, stickRim, theme.Control)
	canvas.Circle(hub, stickRim, rim)
	canvas.Circle(hub, stickThrust, view.Stroke{Color: theme.Faint})
	for words, down := range map[string]float64{"THRUST": -55, "TURN": -29} {
		canvas.Text(hub.Add(view.Pt(0, down)), words, view.TextStyle{Color: theme.Dim, Size: 11, Align: view.AlignCenter})
	}
	canvas.Dot(knob, knobRadius, view.Mix(theme.Control, theme.Cyan, 0.25))
	canvas.Circle(knob, knobRadius, view.Stroke{Color: theme.Cyan, Width: 1.5, Glow: 6})
}
