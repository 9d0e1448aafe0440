package traffic

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// spot is the place where an agent's route ends, once it has taken it. The place stays its
// own while it makes way, so that it can return, and so that no two ever fight over one.
type spot struct {
	cell  search.Cell
	held  bool
	retry Retry
}

// keepSpot lists the spot that an agent holds, unless its route no longer ends there.
func (t *Traffic) keepSpot(a *agent) {
	n := t.navigator(a)
	if end, _ := n.Ends(); end != a.spot.cell || !n.Settles() {
		a.spot = spot{}
		return
	}
	t.takeSpot(a, a.spot.cell)
}

func (t *Traffic) takeSpot(a *agent, c search.Cell) {
	a.spot.cell, a.spot.held = c, true
	t.navigator(a).HoldEnd(true)
	for under := range t.occ.Cells(geom.Square(c, t.navigator(a).Size())) {
		t.claims.add(t.occ.Index(under), a.slot, settling)
	}
}

// spotHolder returns another agent whose spot overlaps the square that a would fill in a cell, or nil.
func (t *Traffic) spotHolder(a *agent, c search.Cell) *agent {
	for under := range t.occ.Cells(geom.Square(c, t.navigator(a).Size())) {
		for other := range t.listed(under, settling) {
			if other != a && other.spot.held && t.minds(a, other) && t.occ.Contains(geom.Square(other.spot.cell, t.navigator(other).Size()), under) {
				return other
			}
		}
	}
	return nil
}

// reviewSpot has an agent take its route's end as it gets there. If another has, it takes
// a place nearby instead, and moves up when the one that it wanted falls free.
func (t *Traffic) reviewSpot(a *agent) {
	n := t.navigator(a)
	end, wanted := n.Ends()
	if !n.Settles() || a.Told && n.Stalled() || !t.due(a, a.spot.retry) || !t.occ.Has(end) {
		return
	}
	if a.spot.held && a.spot.cell == end {
		if end != wanted && t.maySearch(2) {
			t.moveUp(a, end, wanted)
		}
		return
	}
	ahead := t.routes.Ahead(n)
	if len(ahead) > 2+n.Size() && (len(ahead) > settleRange || t.spotHolder(a, ahead[1].Cell()) == nil && t.spotHolder(a, ahead[2].Cell()) == nil) {
		return
	}
	holder := t.spotHolder(a, end)
	for ; holder != nil && n.Entitled() && !t.navigator(holder).Entitled() && t.obliges(a, holder) && len(ahead) <= 2+n.Size(); holder = t.spotHolder(a, end) {
		holder.spot.held = false // it was only standing there, and will find somewhere else
	}
	switch {
	case holder == nil && len(ahead) <= 2+n.Size():
		t.takeSpot(a, end)
	case holder != nil && t.maySearch(1) && (t.navigator(holder).Entitled() || !n.Entitled() || !t.obliges(a, holder)):
		t.moveSpot(a, t.findSpot(a, ahead[0].Cell(), wanted))
	}
}

// moveUp takes an agent that settled short of its goal on to a cell of that, if one is free.
func (t *Traffic) moveUp(a *agent, end, wanted search.Cell) {
	n := t.navigator(a)
	if n.HasChoice() {
		a.spot.retry = Retry{t.clock.Now(), patienceTicks / 4}
		if t.routes.IsGoal(n, end) {
			return
		}
		if c := t.findSpot(a, end, wanted); t.routes.IsGoal(n, c) {
			wanted = c
		} else if c, ok := t.routes.NearestGoal(n, settleRange/2, func(c search.Cell) bool { return t.spotHolder(a, c) == nil }); ok {
			wanted = c
		}
	}
	if t.spotHolder(a, wanted) == nil {
		t.moveSpot(a, wanted)
	}
}

// settleRange is from how many steps away an agent may choose a place near its goal.
const settleRange = 96

func (t *Traffic) moveSpot(a *agent, c search.Cell) {
	if t.spotHolder(a, c) == nil && t.routes.Redirect(t.navigator(a), c) {
		t.takeSpot(a, c)
	} else {
		a.spot.retry = Retry{t.clock.Now(), patienceTicks}
	}
}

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
	if !inGroup && (!a.spot.held || !other.spot.held || !t.routes.Interchangeable(n, o)) || !n.Settles() || !o.Settles() || own == theirs ||
		!o.AtRest() && (!inGroup || !t.facing(other, a)) || len(t.routes.Ahead(n)) > settleRange || len(t.routes.Ahead(o)) > settleRange ||
		!t.due(a, a.spot.retry) || !t.maySearch(1) {
		return false
	}
	// Wide ones seldom stand just on each other's routes.
	before, slack := n.Remaining+o.Remaining, search.Cost(-1)
	if o.AtRest() {
		slack = n.Remaining / search.Cost(len(t.routes.Ahead(n))) * search.Cost(4*n.Size()-2)
	}
	if !t.routes.ExchangeEnds(n, o, before+slack) {
		t.failed(a, &a.spot.retry)
		return false
	}
	if inGroup {
		t.orders.Exchange(n, o)
	}
	// Progress is towards a spot, so it goes with that.
	a.Nearest, other.Nearest, a.Last, other.Last = other.Nearest, a.Nearest, unknown, unknown
	a.since, other.since, a.Returning, other.Returning = other.since, a.since, false, false
	other.shareGain(a)
	other.ActiveAt, other.Setbacks = t.clock.Now(), max(other.Setbacks, a.Setbacks)+int(store.Bit(n.Remaining+o.Remaining > before))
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

// findSpot returns a free place near the one wanted, by path. It leans to the agent's own
// side, so that it need not push through those who have settled.
func (t *Traffic) findSpot(a *agent, here, wanted search.Cell) search.Cell {
	n := t.navigator(a)
	grid := t.routes.Grid(n)
	best, lowest, seen, enough := wanted, unknown, 0, 1<<16
	t.gather(n, wanted, func(c search.Cell) bool {
		seen++
		if t.spotHolder(a, c) == nil {
			enough = min(enough, 2*seen+8+128*int(store.Bit(n.HasChoice())))
			score := 2*grid.Estimate(c, wanted, search.Eight) + grid.Estimate(here, c, search.Eight)
			if !t.occ.Level().LineOfSight(c, wanted) || t.routes.Model(n).InChoke(c) {
				score += 4 * search.Straight
			}
			if !t.routes.IsGoal(n, c) {
				score += settleRange * search.Straight
			}
			if score < lowest {
				best, lowest = c, score
			}
		}
		return seen >= enough
	})
	t.spend(4 * seen)
	return best
}
