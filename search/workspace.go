package search

// Kind is a set of kinds of search, for reserving memory.
type Kind uint8

const (
	// KindPath covers paths in four directions with no costs.
	KindPath Kind = 1 << iota
	// KindField covers fields, rings, nearest cells, floods, regions and
	// clearance, in four directions with no costs.
	KindField
	// KindWeighted covers searches with costs or in eight directions.
	KindWeighted
	// KindAll covers every search.
	KindAll = KindPath | KindField | KindWeighted
)

// Workspace is the scratch memory of searches. The zero value is ready to use.
// It runs one search at a time: give each goroutine its own.
type Workspace struct {
	busy  bool
	watch func(Cell)
	tree  tree
	heap  []entry
}

// Reserve makes room, so that these kinds of search on a grid of this size allocate nothing.
func (w *Workspace) Reserve(width, height int, _ Kind) {
	w.tree.reserve(width * height)
	if cap(w.heap) < 4*width*height {
		w.heap = make([]entry, 0, 4*width*height)
	}
}

// Watch has every later search call visit for each cell that it visits, in order. Nil turns it off.
func (w *Workspace) Watch(visit func(Cell)) { w.watch = visit }

func (w *Workspace) begin() {
	if w.busy {
		panic("search: this Workspace is already searching; use a second Workspace inside a callback, and one for each goroutine")
	}
	w.busy = true
}

func (w *Workspace) end() { w.busy = false }
