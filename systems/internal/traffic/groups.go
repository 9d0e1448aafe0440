package traffic

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// exchangeSpots has one who rests in an agent's way go on to that agent's spot, and leave it its own. That is for
// those to whom either spot will do (TSWAP: Okumura and Défago, 2022). Two who meet head-on just turn round.
func (t *Traffic) exchangeSpots(a *agent, to vec) bool {
	n, other := t.navigator(a), t.soleObstacle(a, to)
	if other == nil || other.nextMove != 0 || t.moving(other) || !t.obliges(a, other) {
		return false
	}
	o := t.navigator(other)
	own, _ := n.Ends()
	theirs, _ := o.Ends()
	inGroup := t.orders.Interchangeable(n, o)
	if !inGroup && !t.routes.Interchangeable(n, o) || !n.Settles() || !o.Settles() || own == theirs || !o.AtRest() && !t.facing(other, a) {
		return false
	}
	if max(len(t.routes.Ahead(n)), len(t.routes.Ahead(o))) > settleRange || !t.due(a, a.Exchange) || !t.maySearch(1) {
		return false
	}
	// Wide ones seldom stand just on each other's routes.
	before, slack, rested := n.Remaining+o.Remaining, search.Cost(-1), o.AtRest()
	if rested {
		slack = search.Cost(store.Bit(a.Setbacks < pushSetbacks)) * n.Remaining / search.Cost(len(t.routes.Ahead(n))) * search.Cost(4*n.Size()-2)
	}
	if !t.routes.ExchangeEnds(n, o, before+slack) {
		t.failed(a, &a.Exchange)
		return false
	}
	if inGroup {
		t.orders.Reassign(n)
		t.orders.Reassign(o)
	}
	// Progress is towards a spot, so it goes with that.
	a.Nearest, other.Nearest, a.Last, other.Last = other.Nearest, a.Nearest, unknown, unknown
	a.since, other.since, a.Returning, other.Returning = other.since, a.since, false, false
	t.shareGain(other, a)
	a.Setbacks = max(a.Setbacks, other.Setbacks) + int(store.Bit(!rested || n.Remaining+o.Remaining > before))
	other.ActiveAt, other.Setbacks = t.clock.Now(), a.Setbacks
	a.spot, other.spot = other.spot, a.spot
	for _, each := range [2]*agent{a, other} {
		if each.spot.held {
			t.takeSpot(each, each.spot.cell)
		}
	}
	to, wants := t.routes.Steer(n)
	if wants {
		t.try(a, option{to: to, along: true}, invite, 0)
	}
	return true
}

// settleNearby has a member of a group that others keep from its spot take the nearest free one, if it is past every choke.
func (t *Traffic) settleNearby(a *agent, _ vec) bool {
	const mostSteps = 16
	n := t.navigator(a)
	ahead := t.routes.Ahead(n)
	if a.Setbacks == 0 && t.quietFor(a) <= t.stepTicks(a) || len(ahead) > mostSteps || !t.due(a, a.Settle) || !n.Settles() || !t.orders.Gathers(n) || !t.maySearch(1) {
		return false
	}
	m, margin := t.orders.Chokes(n)
	here, end := ahead[0].Cell(), ahead[len(ahead)-1].Cell()
	t.failed(a, &a.Settle)
	if !m.InChoke(end) && slices.ContainsFunc(ahead, func(c geom.Packed) bool { return m.InChoke(c.Cell()) }) {
		return false
	}
	best, seen := end, 0
	t.gather(n, here, func(c search.Cell) bool {
		square := geom.Square(c, n.Size())
		if seen++; t.spotHolder(a, c) == nil && t.others(a, square, func(*agent) bool { return false }) && !m.NearChoke(c, margin) && m.OnOneSide(c, end) && t.besideSettled(a, c) {
			best = c
		}
		return best != end || seen == 4*mostSteps
	})
	if t.spend(32 * seen); best == end {
		return false
	}
	a.Setbacks++
	return t.moveSpot(a, best)
}

// besideSettled reports whether a cell is next to another's spot, so that whoever settles there is no straggler.
func (t *Traffic) besideSettled(a *agent, c search.Cell) bool {
	around := geom.Around(c)
	return slices.ContainsFunc(around[:], func(next search.Cell) bool { return t.spotHolder(a, next) != nil })
}

// takeFarSpot gives a member of a mixed group that has come through the last choke the farthest free spot, and reports whether
// it has one. Members of different sizes cannot exchange spots, and a choke lets them through in any order.
func (t *Traffic) takeFarSpot(a *agent) bool {
	n := t.navigator(a)
	centre, radius := t.orders.Ground(n)
	ahead := t.routes.Ahead(n)
	if radius == 0 || a.Returning || t.occ.Apart(ahead[0].Cell(), centre) > radius+2 || len(ahead) > 4*radius || !t.maySearch(1) {
		return false
	}
	m, margin := t.orders.Chokes(n)
	if slices.ContainsFunc(ahead[1:], func(c geom.Packed) bool { return m.InChoke(c.Cell()) }) {
		return false
	}
	best, farthest := centre, search.Cost(-1)
	for c := range t.occ.Cells(geom.Square(centre, 2*radius+1)) {
		depth := m.Grid.Estimate(ahead[0].Cell(), c, search.Eight)
		if depth > farthest && m.Grid.Estimate(centre, c, search.Eight) <= search.Cost(radius)*search.Straight &&
			t.spotHolder(a, c) == nil && m.Fits(c) && m.OnOneSide(c, centre) && !m.NearChoke(c, margin) {
			best, farthest = c, depth
		}
	}
	t.spend(16 * radius * radius)
	if farthest < 0 {
		t.failed(a, &a.spot.retry)
	}
	return farthest >= 0 && t.moveSpot(a, best)
}
