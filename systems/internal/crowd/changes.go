package crowd

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// noteChanges marks the flows that the latest edits of the world affect.
func (fs *Flows) noteChanges() {
	changes, whole := fs.occ.Since(&fs.bookmark)
	for i := range fs.all {
		f := &fs.all[i]
		if !whole {
			f.affected = true
			fs.spoilStill(f)
		}
		f.directed = f.Grid.Directed()
		if f.goal.Kind == components.EntityGoal {
			fs.noteQuarry(f)
		}
		view, still := fs.viewOf(f), fs.occ.View(f.stillView)
		for j := range changes {
			c := &changes[j]
			effect, lasts, goalMoved := view.EffectOf(c), still.EffectOf(c) != 0, f.goalMoved(c)
			f.affected = f.affected || goalMoved || fs.affects(f, c, effect)
			if (f.stillGrade == exact || fs.isFilling(f)) && (goalMoved || lasts) {
				fs.spoilStill(f)
			}
			f.edited = f.edited || lasts
			// A change outside the zone has no effect on the field, but may on the way back.
			if c.OfSteps() && effect != 0 || f.Unconfined != nil && (c.OfTheMap() || view.Obstructs(c.Before) != view.Obstructs(c.After)) {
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
		f.quarry, f.affected = place, true
		fs.spoilStill(f)
	}
}

// spoilStill notes that the still field is out of date. A refresh then has those who follow it ask for another.
func (fs *Flows) spoilStill(f *flow) {
	f.affected, f.stillGrade = f.affected || f.stillGrade == exact, min(f.stillGrade, rough)
	fs.job.spoilt = fs.job.spoilt || fs.isFilling(f)
}

func (f *flow) goalMoved(c *occupancy.Change) bool {
	return (c.Before.Targets&f.goal.Targets == 0) != (c.After.Targets&f.goal.Targets == 0) ||
		f.goal.Kind == components.BesideGoal && c.Before.Fences != c.After.Fences
}

func (fs *Flows) affects(f *flow, c *occupancy.Change, effect occupancy.Effect) bool {
	cell := c.At.Cell()
	switch {
	case effect == 0:
		return false
	case fs.isFilling(f), f.covered: // the field does not show all that matters
		return true
	case c.Kind == occupancy.LinkChange:
		return reaches(f.field, c.To.Cell())
	case c.Kind == occupancy.ClassChange, effect&occupancy.Opens != 0 && f.directed: // a link may lead from the cell
		return true
	case effect&occupancy.Opens == 0:
		return reaches(f.field, cell)
	}
	for _, next := range geom.Around(cell) {
		if reaches(f.field, next) || reaches(f.field, cell) {
			return true
		}
	}
	// An opening out of the field's reach matters only if it uncovers the goal.
	w := fs.workers.Main()
	w.Cells = fs.occ.GoalCells(w.Cells[:0], f.Grid, f.goal, donburi.Null)
	for _, goal := range w.Cells {
		if !reaches(f.field, goal) && !f.Grid.Blocked(goal.X, goal.Y) {
			return true
		}
	}
	return false
}
