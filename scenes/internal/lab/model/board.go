// Package model is the search lab without its window: a map to edit, searches to record, and their playback.
package model

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
)

// Undo keeps this many maps, or fewer if they would hold more cells than this in all.
const (
	undoMaps  = 64
	undoCells = 1 << 26
)

// Rules are the options that the searches run with. Each search uses those that it has.
type Rules struct {
	Moves   search.Moves
	Size    int // of the agent
	Partial bool
	Range   int // of fields, rings, nearest and view; 0 is no limit
}

// Layout is a map and the markers on it.
type Layout struct {
	Name string
	Grid *search.Grid
	// Markers holds the start, the goal, and then any further sources.
	Markers []search.Cell
}

// The places in [Layout.Markers].
const (
	Start = iota
	Goal
	FirstSource
)

// Board is what the user edits. Change its Layout only through its methods.
type Board struct {
	Layout
	Rules Rules
	// Breathe, if set, is called every so often during long work.
	Breathe func()

	saves    int
	revision int // counts the changes
	marked   int // the revision at the last checkpoint
	history  []Layout
}

// NewBoard returns a board for a map, which it takes over.
func NewBoard(name string, grid *search.Grid) *Board {
	b := &Board{Rules: Rules{Moves: search.Eight, Size: 1}}
	b.Layout = b.Prepare(name, grid)
	return b
}

func (b *Board) breathe() {
	if b.Breathe != nil {
		b.Breathe()
	}
}

// Checkpoint marks the present layout as one that Undo returns to.
func (b *Board) Checkpoint() {
	b.dropIdleCheckpoint()
	b.marked = b.revision
	b.history = append(b.history, Layout{b.Name, b.Grid.Clone(), slices.Clone(b.Markers)})
	cells := 0
	for _, l := range b.history {
		cells += l.Grid.Width() * l.Grid.Height()
	}
	for len(b.history) > undoMaps || cells > undoCells && len(b.history) > 1 {
		cells -= b.history[0].Grid.Width() * b.history[0].Grid.Height()
		b.history = slices.Delete(b.history, 0, 1)
	}
}

// Undo returns to the last checkpoint, and reports whether there was one. Wrapping is a rule, and stays as it is.
func (b *Board) Undo() bool {
	b.dropIdleCheckpoint()
	last := len(b.history) - 1
	if last < 0 {
		return false
	}
	b.history[last].Grid.SetTopology(b.Grid.Topology())
	b.Layout = b.history[last]
	b.history = slices.Delete(b.history, last, last+1)
	b.revision++
	return true
}

// dropIdleCheckpoint forgets a checkpoint that no change has followed, so that every Undo has an effect.
func (b *Board) dropIdleCheckpoint() {
	if n := len(b.history); n > 0 && b.marked == b.revision {
		b.history = slices.Delete(b.history, n-1, n)
		b.marked = -1
	}
}

// Revision changes whenever the Layout does.
func (b *Board) Revision() int { return b.revision }

// Wraps reports whether the map is a torus.
func (b *Board) Wraps() bool { return b.Grid.Topology() == search.Torus }

// ToggleWrap makes a bounded map a torus, or the reverse.
func (b *Board) ToggleWrap() {
	if b.Wraps() {
		b.Grid.SetTopology(search.Bounded)
	} else {
		b.Grid.SetTopology(search.Torus)
	}
	b.revision++
}

// Move puts a marker on a cell. It may be a wall: searches have an answer for that too.
func (b *Board) Move(marker int, to search.Cell) {
	if to, ok := b.Grid.Wrap(to); ok && b.Markers[marker] != to {
		b.Markers[marker] = to
		b.revision++
	}
}

// AddSource adds a further source on a cell of the map, and returns its place among the markers.
func (b *Board) AddSource(at search.Cell) int {
	b.Markers = append(b.Markers, at)
	b.revision++
	return len(b.Markers) - 1
}

// RemoveSource removes a further source, given its place among the markers.
func (b *Board) RemoveSource(marker int) {
	b.Markers = slices.Delete(b.Markers, marker, marker+1)
	b.revision++
}

// Ink is what a brush leaves.
type Ink uint8

// The inks.
const (
	Wall   Ink = iota // on every cell but a marker's
	Cost              // on open cells
	Eraser            // leaves open ground of cost 1, with no further source, link or arrow on it
	Arrow             // makes open cells one-way, the way that the stroke goes
)

// Brush paints squares of cells.
type Brush struct {
	Ink  Ink
	Cost uint8
	Size int

	way search.Sides // of the stroke's latest step
}

// Paint drags a brush between two cells, which may be outside the map. The stroke has no diagonal gaps, so a wall
// painted in one sweep holds however fast the hand was.
func (b *Board) Paint(from, to search.Cell, brush Brush) {
	spanX, spanY := abs(to.X-from.X), abs(to.Y-from.Y)
	at := from
	if brush.Ink != Arrow {
		b.stamp(at, brush)
	}
	for at != to {
		left := at
		// Step along whichever axis has fallen further behind the straight line.
		if (2*abs(at.X-from.X)+1)*spanY < (2*abs(at.Y-from.Y)+1)*spanX {
			at.X += (to.X - from.X) / spanX
		} else {
			at.Y += (to.Y - from.Y) / spanY
		}
		if brush.Ink == Arrow {
			brush.way = sideToward(left, at)
			b.stamp(left, brush)
		}
		b.stamp(at, brush)
	}
}

func (b *Board) stamp(at search.Cell, brush Brush) {
	for y := at.Y - (brush.Size-1)/2; y <= at.Y+brush.Size/2; y++ {
		for x := at.X - (brush.Size-1)/2; x <= at.X+brush.Size/2; x++ {
			if cell, ok := b.Grid.Wrap(search.Cell{X: x, Y: y}); ok {
				b.ink(cell, brush)
			}
		}
	}
}

func (b *Board) ink(c search.Cell, brush Brush) {
	g := b.Grid
	blocked, cost, markers := g.Blocked(c.X, c.Y), g.Cost(c.X, c.Y), len(b.Markers)
	switch {
	case brush.Ink == Arrow && !blocked:
		b.setExits(c, brush.way)
	case brush.Ink == Wall && !slices.Contains(b.Markers, c):
		g.SetBlocked(c.X, c.Y, true)
		g.SetCost(c.X, c.Y, 1) // a cost hidden under a wall would still rule out the unweighted searches
		b.clearPassages(c)
	case brush.Ink == Cost && !blocked:
		g.SetCost(c.X, c.Y, brush.Cost)
	case brush.Ink == Eraser:
		g.SetBlocked(c.X, c.Y, false)
		g.SetCost(c.X, c.Y, 1)
		b.clearPassages(c)
		kept := slices.DeleteFunc(b.Markers[FirstSource:], func(source search.Cell) bool { return source == c })
		b.Markers = b.Markers[:FirstSource+len(kept)]
	}
	if blocked != g.Blocked(c.X, c.Y) || cost != g.Cost(c.X, c.Y) || markers != len(b.Markers) {
		b.revision++
	}
}

func abs(n int) int { return max(n, -n) }
