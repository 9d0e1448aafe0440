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
		fs.noteRevision(f)
		if f.goal.Kind == components.EntityGoal {
			fs.noteQuarry(f)
		}
		for _, c := range changes {
			f.affected = f.affected || fs.affects(f, c)
			if f.stillFresh && (f.goalMoved(c) || matters(fs.occ.View(f.stillView), c)) {
				f.stillFresh, f.affected = false, true
			}
		}
	}
}

// noteRevision allows for edits of one-way cells, links and the flow's class. Its followers
// heed those at once, though the field may have to wait.
func (fs *Flows) noteRevision(f *flow) {
	view := fs.viewOf(f)
	f.grid, f.walls, f.directed = view.Grid(), view.Walls(), fs.occ.HasPassages()
	if view.Revision() != f.revision {
		f.revision, f.affected, f.stillFresh, f.revisedAt = view.Revision(), true, false, fs.clock.Now()
		f.edition++
	}
}

// noteQuarry allows for the entity of a goal moving to other cells, or going.
func (fs *Flows) noteQuarry(f *flow) {
	place, ok := fs.occ.PlaceOf(f.goal.Entity)
	if !ok {
		place = geom.Area{Right: -1}
	}
	if place != f.quarry {
		f.quarry, f.affected, f.stillFresh = place, true, false
	}
}

// matters reports whether a change makes a difference in a view.
func matters(view *occupancy.View, c occupancy.Change) bool {
	was, is := view.Blocks(c.Before), view.Blocks(c.After)
	return was != is || !is && view.Cost(c.Before) != view.Cost(c.After)
}

func (f *flow) goalMoved(c occupancy.Change) bool {
	return (c.Before.Targets&f.goal.Targets == 0) != (c.After.Targets&f.goal.Targets == 0)
}

func (fs *Flows) affects(f *flow, c occupancy.Change) bool {
	if f.goalMoved(c) {
		return true
	}
	if !matters(fs.viewOf(f), c) {
		return false
	}
	cell, was := c.At.Cell(), fs.viewOf(f).Blocks(c.Before)
	reaches := func(c search.Cell) bool { return f.field.Distance(c.X, c.Y) != search.Unreached }
	if !was {
		return reaches(cell)
	}
	if f.directed {
		return true // a link may lead from it
	}
	for _, next := range geom.Around(cell) {
		if reaches(next) {
			return true
		}
	}
	// An opening out of the field's reach matters only if it uncovers the goal.
	w := fs.workers.Main()
	w.Cells = fs.occ.GoalCells(w.Cells[:0], f.goal, donburi.Null)
	for _, goal := range w.Cells {
		if !reaches(goal) && !f.grid.Blocked(goal.X, goal.Y) {
			return true
		}
	}
	return false
}
