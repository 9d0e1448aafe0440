package model

import (
	"iter"
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

// Terrain is a kind of generated map.
type Terrain string

// The terrains.
const (
	Cave  Terrain = "Cave"
	Maze  Terrain = "Maze"
	Swamp Terrain = "Swamp" // a cave with patches of dear ground
	Empty Terrain = "Empty"
)

const swampCost = 4

// Generate returns a new map. A torus of hexes is given even sides.
func Generate(terrain Terrain, width, height int, topology search.Topology, layout search.Layout, seed uint64) (*search.Grid, error) {
	if topology == search.Torus && layout != search.Square {
		width, height = width+width%2, height+height%2
	}
	g, err := search.NewGrid(width, height, topology)
	if err == nil {
		err = g.SetLayout(layout)
	}
	if err != nil {
		return nil, err
	}
	var w search.Workspace
	switch terrain {
	case Maze:
		w.Maze(g, seed)
	case Cave:
		w.Cave(g, seed)
	case Swamp:
		patches := g.Clone()
		w.Cave(g, seed)
		w.Cave(patches, ^seed)
		for c := range cellsOf(g) {
			if patches.Blocked(c.X, c.Y) && !g.Blocked(c.X, c.Y) {
				g.SetCost(c.X, c.Y, swampCost)
			}
		}
	case Empty:
	}
	return g, nil
}

// Prepare lays a map out as a file's setup says. What that leaves out, or a nil one, is as for a new map: the board's
// rules, and markers worth watching. It leaves the board as it is.
func (b *Board) Prepare(name string, g *search.Grid, setup *mapfile.Setup) Layout {
	l := Layout{Name: name, Grid: g, Markers: make([]search.Cell, FirstSource), Rules: b.Rules}
	if setup != nil {
		l.Rules = Rules{Moves: setup.Moves, Size: max(setup.Size, 1), Partial: setup.Partial, Range: setup.Range}
	}
	if setup == nil || setup.Start == nil || setup.Goal == nil {
		l.Markers[Start], l.Markers[Goal] = b.farApart(g, l.Rules.Size)
	}
	if setup == nil {
		return l
	}
	for marker, at := range [...]*search.Cell{Start: setup.Start, Goal: setup.Goal} {
		if at != nil {
			l.Markers[marker] = *at
		}
	}
	l.Markers = append(l.Markers, setup.Sources...)
	return l
}

// setup is what Prepare needs to lay the map out like this again.
func (l *Layout) setup() *mapfile.Setup {
	return &mapfile.Setup{
		Start: &l.Markers[Start], Goal: &l.Markers[Goal], Sources: l.Markers[FirstSource:],
		Moves: l.Rules.Moves, Size: l.Rules.Size, Partial: l.Rules.Partial, Range: l.Rules.Range,
	}
}

// farApart returns two cells of a map's largest region for an agent of some size, or for size 1 if that has none.
func (b *Board) farApart(g *search.Grid, size int) (start, goal search.Cell) {
	var (
		workspace search.Workspace
		regions   search.Regions
	)
	if workspace.Regions(&regions, g, size); regions.Count() == 0 {
		workspace.Regions(&regions, g, 1)
	}
	sizes := make([]int, regions.Count()+1)
	for c := range b.cells(g) {
		sizes[regions.Label(c.X, c.Y)]++
	}
	sizes[0] = 0
	largest := slices.Index(sizes, slices.Max(sizes))

	nearest := func(x, y int) (best search.Cell) {
		least := -1
		for c := range b.cells(g) {
			if d := (c.X-x)*(c.X-x) + (c.Y-y)*(c.Y-y); (least < 0 || d < least) && regions.Label(c.X, c.Y) == largest {
				best, least = c, d
			}
		}
		return best
	}
	w, h := g.Width(), g.Height()
	return nearest(w/8, h*3/4), nearest(w*7/8, h/4)
}

// cells is cellsOf, with a breath before each row.
func (b *Board) cells(g *search.Grid) iter.Seq[search.Cell] {
	return func(yield func(search.Cell) bool) {
		for c := range cellsOf(g) {
			if c.X == 0 {
				b.breathe()
			}
			if !yield(c) {
				return
			}
		}
	}
}

func cellsOf(g *search.Grid) iter.Seq[search.Cell] {
	return func(yield func(search.Cell) bool) {
		for y := range g.Height() {
			for x := range g.Width() {
				if !yield(search.Cell{X: x, Y: y}) {
					return
				}
			}
		}
	}
}
