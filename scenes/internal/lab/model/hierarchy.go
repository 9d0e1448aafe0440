package model

import "github.com/hud-asteroids/engine/search"

// Hierarchy is the method that goes by the portals of a [search.Hierarchy].
var Hierarchy = &Method{
	Name: "Hierarchy", About: "Crosses chunks by their portals, then refines the path.", UsesSize: true, UsesGoal: true, squaresOnly: true,
	search: (*Run).findByPortals,
	sum: func(r *Run) {
		// A second search finds all that it needs built, so the difference is the building.
		first := r.Unrefined.Work
		r.findByPortals()
		r.Work = Work{Build: max(first-r.Unrefined.Work, 0), Search: r.Unrefined.Work, Refine: r.result.Work}
		r.sumResult()
	},
}

// Work splits what [Hierarchy] did, in the units of [search.Result.Work]. After an edit, Build is only the repair.
type Work struct{ Build, Search, Refine int }

// keptHierarchy lasts through the edits of its grid, which it follows by itself. It starts afresh after Undo or Redo, and
// when the map, the wrapping, the directions or the agent's size change.
type keptHierarchy struct {
	*search.Hierarchy
	grid  *search.Grid
	moves search.Moves
	size  int
}

func (r *Run) findByPortals() {
	b, h := r.board, &r.hierarchy
	if h.grid != b.Grid || h.moves != b.Rules.Moves || h.size != b.Rules.Size {
		*h = keptHierarchy{search.NewHierarchy(b.Grid, b.Rules.Moves, b.Rules.Size), b.Grid, b.Rules.Moves, b.Rules.Size}
	}
	r.Unrefined = h.Path(r.Unrefined.Path, b.Markers[Start], b.Markers[Goal], search.HierarchyOptions{Partial: b.Rules.Partial})
	path := append(r.result.Path[:0], r.Unrefined.Path...)
	r.result = search.Result{Path: path}
	if len(path) > 0 {
		r.result = r.workspace.Refine(path, b.Grid, search.PathOptions{Moves: h.moves, Size: h.size})
	}
	r.result.Status = r.Unrefined.Status
}

// Portals yields those of the chunks that [Hierarchy] has built.
func (r *Run) Portals(yield func(from, to search.Cell) bool) {
	if r.hierarchy.Hierarchy != nil {
		r.hierarchy.Portals()(yield)
	}
}
