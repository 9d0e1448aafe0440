package app_test

import (
	"image/png"
	"os"
	"strings"
	"testing"
)

func hexMap(axis, index string) string {
	return `<map orientation="hexagonal" width="3" height="3" tilewidth="16" tileheight="16" hexsidelength="8" staggeraxis="` + axis + `" staggerindex="` + index + `">
<tileset firstgid="1" name="a" tilewidth="16" tileheight="16"/><layer name="Walls"><data encoding="csv">0,0,0, 0,0,0, 0,0,1</data></layer></map>`
}

var hexMaps = map[string]string{
	"yo.tmx": hexMap("y", "odd"), "ye.tmx": hexMap("y", "even"), "xo.tmx": hexMap("x", "odd"), "xe.tmx": hexMap("x", "even"),
	"ring.txt": "....\n....\n\nlayout pointy-odd\nmoves 8\n", "a.scen": "version 1\n0 ring.txt 4 2 0 0 1 0 1\n",
}

func TestPathAndMapOnHexes(t *testing.T) {
	inFolder(t, hexMaps)
	wantOutcomes(t, map[string]outcome{
		"path yo.tmx --from 1,0 --to 0,1":                {0, "found: 1 step, cost 1\n1,0 0,1\n", ""},
		"path ye.tmx --from 0,0 --to 1,2":                {0, "found: 2 steps, cost 2\n0,0 1,1 1,2\n", ""},
		"path xo.tmx --from 0,1 --to 2,0":                {0, "found: 2 steps, cost 2\n0,1 1,0 2,0\n", ""},
		"path xe.tmx --from 0,0 --to 2,1":                {0, "found: 2 steps, cost 2\n0,0 1,1 2,1\n", ""},
		"path ring.txt --from 0,0 --to 3,1 --wrap":       {0, "found: 1 step, cost 1\n0,0 3,1\n", ""},
		"path ye.tmx --from 0,0 --to 1,1 --algo jps":     {0, "found: 1 step, cost 1\n0,0 1,1\n", "--algo jps does not suit this map and these options, so astar ran\n"},
		"path yo.tmx --from 0,0 --to 1,1 --agent-size 2": {1, "goal-blocked\n", ""},
		"map xe.tmx": {0, "xe.tmx: 3x3 cells, 1 wall, flat-even hexes, 0 objects\n  \"Walls\"  tiles  1 cell\nwalls:\n  \"Walls\"  1 cell  the layer's name\n", ""},
	})
	if got := run(t, "map ring.txt --json"); !strings.Contains(got.stdout, `"layout":"pointy-odd"`) {
		t.Errorf("got %+v", got)
	}
	for line, want := range map[string]string{
		"path yo.tmx --from 0,0 --to 1,1 --moves 8": "--moves has no meaning on yo.tmx",
		"path yo.tmx --from 0,0 --to 1,1 --wrap":    "--wrap: a map of pointy-odd hexes wraps only with an even number of rows",
		"sim --map yo.tmx":                          "the real-time engine needs squares",
		"sim --scene swarm --map yo.tmx":            "the real-time engine needs squares",
		"scen a.scen":                               "a scenario needs square cells",
	} {
		if got := run(t, line); got.code != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v, want %q", line, got, want)
		}
	}
}

func TestThePictureOfHexesIsStaggered(t *testing.T) {
	inFolder(t, hexMaps)
	run(t, "map ye.tmx --png a.png")
	file, err := os.Open("a.png")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	// Hexes are 32 pixels wide, and the wall's row is shifted.
	outside, open, wall := picture.At(5, 74), picture.At(70, 74), picture.At(105, 74)
	if size := picture.Bounds().Size(); size.X != 112 || size.Y != 93 || outside == open || open == wall || picture.At(85, 74) != wall || picture.At(5, 46) != open {
		t.Errorf("a picture of %v with %v outside, %v open and %v wall", size, outside, open, wall)
	}
}
