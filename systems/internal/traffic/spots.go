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
	if !n.Settles() || a.Told && n.Stalled() || !t.due(a, a.spot.retry) || !t.occ.Has(end) || t.frozen() {
		return
	}
	if a.spot.held && a.spot.cell == end {
		if end != wanted && t.maySearch(2) {
			t.moveUp(a, end, wanted)
		}
		return
	}
	ahead := t.routes.Ahead(n)
	if len(ahead) > settleRange || t.takeFarSpot(a) {
		return
	}
	if len(ahead) > 2+n.Size() && t.spotHolder(a, ahead[1].Cell()) == nil && t.spotHolder(a, ahead[2].Cell()) == nil {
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

// moveSpot ends an agent's route on another cell, and reports whether it could. To a member of a group that is as good as its goal.
func (t *Traffic) moveSpot(a *agent, c search.Cell) bool {
	n := t.navigator(a)
	gathers := t.orders.Gathers(n)
	if t.spotHolder(a, c) != nil || !t.routes.Redirect(n, c) {
		a.spot.retry = Retry{t.clock.Now(), patienceTicks}
		return false
	}
	if t.takeSpot(a, c); gathers {
		t.orders.Reassign(n)
	}
	return true
}

// findSpot returns a free place near the one wanted, by path. It leans to the agent's own
// side, so that it need not push through those who have settled.
func (t *Traffic) findSpot(a *agent, here, wanted search.Cell) search.Cell {
	n := t.navigator(a)
	grid := t.routes.Grid(n)
	m, margin := t.orders.Chokes(n)
	best, lowest, seen, enough := wanted, unknown, 0, 1<<16
	t.gather(n, wanted, func(c search.Cell) bool {
		seen++
		if t.spotHolder(a, c) == nil {
			score, lookOn := 2*grid.Estimate(c, wanted, search.Eight)+grid.Estimate(here, c, search.Eight), 2
			if score < lowest && (!m.OnOneSide(c, wanted) || m.NearChoke(c, margin)) {
				score, lookOn = score+settleRange/4*search.Straight, 8
			}
			if score < lowest {
				enough = min(enough, lookOn*(seen+16)+128*int(store.Bit(n.HasChoice())))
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
