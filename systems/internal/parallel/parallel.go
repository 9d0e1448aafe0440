// Package parallel owns the search workspaces, one for each goroutine, and shares batches
// of work among them. Goroutines last for one batch, so nothing needs closing.
package parallel

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// Worker is the scratch of one goroutine. Nothing in it outlives the call that wrote it.
type Worker struct {
	// Number counts the workers from 0, for parts that keep more scratch for each.
	Number    int
	Workspace search.Workspace
	Finder    step.Finder
	// Path is the buffer for a search's result, and Cells that for its sources or targets.
	Path, Cells []search.Cell

	start func()
}

// Batch is work in numbered pieces, none of which writes what another reads.
type Batch interface {
	Do(w *Worker, piece int)
}

// Workers runs batches.
type Workers struct {
	all           []*Worker
	width, height int
	batch         Batch
	pieces        int
	next          atomic.Int64
	done          sync.WaitGroup
	failure       atomic.Pointer[error]
}

// New returns n workers.
func New(n int) *Workers {
	ws := &Workers{all: make([]*Worker, n)}
	for i := range ws.all {
		w := &Worker{Number: i, Finder: step.NewFinder()}
		// Made once: a go statement with arguments would allocate.
		w.start = func() {
			defer ws.done.Done()
			ws.drain(w)
		}
		ws.all[i] = w
	}
	return ws
}

// Len returns the number of workers.
func (ws *Workers) Len() int { return len(ws.all) }

// Main returns the worker of the goroutine that ticks the engine.
func (ws *Workers) Main() *Worker { return ws.all[0] }

// Reserve readies every worker for a map of this size.
func (ws *Workers) Reserve(width, height int) {
	ws.width, ws.height = width, height
	room := min(width*height, 1<<14) + search.MaxHorizon + 1
	for _, w := range ws.all {
		w.Workspace.Reserve(width, height, search.KindPath|search.KindField)
		w.Path, w.Cells = make([]search.Cell, 0, room), make([]search.Cell, 0, room)
	}
}

// ReserveWeighted sets aside the larger scratch that costs and diagonals need, for all
// workers at once, so that none allocates when it first happens on such a search.
func (ws *Workers) ReserveWeighted() {
	for _, w := range ws.all {
		w.Workspace.Reserve(ws.width, ws.height, search.KindWeighted)
	}
}

// Run does every piece of a batch, and returns when all are done. A panic on any worker is passed on then.
func (ws *Workers) Run(b Batch, pieces int) {
	ws.batch, ws.pieces = b, pieces
	ws.next.Store(0)
	for i := 1; i < min(len(ws.all), pieces); i++ {
		ws.done.Add(1)
		go ws.all[i].start()
	}
	ws.drain(ws.all[0])
	ws.done.Wait()
	if err := ws.failure.Swap(nil); err != nil {
		panic(*err)
	}
}

func (ws *Workers) drain(w *Worker) {
	defer func() {
		if cause := recover(); cause != nil {
			err, ok := cause.(error)
			if !ok {
				err = fmt.Errorf("%v", cause)
			}
			err = fmt.Errorf("%w, on a worker:\n%s", err, debug.Stack())
			ws.failure.Store(&err)
		}
	}()
	for {
		piece := int(ws.next.Add(1)) - 1
		if piece >= ws.pieces {
			return
		}
		ws.batch.Do(w, piece)
	}
}
