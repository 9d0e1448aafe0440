package crowd

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// aim is where a flow's goal is, as of one refresh.
type aim struct {
	// sources is the goal's free cells or, if it is covered, the nearest that are.
	sources []search.Cell
	covered bool
	goalSum uint32 // tells when the goal's cells have changed
	// chasers tells which of the goal's entities chase something themselves. It is 0 for none.
	chasers uint32
	// anchor is the follower that waits for the rest, if the goal's entity is in a ring of chasers.
	anchor donburi.Entity
}

// takeAim finds a flow's goal.
func (fs *Flows) takeAim(w *parallel.Worker, f *flow, a *aim) {
	w.Cells = fs.occ.GoalCells(w.Cells[:0], f.Grid, f.goal, donburi.Null)
	// The order of targets follows from their history, which must not break ties.
	slices.SortFunc(w.Cells, func(a, b search.Cell) int { return cmp.Compare(geom.Pack(a), geom.Pack(b)) })
	*a = aim{sources: a.sources[:0], chasers: fs.occ.ChasersIn(f.goal)}
	if f.goal.Kind == components.EntityGoal {
		a.anchor, _ = fs.ringOf(f.goal.Entity)
	}
	for _, c := range w.Cells {
		a.goalSum += store.Scramble(uint32(geom.Pack(c)) + 1)
		if f.Fits(c) {
			a.sources = append(a.sources, c)
		}
	}
	if a.covered = len(a.sources) == 0 && len(w.Cells) > 0; !a.covered {
		return
	}
	// All of the nearest count, so that nobody has to go round what covers the goal.
	ground := overTheGround
	nearest := w.Workspace.NearestFunc(w.Path, f.Walls, w.Cells, f.Fits, ground)
	if ground.Limit = nearest.Steps(); nearest.Status == search.Found {
		w.Path = w.Workspace.NearestFunc(nearest.Path, f.Walls, w.Cells, func(c search.Cell) bool {
			if f.Fits(c) {
				a.sources = append(a.sources, c)
			}
			return false
		}, ground).Path
	} else if c, ok := fs.occ.NearestCell(w, f.Walls, w.Cells[0], f.Fits); ok {
		a.sources = append(a.sources, c)
	}
}

// noteShift has a flow's crowd move on if its goal has moved since an earlier aim. A goal that is itself
// giving chase never shifts, and is followed only once it is some way off. Otherwise those who
// chase each other would trade places for ever.
func (f *flow) noteShift(before aim) {
	if f.goalSum != before.goalSum && (f.chasers == 0 || f.chasers != before.chasers) {
		f.goalShifted, f.radius, f.room = true, 0, 0
	}
}
