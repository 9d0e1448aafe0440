package model

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/hud-asteroids/engine/search"
)

func at(x, y int) search.Cell { return search.Cell{X: x, Y: y} }

// boardOf reads a map with S on the start, G on the goal and X on further sources.
func boardOf(t *testing.T, rows ...string) *Board {
	t.Helper()
	grid, err := search.ParseGrid(search.Bounded, rows...)
	if err != nil {
		t.Fatal(err)
	}
	b := NewBoard("test", grid, nil)
	b.Rules.Moves = search.Four
	for c := range cellsOf(grid) {
		switch rows[c.Y][c.X] {
		case 'S':
			b.Move(Start, c)
		case 'G':
			b.Move(Goal, c)
		case 'X':
			b.AddSource(c)
		}
	}
	return b
}

func snapshot(b *Board) string { return b.Name + " " + contents(b) }

// contents describes all that the lab can edit.
func contents(b *Board) string {
	var costs []int
	for c := range cellsOf(b.Grid) {
		costs = append(costs, int(b.Grid.Cost(c.X, c.Y)))
	}
	return fmt.Sprint(b.Grid, costs, b.Wraps(), slices.Collect(b.Grid.Links()), maps.Collect(b.Grid.OneWayCells()), b.Markers, b.Rules)
}

func wantMap(t *testing.T, b *Board, rows ...string) {
	t.Helper()
	if got := strings.Fields(b.Grid.String()); !slices.Equal(got, rows) {
		t.Errorf("the map is %q, want %q", got, rows)
	}
}

func TestBrushes(t *testing.T) {
	b := boardOf(t, "S...G", "..X..", ".....")
	b.Paint(at(-3, 0), at(9, 0), Brush{Ink: Wall, Size: 1})
	wantMap(t, b, ".###.", ".....", ".....")
	b.Paint(at(1, 1), at(1, 1), Brush{Ink: Cost, Cost: 7, Size: 3})
	wantMap(t, b, "7###.", "777..", "777..")
	b.Paint(at(2, 0), at(2, 0), Brush{Ink: Eraser, Size: 2})
	wantMap(t, b, "7#...", "77...", "777..")
	if len(b.Markers) != FirstSource {
		t.Errorf("markers %v: the source was not erased", b.Markers)
	}
	_ = b.ToggleWrap()
	b.Paint(at(4, 2), at(5, 2), Brush{Ink: Wall, Size: 1})
	wantMap(t, b, "7#...", "77...", "#77.#")
}

func TestAStrokeIsOneUnbrokenWall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := func() search.Cell { return at(rapid.IntRange(0, 19).Draw(t, "x"), rapid.IntRange(0, 19).Draw(t, "y")) }
		from, to := cell(), cell()
		grid, _ := search.NewGrid(20, 20, search.Bounded)
		b := &Board{Layout: Layout{Grid: grid}}
		b.Paint(from, to, Brush{Ink: Wall, Size: 1})
		for c := range cellsOf(grid) {
			grid.SetBlocked(c.X, c.Y, !grid.Blocked(c.X, c.Y))
		}
		if r := new(search.Workspace).Path(nil, grid, from, to, search.PathOptions{}); r.Status != search.Found || len(r.Path) != grid.OpenCells() {
			t.Fatalf("the stroke is not one line:\n%v", grid)
		}
	})
}

func TestUndoAndRedoReverseEachChangeInTurn(t *testing.T) {
	b := boardOf(t, "S..", "..G")
	var before []string
	for _, change := range []func(){
		func() { b.Paint(at(1, 0), at(1, 1), Brush{Ink: Wall, Size: 1}) },
		func() { b.Move(Goal, at(2, 0)) },
		func() { b.AddSource(at(0, 1)) },
		func() { b.RemoveSource(FirstSource) },
		func() { b.Replace(boardOf(t, "SG").Layout) },
	} {
		before = append(before, snapshot(b))
		b.Checkpoint()
		change()
		b.Checkpoint() // a click that changes nothing
	}
	after := append(slices.Clone(before[1:]), snapshot(b))
	for _, want := range slices.Backward(before) {
		if !b.Undo() || snapshot(b) != want {
			t.Fatalf("undone to %s, want %s", snapshot(b), want)
		}
	}
	if b.Undo() {
		t.Error("there should be nothing left to undo")
	}
	for _, want := range after {
		if b.Checkpoint(); !b.Redo() || snapshot(b) != want {
			t.Fatalf("redone to %s, want %s", snapshot(b), want)
		}
	}
	if b.Redo() {
		t.Error("there should be nothing left to redo")
	}
}

func TestAnEditEndsRedoUnlessItIsCancelled(t *testing.T) {
	b := boardOf(t, "S...G")
	wall(b, 1)
	b.Undo()
	wall(b, 2)
	b.Cancel()
	b.Redo()
	wantMap(t, b, ".#...")
	b.Undo()
	if wall(b, 3); b.Redo() {
		t.Error("Redo replaced a newer edit")
	}
	b.Undo()
	if b.Replace(boardOf(t, "SG").Layout); b.Redo() {
		t.Error("Redo replaced a newer map")
	}
}

func TestUndoChangesTheRulesOnlyWithTheMap(t *testing.T) {
	b := boardOf(t, "S...G")
	wall(b, 1)
	_ = b.ToggleWrap()
	b.Rules.Size = 3
	if b.Undo(); !b.Wraps() || b.Rules.Size != 3 {
		t.Errorf("undoing a wall left %s", snapshot(b))
	}
	before := snapshot(b)
	if err := load(b, fstest.MapFS{"a.txt": {Data: []byte("...\ngoal 1,0\nrange 4\n")}}); err != nil {
		t.Fatal(err)
	}
	if want := (Rules{Size: 1, Range: 4}); b.Wraps() || b.Rules != want || !slices.Equal(b.Markers, []search.Cell{at(0, 0), at(1, 0)}) {
		t.Errorf("opened %s", snapshot(b))
	}
	if b.Undo(); snapshot(b) != before {
		t.Errorf("undone to %s, want %s", snapshot(b), before)
	}
}

// wall is a click with the wall tool, on the top row.
func wall(b *Board, x int) {
	b.Checkpoint()
	b.Paint(at(x, 0), at(x, 0), Brush{Ink: Wall, Size: 1})
}

func load(b *Board, dropped fs.FS) error {
	layout, _, err := b.Read(dropped)
	if err == nil {
		b.Replace(layout)
	}
	return err
}

func TestEachSaveHasANewNameWhereNoneIsEverTaken(t *testing.T) {
	b := boardOf(t, "SG")
	for _, want := range []string{"lab-1.txt", "lab-2.txt"} {
		if got, _ := b.Save(func(name string, _ []byte) (string, error) { return name, nil }); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestADroppedMapGetsMarkersInItsLargestRegion(t *testing.T) {
	b := boardOf(t, "SG")
	if err := load(b, fstest.MapFS{"Rooms.TXT": {Data: []byte("\ufeff.#...#.\r\n.#.3.#.\r\n")}}); err != nil {
		t.Fatal(err)
	}
	wantMap(t, b, ".#...#.", ".#.3.#.")
	if want := []search.Cell{at(2, 1), at(4, 0)}; b.Name != "Rooms.TXT" || !slices.Equal(b.Markers, want) {
		t.Errorf("%s has markers %v, want %v", b.Name, b.Markers, want)
	}
}

func TestAFolderGivesItsLikeliestMapItsNameAndItsWarning(t *testing.T) {
	layout, warning, err := boardOf(t, "SG").Read(fstest.MapFS{
		"maps/README.txt": {Data: []byte("Two maps.\n")}, "maps/old/bits.txt": {Data: []byte("0110\n")},
	})
	if err != nil || layout.Name != "bits.txt" || layout.Grid.Width() != 4 || warning == "" {
		t.Errorf("got %+v, %q and %v", layout, warning, err)
	}
}

func TestABadDropChangesNothing(t *testing.T) {
	good := &fstest.MapFile{Data: []byte("..\n")}
	for want, dropped := range map[string]fstest.MapFS{
		"ragged.txt": {"ragged.txt": {Data: []byte("..\n.\n")}},
		"notes.doc":  {"notes.doc": good},
		"drop the folder": {"a.tmx": {Data: []byte(`<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
			<tileset firstgid="1" source="../stone.tsx"/></map>`)}},
		"no map or level": {"notes/a.doc": good},
	} {
		b := boardOf(t, "S#G")
		before := snapshot(b)
		if err := load(b, dropped); err == nil || !strings.Contains(err.Error(), want) || snapshot(b) != before {
			t.Errorf("got %v and %s, want %q and no change", err, snapshot(b), want)
		}
	}
}

func TestSaveTakesTheFirstFreeName(t *testing.T) {
	got, err := boardOf(t, "S#5G").Save(func(name string, data []byte) (string, error) {
		if name < "lab-3" {
			return "", fs.ErrExist
		}
		return name + " " + string(data), nil
	})
	if got != "lab-3.txt .#5.\n\nstart 0,0\ngoal 3,0\nmoves 4\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestOnlyASwampHasCosts(t *testing.T) {
	for terrain, want := range map[Terrain]uint8{Cave: 1, Maze: 1, Empty: 1, Swamp: swampCost} {
		g, err := Generate(terrain, 41, 31, search.Bounded, search.Square, 1)
		if err != nil {
			t.Fatal(err)
		}
		if _, highest := g.CostRange(); highest != want || (g.OpenCells() == 41*31) != (terrain == Empty) {
			t.Errorf("%s:\n%v", terrain, g)
		}
	}
}
