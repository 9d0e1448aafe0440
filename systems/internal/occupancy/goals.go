package occupancy

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// GoalSets is the lists of cells that goals name. It outlives any one map. The zero value is empty.
type GoalSets struct {
	cells map[int][]search.Cell
	holds map[int]int // how many more times each was added than released
}

// Add returns the number of a list, which it copies if it is new.
func (g *GoalSets) Add(cells []search.Cell) int {
	if g.cells == nil {
		g.cells, g.holds = map[int][]search.Cell{}, map[int]int{}
	}
	// Numbered by content, so that the state hash does not depend on which sets came before.
	var name uint32
	for _, c := range cells {
		name = store.Scramble(store.Scramble(name+uint32(c.X)+1) + uint32(c.Y))
	}
	for set := int(name >> 2); ; set++ {
		known, taken := g.cells[set]
		if !taken {
			g.cells[set] = slices.Clone(cells)
		}
		if !taken || slices.Equal(known, cells) {
			g.holds[set]++
			return set
		}
	}
}

// Release undoes one Add, and forgets the list after the last.
func (g *GoalSets) Release(set int) {
	if g.holds[set] > 1 {
		g.holds[set]--
		return
	}
	delete(g.holds, set)
	if _, passed := g.cells[set+1]; passed && g.cells[set] != nil {
		g.cells[set] = nil // the number stays taken, as Add may have to get past it to the next
	} else {
		delete(g.cells, set)
	}
}

// GoalCells appends the cells of a goal. The seeker is never its own target.
func (m *Map) GoalCells(buf []search.Cell, goal components.Goal, seeker donburi.Entity) []search.Cell {
	switch goal.Kind {
	case components.CellGoal:
		c, _ := m.Cell(goal.Cell.X, goal.Cell.Y)
		return append(buf, c)
	case components.TargetGoal:
		return m.appendTargets(buf, goal.Targets, seeker)
	case components.SetGoal:
		return append(buf, m.goalSets.cells[goal.Set]...)
	case components.EntityGoal:
		if place, ok := m.PlaceOf(goal.Entity); ok {
			return slices.AppendSeq(buf, m.Cells(place))
		}
	case components.NoGoal:
	}
	return buf
}

// PlaceOf returns the cells round an entity's body, or that of its Position if it has none.
func (m *Map) PlaceOf(entity donburi.Entity) (geom.Area, bool) {
	if b := m.Find(entity); b != nil {
		return geom.Bounds(b.Shape, b.At), true
	}
	if at := ecs.Get(m.world, components.Position, entity); at != nil {
		return geom.Bounds(components.Shape{}, *at), true
	}
	return geom.Area{}, false
}

// HasTarget reports whether a cell holds a target on some layers, other than the seeker.
func (m *Map) HasTarget(c search.Cell, wanted layers, seeker donburi.Entity) bool {
	for b := range m.BodiesIn(c) {
		if b.isTarget(wanted, seeker) {
			return true
		}
	}
	return false
}

func (b *Body) isTarget(wanted layers, seeker donburi.Entity) bool {
	return b.Role == components.Target && b.Layer&wanted != 0 && b.Entity != seeker
}

// SameGoal reports whether two goals are one place, at whatever pace.
func SameGoal(a, b *components.Goal) bool {
	return a.Cell == b.Cell && a.Kind == b.Kind && a.Targets == b.Targets && a.Set == b.Set &&
		a.Entity == b.Entity && a.Range == b.Range && a.InSight == b.InSight
}
