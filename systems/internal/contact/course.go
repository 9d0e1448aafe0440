package contact

import "github.com/hud-asteroids/engine/systems/internal/geom"

const (
	// After maxBounces in one tick a body slides for the rest of it, which gets it along a
	// corridor that it fits exactly. After maxTurns it is wedged, and stands.
	maxBounces, maxTurns = 8, 16
	// A slider is known to be wedged sooner, from so many turns that got it nowhere.
	maxStalls = 4
)

// course is a drifting body part of the way through its tick.
type course struct {
	leg               // the one that it is on, which runs to the end of the tick
	velocity      vec // for the next tick
	bounces       bool
	turns, stalls int32
}

func newCourse(b *body, from, velocity vec) course {
	return course{leg: leg{From: from, Velocity: velocity, End: one}, velocity: velocity, bounces: b.Bounces}
}

// turn ends the leg at an impact with something that has a velocity of its own, and returns it.
// Nothing gains speed: a bouncer is mirrored, and a slider at most keeps pace with what recedes.
func (k *course) turn(hit impact, other vec) (ended leg) {
	deflected := func(v vec, bounces bool) vec {
		inward, pace := geom.Dot(v, hit.normal), min(geom.Dot(other, hit.normal), 0)
		switch {
		case inward >= pace:
			return v
		case bounces:
			return geom.Deflect(v, hit.normal, -inward)
		}
		if v = geom.Deflect(v, hit.normal, pace); pace == 0 && geom.Span(v) <= 2 {
			return vec{} // all that is left is rounding
		}
		return v
	}
	ended = k.leg
	ended.End = hit.time
	k.turns++
	k.leg = leg{From: k.At(hit.time), Velocity: deflected(k.Velocity, k.bounces && k.turns <= maxBounces), Start: hit.time, End: one}
	k.velocity = deflected(k.velocity, k.bounces)
	if !k.bounces && geom.Span(k.From.Sub(ended.From)) < hair {
		k.stalls++
	}
	if k.turns == maxTurns || k.stalls == maxStalls {
		k.Velocity = vec{}
	}
	return ended
}

// nextWall returns a course's next impact with a wall that stops its body.
func (c *Contacts) nextWall(b *body, k *course) (impact, bool) {
	if b.StoppedBy&walls == 0 || k.Velocity == (vec{}) {
		return impact{}, false
	}
	return c.firstWall(b.Shape, k.leg, true)
}
