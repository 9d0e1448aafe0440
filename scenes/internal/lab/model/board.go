// Package model is the search lab without its window: a map to edit, searches to record, and their playback.
package model

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

// Rules are the options that the searches run with. Each search uses those that it has.
type Rules struct {
	Moves   search.Moves
	Size    int // of the agent
	Partial bool
	Range   int // of fields, rings, nearest and view; 0 is no limit
}

// Layout is all that the lab saves: a map, the markers on it and the rules.
type Layout struct {
	Name string
	Grid *search.Grid
	// Markers holds the start, the goal, and then any further sources.
	Markers []search.Cell
	Rules   Rules
	// Source is nil unless the map came from a level. It is not saved.
	Source *Source

	id     int  // tells a board's maps apart, and lasts through their edits
	edited bool // since it was made or opened
}

// Cells returns the map's area.
func (l *Layout) Cells() int { return l.Grid.Width() * l.Grid.Height() }

// The places in [Layout.Markers].
const (
	Start = iota
	Goal
	FirstSource
)

// Board is what the user edits. Change its Layout, but for the Rules, only through its methods.
type Board struct {
	Layout
	// Breathe, if set, is called every so often during long work.
	Breathe func()

	saves    int
	revision int // counts the changes
	maps     int // counts the changes of map
	history
}

// NewBoard returns a board for a map, which it takes over. The setup may be nil.
func NewBoard(name string, grid *search.Grid, setup *mapfile.Setup) *Board {
	b := &Board{Layout: Layout{Rules: Rules{Moves: search.Eight, Size: 1}}}
	b.Layout = b.Prepare(name, grid, setup)
	return b
}

func (b *Board) breathe() {
	if b.Breathe != nil {
		b.Breathe()
	}
}

// noteEdit follows each change that Undo reverses.
func (b *Board) noteEdit() {
	b.edited, b.future = true, nil
	b.revision++
}

// Revision changes whenever the Layout does.
func (b *Board) Revision() int { return b.revision }

// Wraps reports whether the map is a torus.
func (b *Board) Wraps() bool { return b.Grid.Topology() == search.Torus }

// ToggleWrap makes a bounded map a torus, or the reverse. Not every map can change.
func (b *Board) ToggleWrap() error {
	topology := search.Torus
	if b.Wraps() {
		topology = search.Bounded
	}
	b.revision++
	return b.Grid.SetTopology(topology)
}

// HasHexes reports whether the cells are hexes.
func (l *Layout) HasHexes() bool { return l.Grid.Layout() != search.Square }

// SetCells makes the cells squares or hexes, in a way that Undo reverses.
func (b *Board) SetCells(layout search.Layout) error {
	if layout == b.Grid.Layout() {
		return nil
	}
	b.Checkpoint()
	err := b.Grid.SetLayout(layout)
	if err == nil {
		b.noteEdit()
	}
	return err
}

// Move puts a marker on a cell. It may be a wall: searches have an answer for that too.
func (b *Board) Move(marker int, to search.Cell) {
	if to, ok := b.Grid.Wrap(to); ok && b.Markers[marker] != to {
		b.Markers[marker] = to
		b.noteEdit()
	}
}

// farthestNudge is how many steps SetSize may move a marker.
const farthestNudge = 32

// SetSize sets the agent's size. If that leaves it no room on the start or the goal, the marker moves to the nearest
// cell with room, in a way that Undo reverses.
func (b *Board) SetSize(size int) {
	if size == b.Rules.Size {
		return
	}
	var workspace search.Workspace
	b.Checkpoint()
	b.Rules.Size = size
	fits := func(c search.Cell) bool { return b.Grid.Fits(c.X, c.Y, size) }
	for marker, at := range b.Markers[:FirstSource] {
		if fits(at) || b.Grid.Blocked(at.X, at.Y) {
			continue
		}
		way := workspace.NearestFunc(nil, b.Grid, []search.Cell{at}, fits, search.FieldOptions{IgnoreCosts: true, Limit: farthestNudge})
		if way.Status == search.Found {
			b.Move(marker, way.Path[way.Steps()])
		}
	}
}

// AddSource adds a further source on a cell of the map, and returns its place among the markers.
func (b *Board) AddSource(at search.Cell) int {
	b.Markers = append(b.Markers, at)
	b.noteEdit()
	return len(b.Markers) - 1
}

// RemoveSource removes a further source, given its place among the markers.
func (b *Board) RemoveSource(marker int) {
	b.Markers = slices.Delete(b.Markers, marker, marker+1)
	b.noteEdit()
}

// Ink is what a brush leaves.
type Ink uint8

// The inks.
const (
	Wall   Ink = iota // on every cell but a marker's
	Cost              // on open cells
	Eraser            // leaves open ground of cost 1, with no further source, link, arrow or border on it
	Arrow             // makes open cells one-way, the way that the stroke goes
)

// Brush paints squares of cells, or discs of hexes.
type Brush struct {
	Ink  Ink
	Cost uint8
	Size int

	way search.Sides // of the stroke's latest step
}

// Paint drags a brush between two cells, which may be outside the map. The stroke has no diagonal gaps, so a wall
// painted in one sweep holds however fast the hand was.
func (b *Board) Paint(from, to search.Cell, brush Brush) {
	if brush.Ink != Arrow {
		b.stamp(from, brush)
	}
	line := b.Grid.Layout().Line(nil, from, to)
	for i, at := range line[1:] {
		if brush.Ink == Arrow {
			brush.way = b.SidesToward(line[i], at)
			b.stamp(line[i], brush)
		}
		b.stamp(at, brush)
	}
}

// BodyCenter returns the middle of an agent or a brush on a hex, where neighbours are 1 apart.
func (l *Layout) BodyCenter(c search.Cell, size int) (x, y float64) {
	x, y = l.Grid.Layout().Tiling(1).Center(c)
	if size%2 != 0 {
		return x, y
	}
	along, across := 0.5, math.Sqrt(3)/6
	if l.Grid.Layout().Flat() {
		along, across = across, along
	}
	return x + along, y + across
}

func (b *Board) stamp(at search.Cell, brush Brush) {
	before, after := (brush.Size-1)/2, brush.Size/2
	if b.HasHexes() {
		before, after = brush.Size, brush.Size
	}
	middleX, middleY := b.BodyCenter(at, brush.Size)
	for y := at.Y - before; y <= at.Y+after; y++ {
		for x := at.X - before; x <= at.X+after; x++ {
			hexX, hexY := b.Grid.Layout().Tiling(1).Center(search.Cell{X: x, Y: y})
			if cell, ok := b.Grid.Wrap(search.Cell{X: x, Y: y}); ok && (!b.HasHexes() || math.Hypot(hexX-middleX, hexY-middleY) < float64(brush.Size)/2) {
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
		b.clearBorders(c)
		kept := slices.DeleteFunc(b.Markers[FirstSource:], func(source search.Cell) bool { return source == c })
		b.Markers = b.Markers[:FirstSource+len(kept)]
	}
	if blocked != g.Blocked(c.X, c.Y) || cost != g.Cost(c.X, c.Y) || markers != len(b.Markers) {
		b.noteEdit()
	}
}

func abs(n int) int { return max(n, -n) }
