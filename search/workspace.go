package search

// Kind is a set of kinds of search, for reserving memory.
type Kind uint8

const (
	// KindPath covers paths in four directions over cells that all cost the
	// same, unless [ZeroOne], [Dijkstra] or [AStar] is named.
	KindPath Kind = 1 << iota
	// KindField covers rings, floods, regions and clearance, and fields and
	// nearest cells in four directions with every cost 1 or ignored.
	KindField
	// KindWeighted covers every other search: costs, one-way cells, links, or eight directions.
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

	waves  [2]linkedWave
	runs   runs
	blocks blocks
	sweep  sweep
	tree   tree
	jumper jumper

	links      []crossable
	itinerary  itinerary
	rough      [maxRough]box
	evenGround Field
}

// Reserve makes room, so that these kinds of search allocate nothing on grids up
// to this size, given results that have room too.
func (w *Workspace) Reserve(width, height int, kinds Kind) {
	w.begin()
	defer w.end()
	s := shapeToReserve(width, height)
	w.reserve(&s, kinds)
}

// reserve is quick when there is room already, so every search begins with it.
func (w *Workspace) reserve(s *shape, kinds Kind) {
	if s.width <= w.room.width && s.height <= w.room.height && kinds&^w.room.kinds == 0 {
		return
	}
	if s.width != w.room.width || s.height != w.room.height {
		w.room.width, w.room.height, w.room.kinds = s.width, s.height, 0
	}
	w.room.kinds |= kinds
	w.waves[0].reserve(s)
	w.waves[1].reserve(s)
	if kinds&(KindPath|KindWeighted) != 0 {
		w.runs.reserve(s)
	}
	if kinds&(KindField|KindWeighted) != 0 {
		w.blocks.reserve(s)
		w.sweep.reserve(s)
	}
	if kinds&KindWeighted != 0 {
		w.tree.reserve(s)
		w.jumper.reserve(s)
		w.itinerary.reserve()
		w.links = withRoom(w.links, fewLinks)
		w.evenGround.reserveShort(s)
		w.waves[0].reserveForLinks()
		w.waves[1].reserveForLinks()
		w.sweep.reserveForCosts(s)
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
	w.waves[0].wipe()
	w.waves[1].wipe()
	w.runs.wipe()
	w.jumper.wipe()
	w.tree.wipe()
	w.tree.guide.wipe()
}
