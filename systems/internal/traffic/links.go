package traffic

import (
	"cmp"

	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// A step over a link claims the far end as well as the near one, and the agent jumps when its
// time is up and the far end is clear. Two that each stand on the other's far end jump together.

// byLink reports whether an agent's way to a waypoint is over a link.
func (t *Traffic) byLink(a *agent, to vec) bool {
	n := t.navigator(a)
	link, ok := t.routes.NextLink(n)
	return ok && t.occ.Wrap(geom.Waypoint(link.To, n.Size())) == to
}

// farEnd returns where an agent's next step lands, if that is over a link.
func (t *Traffic) farEnd(a *agent) (vec, bool) {
	n := t.navigator(a)
	if link, ok := t.routes.NextLink(n); ok {
		return t.occ.Wrap(geom.Waypoint(link.To, n.Size())), true
	}
	return vec{}, false
}

// soleObstacle returns the one agent that stands on a's far end, or nil if none or several do.
func (t *Traffic) soleObstacle(a *agent, to vec) (sole *agent) {
	far := t.placeAt(a, to)
	if !t.others(a, far, func(other *agent) bool {
		sole = cmp.Or(sole, other)
		return sole == other
	}) {
		return nil
	}
	return sole
}

// crossTogether sets two agents out over their links together, if only each other is in their way.
func (t *Traffic) crossTogether(a *agent, to vec) bool {
	if !t.byLink(a, to) {
		return false
	}
	other := t.soleObstacle(a, to)
	if other == nil || other.asking || other.nextMove != 0 || t.moving(other) || t.navigator(other).Speed() <= 0 {
		return false
	}
	back, ok := t.farEnd(other)
	if !ok || t.soleObstacle(other, back) != a || t.occ.Meet(t.placeAt(a, to), t.placeAt(other, back)) {
		return false
	}
	t.claim(a, to)
	t.claim(other, back)
	t.beginStep(a, option{to: to, along: true})
	t.beginStep(other, option{to: back, along: true})
	a.step.partner, other.step.partner = other.slot, a.slot
	return true
}

// reviewCrossing has an agent jump, once it and any partner can.
func (t *Traffic) reviewCrossing(a *agent) {
	var partner *agent
	if p := &t.agents[a.step.partner]; a.step.partner != 0 && p.step.partner == a.slot && t.navigator(p).Crossing() {
		partner = p
	}
	due := t.routes.ReviewCrossing(t.navigator(a))
	if partner != nil {
		due = t.routes.ReviewCrossing(t.navigator(partner)) && due
	}
	switch {
	case !t.navigator(a).Crossing():
		t.standStill(a)
	case !due:
		a.HeldSince, a.ActiveAt = t.clock.Now(), t.clock.Now()
	case t.farEndClear(a, partner) && (partner == nil || t.farEndClear(partner, a)):
		t.jump(a)
		if partner != nil {
			t.jump(partner)
		}
	case t.quietFor(a) > patienceTicks/4:
		a.Setbacks++
		t.routes.CallOffCrossing(t.navigator(a))
		t.standStill(a)
	}
}

func (t *Traffic) farEndClear(a, partner *agent) bool {
	return (!t.followers || !t.followerInTheWay(a, a.rest)) && t.others(a, a.rest, func(other *agent) bool {
		if other != partner && t.moving(other) {
			t.heldBy(a, other)
		}
		return other == partner
	})
}

func (t *Traffic) jump(a *agent) {
	n := t.navigator(a)
	t.routes.Jump(n)
	a.start, a.travel = n.Position(), 0
	t.standStill(a)
}
