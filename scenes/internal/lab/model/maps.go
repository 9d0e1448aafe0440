package model

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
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

// Generate returns a new map.
func Generate(terrain Terrain, width, height int, topology search.Topology, seed uint64) (*search.Grid, error) {
	g, err := search.NewGrid(width, height, topology)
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

// Replace takes over another map, in a way that Undo reverses.
func (b *Board) Replace(name string, grid *search.Grid) {
	b.Checkpoint()
	grid.SetTopology(b.Grid.Topology())
	b.Layout = Layout{Name: name, Grid: grid}
	b.placeMarkers()
	b.revision++
}

// Load replaces the map with the one file in a folder of dropped files. After an error the board is as it was.
func (b *Board) Load(dropped fs.FS) error {
	entries, err := fs.ReadDir(dropped, ".")
	if err != nil {
		return err
	}
	if len(entries) != 1 {
		return fmt.Errorf("%d files were dropped: drop one map", len(entries))
	}
	name := entries[0].Name()
	if entries[0].IsDir() {
		return fmt.Errorf("%s is a folder: drop a .map, .txt or .png file", name)
	}
	file, err := dropped.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	grid, err := mapfile.Read(name, file)
	if err != nil {
		return err
	}
	b.Replace(name, grid)
	return nil
}

// Save hands the map to create as lab-1.txt, then lab-2.txt and so on for as long as that fails with [fs.ErrExist].
// It returns what create says of the place where the map went.
func (b *Board) Save(create func(name string, data []byte) (string, error)) (string, error) {
	var text bytes.Buffer
	if err := mapfile.Write("lab.txt", &text, b.Grid); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		if where, err := create(fmt.Sprintf("lab-%d.txt", n), text.Bytes()); !errors.Is(err, fs.ErrExist) {
			return where, err
		}
	}
}

// placeMarkers puts the start and the goal far apart in the largest region, so that there is a search worth watching.
func (b *Board) placeMarkers() {
	g := b.Grid
	var regions search.Regions
	b.workspace.Regions(&regions, g, 1)
	sizes := make([]int, regions.Count()+1)
	for c := range cellsOf(g) {
		sizes[regions.Label(c.X, c.Y)]++
	}
	sizes[0] = 0
	largest := slices.Index(sizes, slices.Max(sizes))

	nearest := func(x, y int) (best search.Cell) {
		least := -1
		for c := range cellsOf(g) {
			if d := (c.X-x)*(c.X-x) + (c.Y-y)*(c.Y-y); (least < 0 || d < least) && regions.Label(c.X, c.Y) == largest {
				best, least = c, d
			}
		}
		return best
	}
	w, h := g.Width(), g.Height()
	b.Markers = []search.Cell{Start: nearest(w/8, h*3/4), Goal: nearest(w*7/8, h/4)}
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
