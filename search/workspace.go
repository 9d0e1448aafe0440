package search

import (
	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/field"
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/jps"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
	"github.com/hud-asteroids/engine/search/internal/wave"
)

// Kind is a set of kinds of search, for reserving memory.
//
// Sight, smoothing and [Workspace.TimedPath] use none of a workspace's memory.
type Kind uint8

const (
	// KindPath covers paths in four directions over cells that all cost the
	// same, unless [ZeroOne], [Dijkstra] or [AStar] is named.
	KindPath Kind = 1 << iota
	// KindField covers rings, floods, regions and clearance, and fields and
	// nearest cells in four directions with every cost 1 or ignored.
	KindField
	// KindWeighted covers every other search: costs, one-way cells, fences, links, eight directions, hexes, a [Rule],
	// ranges, and sources with values.
	// Room for more than 128 open links is made when they are first met.
	KindWeighted
	// KindAll covers every search.
	KindAll = KindPath | KindField | KindWeighted
)

// Workspace is the scratch memory of searches. The zero value is ready to use,
// and grows the first time that it meets a larger grid or a new [Kind]. No result
// points into it, and no search depends on an earlier one.
//
// A workspace runs one search at a time: give each goroutine its own. A search
// begun from the callback of another on the same workspace panics.
type Workspace struct {
	busy  bool
	watch func(Cell)
	room  struct { // the last size reserved, and for what
		width, height int
		kinds         Kind
	}

	waves  wave.Pair
	runs   jps.Runs
	blocks field.Blocks
	sweep  field.Sweep
	tree   astar.Tree
	jumper jps.Jumper
	window *astar.Window

	links   []*grid.Link
	stretch []Cell
	boxes   [jps.MaxBoxes]layout.Box
	uniform field.Distances
}

// Reserve makes room, so that these kinds of search allocate nothing on grids up
// to this size, given results that have room too.
func (w *Workspace) Reserve(width, height int, kinds Kind) {
	w.begin()
	defer w.end()
	s := layout.ShapeToReserve(width, height)
	w.reserve(&s, kinds)
}

// reserve is quick when there is room already, so every search begins with it.
func (w *Workspace) reserve(s *layout.Shape, kinds Kind) {
	if s.Width <= w.room.width && s.Height <= w.room.height && kinds&^w.room.kinds == 0 {
		return
	}
	if s.Width != w.room.width || s.Height != w.room.height {
		w.room.width, w.room.height, w.room.kinds = s.Width, s.Height, 0
	}
	w.room.kinds |= kinds
	w.waves.Reserve(s, kinds&KindWeighted != 0)
	if kinds&(KindPath|KindWeighted) != 0 {
		w.runs.Reserve(s)
	}
	if kinds&(KindField|KindWeighted) != 0 {
		w.blocks.Reserve(s)
		w.sweep.Reserve(s)
	}
	if kinds&KindWeighted != 0 {
		w.tree.Reserve(s)
		w.jumper.Reserve(s)
		if w.window == nil {
			w.window = astar.NewWindow()
		}
		w.links, w.stretch = hot.WithRoom(w.links, query.FewLinks), hot.WithRoom(w.stretch, 4*RefineSteps)
		w.uniform.ReserveShort(s)
		w.sweep.ReserveForCosts(s)
	}
}

// Watch has every later search call visit for each cell that it visits, in
// order, until it is called with nil. The visits are those of the algorithm that
// runs, so jump point search shows only its jump points, and [Auto] can come to
// a cell twice. Results are unchanged.
func (w *Workspace) Watch(visit func(Cell)) { w.watch = visit }

func (w *Workspace) begin() {
	if w.busy {
		panic("search: this Workspace is already searching; use a second Workspace inside a callback, and one for each goroutine")
	}
	w.busy = true
}

// end is deferred, so that the workspace is clean even after a callback panics.
func (w *Workspace) end() {
	w.wipe()
	clear(w.links)
	w.links, w.busy = w.links[:0], false
}

func (w *Workspace) wipe() {
	w.waves.Wipe()
	w.runs.Wipe()
	w.jumper.Wipe()
	w.tree.Wipe()
}
