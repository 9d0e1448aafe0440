package parallel

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hud-asteroids/engine/search"
)

type batchFunc func(w *Worker, piece int)

func (f batchFunc) Do(w *Worker, piece int) { f(w, piece) }

func TestEveryPieceIsDoneOnceBeforeRunReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for workers := 1; workers <= 4; workers++ {
			ws := New(workers)
			for _, pieces := range []int{0, 1, 3, 50, 2} {
				done := make([]atomic.Int32, pieces)
				ws.Run(batchFunc(func(w *Worker, piece int) {
					time.Sleep(time.Duration(1+3*w.Number) * time.Second) // of the test's own clock
					done[piece].Add(1)
				}), pieces)
				for piece := range done {
					if times := done[piece].Load(); times != 1 {
						t.Fatalf("%d workers did piece %d of %d %d times", workers, piece, pieces, times)
					}
				}
			}
		}
	})
}

func TestAllWorkersRunAtOnceOnScratchOfTheirOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const workers = 3
		ws := New(workers)
		ws.Reserve(8, 8)
		var meeting sync.WaitGroup
		meeting.Add(workers)
		var seen [workers]*Worker
		ws.Run(batchFunc(func(w *Worker, _ int) {
			seen[w.Number] = w
			w.Path, w.Cells = append(w.Path, search.Cell{X: w.Number}), append(w.Cells, search.Cell{Y: 1})
			meeting.Done()
			meeting.Wait()
		}), workers)
		for number, w := range seen {
			if w == nil || w.Path[0] != (search.Cell{X: number}) || (w == ws.Main()) != (number == 0) {
				t.Errorf("worker %d is missing, or shares its scratch", number)
			}
		}
	})
}

func TestNoWorkerAllocatesOnItsFirstSearch(t *testing.T) {
	grid, err := search.NewGrid(90, 40, search.Bounded)
	if err != nil {
		t.Fatal(err)
	}
	grid.SetCost(5, 5, 3)
	ws, next := New(3), 0
	ws.Reserve(grid.Width(), grid.Height())
	ws.ReserveWeighted()
	// The run that warms up takes the first worker, and each later one a fresh worker.
	if allocations := testing.AllocsPerRun(ws.Len()-1, func() {
		w := ws.all[next]
		w.Workspace.Path(w.Path, grid, search.Cell{}, search.Cell{X: 89, Y: 39}, search.PathOptions{Moves: search.Eight})
		next++
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
