package traffic

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// A knot is untangled for one agent at a time, the leader. Whoever stands on its way moves to the nearest
// place off that way, and has its own way there cleared first by the same rule. If they have nowhere to go,
// the leader first moves to a waiting place, which lets them out past where it stood:
//
//	..Lab.#      ...ab.#      ba....#      ba...L#
//	##.####  →   ##L####  →   ##L####  →   ##.####
//
// That is the "push" of Push and Swap (Luna and Bekris, 2011), for agents of any size.

const (
	// A plan moves at most mostMembers, and its search does at most knotWork.
	mostMembers, knotWork = 32, 60_000
	// wayWork caps the search of each way, at about 300 cells.
	wayWork = 7200
	// lookAhead is how many steps of the leader's route are kept clear, and clearRun how many free ones end a knot.
	lookAhead, clearRun = 64, 2
	// The leader tries at most so many waiting places beside a fork.
	forkPlaces = 10
	// A plan of more than shortPlan moves is compared with others.
	shortPlan = 6
	// shutOut is what a plan costs more, in moves, for each member that it leaves behind the leader's goal.
	shutOut = 1 << 10
)

// knot is the scratch of a plan's search.
type knot struct {
	leader  *agent
	members []member
	moves   []move
	// ways is a stack of the ways that are being cleared. onWay lists their numbers under the cells that they cover.
	ways     []geom.Packed
	onWay    store.Multimap
	clearing []bool // by a way's number
	// goal is where the leader will stay, if closed is set. Whoever is moved through there could not come back.
	goal           geom.Area
	closed         bool
	places         []search.Cell
	work, mostWork int
}

func newKnot() *knot {
	const room = 1024
	return &knot{
		members: make([]member, 0, mostMembers), moves: make([]move, 0, room), ways: make([]geom.Packed, 0, room), clearing: make([]bool, 0, room),
		onWay: store.NewMultimap(4 * room), places: make([]search.Cell, 0, room/16),
	}
}

// passInLane plans at once where pushing is of no use.
func (t *Traffic) passInLane(a *agent, to vec) bool { return t.inLane(a, to) && t.plan(a, to) }

// inLane reports whether the agent in the way could only be pushed straight back, for all the rest of a's route.
func (t *Traffic) inLane(a *agent, to vec) bool {
	other := t.soleObstacle(a, to)
	if other == nil || t.moving(other) || !t.obliges(a, other) || !t.navigator(other).AtRest() && !t.facing(other, a) || t.byLink(a, to) {
		return false
	}
	ahead := t.routes.Ahead(t.navigator(a))
	return !slices.ContainsFunc(ahead[1:min(len(ahead), 4*lookAhead)], func(c geom.Packed) bool { return t.openSides(other, c.Cell()) > 2 })
}

// untangle plans a way through those who hold an agent up, if pushing has got it nowhere.
func (t *Traffic) untangle(a *agent, to vec) bool {
	return (a.Setbacks >= pushSetbacks && t.quietFor(a) > 1 || t.quietFor(a) > 2*t.stepTicks(a)+1) && t.plan(a, to)
}

func (t *Traffic) openSides(a *agent, c search.Cell) (open int) {
	m := t.routes.Model(t.navigator(a))
	for _, next := range geom.Around(c) {
		open += int(store.Bit(m.Fits(next) && !m.Parted(c, next)))
	}
	return open
}

func (t *Traffic) plan(a *agent, to vec) bool {
	if !t.due(a, a.Plan) || t.navigator(a).Escaping() || t.byLink(a, to) {
		return false
	}
	if !t.maySearch(1) {
		return true
	}
	found := t.planFor(a)
	if t.spend(t.knot.work); !found {
		t.failed(a, &a.Plan)
		return false
	}
	t.steps++
	first := len(t.moves)
	for _, m := range t.knot.moves {
		t.moves, t.agents[m.slot].ActiveAt = append(t.moves, move{t.steps, m.slot, a.slot, m.to}), t.clock.Now()
	}
	t.reserveFrom(first)
	t.setBack(a)
	return true
}

// planFor leaves the moves in t.knot, and reports whether it found any. The leader is to get past the whole knot. For a wide
// one that is often too much to ask, so it first tries a few steps, unless its queue cannot get on anyway.
func (t *Traffic) planFor(a *agent) bool {
	k := t.knot
	k.leader, k.work, k.members = a, 0, k.members[:0]
	route, past := t.routeThroughKnot(a)
	if past == 0 {
		return false
	}
	// On open ground there is little to search for, and a crowd has many who would try.
	narrow := func(c geom.Packed) bool { return t.openSides(a, c.Cell()) <= 2 || t.footModel(a).InChoke(c.Cell()) }
	if k.mostWork = knotWork; !slices.ContainsFunc(route[:past+1], narrow) {
		k.mostWork /= 6
	}
	size := t.navigator(a).Size()
	if size > 1 && past > size && !t.barred(a) && t.tryFrom(t.cellOf(a), route[:min(len(route), 2*size+1)], size) {
		return true
	}
	here := t.cellOf(a)
	best, least := here, t.costFrom(here, route, past)
	if least <= past+shortPlan {
		return true
	}
	for _, place := range t.waitingPlaces(a, here) {
		if k.work > k.mostWork || k.work > k.mostWork/4 && least < shutOut {
			break
		}
		if cost := t.costFrom(place, route, past); cost < least {
			best, least = place, cost
		}
	}
	spent := k.work
	k.work = 0
	found := (least < shutOut || least < math.MaxInt && !a.Returning) && t.tryFrom(best, route, past)
	k.work += spent
	return found
}

// costFrom is tryFrom, and returns the number of moves.
func (t *Traffic) costFrom(place search.Cell, route []geom.Packed, past int) int {
	k := t.knot
	if !t.tryFrom(place, route, past) {
		return math.MaxInt
	}
	cost := len(k.moves)
	for i := 1; i < len(k.members) && k.closed; i++ {
		m := &k.members[i]
		model, own := t.footModel(m.agent), t.routes.Ahead(t.navigator(m.agent))
		if len(own) == 0 {
			continue
		}
		inGoal := func(c search.Cell) bool { return t.occ.Meet(geom.Square(c, model.Size), k.goal) }
		k.ways, _ = t.worker.Finder.Way(k.ways[:0], model, m.cell, &step.Aim{
			To: own[min(len(own), lookAhead/4)-1].Cell(), Under: math.MaxInt64, Work: wayWork,
			Toll: func(_, to search.Cell) (search.Cost, bool) { return search.Cost(store.Bit(inGoal(to))), true },
		})
		if k.work += t.worker.Finder.Work(); slices.ContainsFunc(k.ways, func(c geom.Packed) bool { return inGoal(c.Cell()) }) {
			cost += shutOut
		}
	}
	return cost
}

// routeThroughKnot returns the start of an agent's route, as far as it is on foot, and the index of the first cell past the knot.
func (t *Traffic) routeThroughKnot(a *agent) (route []geom.Packed, past int) {
	n := t.navigator(a)
	route = t.routes.Ahead(n)
	route = route[:min(len(route), lookAhead)]
	for i, free := 1, 0; i < len(route); i++ {
		if _, open := t.routes.Model(n).Walk(route[i-1].Cell(), route[i].Cell()); !open {
			return route[:i], past
		}
		if free < clearRun {
			if past, free = i, free+1; !t.standers(a, geom.Square(route[i].Cell(), n.Size()), func(*agent) bool { return false }) {
				free = 0
			}
		}
	}
	return route, past
}

// waitingPlaces lists cells beside the nearest forks, and others ever farther off, for where only the others fit into a bay.
func (t *Traffic) waitingPlaces(a *agent, from search.Cell) []search.Cell {
	k, m, seen, forks := t.knot, t.footModel(a), 0, 0
	k.places, k.members = k.places[:0], k.members[:0]
	t.way(a, from, step.Aim{Arrived: func(c search.Cell) bool {
		around := geom.Around(c)
		if beside := forks < forkPlaces && slices.ContainsFunc(around[:], func(next search.Cell) bool { return m.Fits(next) && !m.Parted(c, next) && t.openSides(a, next) > 2 }); seen > 0 && (beside || seen&(seen-1) == 0) {
			k.places, forks = append(k.places, c), forks+int(store.Bit(beside))
		}
		seen++
		return forks == forkPlaces && seen > 4*forkPlaces
	}})
	return k.places
}
