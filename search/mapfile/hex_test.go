package mapfile_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

func TestHexesAreKeptOrRefused(t *testing.T) {
	for l := search.PointyOdd; l <= search.FlatEven; l++ {
		g, _ := search.ParseGrid(search.Torus, ".#", "..")
		if err := g.SetLayout(l); err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if err := mapfile.Write("a.map", &file, g); err == nil || !strings.Contains(err.Error(), "holds only squares: save it as .txt") || file.Len() > 0 {
			t.Errorf("%v as a .map: %v", l, err)
		}
		if err := mapfile.Write("a.txt", &file, g); err != nil || file.String() != ".#\n..\n\nlayout "+l.String()+"\nwrap\n" {
			t.Fatalf("%v as text: %q, %v", l, &file, err)
		}
		if back, err := mapfile.Read("a.txt", &file); err != nil || back.Layout() != l || back.Topology() != search.Torus {
			t.Errorf("%v was not read back: %v", l, err)
		}
	}
	for text, want := range map[string]string{
		"..\nwrap\nlayout pointy-odd": "a.txt:3: a map of pointy-odd hexes wraps only with an even number of rows, and this one has 1",
		"...\nLAYOUT Flat-Odd\nwrap":  "a.txt:3: a map of flat-odd hexes wraps only with an even number of columns, and this one has 3",
		"..\nlayout round":            `a.txt:2: unknown layout "round": want one of square, pointy-odd, pointy-even, flat-odd, flat-even`,
		"..\nlayout":                  `a.txt:2: expected a line like "layout pointy-odd", but found "layout"`,
	} {
		if _, err := mapfile.Read("a.txt", strings.NewReader(text)); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
