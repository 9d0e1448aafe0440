package search

import (
	"fmt"
	"slices"
	"weak"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Visibility is what a [Fog] knows of a cell.
type Visibility uint8

// Each is more than the last.
const (
	Unexplored Visibility = iota // no eye has seen it
	Explored                     // one has, but none sees it now
	Visible
)

// String returns "unexplored", "explored" or "visible".
func (v Visibility) String() string {
	return [...]string{"unexplored", "explored", "visible"}[min(v, Visible)]
}

// Fog is fog of war: what the eyes of one team see, and have seen. It follows the grid's edits by
// itself, and looks again only from the eyes that have changed or have an edit within their radius.
type Fog struct {
	grid          *Grid
	width, height int
	state         []uint64 // for each 64 cells, row by row: a word of the explored, and one of the visible
	watchers      []int32  // how many eyes see each cell
	replaced      bool     // the state has been set, and may not agree with watchers

	eyes    []watcher
	waiting []int // the eyes that must look again
	edited  []Cell
	was     [2]bool // whether the cell that is being edited blocked sight, and had no wall
	spare   []Cell
}

type watcher struct {
	Eye
	open, waits bool
	seen        []int32
}

// NewFog returns a fog over all of a grid, with no eyes. The call counts as a write to the grid.
// If the grid changes its size, all of it is unexplored again.
func NewFog(g *Grid) *Fog {
	f := &Fog{grid: g}
	f.resize()
	var stop func()
	fog := weak.Make(f) // so that the grid does not keep it alive
	stop = g.OnEdit(func(e Edit) {
		if f := fog.Value(); f != nil {
			f.onEdit(e)
		} else {
			stop()
		}
	})
	return f
}

func (f *Fog) resize() {
	if g := &f.grid.m; f.width != g.Width || f.height != g.Height {
		f.width, f.height, f.state, f.watchers = g.Width, g.Height, make([]uint64, (g.Area()+63)/64*2), make([]int32, g.Area())
		for id := range f.eyes {
			f.eyes[id].seen = f.eyes[id].seen[:0]
		}
	}
}

// mostEdits is how many are kept before the eyes are tested against them.
const mostEdits = 256

func (f *Fog) onEdit(e Edit) {
	switch e.Kind {
	case LinkEdit:
	case GridEdit:
		f.resize()
		f.wakeAll()
	case CellEdit, SightEdit:
		// Most edits of a cell are to its cost or its exits, which light passes as before.
		is := [2]bool{f.grid.BlocksSight(e.Cell.X, e.Cell.Y), f.grid.origin().floor().Has(f.grid.m.Index(e.Cell.X, e.Cell.Y))}
		if e.Done && is != f.was {
			f.noteEdit(e.Cell)
		}
		f.was = is
	case BorderEdit:
		if e.Done {
			f.noteEdit(e.Cell)
		}
	}
}

func (f *Fog) noteEdit(c Cell) {
	if f.edited = append(f.edited, c); len(f.edited) == mostEdits {
		f.wakeNearEdits()
	}
}

// wakeNearEdits wakes the eyes that the edits concern, and forgets the edits.
func (f *Fog) wakeNearEdits() {
	if len(f.edited) == 0 {
		return
	}
	all := layout.Box{Low: f.edited[0], High: f.edited[0]}
	for _, c := range f.edited {
		all = all.With(c)
	}
	for id := range f.eyes {
		e := &f.eyes[id]
		if e.open && !e.waits && f.isNear(&e.Eye, all) &&
			slices.ContainsFunc(f.edited, func(c Cell) bool { return f.isNear(&e.Eye, layout.Box{Low: c, High: c}) }) {
			f.wake(id)
		}
	}
	f.edited = f.edited[:0]
}

func (f *Fog) wakeAll() {
	for id := range f.eyes {
		f.wake(id)
	}
}

func (f *Fog) wake(id int) {
	if e := &f.eyes[id]; !e.waits {
		e.waits, f.waiting = true, append(f.waiting, id)
	}
}

// SetEye adds an eye or changes it, from the next [Fog.Update]. Number the eyes from 0 without
// wide gaps, as the fog keeps a list that long. It panics if id is negative.
func (f *Fog) SetEye(id int, eye Eye) {
	if id < 0 {
		panic(fmt.Sprintf("search: eye %d has a negative id; number the eyes of a Fog from 0", id))
	}
	for len(f.eyes) <= id {
		f.eyes = append(f.eyes, watcher{})
	}
	if e := &f.eyes[id]; !e.open || e.Eye != eye {
		e.Eye, e.open = eye, true
		f.wake(id)
	}
}

// RemoveEye takes an eye away, from the next [Fog.Update].
func (f *Fog) RemoveEye(id int) {
	if uint(id) < uint(len(f.eyes)) && f.eyes[id].open {
		f.eyes[id].open = false
		f.wake(id)
	}
}

// Update allows for the changes since the last call, and returns how many eyes had to look again.
func (f *Fog) Update(w *Workspace) (looked int) {
	f.wakeNearEdits()
	for _, id := range f.waiting {
		e := &f.eyes[id]
		for _, i := range e.seen {
			if f.watchers[i]--; f.watchers[i] == 0 {
				f.state[i>>6<<1|1] &^= 1 << (i & 63)
			}
		}
		if e.seen, e.waits = e.seen[:0], false; e.open {
			f.look(w, e)
			looked++
		}
	}
	f.waiting = f.waiting[:0]
	if f.replaced {
		f.showAfresh()
	}
	return looked
}

// isNear reports whether some cells are within an eye's radius, or one more for the far side of a border.
func (f *Fog) isNear(e *Eye, cells layout.Box) bool {
	g, reach := &f.grid.m, min(e.Radius, 2*MaxSide)+1
	at, _ := g.Wrap(e.Cell)
	gap := func(at, low, high, side int) int {
		if g.Topology == layout.Torus {
			return min(max(low-at, at-high), low+side-at, at+side-high)
		}
		return max(low-at, at-high)
	}
	return gap(at.X, cells.Low.X, cells.High.X, g.Width) <= reach && gap(at.Y, cells.Low.Y, cells.High.Y, g.Height) <= reach
}

func (f *Fog) look(w *Workspace, e *watcher) {
	f.spare = w.Look(f.spare, f.grid, e.Eye)
	side := 2*hot.Clamp(e.Radius, 0, 32) + 1 // room for the most that it can see, so that it seldom grows
	e.seen = hot.WithRoom(e.seen, min(side*side, len(f.watchers)))
	for _, c := range f.spare {
		i := int32(c.Y*f.width + c.X)
		e.seen = append(e.seen, i)
		f.watchers[i]++
		f.show(i)
	}
}

func (f *Fog) show(i int32) {
	f.state[i>>6<<1] |= 1 << (i & 63)
	f.state[i>>6<<1|1] |= 1 << (i & 63)
}

func (f *Fog) showAfresh() {
	f.replaced = false
	for i := 1; i < len(f.state); i += 2 {
		f.state[i] = 0
	}
	for id := range f.eyes {
		for _, i := range f.eyes[id].seen {
			f.show(i)
		}
	}
}

// At returns what was known of a cell at the last [Fog.Update].
func (f *Fog) At(x, y int) Visibility {
	c, inside := f.grid.m.Wrap(Cell{x, y})
	if !inside {
		return Unexplored
	}
	i := c.Y*f.width + c.X
	return Visibility(f.state[i>>6<<1]>>(i&63)&1 + f.state[i>>6<<1|1]>>(i&63)&1)
}

// State returns all that [Fog.At] reads, to be copied into a saved game. The slice is good until the grid changes its size.
func (f *Fog) State() []uint64 { return f.state }

// SetState puts back a copy of a [Fog.State]. Given none, it makes every cell unexplored. The eyes stay as they are, and the
// next [Fog.Update] shows what they see. It fails, and changes nothing, if the state is of a grid of another size.
func (f *Fog) SetState(state []uint64) error {
	if len(state) != 0 && len(state) != len(f.state) {
		return fmt.Errorf("the fog of a map of %d×%d has %d words, not %d", f.width, f.height, len(f.state), len(state))
	}
	clear(f.state[copy(f.state, state):])
	f.replaced = true
	return nil
}
