package contact

import "github.com/hud-asteroids/engine/systems/internal/geom"

// hair is the most that rounding leaves two bodies overlapping by.
const hair = one / 1024

// shrunk returns a shape less a hair all round.
func shrunk(s shape) shape {
	rest := max(hair-s.Radius, 0)
	return shape{Half: vec{X: max(s.Half.X-rest, 0), Y: max(s.Half.Y-rest, 0)}, Radius: max(s.Radius-hair, 0)}
}

// nudge frees a body that is only a hair inside, if there is room close by. In a jam there is
// none, and to throw the body clear would be far worse. It then gives half way to each of its
// neighbours, which passes the squeeze on to the edge of the jam, and keeps out of the walls.
// It is false for a body that is a hair too wide for its place between walls.
func (c *Contacts) nudge(b *body) (vec, bool) {
	e := &c.escape
	e.sides, e.anchor = e.sides[:0], vec{}
	if push, ok := c.leastPush(b, 16*hair); ok {
		return push, true
	}
	var push vec
	for _, k := range e.covers {
		if offset := geom.Reverse(k.middle); geom.Inside(k.touch, offset) {
			push = push.Add(geom.Resize(geom.Normal(k.touch, offset, vec{}), min(depthIn(k.touch, offset), hair)/2+2))
		}
	}
	eased := *b
	eased.At, eased.StoppedBy = b.At.Add(push), walls
	if b.StoppedBy&walls == 0 || !c.inWall(b.Shape, eased.At) {
		return push, true
	}
	back, ok := c.leastPush(&eased, 16*hair)
	return push.Add(back), ok
}

// depthIn returns how far an offset is inside a shape.
func depthIn(s shape, offset vec) fixed {
	beyond := vec{X: offset.X.Abs() - s.Half.X, Y: offset.Y.Abs() - s.Half.Y}
	if beyond.X > 0 && beyond.Y > 0 {
		return s.Radius - beyond.Length()
	}
	return s.Radius - max(beyond.X, beyond.Y)
}
