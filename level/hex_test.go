package level_test

import (
	"fmt"
	"testing"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
)

// Rows of these are 16 pixels wide and 12 apart, so a length of 1 is 16 pixels.
const pointy, flat = `orientation="hexagonal" hexsidelength="8" staggeraxis="y"`, `orientation="hexagonal" hexsidelength="8" staggeraxis="x"`

func TestHexMapsKeepTiledsColumnsAndRows(t *testing.T) {
	for head, want := range map[string]search.Layout{
		pointy + ` staggerindex="odd"`: search.PointyOdd, pointy + ` staggerindex="even"`: search.PointyEven,
		flat + ` staggerindex="odd"`: search.FlatOdd, flat + ` staggerindex="even"`: search.FlatEven,
		`orientation="hexagonal"`: search.PointyOdd,
	} {
		l := read(t, "a.tmx", tmx(3, 2, head, sheet+csvLayer(`name="Walls"`, "0,1,0, 0,0,1")))
		wantGrid(t, l, nil, ".#.", "..#")
		if g, _ := l.Grid(); g.Layout() != want || l.Tiling().Layout != want {
			t.Errorf("%s is %v, want %v", head, g.Layout(), want)
		}
	}
	l := read(t, "a.tmj", `{"type":"map","orientation":"hexagonal","width":1,"height":1,"tilewidth":25,"tileheight":21,"hexsidelength":10,"staggeraxis":"x","staggerindex":"even"}`)
	equal(t, "sizes that Tiled rounds", l.Tiling(), search.Tiling{Layout: search.FlatEven, Width: 1.2, Height: 1, Side: 0.5})
}

func TestHexTilesLieAndTurnAsInTiled(t *testing.T) {
	const sixty, oneTwenty, mirror = 1 << 29, 1 << 28, 1 << 31
	l := read(t, "a.tmx", tmx(3, 2, flat+` staggerindex="even"`, sheet+csvLayer("", fmt.Sprintf("%d,%d,%d,0,1,0", 1|sixty, 1|oneTwenty|mirror, 1|sixty|oneTwenty))))
	var got []string
	for p := range l.Layers[0].TilesIn(level.Point{}, level.Point{X: 9, Y: 9}) {
		got = append(got, fmt.Sprint(p.Corner, p.Size, p.Flip, p.Rotation))
	}
	equal(t, "tiles, the higher columns first", got, []string{"{0.75 0} {1 1} 4 120", "{0 0.5} {1 1} 0 60", "{1.5 0.5} {1 1} 0 180", "{0.75 1} {1 1} 0 0"})
}

func TestObjectsAndShapesOnHexes(t *testing.T) {
	for shape, rows := range map[string][]string{
		`x="17" y="13"><point/>`:                           {"....", "#...", "...."}, // under the tip of row 1
		`x="23" y="13"><point/>`:                           {".#..", "....", "...."}, // beside it
		`x="24" y="28" gid="1">`:                           {"....", ".#..", "...."},
		`x="4" y="4" width="32" height="20">`:              {"##..", "##..", "...."},
		`x="8" y="8"><polyline points="0,0 16,24 48,24"/>`: {"#...", "#...", ".###"},
		`x="7" y="13" width="42" height="14">`:             {"....", "###.", "...."}, // its corners are in the rows beside it
		`x="14" y="14" width="17" height="24">`:            {"....", "#...", ".#.."},
		`x="31" y="1" width="20" height="21">`:             {"..#.", ".##.", "...."}, // the row below begins farther left
		`x="23" y="1" width="20" height="21">`:             {".##.", ".#..", "...."},
		`x="22" y="2" width="3" height="36">`:              {".#..", "##..", ".#.."},
	} {
		l := read(t, "a.tmx", tmx(4, 3, pointy, sheet+`<objectgroup name="Walls"><object `+shape+`</object></objectgroup>`))
		wantGrid(t, l, nil, rows...)
	}
	l := read(t, "a.tmx", tmx(4, 3, pointy, sheet+csvLayer(`name="Walls" offsetx="8" offsety="12"`, "1,0,0,0, 1,0,0,0, 0,0,0,0")+
		`<objectgroup><object x="24" y="28" gid="1"/></objectgroup>`))
	wantGrid(t, l, nil, "....", "#...", ".#..")
	equal(t, "an object's cell", l.Objects()[0].Cell, search.Cell{X: 1, Y: 1})
}

func TestAnInfiniteHexMapKeepsItsNeighbours(t *testing.T) {
	l := read(t, "a.tmx", tmx(9, 9, pointy+` staggerindex="odd" infinite="1"`, sheet+
		`<layer name="Walls"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="2">1,0,0,0</chunk></data></layer>`+
		`<objectgroup><object x="-8" y="8"><point/></object></objectgroup>`))
	equal(t, "the layout from an odd row", l.Tiling().Layout, search.PointyEven)
	equal(t, "an object on Tiled's -1,0", l.Objects()[0].Cell, search.Cell{X: 1, Y: 1})
	equal(t, "its centre", l.Objects()[0].Center, level.Point{X: 1.5, Y: 1.25})
}

func TestFlatHexesFromAnOddColumn(t *testing.T) {
	l := read(t, "a.tmx", tmx(9, 9, flat+` staggerindex="even" infinite="1"`, sheet+
		`<layer><data encoding="csv"><chunk x="3" y="1" width="1" height="1">1</chunk></data></layer>`))
	equal(t, "the layout", l.Tiling().Layout, search.FlatOdd)
}
