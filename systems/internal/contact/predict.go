package contact

import "github.com/hud-asteroids/engine/systems/internal/geom"

// extent is the box round some places.
type extent struct{ low, high vec }

func (e *extent) include(at vec) {
	e.low, e.high = vec{X: min(e.low.X, at.X), Y: min(e.low.Y, at.Y)}, vec{X: max(e.high.X, at.X), Y: max(e.high.Y, at.Y)}
}

// Predict drifts a body for some ticks, off walls as Drift would. It returns a shape and a
// place that cover the whole trip, and the state at the end. A trip is followed for no more than
// the map's width and height together, so that the map bounds the cost however many the ticks.
func (c *Contacts) Predict(b *body, at, velocity vec, ticks int) (sweep shape, middle, end, endVelocity vec) {
	covered := extent{at, at}
	left := min(fixed(c.occ.Width+c.occ.Height)*one, geom.MaxSpeed)
	for ticks > 0 && left > 0 && velocity != (vec{}) {
		// The ticks before the next wall are taken as one.
		stride := fixed(max(min(ticks, int(left/geom.Span(velocity))), 1))
		k := newCourse(b, at, vec{X: velocity.X * stride, Y: velocity.Y * stride})
		hit, hits := c.nextWall(b, &k)
		if hits && stride > 1 {
			stride = max(stride.Mul(hit.time), 1)
			k = newCourse(b, at, vec{X: velocity.X * stride, Y: velocity.Y * stride})
			hit, hits = c.nextWall(b, &k)
		}
		for ; hits && stride == 1; hit, hits = c.nextWall(b, &k) {
			k.turn(hit, vec{})
			covered.include(k.From)
			velocity, left = k.velocity, left-one/4
		}
		left -= geom.Span(k.At(one).Sub(at))
		at, ticks = k.At(one), ticks-int(stride)
		covered.include(at)
	}
	sweep, middle = geom.Swept(b.Shape, covered.low, covered.high.Sub(covered.low))
	return geom.LimitShape(sweep), c.occ.Confine(middle), c.occ.Confine(at), velocity
}
