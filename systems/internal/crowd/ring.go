package crowd

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Chasers whose quarries lead back to themselves could go round a pillar for ever. So one follower of such a ring, its anchor,
// stands once it has long gained nothing, until the rest have come up to it. Then it goes on, unless that too has gained nothing.
const (
	// fruitlessMoves is how often the anchor's quarry may move, with nothing gained, before a wait.
	fruitlessMoves = 12
	// A ring has come up once none of it has moved for quietTicks. After restTicks only something from outside can stir it.
	quietTicks, restTicks = store.TicksPerSecond / 2, 2 * stallTicks
)

// ring is an anchor's progress.
type ring struct {
	nearest         uint16 // the fewest steps that its quarry has been away, plus 1
	fruitless       uint8
	retried, gaveUp bool   // since it was that near
	rested          bool   // it had arrived or given up on the last tick
	goalSum, places uint32 // digests of where its quarry was last seen, and the whole ring
	quiet           int32  // ticks since any of them moved
}

// waitsForRing reports whether an anchor is to stand on this tick.
func (cr *Followers) waitsForRing(v *visit, a *agent, f *flow, r *ring) bool {
	anchor, places := cr.occ.RingOf(v.entity)
	if anchor == donburi.Null {
		*r = ring{}
		return false
	}
	steps := min(a.hint.steps, farAway-1) + 1
	if r.nearest == 0 || r.rested && (cr.groundChanged || places != r.places && r.quiet == restTicks || steps < r.nearest) {
		*r = ring{nearest: steps, goalSum: f.goalSum}
	}
	if r.quiet = min(r.quiet+1, restTicks); places != r.places {
		r.places, r.quiet = places, 0
	}
	if steps < r.nearest {
		r.nearest, r.retried = steps, false
		r.fruitless *= store.Bit(r.fruitless == fruitlessMoves) // a wait goes on
	}
	switch {
	case f.goalSum != r.goalSum:
		r.goalSum, r.fruitless = f.goalSum, min(r.fruitless, fruitlessMoves-1)+1
	case r.fruitless < fruitlessMoves || r.quiet < quietTicks:
	case r.retried:
		r.gaveUp = true
	default:
		r.retried, r.fruitless = true, 0
	}
	r.rested = r.gaveUp || a.rests()
	return r.fruitless == fruitlessMoves
}
