package nav

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// Chasers whose quarries lead back to themselves could go round a pillar for ever. So one that gains nothing
// for long waits until the others have come to rest, and then tries again. After some such waits it stalls.

const (
	// fruitlessChases is how many routes that bring its quarry no nearer a chaser takes before it looks for a circle.
	fruitlessChases = 12
	mostWaits       = 3
	// A chaser that waits looks at its circle every so many ticks.
	circleLookEvery = 30
)

// circling is a chaser's progress.
type circling struct {
	leastGap  search.Cost
	fruitless int32
	waits     int32
	// waitedAt is when it last looked at its circle, or 0 unless it is waiting.
	waitedAt int
}

// noteChase counts a route to a quarry that has moved.
func (c *circling) noteChase(found outcome) {
	if c.fruitless++; found.status == search.Found && (found.cost < c.leastGap || c.leastGap == 0) {
		c.leastGap, c.fruitless = max(found.cost, 1), 0
	}
}

// TargetOf returns the target that a navigator's route was planned to, if any.
func (rs *Routes) TargetOf(seeker donburi.Entity) donburi.Entity {
	if n := rs.Find(seeker); n != nil {
		return n.target
	}
	return donburi.Null
}

// noteTarget records which target a seeker's new route is for. If its last one has gone, the chase starts afresh.
func (rs *Routes) noteTarget(n *Navigator, found outcome) {
	if b := rs.occ.Find(n.target); b == nil || !b.IsTarget(n.goal.Targets, n.entity) {
		n.circling, n.target = circling{}, donburi.Null
	}
	switch found.status {
	case search.Found:
		n.target = rs.occ.TargetNear(found.end, n.size/2, n.goal.Targets, n.entity)
	case search.Partial:
		n.target = rs.occ.TargetNear(found.toward, 0, n.goal.Targets, n.entity)
	default: // it keeps the last, which may only be out of reach for a moment
	}
	rs.locateQuarry(n, n.target)
}

// inCircle reports whether a chaser's quarries lead back to it, and all the other navigators among them pass a test.
func (rs *Routes) inCircle(n *Navigator, test func(*Navigator) bool) bool {
	return rs.occ.InRing(n.entity, func(entity donburi.Entity) bool {
		other := rs.Find(entity)
		return other == nil || test(other)
	})
}

// noteCaughtUp gives all of a circle a fresh start, if they have all arrived and stand still.
func (rs *Routes) noteCaughtUp(n *Navigator) {
	if n.circling == (circling{}) || (rs.clock.Now()+int(n.slot))%circleLookEvery != 0 {
		return
	}
	stays := func(other *Navigator) bool { return other.state == arrived && !other.stepping && rs.hasQuarry(other) }
	if stays(n) && rs.inCircle(n, stays) {
		n.circling = circling{}
		rs.inCircle(n, func(other *Navigator) bool {
			other.circling = circling{}
			return true
		})
	}
}

// hasQuarry looks afresh whether a chaser is at its goal, as it may not have been reviewed on this tick yet.
func (rs *Routes) hasQuarry(n *Navigator) bool {
	if n.goal.Kind == components.TargetGoal {
		return rs.onTarget(n, n.here)
	}
	place, _, _ := rs.occ.PlaceOf(n.goal.Entity)
	return rs.Model(n).Reaches(n.here, place, n.reach())
}

// seekerWaits is waitsInCircle for a seeker of the nearest target.
func (rs *Routes) seekerWaits(n *Navigator) bool {
	if n.circling == (circling{}) || !rs.occ.Has(n.here) {
		return false
	}
	if rs.onTarget(n, n.here) {
		rs.noteCaughtUp(n)
		return false
	}
	if n.fruitless < fruitlessChases {
		return false
	}
	rs.locateQuarry(n, n.target)
	return rs.waitsInCircle(n)
}

// waitsInCircle reports whether a chaser that has long gained nothing lets its quarry come to it.
func (rs *Routes) waitsInCircle(n *Navigator) bool {
	now := rs.clock.Now()
	moved, looks := n.quarry != n.plannedFor, now-n.waitedAt >= circleLookEvery
	resting := func(other *Navigator) bool { return other.due == noReason && (other.AtRest() || other.stalled) }
	switch {
	case n.waitedAt == 0 && rs.inCircle(n, func(other *Navigator) bool { return other.waitedAt == 0 }):
		n.waitedAt = now
	case n.waitedAt == 0:
		n.fruitless = 0
	case n.waits == mostWaits && (moved || rs.indexes[n.view].opened), looks && !rs.inCircle(n, func(*Navigator) bool { return true }):
		n.circling = circling{}
		n.invalidate(TargetsChanged)
	case !looks:
	case moved || n.waits == mostWaits || n.HasStepsLeft() && !n.stalled && !n.Timed() && n.speed > 0 || !rs.inCircle(n, resting):
		n.waitedAt, n.plannedFor = now, n.quarry
	case n.waits < mostWaits-1:
		n.waits, n.waitedAt, n.fruitless = n.waits+1, 0, 0
		n.invalidate(TargetsChanged)
	default:
		n.waits, n.state = mostWaits, stopped
		rs.Stall(n, step.NoWay)
	}
	if n.waitedAt != 0 && n.state == arrived {
		n.depart()
	}
	return n.waitedAt != 0
}
