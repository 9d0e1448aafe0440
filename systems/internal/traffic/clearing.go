package traffic

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// member is where an agent would be after the moves so far.
type member struct {
	*agent
	cell search.Cell
	area geom.Area
	// pinned is set while its way is being cleared.
	pinned bool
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
