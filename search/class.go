package search

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"weak"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Forbidden is the cost of a terrain that a [Class] cannot enter.
const Forbidden = -1

// Class is how one kind of unit sees a map. To it a cell's byte is a terrain, which
// it prices or forbids. The zero value takes each byte as its cost, as a plain grid does.
type Class struct {
	// Costs gives the cost of entering each terrain: 0 to 255, or [Forbidden].
	Costs map[uint8]int
	// Others is the cost of each terrain that is not in Costs: 1 to 255, or
	// [Forbidden]. If it is 0 the terrain's byte is its cost.
	Others int
	// IgnoreWalls and IgnoreExits let the class cross walls and fences, and leave any cell by any side, as a flier does.
	IgnoreWalls, IgnoreExits bool
	// Tags says which restricted links the class may take, and which doors keep it out: see [Link] and [Door].
	Tags uint32
	// Within, unless it is 0, keeps the class to the cells that are in any of those zones. Avoids keeps it out of any of those.
	Within, Avoids Zones
}

// Cost returns what a cell of some terrain costs the class to enter, or [Forbidden].
func (c Class) Cost(terrain uint8) int {
	if cost, listed := c.Costs[terrain]; listed {
		return cost
	}
	return cmp.Or(c.Others, int(terrain))
}

func (c Class) compile() (grid.Class, error) {
	valid := func(cost int) bool { return Forbidden <= cost && cost <= math.MaxUint8 }
	m := grid.Class{IgnoresWalls: c.IgnoreWalls, IgnoresExits: c.IgnoreExits, Tags: c.Tags, Within: uint32(c.Within), Avoids: uint32(c.Avoids)}
	if c.Within != 0 && c.Within&^c.Avoids == 0 {
		return m, errors.New("the class avoids every zone that it is kept within: take one out of Avoids")
	}
	if !valid(c.Others) {
		return m, fmt.Errorf("the class gives other terrains a cost of %d: want 0 to 255, or search.Forbidden", c.Others)
	}
	for terrain := range 256 {
		cost := c.Cost(uint8(terrain))
		if !valid(cost) {
			return m, fmt.Errorf("the class gives terrain %d a cost of %d: want 0 to 255, or search.Forbidden", terrain, cost)
		}
		m.Surcharge[terrain^1], m.Forbids[terrain^1] = uint8(cost-terrain), cost == Forbidden
	}
	if !slices.Contains(m.Forbids[:], false) {
		return m, errors.New("the class forbids every terrain: give at least one a cost in Costs")
	}
	m.ChangesOpen = m.IgnoresWalls || m.HeedsAccess() || slices.Contains(m.Forbids[:], true)
	return m, nil
}

// View returns the map as a class sees it, to pass to any search in place of g.
// It is the same map and not a copy: an edit through either shows in both, with
// nothing to keep in step. Making a view counts as a write to g, and a view that
// is no longer used is collected like any other value.
//
// Forbidden terrain is blocked in the view, so ask g itself about blasts. Sight is the same in every view.
func (g *Grid) View(class Class) (*Grid, error) {
	m, err := class.compile()
	if err != nil {
		return nil, err
	}
	v := &Grid{source: g.origin()}
	v.m.Class, v.hasDependents, v.source.hasDependents = m, true, true
	v.follow(v.source)
	v.source.views = slices.DeleteFunc(v.source.views, func(p weak.Pointer[Grid]) bool { return p.Value() == nil })
	v.source.views = append(v.source.views, weak.Make(v))
	return v, nil
}

// SetClass changes the class of g alone, be it a view, a clone or a map. It reads
// the whole grid only if the class differs from the last in where it may go, or
// the grid has [Tables]. After an error nothing has changed.
func (g *Grid) SetClass(class Class) error {
	m, err := class.compile()
	if err == nil && m != g.m.Class {
		g.announceWhole(false)
		g.setCompiledClass(&m)
		g.announceWhole(true)
	}
	return err
}

// Class returns the grid's class. Its Costs list every terrain whose cost is not its byte, and are nil if there is none.
func (g *Grid) Class() Class {
	m := &g.m.Class
	c := Class{IgnoreWalls: m.IgnoresWalls, IgnoreExits: m.IgnoresExits, Tags: m.Tags, Within: Zones(m.Within), Avoids: Zones(m.Avoids)}
	for terrain := range 256 {
		cost := int(uint8(terrain) + m.Surcharge[terrain^1])
		if m.Forbids[terrain^1] {
			cost = Forbidden
		}
		if cost != terrain {
			if c.Costs == nil {
				c.Costs = map[uint8]int{}
			}
			c.Costs[uint8(terrain)] = cost
		}
	}
	return c
}

func (g *Grid) setCompiledClass(m *grid.Class) {
	reopens := m.Forbids != g.m.Class.Forbids || m.IgnoresWalls != g.m.Class.IgnoresWalls || m.Within != g.m.Class.Within || m.Avoids != g.m.Class.Avoids ||
		m.Tags != g.m.Class.Tags && len(g.m.Passages.Access.Doors) > 0
	if g.source == nil && m.ChangesOpen && !g.m.Class.ChangesOpen {
		g.walls = append(g.walls[:0], g.m.Rows...)
	}
	floor := g.origin().floor()
	g.m.Class, g.hasDependents = *m, g.hasDependents || m.ChangesOpen
	if reopens {
		g.m.Reopen(floor)
	}
	g.recount()
}

// origin returns the map that g is a view of, or else g.
func (g *Grid) origin() *Grid {
	if g.source != nil {
		return g.source
	}
	return g
}

// floor returns the cells that are not walls, of a grid that is not a view.
func (g *Grid) floor() layout.Bitmap {
	if g.m.Class.ChangesOpen {
		return g.walls
	}
	return g.m.Rows
}

// family yields every grid that an edit of g reaches: the map, and then its views.
func (g *Grid) family(yield func(*Grid) bool) {
	m := g.origin()
	more := yield(m)
	for _, p := range m.views {
		if v := p.Value(); more && v != nil {
			more = yield(v)
		}
	}
}

// follow makes a view show its map afresh.
func (g *Grid) follow(m *Grid) {
	g.m.Share(&m.m)
	if g.m.Class.ChangesOpen || m.m.Class.ChangesOpen {
		g.m.Reopen(m.floor())
	}
	g.recount()
}

// recount follows a change of class, or of the whole map.
func (g *Grid) recount() {
	g.m.Reprice(&g.m.Class)
	tables, tracked := g.tables, g.tracksTables()
	g.tables = nil
	g.countLinks()
	if tracked {
		g.SetTables(tables)
	}
}

// detach ends a view, and leaves it with nothing that it shared.
func (g *Grid) detach() {
	if m := g.source; m != nil {
		m.views = slices.DeleteFunc(m.views, func(p weak.Pointer[Grid]) bool { return p.Value() == g })
		g.source, g.m.Terrain, g.m.Passages = nil, nil, nil
	}
}
