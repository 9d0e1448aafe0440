package crowd

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// noteChanges marks the flows that the latest edits of the world affect.
func (fs *Flows) noteChanges() {
	changes, whole := fs.occ.Since(&fs.bookmark)
	for i := range fs.all {
		f := &fs.all[i]
		f.affected, f.stillFresh = f.affected || !whole, f.stillFresh && whole
		f.directed = f.Grid.Directed()
		if f.goal.Kind == components.EntityGoal {
			fs.noteQuarry(f)
		}
		view, still := fs.viewOf(f), fs.occ.View(f.stillView)
		for j := range changes {
			c := &changes[j]
			effect, goalMoved := view.EffectOf(c), f.goalMoved(c)
			f.affected = f.affected || goalMoved || fs.affects(f, c, effect)
			if f.stillFresh && (goalMoved || still.EffectOf(c) != 0) {
				f.stillFresh, f.affected = false, true
			}
			if c.OfSteps() && effect != 0 {
				f.edition++ // its followers heed this at once, though the field may have to wait
			}
		}
	}
}

// noteQuarry allows for the entity of a goal moving to other cells, or going.
func (fs *Flows) noteQuarry(f *flow) {
	place, _, ok := fs.occ.PlaceOf(f.goal.Entity)
	if !ok {
		place = geom.Area{Right: -1}
	}
	if place != f.quarry {
		f.quarry, f.affected, f.stillFresh = place, true, false
	}
}

func (f *flow) goalMoved(c *occupancy.Change) bool {
	return (c.Before.Targets&f.goal.Targets == 0) != (c.After.Targets&f.goal.Targets == 0)
}

func (fs *Flows) affects(f *flow, c *occupancy.Change, effect occupancy.Effect) bool {
	cell := c.At.Cell()
	reaches := func(c search.Cell) bool { return f.field.Distance(c.X, c.Y) != search.Unreached }
	switch {
	case effect == 0:
		return false
	case c.Kind == occupancy.LinkChange:
		return reaches(c.To.Cell())
	case c.Kind == occupancy.ClassChange, effect&occupancy.Opens != 0 && f.directed: // a link may lead from the cell
		return true
	case effect&occupancy.Opens == 0:
		return reaches(cell)
	}
	for _, next := range geom.Around(cell) {
		if reaches(next) || reaches(cell) {
			return true
		}
	}
	// An opening out of the field's reach matters only if it uncovers the goal.
	w := fs.workers.Main()
	w.Cells = fs.occ.GoalCells(w.Cells[:0], f.goal, donburi.Null)
	for _, goal := range w.Cells {
		if !reaches(goal) && !f.Grid.Blocked(goal.X, goal.Y) {
			return true
		}
	}
	return false
}
