package nav

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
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

// quarryOf returns whom a navigator or a follower chases, or donburi.Null.
func (rs *Routes) quarryOf(entity donburi.Entity) donburi.Entity {
	var goal components.Goal
	if n := rs.Find(entity); n != nil {
		goal = n.goal
	} else if follower := ecs.Get(rs.world, components.Follower, entity); follower != nil {
		goal = follower.Goal
	}
	if goal.Kind != components.EntityGoal {
		return donburi.Null
	}
	return goal.Entity
}

// inCircle reports whether a chaser's quarries lead back to it, and all the other navigators among them pass a test.
func (rs *Routes) inCircle(n *Navigator, test func(*Navigator) bool) bool {
	// They may lead into a circle of others, which Brent's method notices.
	for at, mark, count := n.goal.Entity, donburi.Null, 1; at != n.entity; at, count = rs.quarryOf(at), count+1 {
		if other := rs.Find(at); at == donburi.Null || at == mark || other != nil && !test(other) {
			return false
		}
		if count&(count-1) == 0 {
			mark = at
		}
	}
	return true
}

// noteCaughtUp gives all of a circle a fresh start, if they have all arrived and stand still.
func (rs *Routes) noteCaughtUp(n *Navigator) {
	stays := func(other *Navigator) bool {
		place, _, _ := rs.occ.PlaceOf(other.goal.Entity) // it may not have been reviewed on this tick yet
		return other.state == arrived && !other.stepping && rs.Model(other).Reaches(other.here, place, other.reach())
	}
	if stays(n) && rs.inCircle(n, stays) {
		n.circling = circling{}
		rs.inCircle(n, func(other *Navigator) bool {
			other.circling = circling{}
			return true
		})
	}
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
