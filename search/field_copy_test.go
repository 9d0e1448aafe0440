package search_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func sameField(g *search.Grid, got, want *search.Field) (err error) {
	eachCell(g, func(c cell) {
		cost, reached := got.Cost(c.X, c.Y)
		wantCost, wantReached := want.Cost(c.X, c.Y)
		next, _ := got.Seek(g, c)
		wantNext, _ := want.Seek(g, c)
		if cost != wantCost || reached != wantReached || next != wantNext {
			err = fmt.Errorf("%v costs %d and leads to %v, want %d and %v", c, cost, next, wantCost, wantNext)
		}
	})
	return err
}

func TestACopiedOrDecodedFieldIsTheSameAndCanBeFilledAgain(t *testing.T) {
	var w search.Workspace
	var copied, decoded search.Field
	editedTrials(t, 150, func(d dice, _ *model, k kind) error {
		var f search.Field
		w.Field(&f, k.grid, d.cells(k.grid), d.fieldOptions())
		copied.CopyFrom(&f)
		data := must(f.MarshalBinary())
		if err := decoded.UnmarshalBinary(data); err != nil {
			return err
		}
		sources, o := d.cells(k.grid), d.fieldOptions()
		var again search.Field
		w.Field(&again, k.grid, sources, o)
		for _, twin := range []*search.Field{&copied, &decoded} {
			if width, height := twin.Size(); width != k.grid.Width() || height != k.grid.Height() || !bytes.Equal(must(twin.MarshalBinary()), data) {
				return fmt.Errorf("a twin of %d×%d cells encodes otherwise", width, height)
			}
			if err := sameField(k.grid, twin, &f); err != nil {
				return err
			}
			w.Field(twin, k.grid, sources, o)
			if err := sameField(k.grid, twin, &again); err != nil {
				return fmt.Errorf("filled again: %w", err)
			}
		}
		return nil
	})
}

func TestAFieldOfLongDistancesIsDecoded(t *testing.T) {
	g := newGrid(400, 1, search.Bounded)
	eachCell(g, func(c cell) { g.SetCost(c.X, c.Y, 255) })
	var f, decoded, copied search.Field
	new(search.Workspace).Field(&f, g, []cell{{}}, search.FieldOptions{})
	copied.CopyFrom(&f)
	if err := decoded.UnmarshalBinary(must(f.MarshalBinary())); err != nil || decoded.Distance(399, 0) != 399*255 || copied.Distance(399, 0) != 399*255 {
		t.Errorf("the far end is at %d decoded and %d copied: %v", decoded.Distance(399, 0), copied.Distance(399, 0), err)
	}
}

func TestBadDataGivesAnErrorOrAHarmlessField(t *testing.T) {
	g := newGrid(4, 3, search.Torus)
	g.SetCost(1, 1, 0)
	g.SetCost(2, 1, 0)
	if err := g.SetLink(search.Link{To: cell{X: 2, Y: 2}}); err != nil {
		t.Fatal(err)
	}
	var f search.Field
	new(search.Workspace).Field(&f, g, []cell{{}}, search.FieldOptions{Moves: search.Eight})
	data := must(f.MarshalBinary())
	for i := range data {
		if i > 0 && f.UnmarshalBinary(data[:i]) == nil {
			t.Errorf("%d of %d bytes were taken for a field", i, len(data))
		}
		for _, b := range []byte{0, 1, 2, 3, 4, 10, 200, 255} {
			changed := slices.Clone(data)
			changed[i] = b
			err := f.UnmarshalBinary(changed)
			if width, _ := f.Size(); (err != nil) != (width == 0) {
				t.Errorf("byte %d as %d: a width of %d, and %v", i, b, width, err)
			}
			eachCell(g, func(c cell) { f.Path(nil, g, c) })
		}
	}
}

func TestAGridGivesBackItsClass(t *testing.T) {
	trials(t, 50, func(d dice, g *search.Grid) error {
		view := must(g.View(d.class()))
		twin := must(g.View(view.Class()))
		for terrain := range 256 {
			g.SetCost(0, 0, uint8(terrain))
			if view.Blocked(0, 0) != twin.Blocked(0, 0) || view.Cost(0, 0) != twin.Cost(0, 0) {
				return fmt.Errorf("%+v prices terrain %d otherwise", view.Class(), terrain)
			}
		}
		return nil
	})
}
