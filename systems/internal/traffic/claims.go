package traffic

import (
	"iter"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// claims lists, for each cell, who has had an interest in it during this tick. Nothing is
// taken off a list: an entry counts only while its agent still bears it out.
type claims struct {
	heads   []int32 `state:"derived"` // by cell
	entries []entry // from 1
}

type entry struct {
	cell, next, slot int32
	kind             kind
}

type kind uint8

const (
	passing  kind = iota // the cell is in the agent's area
	settling             // it is part of the agent's spot
	pressing             // the agent wanted it, but a follower was there
	reserved             // a planned move will enter it: the entry's slot is the index of that move
)

func newClaims(cells, capacity int) claims {
	return claims{make([]int32, cells), make([]entry, 1, capacity)}
}

func (c *claims) clear() {
	for i := 1; i < len(c.entries); i++ {
		c.heads[c.entries[i].cell] = 0
	}
	c.entries = c.entries[:min(len(c.entries), 1)]
}

func (c *claims) add(cell int, slot int32, k kind) {
	c.entries = append(c.entries, entry{int32(cell), c.heads[cell], slot, k})
	c.heads[cell] = int32(len(c.entries) - 1)
}

// placeAt returns the cells that an agent needs at a position: those under its body, and the
// square that it would fill in the middle of its cell.
func (t *Traffic) placeAt(a *agent, at vec) geom.Area {
	size := t.navigator(a).Size()
	cell := geom.CellOf(at, size)
	if geom.Waypoint(cell, size) == at {
		return geom.Square(cell, size)
	}
	return geom.Square(cell, size).Union(geom.Bounds(t.body(a).Shape, at))
}

// sweepTo returns the cells that an agent passes over on the way to a position, and those that it ends on.
func (t *Traffic) sweepTo(a *agent, to vec) (area, rest geom.Area) {
	at := t.navigator(a).Position()
	if t.byLink(a, to) {
		return t.placeAt(a, to), t.placeAt(a, to)
	}
	rest = t.placeAt(a, at.Add(t.occ.Delta(at, to)))
	if to == at {
		return rest, rest
	}
	return rest.Union(t.placeAt(a, at)), rest
}

// claim gives an agent the cells on the way to a position.
func (t *Traffic) claim(a *agent, to vec) {
	a.area, a.rest = t.sweepTo(a, to)
	t.list(a, a.area)
	if t.byLink(a, to) {
		a.area = t.placeAt(a, t.navigator(a).Position())
		t.list(a, a.area)
	}
}

// holds reports whether an agent still has a cell that lists it.
func (t *Traffic) holds(a *agent, c search.Cell) bool {
	return t.occ.Contains(a.area, c) || t.occ.Contains(a.rest, c)
}

func (t *Traffic) list(a *agent, area geom.Area) {
	for c := range t.occ.Cells(area) {
		cell, listed := t.occ.Index(c), false
		for i := t.claims.heads[cell]; i != 0; i = t.claims.entries[i].next {
			if e := &t.claims.entries[i]; e.kind == passing && e.slot == a.slot {
				listed = true
			} else if e.kind == passing {
				a.crowded, t.agents[e.slot].crowded = true, true
			}
		}
		if !listed {
			t.claims.add(cell, a.slot, passing)
		}
	}
}

// listed yields the agents that have entries of a kind for a cell.
func (t *Traffic) listed(c search.Cell, k kind) iter.Seq[*agent] {
	return func(yield func(*agent) bool) {
		for i := t.claims.heads[t.occ.Index(c)]; i != 0; i = t.claims.entries[i].next {
			if e := t.claims.entries[i]; e.kind == k && !yield(&t.agents[e.slot]) {
				return
			}
		}
	}
}

// others calls visit for the agents that claim a cell of an area and that a must keep clear
// of, some more than once, until it returns false. It reports whether it never did.
func (t *Traffic) others(a *agent, area geom.Area, visit func(*agent) bool) bool {
	for c := range t.occ.Cells(area) {
		for other := range t.listed(c, passing) {
			if other != a && t.holds(other, c) && t.minds(a, other) && !visit(other) {
				return false
			}
		}
	}
	return true
}

// passersBy is others for all who have claimed one of the cells at any time in this tick.
func (t *Traffic) passersBy(a *agent, area geom.Area, visit func(*agent) bool) bool {
	for c := range t.occ.Cells(area) {
		for other := range t.listed(c, passing) {
			if other != a && t.minds(a, other) && !visit(other) {
				return false
			}
		}
	}
	return true
}

// minds reports whether a must keep clear of another agent.
func (t *Traffic) minds(a, other *agent) bool {
	return t.body(other).Layer&^t.navigator(a).Ignores() != 0
}

// followerIn returns a solid follower in a cell that a must keep clear of, or nil.
func (t *Traffic) followerIn(a *agent, c search.Cell) *occupancy.Body {
	if t.followers {
		for b := range t.occ.BodiesIn(c) {
			if b.Mobility == occupancy.Travelling && b.Stance == occupancy.Loose && b.Role == components.Obstacle && b.Layer&^t.navigator(a).Ignores() != 0 {
				return b
			}
		}
	}
	return nil
}

// Claimant returns the body of a solid navigator that claims a cell of the map, or 0.
func (t *Traffic) Claimant(c search.Cell) (body int32) {
	if len(t.present) > 0 {
		for a := range t.listed(c, passing) {
			if t.holds(a, c) {
				return t.navigator(a).Body()
			}
		}
	}
	return 0
}

// Pressed returns the team of a navigator that a follower in a cell of the map held up on this tick.
func (t *Traffic) Pressed(c search.Cell) (team uint8, ok bool) {
	if len(t.present) > 0 {
		for a := range t.listed(c, pressing) {
			return uint8(t.navigator(a).Team() - 1), true
		}
	}
	return 0, false
}
