package search

import (
	"iter"

	"github.com/hud-asteroids/engine/search/internal/portal"
)

// ChunkSide is the width of the squares that a [Hierarchy] cuts its map into.
const ChunkSide = portal.ChunkSide

// Hierarchy finds long paths on a map that keeps changing, in a small part of the time of
// [Workspace.Path]. It always knows whether there is a way. Its paths go by a few cells on the sides
// of each chunk, so they cost a few percent over the best until [Workspace.Refine] has been over them.
//
// It builds each part of the map when a search first goes there, and follows the grid's edits by
// itself: one spoils only the chunks within three cells of it, and their clusters.
// As it builds, a search counts as a write to the hierarchy.
type Hierarchy struct {
	index
	grid  *Grid
	graph portal.Graph
}

// NewHierarchy returns the hierarchy of a grid or a view, for agents of a size as in [Grid.Fits].
// The call counts as a write to the grid. On hexes every search of it is [Unsupported].
func NewHierarchy(g *Grid, moves Moves, size int) *Hierarchy {
	h := &Hierarchy{grid: g}
	h.index = index{edited: h.graph.Edited, reset: func() { h.graph.Reset(g.m.NewMover(moves, size)) }}
	g.addIndex(&h.index)
	return h
}

// HierarchyOptions adjusts a search of a [Hierarchy].
type HierarchyOptions struct {
	// Partial is as in [PathOptions]. Of several goals, the path ends near the one that is nearest its start by [Grid.Estimate].
	Partial bool
	// MaxWork stops a search from building more of the hierarchy once it has done so much work, over half
	// of it on building; 0 is no cap.
	// The status is then [Partial] and the path is empty. What it built is kept, so ask again later.
	MaxWork int
}

// Path finds a path between two cells and writes it into buf[:0]. The status is the one that [Workspace.Path] gives.
func (h *Hierarchy) Path(buf []Cell, from, to Cell, opts HierarchyOptions) Result {
	if _, inside := h.grid.Wrap(to); !inside {
		return Result{Status: OutOfBounds, Path: buf[:0]}
	}
	goals := [1]Cell{to}
	h.Aim(goals[:])
	result := h.PathFrom(buf, from, opts)
	if result.Status == Unreachable && !h.graph.Fits(to) {
		result.Status = GoalBlocked
	}
	return result
}

// Aim gives [Hierarchy.PathFrom] its goals, until the next call of Aim or Path. Those that are blocked are passed over.
func (h *Hierarchy) Aim(goals []Cell) { h.graph.Aim(goals) }

// PathFrom finds a path from a cell to the nearest of the goals, and writes it into buf[:0]. Between one
// [Hierarchy.Aim] or edit and the next, all calls share one search, so those after the first cost little.
func (h *Hierarchy) PathFrom(buf []Cell, from Cell, opts HierarchyOptions) Result {
	if h.grid.Layout() != Square {
		return Result{Status: Unsupported, Path: buf[:0]}
	}
	from, inside := h.grid.Wrap(from)
	if !inside {
		return Result{Status: OutOfBounds, Path: buf[:0]}
	}
	if !h.graph.Fits(from) {
		return Result{Status: StartBlocked, Path: buf[:0]}
	}
	path, cost, how := h.graph.Path(buf[:0], from, opts.Partial, opts.MaxWork)
	status := [...]Status{portal.Arrived: Found, portal.NoWay: Unreachable, portal.FellShort: Partial, portal.OutOfWork: Partial}[how]
	return Result{Status: status, Path: path, Cost: Cost(cost), Work: h.graph.Work}
}

// BuildingWork returns how much of the latest search's [Result.Work] went on building, which the next will not repeat.
func (h *Hierarchy) BuildingWork() int { return h.graph.Building }

// Portals yields the steps by which paths cross between the chunks that are built, for drawing.
func (h *Hierarchy) Portals() iter.Seq2[Cell, Cell] {
	return func(yield func(from, to Cell) bool) { h.graph.Crossings(yield) } // a method value would allocate
}

// Bytes returns the memory that the built parts take.
func (h *Hierarchy) Bytes() int { return h.graph.Bytes() }

// Ledger returns the hierarchy's own record of which parts it has counted the work of building. [Result.Work] follows
// from that and the map, and not from what is in memory. A game that rolls back, and budgets by work, saves a
// copy with its state. The slice is good until the grid changes its size.
func (h *Hierarchy) Ledger() []uint64 { return h.graph.Ledger }

// SetLedger puts a copy of a [Hierarchy.Ledger] back, once the map has been. It builds at once what that counts as built
// and is not in memory, so that no search takes longer than its work says. Call [Hierarchy.Aim] again after it.
func (h *Hierarchy) SetLedger(ledger []uint64) { h.graph.SetLedger(ledger) }
