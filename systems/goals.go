package systems

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// GoalSet returns the goal of whichever of the cells is nearest by path. Equal lists
// give equal goals. The engine keeps each for good, through a Reset too, so for places
// that come and go use components.ToNearest.
func (e *Engine) GoalSet(cells ...search.Cell) components.Goal {
	// Numbered by content, so that the state hash does not depend on which sets came before.
	var name uint32
	for _, c := range cells {
		name = scramble(scramble(name+uint32(c.X)+1) + uint32(c.Y))
	}
	for set := int(name >> 2); ; set++ {
		known, taken := e.goalSets[set]
		if !taken {
			e.goalSets[set] = slices.Clone(cells)
		}
		if !taken || slices.Equal(known, cells) {
			return components.Goal{Kind: components.SetGoal, Set: set}
		}
	}
}

// goalCells appends the cells of a goal. The seeker is never its own target.
func (e *Engine) goalCells(buf []search.Cell, goal components.Goal, seeker donburi.Entity) []search.Cell {
	switch goal.Kind {
	case components.CellGoal:
		c, _ := e.occupancy.cell(goal.Cell.X, goal.Cell.Y)
		return append(buf, c)
	case components.TargetGoal:
		return e.occupancy.appendCells(buf, func(b *body) bool { return b.isTargetFor(goal, seeker) })
	case components.SetGoal:
		return append(buf, e.goalSets[goal.Set]...)
	case components.NoGoal:
	}
	return buf
}

func (b *body) isTargetFor(goal components.Goal, seeker donburi.Entity) bool {
	return b.Role == components.Target && b.Layer&goal.Targets != 0 && b.entity != seeker
}

func (p *pathing) hasTargetFor(r *route, c search.Cell) bool {
	for b := range p.occ.bodiesIn(c) {
		if b.isTargetFor(r.goal, r.entity) {
			return true
		}
	}
	return false
}

// sameGoal is ==, which for a struct this size would be a call.
func sameGoal(a, b *components.Goal) bool {
	return a.Cell == b.Cell && a.Kind == b.Kind && a.Targets == b.Targets && a.Set == b.Set
}
