package traffic

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

const (
	// asideRange is how far an agent goes to a passing place, and how much of the other's route it clears.
	asideRange = 48
	// asideTries is how many passing places it weighs.
	asideTries = 12
)

// aside is an errand to a passing place. A push moves an agent one step, which is not enough
// where one of the two is wide, or the way out is long. So the agent in the way goes right
// off the other's route, with the other's priority, and waits there until that one is past.
type aside struct {
	of      int32 // the agent to let past, or 0
	entity  donburi.Entity
	place   search.Cell
	left    search.Cell // where it stood
	edition uint32      // of its route, when that was last led by the place
	until   int
}

// sendAside has the agents that stand in the way of a's next step go to passing places.
func (t *Traffic) sendAside(a *agent, wideOnly bool) {
	to, wants := t.routes.NextWaypoint(t.navigator(a))
	if !wants || t.clock.Now() < a.ErrandAt || a.aside.of != 0 && wideOnly || !t.maySearch(1) {
		return
	}
	area, rest := t.sweepTo(a, to)
	t.others(a, area, func(other *agent) bool {
		o := t.navigator(other)
		if other.aside.of == 0 && a.aside.of != other.slot && !o.Stepping() && t.obliges(a, other) &&
			(!wideOnly || o.Size() > 1) && t.conflicts(a, to, rest, other) {
			t.stepAside(other, a)
		}
		return true
	})
}

func (t *Traffic) stepAside(a, passer *agent) {
	n := t.navigator(a)
	here, _ := t.occ.StandingIn(n.Position(), n.Size())
	var places [asideTries]search.Cell
	count := 0
	t.nearest(n, here, search.FieldOptions{Limit: asideRange}, func(c search.Cell) bool {
		square := geom.Square(c, n.Size())
		if !t.needs(passer, square, asideRange) && t.others(a, square, func(other *agent) bool { return t.obliges(a, other) }) {
			places[count] = c
			count++
		}
		return count == asideTries
	})

	// Errands that get the passer no nearer come ever more seldom.
	passer.Errands++
	passer.ErrandAt = t.clock.Now() + t.stepTicks(passer)<<min(max(passer.Errands-4, 0), 16)
	best, fewest := -1, math.MaxInt
	for i, place := range places[:count] {
		if crossed := t.crowdOnTheWay(a, passer, here, place); crossed < fewest {
			best, fewest = i, crossed
		}
	}
	if best >= 0 && t.routes.Via(n, places[best]) {
		a.aside = aside{passer.slot, passer.entity, places[best], here, n.Edition(), t.clock.Now() + patienceTicks}
		a.since, a.yieldsTo = min(a.since, passer.since-1), passer.slot
	}
}

// crowdOnTheWay weighs the way to a passing place by its length and by whom it would have to
// push. A way through the passer is the last resort, and no use unless that can then get by.
func (t *Traffic) crowdOnTheWay(a, passer *agent, from, to search.Cell) (weight int) {
	n, through := t.navigator(a), false
	var buffer [asideRange + 1]search.Cell
	way := buffer[:copy(buffer[:], t.routes.Way(n, from, to))]
	for _, c := range way {
		weight++
		t.others(a, geom.Square(c, n.Size()), func(other *agent) bool {
			weight, through = weight+t.navigator(other).Size(), through || other == passer
			return true
		})
	}
	if len(way) == 0 || through && !t.canLetOut(passer, way, n.Size()) {
		return math.MaxInt
	}
	return weight + 4*asideRange*int(store.Bit(through))
}

// canLetOut reports whether an agent can get off the way of another of a size, and come back past that one's end.
func (t *Traffic) canLetOut(a *agent, way []search.Cell, size int) bool {
	n := t.navigator(a)
	meets := func(own search.Cell, theirs ...search.Cell) bool {
		return slices.ContainsFunc(theirs, func(c search.Cell) bool { return t.occ.Meet(geom.Square(own, n.Size()), geom.Square(c, size)) })
	}
	here, _ := t.occ.StandingIn(n.Position(), n.Size())
	grid := t.routes.Grid(n)
	out := t.nearest(n, here, search.FieldOptions{Limit: asideRange}, func(c search.Cell) bool {
		return !meets(c, way...) && grid.Estimate(c, here, search.Four) < grid.Estimate(c, way[0], search.Four)
	})
	return out.Status == search.Found && !slices.ContainsFunc(out.Path, func(c search.Cell) bool { return meets(c, way[0], way[len(way)-1]) })
}

// standsAside keeps an errand going, and reports whether the agent is waiting in its passing place.
func (t *Traffic) standsAside(a *agent) bool {
	n, now, passer := t.navigator(a), t.clock.Now(), &t.agents[a.aside.of]
	a.aside.until = max(a.aside.until, max(a.HeldSince, passer.HeldSince)+patienceTicks/2)
	here, _ := t.occ.StandingIn(n.Position(), n.Size())
	there := here == a.aside.place && !t.offCentre(a)
	over := now > a.aside.until || t.navigator(passer).Entity() != a.aside.entity || t.navigator(passer).AtRest() ||
		!t.needs(passer, geom.Square(a.aside.left, n.Size()), asideRange) || there && t.needs(passer, geom.Square(here, n.Size()), 2)
	if !over && !there && n.Edition() != a.aside.edition {
		over = !t.routes.Via(n, a.aside.place)
		a.aside.edition = n.Edition()
	}
	if over {
		a.aside, a.since = aside{}, now
	}
	return there && !over
}
