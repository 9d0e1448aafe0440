package occupancy

import (
	"cmp"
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
	All []GoalSet // in order of Number
}

// GoalSet is one list. Snapshot files hold it by the names of its fields.
type GoalSet struct {
	Number int
	// Holds is how many more times it was added than released.
	Holds int
	Cells []search.Cell
}

func (g *GoalSets) find(number int) (int, bool) {
	return slices.BinarySearchFunc(g.All, number, func(s GoalSet, number int) int { return cmp.Compare(s.Number, number) })
}

func (g *GoalSets) cells(number int) []search.Cell {
	if i, ok := g.find(number); ok {
		return g.All[i].Cells
	}
	return nil
}

// Add returns the number of a list, which it copies if it is new.
func (g *GoalSets) Add(cells []search.Cell) int {
	// Numbered by content, so that the state hash does not depend on which sets came before.
	var name uint32
	for _, c := range cells {
		name = store.Scramble(store.Scramble(name+uint32(c.X)+1) + uint32(c.Y))
	}
	for number := int(name >> 2); ; number++ {
		i, taken := g.find(number)
		if !taken {
			g.All = slices.Insert(g.All, i, GoalSet{Number: number, Cells: slices.Clone(cells)})
		}
		if slices.Equal(g.All[i].Cells, cells) {
			g.All[i].Holds++
			return number
		}
	}
}

// Release undoes one Add, and forgets the list after the last.
func (g *GoalSets) Release(number int) {
	i, ok := g.find(number)
	switch _, passed := g.find(number + 1); {
	case !ok:
	case g.All[i].Holds > 1:
		g.All[i].Holds--
	case passed && g.All[i].Cells != nil:
		g.All[i] = GoalSet{Number: number} // the number stays taken, as Add may have to get past it to the next
	default:
		g.All = slices.Delete(g.All, i, i+1)
	}
}

// GoalCells appends the cells of a goal, for a point on a grid. The seeker is never its own target.
func (m *Map) GoalCells(buf []search.Cell, grid *search.Grid, goal components.Goal, seeker donburi.Entity) []search.Cell {
	switch goal.Kind {
	case components.CellGoal:
		c, _ := m.Cell(goal.Cell.X, goal.Cell.Y)
		return append(buf, c)
	case components.TargetGoal:
		return m.appendTargets(buf, goal.Targets, seeker)
	case components.SetGoal:
		return append(buf, m.goalSets.cells(goal.Set)...)
	case components.EntityGoal:
		if place, _, ok := m.PlaceOf(goal.Entity); ok {
			return slices.AppendSeq(buf, m.Cells(place))
		}
	case components.BesideGoal:
		return m.AppendBeside(buf, grid, goal.Cell, 1)
	case components.NoGoal:
	}
	return buf
}

// PlaceOf returns the cells round an entity's body, its square if it is a wider navigator, or else that of its Position, and where it is.
func (m *Map) PlaceOf(entity donburi.Entity) (geom.Area, vec, bool) {
	var shape components.Shape
	at := ecs.Get(m.world, components.Position, entity)
	if b := m.Find(entity); b != nil {
		shape, at = b.Shape, &b.At
	}
	if at == nil {
		return geom.Area{}, vec{}, false
	}
	// A wide navigator needs all of its square, and would make off if a chaser stopped in that.
	if n := ecs.Get(m.world, components.Navigator, entity); n != nil && n.Size > max(geom.SizeOf(shape), 1) {
		side := fixed(min(n.Size, m.Width, m.Height)) * components.One
		shape = components.Box(side, side)
	}
	return geom.Bounds(shape, *at), *at, true
}

// HasTarget reports whether a cell holds a target on some layers, other than the seeker.
func (m *Map) HasTarget(c search.Cell, wanted layers, seeker donburi.Entity) bool {
	for b := range m.BodiesIn(c) {
		if b.IsTarget(wanted, seeker) {
			return true
		}
	}
	return false
}

// IsTarget reports whether a body is a target on some layers, other than the seeker.
func (b *Body) IsTarget(wanted layers, seeker donburi.Entity) bool {
	return b.Role == components.Target && b.Layer&wanted != 0 && b.Entity != seeker
}

// SameGoal reports whether two goals are one place, at whatever pace.
func SameGoal(a, b *components.Goal) bool {
	return a.Cell == b.Cell && a.Kind == b.Kind && a.Targets == b.Targets && a.Set == b.Set &&
		a.Entity == b.Entity && a.Range == b.Range && a.InSight == b.InSight
}
