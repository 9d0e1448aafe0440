package view

import "math"

const zoomPerNotch = 1.25

// Steer pans and zooms the camera by what a pointer does in its viewport: the wheel, a drag with the right or middle
// button, and a pinch or drag with two fingers. With dragPans, a drag with the left button or one finger pans too.
// Leave that off where such a drag paints or selects. It reports whether there was such a gesture.
func (c *Camera) Steer(p *Pointer, dragPans bool) bool {
	switch first, second := p.onMap(); {
	case second != nil && c.viewport.Contains(first.From):
		before, now := first.before.Add(second.before).Mul(0.5), first.At.Add(second.At).Mul(0.5)
		c.ZoomAt(before, max(first.At.Sub(second.At).Len(), tapSlop)/max(first.before.Sub(second.before).Len(), tapSlop))
		c.Pan(now.Sub(before))
	case first != nil && (dragPans && first.Dragged || first.pinches) && c.viewport.Contains(first.From):
		c.Pan(first.At.Sub(first.before))
	case p.last.Wheel != 0 && c.viewport.Contains(p.At):
		c.Pan(p.panned)
		c.ZoomAt(p.At, math.Pow(zoomPerNotch, clamp(p.last.Wheel, -mostNotches, mostNotches)))
	case p.panned != (Point{}) && p.panOwner == (Rect{}) && c.viewport.Contains(p.panPress.From):
		c.Pan(p.panned)
	default:
		return false
	}
	return true
}
