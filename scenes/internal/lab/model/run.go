package model

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hud-asteroids/engine/search"
)

// Outcome is what a search found.
type Outcome struct {
	Status    string
	Failed    bool
	Path      []search.Cell
	Waypoints []search.Cell // joined by straight lines, and not wrapped, so that each says which way round it goes
	Cost      float64       // of the lines between the Waypoints if there are any, or else of Path
	// Note says more, such as which algorithm was chosen. Substitute names the one that ran if the one named could not.
	Note, Substitute string
	// Leaps says that the visits are jump points, with unvisited cells between them.
	Leaps bool
	// Highest is the greatest value of any cell.
	Highest float64
	// Time is how long the search takes unwatched, or 0 until it has been measured.
	Time time.Duration
}

// Run is the recording of one method on a board.
type Run struct {
	Method *Method
	Outcome
	// Unrefined and Work are for [Hierarchy] alone.
	Unrefined search.Result
	Work      Work

	board    *Board
	recorded inputs
	slow     bool // not to be run again just to time it
	width    int
	order    []int32 // the cells visited, each once, in the order of their first visits
	rank     []int32 // for each cell, its place in order from 1, or 0

	workspace search.Workspace
	sources   []search.Cell
	result    search.Result
	cells     []search.Cell
	field     search.Field
	rings     search.Rings
	ringOf    []int32
	regions   search.Regions
	clearance search.Clearance
	inSight   bool
	hierarchy keptHierarchy
}

// inputs stands for everything that a recording depends on.
type inputs struct {
	method   *Method
	rules    Rules
	revision int
}

// NewRun returns a run that has yet to be refreshed.
func NewRun(board *Board, method *Method) *Run { return &Run{board: board, Method: method} }

// Name is the method's, unless another algorithm ran in its place.
func (r *Run) Name() string {
	if r.Substitute != "" {
		return r.Substitute + " for " + r.Method.Name
	}
	return r.Method.Name
}

func (r *Run) inputs() inputs { return inputs{r.Method, r.board.Rules, r.board.revision} }

// Stale reports whether the method or the board has changed since the search was recorded.
func (r *Run) Stale() bool { return r.inputs() != r.recorded }

// Refresh records the search again if the method or the board has changed, and reports whether it did.
func (r *Run) Refresh() bool {
	if !r.Stale() {
		return false
	}
	b, began := r.board, time.Now()
	r.recorded = r.inputs()
	r.Outcome = Outcome{Path: r.Path[:0], Waypoints: r.Waypoints[:0]}
	r.width, r.order = b.Grid.Width(), slices.Grow(r.order[:0], b.Grid.OpenCells())
	r.rank = resized(r.rank, r.width*b.Grid.Height())
	clear(r.rank)
	r.sources = append(append(r.sources[:0], b.Markers[Start]), b.Markers[FirstSource:]...)

	if r.Method.squaresOnly && b.HasHexes() {
		r.Status, r.Note, r.Failed = "not on hexes", r.Method.Name+" needs square cells.", true
		r.slow, r.Unrefined, r.Work, r.hierarchy = true, search.Result{}, Work{}, keptHierarchy{}
		return true
	}
	if r.Method == Hierarchy {
		r.Method.search(r) // its own search tells a watcher nothing
	} else {
		r.hierarchy = keptHierarchy{}
		r.workspace.Watch(r.visit)
		r.Method.search(r)
		r.workspace.Watch(nil)
	}
	r.slow = time.Since(began) > slowestTimed
	r.Method.sum(r)
	if r.Method.directedNote != "" && b.Directed() {
		r.Note = r.Method.directedNote
	}
	if !r.Method.UsesSize && b.Rules.Size > 1 {
		r.Note = strings.TrimSpace("Ignores the agent's size. " + r.Note)
	}
	r.noteMisfits()

	// A sweep that works on whole rows may tell a watcher nothing, so its cells are revealed row by row.
	if r.Method.value != nil {
		for c := range b.cells(b.Grid) {
			if value, ok := r.Value(c.X, c.Y); ok {
				r.Highest = max(r.Highest, value)
				r.visit(c)
			}
		}
	}
	return true
}

// noteMisfits blames a marker that the agent does not fit on, whatever the search made of it.
func (r *Run) noteMisfits() {
	b := r.board
	misfit := func(marker int) bool { return !b.Grid.Fits(b.Markers[marker].X, b.Markers[marker].Y, b.Rules.Size) }
	name := "start"
	switch {
	case !r.Method.UsesSize:
		return
	case misfit(Start):
	case misfit(Goal) && r.Failed:
		name = "goal"
	default:
		return
	}
	r.Status, r.Note = name+" does not fit", fmt.Sprintf("No room for size %d there: move the %s.", b.Rules.Size, name)
	if b.Rules.Size == 1 {
		r.Status, r.Note = name+" is in a wall", fmt.Sprintf("Move the %s.", name)
	}
	if !r.Failed {
		r.Failed, r.Note = true, "This search sets out from it even so."
	}
}

func (r *Run) visit(c search.Cell) {
	if i := r.index(c.X, c.Y); r.rank[i] == 0 {
		r.order = append(r.order, int32(i))
		r.rank[i] = int32(r.Visits())
		if r.Visits()%4096 == 0 {
			r.board.breathe()
		}
	}
}

func (r *Run) index(x, y int) int { return y*r.width + x }

// Visits returns the number of cells that the search visited.
func (r *Run) Visits() int { return len(r.order) }

// Visit returns the cell of a rank from 1 to Visits.
func (r *Run) Visit(rank int) search.Cell {
	i := int(r.order[rank-1])
	return search.Cell{X: i % r.width, Y: i / r.width}
}

// Rank returns a cell's place in the order of visits from 1, or 0 if it was not visited.
func (r *Run) Rank(x, y int) int { return int(r.rank[r.index(x, y)]) }

// Value returns the method's quantity at a cell, if it has one there.
func (r *Run) Value(x, y int) (float64, bool) {
	if r.Method.value == nil {
		return 0, false
	}
	return r.Method.value(r, x, y)
}

// slowestTimed bounds the stall that timing a search may cause.
const slowestTimed = 2 * time.Second

// Measure fills in Time for a refreshed run, unless it is known or would take seconds.
// It runs the search in batches that are long enough for a browser's coarse clock, and takes the best of a few, or of as many
// as it has patience for.
func (r *Run) Measure() {
	const batches, shortestBatch, patience = 4, time.Millisecond, 60 * time.Millisecond
	if r.Time != 0 || r.slow {
		return
	}
	began := time.Now()
	for done, batch := 0, 1; done == 0 || done < batches && time.Since(began) < patience; {
		start := time.Now()
		for range batch {
			r.Method.search(r)
		}
		took := time.Since(start)
		if took < shortestBatch {
			batch *= 2
			continue
		}
		if each := max(took/time.Duration(batch), 1); done == 0 || each < r.Time {
			r.Time = each
		}
		done++
	}
}

func resized(s []int32, n int) []int32 { return slices.Grow(s[:0], n)[:n] }
