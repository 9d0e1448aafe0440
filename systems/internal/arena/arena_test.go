package arena

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// drawn reads a map in which o is an open cell too.
func drawn(t *testing.T, topology search.Topology, picture string) (*search.Grid, Arena, error) {
	t.Helper()
	level, err := search.ParseGrid(topology, strings.Fields(strings.ReplaceAll(picture, "o", "."))...)
	if err != nil {
		t.Fatal(err)
	}
	a, err := New(level)
	return level, a, err
}

// In each map, o is the arena.
func TestTheArenaIsTheLargestRegion(t *testing.T) {
	for picture, topology := range map[string]search.Topology{
		"..#ooo#. ..#oo##.": search.Bounded,
		"oo#...#o oo#..##o": search.Torus,
		"oo## ##.# ####":    search.Bounded,
		"#### #### ###o":    search.Bounded,
		"ooo ooo ooo":       search.Bounded,
	} {
		level, a, err := drawn(t, topology, picture)
		if err != nil || a.Cells != strings.Count(picture, "o") || !a.Fits(level) {
			t.Fatalf("%s: got %+v, %v", picture, a, err)
		}
		picks, random := map[search.Cell]int{}, rand.New(rand.NewPCG(1, 2))
		for range 400 * a.Cells {
			picks[a.RandomCell(random)]++
		}
		for y, row := range strings.Fields(picture) {
			for x, glyph := range row {
				c, want := search.Cell{X: x, Y: y}, glyph == 'o'
				if n := picks[c]; a.Has(c) != want || (n > 0) != want || want && (n < 320 || n > 480) {
					t.Errorf("%s: has %v is %t, and it was picked %d times", picture, c, a.Has(c), n)
				}
			}
		}
	}
}

func TestAMapOfWallsHasNoArena(t *testing.T) {
	if _, _, err := drawn(t, search.Bounded, "## ##"); err == nil {
		t.Error("got no error")
	}
}

func TestATinyArenaInAHugeMapIsFound(t *testing.T) {
	_, a, _ := drawn(t, search.Bounded, "o"+strings.Repeat(strings.Repeat("#", 200)+" ", 200)[1:])
	if got := a.RandomCell(rand.New(rand.NewPCG(1, 2))); got != (search.Cell{}) {
		t.Errorf("got %v", got)
	}
}

func TestAnArenaThatIsNotAMapsDoesNotFit(t *testing.T) {
	for name, spoil := range map[string]func(*Arena){
		"another shape":       func(a *Arena) { a.width, a.height = a.height, a.width },
		"too few bits":        func(a *Arena) { a.inside, a.Cells = a.inside[:1], 8 },
		"a wrong count":       func(a *Arena) { a.Cells++ },
		"no cell":             func(a *Arena) { a.inside, a.Cells = make([]byte, 2), 0 },
		"a cell past the end": func(a *Arena) { a.inside[1], a.Cells = a.inside[1]|1<<2, a.Cells+1 },
	} {
		level, a, _ := drawn(t, search.Bounded, "ooooo ooooo")
		if spoil(&a); a.Fits(level) {
			t.Errorf("one with %s fits", name)
		}
	}
}
