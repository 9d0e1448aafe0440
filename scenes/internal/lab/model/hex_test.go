package model

import (
	"bytes"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

func TestEveryMethodRunsOnHexesOrSaysThatItCannot(t *testing.T) {
	b := boardOf(t, "S....", ".....", ".G...")
	if err := b.SetCells(search.PointyOdd); err != nil {
		t.Fatal(err)
	}
	for _, m := range Methods {
		r := runOf(b, m.Name)
		r.Measure()
		if refuses := m.Name == "Hierarchy" || m.Name == "Smoothing"; r.Failed != refuses || refuses != (r.Status == "not on hexes") || m.IsPath && r.Cost != 2 {
			t.Errorf("%s: %+v", m.Name, r.Outcome)
		}
	}
	if r := runOf(b, "BFS"); r.Note != "BFS needs square cells." {
		t.Errorf("BFS: %+v", r.Outcome)
	}
}

func TestHexesAreSavedUndoneAndPainted(t *testing.T) {
	b := boardOf(t, "S....", ".....", "....G")
	if b.SetCells(search.PointyOdd) != nil || b.ToggleWrap() == nil || b.Wraps() {
		t.Fatal("three rows of pointy hexes must be allowed, and must not wrap")
	}
	var saved search.Layout
	_, err := b.Save(func(name string, data []byte) (string, error) {
		g, err := mapfile.Read(name, bytes.NewReader(data))
		saved = g.Layout()
		return name, err
	})
	if err != nil || saved != search.PointyOdd {
		t.Errorf("saved as %v: %v", saved, err)
	}
	b.Paint(search.Cell{X: 1}, search.Cell{X: 2, Y: 2}, Brush{Ink: Arrow, Size: 1})
	if exits := b.Grid.Exits(1, 1); exits != search.South|search.East || b.Grid.Exits(1, 0) != exits {
		t.Errorf("a stroke to the south-east leaves exits %v", exits)
	}
	b.Paint(search.Cell{X: 2, Y: 1}, search.Cell{X: 2, Y: 1}, Brush{Ink: Wall, Size: 3})
	if got := strings.ReplaceAll(b.Grid.String(), "\n", "/"); got != "..##./.###./..##." {
		t.Errorf("a brush of 3 paints %s", got)
	}
	if !b.Undo() || b.HasHexes() {
		t.Error("Undo kept the hexes")
	}
	if g, err := Generate(Maze, 7, 5, search.Torus, search.FlatEven, 1); err != nil || g.Layout() != search.FlatEven || g.Width() != 8 {
		t.Errorf("a maze on a torus: %v", err)
	}
}
