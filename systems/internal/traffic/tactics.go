package traffic

import (
	"cmp"
	"slices"
)

// A tactic tries one way to get an agent on towards its next waypoint. It reports whether it has
// dealt with the agent for this round, be that by a step, a new route or a reason to wait.
type tactic struct {
	name string
	try  func(t *Traffic, a *agent, to vec) bool
	// An agent with so many setbacks may no longer use it. See [Progress].
	setbacks int
}

// tactics is in order of preference.
var tactics = []tactic{
	{"cross together", (*Traffic).crossTogether, lastSetback},
	{"follow route", (*Traffic).followRoute, lastSetback},
	{"exchange spots", (*Traffic).exchangeSpots, planSetbacks},
	{"settle nearby", (*Traffic).settleNearby, planSetbacks},
	{"change lane", (*Traffic).changeLane, pushSetbacks},
	{"pass in lane", (*Traffic).passInLane, planSetbacks},
	{"push", (*Traffic).push, pushSetbacks},
	{"go round guards", (*Traffic).goRoundGuards, roundSetbacks},
	{"untangle", (*Traffic).untangle, planSetbacks},
	{"go round knot", (*Traffic).goRoundKnot, roundSetbacks},
}

// chooseAll lets the agents that are between steps and want to move choose their next, longest on their way first.
func (t *Traffic) chooseAll() {
	t.choosers = t.choosers[:0]
	for _, slot := range t.present {
		a := &t.agents[slot]
		switch n := t.navigator(a); {
		case n.Stepping() || a.travel <= 0:
		case n.Timed():
			if to, atLink := t.farEnd(a); !atLink || !t.crossTogether(a, to) {
				t.walkInTime(a)
			}
		case a.nextMove != 0:
			t.followPlan(a)
		default:
			t.reviewSpot(a)
			if _, wants := t.routes.Steer(n); wants {
				t.choosers = append(t.choosers, slot)
			} else {
				a.HeldSince = t.clock.Now()
			}
		}
	}
	slices.SortFunc(t.choosers, func(x, y int32) int {
		return cmp.Or(cmp.Compare(t.agents[x].since, t.agents[y].since), cmp.Compare(t.agents[y].Distance, t.agents[x].Distance), cmp.Compare(x, y))
	})
	for _, slot := range t.choosers {
		if a := &t.agents[slot]; a.chosen != t.round && !t.navigator(a).Stepping() && a.nextMove == 0 {
			t.choose(a)
		}
	}
}

func (t *Traffic) choose(a *agent) {
	a.chosen = t.round
	for i := range tactics {
		// A tactic that fails may still have changed the route.
		to, wants := t.routes.NextWaypoint(t.navigator(a))
		if !wants || a.Setbacks < tactics[i].setbacks && tactics[i].try(t, a, to) {
			return
		}
	}
	if t.quietFor(a) >= patienceTicks {
		t.stall(a)
	}
}
