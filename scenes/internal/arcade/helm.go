package arcade

import (
	"cmp"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

var (
	thrustKey = input.Keys(ebiten.KeyArrowUp).OrPad(ebiten.StandardGamepadButtonLeftTop, ebiten.StandardGamepadButtonFrontBottomLeft)
	fireKey   = input.Keys(ebiten.KeySpace).OrPad(ebiten.StandardGamepadButtonRightBottom, ebiten.StandardGamepadButtonFrontBottomRight)
	bombKey   = input.Action{
		Keys:  []ebiten.Key{ebiten.KeyB},
		Mouse: []ebiten.MouseButton{ebiten.MouseButtonMiddle},
		Pad:   []ebiten.StandardGamepadButton{ebiten.StandardGamepadButtonRightLeft, ebiten.StandardGamepadButtonFrontTopRight},
	}
	autopilotKey = input.Keys(ebiten.KeyA).OrPad(ebiten.StandardGamepadButtonRightTop)
	pauseKey     = input.Keys(ebiten.KeyP, ebiten.KeyEscape).OrPad(ebiten.StandardGamepadButtonCenterRight)
	stepKey      = input.Keys(ebiten.KeyPeriod, ebiten.KeyComma)
	helpKey      = input.Keys(ebiten.KeyH, ebiten.KeyF1).OrPad(ebiten.StandardGamepadButtonCenterLeft)
)

// helm turns frames of input into ticks of controls. A frame may have no tick, so a press is kept until one has seen it.
type helm struct {
	held, tapped asteroids.Controls
}

// read takes in a frame, given the way from the ship to the mouse, and what the thumbs ask for.
func (h *helm) read(in *input.State, towardCursor view.Point, thumbs asteroids.Controls) {
	h.held = either(controlsOf(in.Held, in.AimStick, towardCursor), thumbs)
	pressed := either(controlsOf(in.Pressed, view.Point{}, towardCursor), thumbs)
	h.tapped = either(pressed, h.tapped)
}

func controlsOf(asked func(input.Action) bool, stick, towardCursor view.Point) asteroids.Controls {
	const deadZone = 0.5
	c := asteroids.Controls{Thrust: asked(thrustKey), Fire: asked(fireKey), Bomb: asked(bombKey)}
	if asked(input.Left) {
		c.Turn--
	}
	if asked(input.Right) {
		c.Turn++
	}
	if asked(input.RightClick) {
		c.Aim, c.Fire = direction(towardCursor), true
	} else if stick.Len() > deadZone {
		c.Aim, c.Fire = direction(stick), true
	}
	return c
}

func direction(p view.Point) components.Vec {
	p = p.Mul(float64(components.One) / max(p.Len(), 1))
	return components.Vec{X: components.Fixed(p.X), Y: components.Fixed(p.Y)}
}

// either joins two sets of controls. Where they disagree, the first wins.
func either(a, b asteroids.Controls) asteroids.Controls {
	return asteroids.Controls{
		Turn: cmp.Or(a.Turn, b.Turn), Aim: cmp.Or(a.Aim, b.Aim),
		Thrust: a.Thrust || b.Thrust, Fire: a.Fire || b.Fire, Bomb: a.Bomb || b.Bomb,
	}
}

// controls returns those of the next tick.
func (h *helm) controls() asteroids.Controls { return either(h.held, h.tapped) }

// obeyed forgets the presses that a tick has seen. One of the trigger waits for the gun to reload.
func (h *helm) obeyed(fired bool) { h.tapped = asteroids.Controls{Fire: h.tapped.Fire && !fired} }
