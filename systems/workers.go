package systems

import (
	"sync"
	"sync/atomic"

	"github.com/hud-asteroids/engine/search"
)

// worker is the scratch of one goroutine. The first worker is the engine's own goroutine.
type worker struct {
	workspace search.Workspace
	forecast  search.Forecast
	path      []search.Cell
	timed     []search.Cell
	cells     []search.Cell
	routes    []packed // the routes that it has found in this batch
	start     func()
}

// batch is work in numbered pieces, none of which writes what another reads.
type batch interface {
	do(w *worker, piece int)
}

// workers runs batches. Goroutines last for one batch, so an engine needs no closing.
type workers struct {
	all    []*worker
	batch  batch
	pieces int
	next   atomic.Int64
	done   sync.WaitGroup
}

func newWorkers(n int) *workers {
	ws := &workers{all: make([]*worker, n)}
	for i := range ws.all {
		w := &worker{}
		// Made once: a go statement with arguments would allocate.
		w.start = func() {
			defer ws.done.Done()
			ws.drain(w)
		}
		ws.all[i] = w
	}
	return ws
}

func (ws *workers) reserve(level *search.Grid) {
	width, height := level.Width(), level.Height()
	room := min(width*height, 1<<14) + search.MaxHorizon + 1
	for _, w := range ws.all {
		w.workspace.Reserve(width, height, search.KindPath|search.KindField)
		w.path, w.cells = make([]search.Cell, 0, room), make([]search.Cell, 0, room)
		w.timed, w.routes = make([]search.Cell, 0, search.MaxHorizon+1), make([]packed, 0, 4*room)
	}
}

func (ws *workers) run(b batch, pieces int) {
	ws.batch, ws.pieces = b, pieces
	ws.next.Store(0)
	for i := 1; i < min(len(ws.all), pieces); i++ {
		ws.done.Add(1)
		go ws.all[i].start()
	}
	ws.drain(ws.all[0])
	ws.done.Wait()
}

func (ws *workers) drain(w *worker) {
	for {
		piece := int(ws.next.Add(1)) - 1
		if piece >= ws.pieces {
			return
		}
		ws.batch.do(w, piece)
	}
}

// reserveWeighted sets aside the larger scratch that costs and diagonals need, for all
// workers at once, so that none allocates when it first happens on such a search.
func (ws *workers) reserveWeighted(s space) {
	for _, w := range ws.all {
		w.workspace.Reserve(s.width, s.height, search.KindWeighted)
	}
}
