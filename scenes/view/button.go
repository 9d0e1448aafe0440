package view

import "slices"

// FingerSize is the least side of a control that a finger can hit, in the HUD pixels of a compact [Screen].
const FingerSize = 44

var buttonFace, buttonInk = rgb(0x131b38), rgb(0xd5e0ff)

// Button draws a button on the HUD, lit if it is switched on or chosen. [Pointer.Clicked] on the same area makes it
// work. It brightens under the pointer, which may be nil.
func (c Canvas) Button(p *Pointer, area Rect, label string, lit bool) {
	c = c.HUD()
	face, style := buttonFace, TextStyle{Color: buttonInk, Size: 12, Align: AlignCenter}
	if lit {
		face, style.Color = Mix(buttonFace, accent, 0.2), rgb(0xffffff)
	} else if p != nil && p.over(area) {
		face, style.Color = rule, rgb(0xffffff)
	}
	if area.H >= FingerSize {
		style.Size = 13
	}
	c.Fill(area, 2, face)
	if lit {
		c.Box(area.Inset(0.5), Stroke{Color: accent, Glow: 6})
	}
	if label != "" {
		c.Text(area.Center(), label, style)
	}
}

// over reports whether a control is being pressed, or has an idle mouse on it.
func (p *Pointer) over(area Rect) bool {
	if len(p.contacts) == 0 {
		return !p.Touch && area.Contains(p.At)
	}
	return slices.ContainsFunc(p.contacts, func(c contact) bool { return c.owner == area && area.Contains(c.At) })
}
