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
	shutOut   = 1 << 10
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

// member is where an agent would be after the moves so far.
type member struct {
	*agent
	cell search.Cell
	area geom.Area
	// pinned is set while its way is being cleared.
	pinned bool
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
	for _, next := range geom.Around(c) {
		open += int(store.Bit(t.routes.Model(t.navigator(a)).Fits(next)))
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

// costFrom is tryFrom, and returns the number of moves. It adds shutOut for each member that would have to get past the leader again.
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
		if beside := forks < forkPlaces && slices.ContainsFunc(around[:], func(next search.Cell) bool { return m.Fits(next) && t.openSides(a, next) > 2 }); seen > 0 && (beside || seen&(seen-1) == 0) {
			k.places, forks = append(k.places, c), forks+int(store.Bit(beside))
		}
		seen++
		return forks == forkPlaces && seen > 4*forkPlaces
	}})
	return k.places
}

// tryFrom plans for the leader to go to a waiting place, and from there to a cell of its route.
func (t *Traffic) tryFrom(place search.Cell, route []geom.Packed, past int) bool {
	k := t.knot
	k.members, k.moves, k.ways, k.clearing = k.members[:0], k.moves[:0], k.ways[:0], k.clearing[:0]
	k.onWay.Clear()
	k.closed = false
	leader := t.join(k.leader)
	if place != leader.cell && (!t.way(k.leader, leader.cell, step.Aim{To: place}) || !t.walk(leader, 0, len(k.ways))) {
		return false
	}
	if !t.way(k.leader, place, step.Aim{To: route[past].Cell()}) {
		return false
	}
	steps := len(k.ways)
	k.ways = append(k.ways, route[past+1:]...)
	end, _ := t.navigator(k.leader).Ends()
	k.goal, k.closed = geom.Square(end, t.navigator(k.leader).Size()), route[len(route)-1].Cell() == end
	return t.walk(leader, 0, steps)
}

// walk clears the way that lies on the stack from an index, moves a member along so many of its cells, and pops it.
// Any cells after those are only kept free of the agents that the plan moves.
func (t *Traffic) walk(m *member, first, cells int) bool {
	k, size, number := t.knot, t.navigator(m.agent).Size(), int32(len(t.knot.clearing))
	end := len(k.ways)
	for _, c := range k.ways[first:] {
		for under := range t.occ.Cells(geom.Square(c.Cell(), size)) {
			k.onWay.Add(t.occ.Index(under), number)
		}
	}
	m.pinned, k.clearing, k.work = true, append(k.clearing, true), k.work+(end-first)*size*size
	for i := first + 1; i < end; i++ {
		for other := t.nextToMove(m.agent, k.ways[i].Cell(), i < first+cells); other != nil; other = t.nextToMove(m.agent, k.ways[i].Cell(), i < first+cells) {
			if !t.moveOff(other) {
				return false
			}
			cells = max(cells, i+1-first)
		}
	}
	for _, c := range k.ways[first+min(cells-1, 1) : first+cells] {
		k.moves, m.cell = append(k.moves, move{slot: m.slot, to: c}), c.Cell()
	}
	m.area, m.pinned, k.clearing[number], k.ways = geom.Square(m.cell, size), false, false, k.ways[:first]
	return true
}

// nextToMove returns an agent that must move before another can stand in a cell, or nil.
func (t *Traffic) nextToMove(a *agent, c search.Cell, anyone bool) (found *agent) {
	t.standers(a, geom.Square(c, t.navigator(a).Size()), func(other *agent) bool {
		if !t.occ.Meet(t.knot.find(a).area, t.areaOf(other)) && (anyone || t.knot.find(other) != nil) {
			found = other
		}
		return found == nil
	})
	return found
}

// moveOff moves an agent off every way that is being cleared. It heads for a free place, but stops as soon as
// it is off them, so that a row moves up by one.
func (t *Traffic) moveOff(a *agent) bool {
	k, size := t.knot, t.navigator(a).Size()
	if k.find(a) == nil && len(k.members) == mostMembers || !t.movable(a) {
		return false
	}
	m, first := t.join(a), len(k.ways)
	// One that is not to come back must leave the others' spots to them.
	forGood := k.closed && t.occ.Meet(m.area, k.goal)
	isOff := func(c search.Cell) bool {
		for under := range t.occ.Cells(geom.Square(c, size)) {
			for number := range k.onWay.Values(t.occ.Index(under)) {
				if k.clearing[number] {
					return false
				}
			}
		}
		return !forGood || t.spotHolder(a, c) == nil
	}
	if !t.way(a, m.cell, step.Aim{Arrived: func(c search.Cell) bool {
		return isOff(c) && t.standers(a, geom.Square(c, size), func(*agent) bool { return false })
	}}) {
		return false
	}
	cells := 1 + slices.IndexFunc(k.ways[first:], func(c geom.Packed) bool { return isOff(c.Cell()) })
	k.ways = k.ways[:first+cells]
	return t.walk(m, first, cells)
}

// way pushes an agent's way onto the stack. It leads only through those who can be moved, and only where there is a way back.
func (t *Traffic) way(a *agent, from search.Cell, aim step.Aim) (found bool) {
	k, m, finder := t.knot, t.footModel(a), &t.worker.Finder
	lowest, _ := m.Grid.CostRange()
	own := t.areaOf(a)
	keepsOff := k.closed && !t.navigator(a).Idle() && !t.occ.Meet(own, k.goal) && !t.needs(a, k.goal, lookAhead)
	aim.Under, aim.Work = math.MaxInt64, min(wayWork, k.mostWork-k.work)
	aim.Toll = func(from, to search.Cell) (toll search.Cost, open bool) {
		square := geom.Square(to, m.Size)
		if keepsOff && t.occ.Meet(square, k.goal) {
			return 0, false
		}
		for c := range t.occ.Cells(square) {
			if !t.occ.Contains(own, c) && (t.followerIn(a, c) != nil || t.reserver(t.occ.Index(c)) != nil) {
				return 0, false
			}
		}
		open = (a == k.leader || !m.Grid.Directed() || m.Step(to, from).Open) && t.standers(a, square, func(other *agent) bool {
			toll += 2 * search.Straight * search.Cost(int(max(lowest, 1))*t.navigator(other).Size())
			return t.movable(other) && !t.occ.Meet(own, t.areaOf(other))
		})
		return toll, open
	}
	k.ways, found = finder.Way(k.ways, m, from, &aim)
	k.work += 2 * finder.Work()
	return found
}

// footModel returns how an agent steps in a plan: in four directions, so that it sweeps no cells but those that it ends on.
func (t *Traffic) footModel(a *agent) step.Model {
	m := t.routes.Model(t.navigator(a))
	m.Moves = search.Four
	return m
}

// cellOf returns the cell that an agent will be in when its step is over.
func (t *Traffic) cellOf(a *agent) search.Cell {
	n := t.navigator(a)
	at := n.Position()
	if n.Stepping() {
		at = a.step.to
	}
	c, _ := t.occ.StandingIn(at, n.Size())
	return c
}

func (t *Traffic) movable(a *agent) bool {
	if m := t.knot.find(a); m != nil {
		return !m.pinned && a != t.knot.leader
	}
	return a.nextMove == 0 && !t.navigator(a).Crossing() && t.obliges(t.knot.leader, a)
}

func (k *knot) find(a *agent) *member {
	for i := range k.members {
		if k.members[i].agent == a {
			return &k.members[i]
		}
	}
	return nil
}

func (t *Traffic) join(a *agent) *member {
	if k := t.knot; k.find(a) == nil {
		k.members = append(k.members, member{agent: a, cell: t.cellOf(a), area: a.rest})
	}
	return t.knot.find(a)
}

func (t *Traffic) areaOf(a *agent) geom.Area {
	if m := t.knot.find(a); m != nil {
		return m.area
	}
	return a.rest
}

// standers is others for where the agents would stand after the moves so far.
func (t *Traffic) standers(a *agent, area geom.Area, visit func(*agent) bool) bool {
	for i := range t.knot.members {
		if m := &t.knot.members[i]; m.agent != a && t.occ.Meet(area, m.area) && t.minds(a, m.agent) && !visit(m.agent) {
			return false
		}
	}
	return t.others(a, area, func(other *agent) bool {
		return !t.occ.Meet(area, other.rest) || t.knot.find(other) != nil || visit(other)
	})
}
