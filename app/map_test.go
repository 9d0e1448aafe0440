package app_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var levelFiles = map[string]string{
	"a.tmx": `<map width="3" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1"><image source="gone.png"/></tileset>
		<layer name="Ground"><data encoding="csv">1,1,1,1,1,1</data></layer>
		<group name="g" visible="0"><layer name="Rocks"><data encoding="csv">0,1,0,0,0,0</data></layer></group>
		<objectgroup name="Things"><object x="4" y="4"/></objectgroup></map>`,
	"w.ldtk": `{"defs":{},"levels":[{"identifier":"Hall","pxWid":16,"pxHei":16,"layerInstances":[]},{"identifier":"Cave","pxWid":24,"pxHei":16,
		"layerInstances":[{"__identifier":"Collisions","__type":"IntGrid","__gridSize":8,"__cWid":3,"__cHei":2,"intGridCsv":[0,2,0,0,0,0]}]}]}`,
	"lab.txt": savedByTheLab + "wrap\n",
	"a.txt":   ".#\n3.\n", "bits.txt": "01\n", "s": "0 a.txt 1 0 0 0 1\n", "far": "0 a.txt 0 0 2 0 2\n",
}

func TestMapDescribesAnyFile(t *testing.T) {
	inFolder(t, levelFiles)
	for line, want := range map[string]string{
		"map a.tmx --json":               `{"width":3,"height":2,"levels":["a"],"objects":1,"layers":[{"name":"Ground","cells":6},{"name":"Rocks","cells":1}],"walls":0,"left_open":[{"layer":"Rocks","why":"the layer's name","cells":1}]}`,
		"map w.ldtk --level cave --json": `{"width":3,"height":2,"levels":["Hall","Cave"],"objects":0,"layers":[{"name":"Collisions","cells":1}],"walls":1,"causes":[{"layer":"Collisions","why":"the layer's name","cells":1}]}`,
		"map a.txt --json":               `{"width":2,"height":2,"levels":[],"objects":0,"layers":[],"walls":1}`,
		"map lab.txt":                    "lab.txt: 5x2 cells, 2 walls, costs 1 to 10, wraps, 1 link, 1 one-way cell, start 0,0, goal 4,1, 1 source",
		"map lab.txt --json":             `{"width":5,"height":2,"levels":[],"objects":0,"layers":[],"walls":2,"wraps":true,"links":1,"one_way_cells":1,"start":[0,0],"goal":[4,1],"sources":1}`,
		"map a.txt":                      "a.txt: 2x2 cells, 1 wall, costs 1 to 3",
		"map a.tmx --walls rocks --png p": `a.tmx: 3x2 cells, 1 wall, 1 object
  "Ground"  tiles    6 cells
  "Rocks"   tiles    1 cell, hidden
  "Things"  objects  1 object
walls:
  "Rocks"  1 cell  the name "rocks"`,
	} {
		if got := run(t, line); got.code != 0 || got.stdout != want+"\n" {
			t.Errorf("%s: got %+v, want %s", line, got, want)
		}
	}
	content, _ := os.ReadFile("p")
	picture, err := png.Decode(strings.NewReader(string(content)))
	if err != nil {
		t.Fatal(err)
	}
	if object, wall, open := picture.At(16, 16), picture.At(48, 16), picture.At(80, 16); object == open || wall == open || object == wall {
		t.Errorf("an object, a wall and open ground are %v, %v and %v", object, wall, open)
	}
}

func TestCommandsTakeLevelsAndWarn(t *testing.T) {
	inFolder(t, levelFiles)
	const across = " --from 0,0 --to 2,0"
	for line, want := range map[string]outcome{
		"path w.ldtk --level Cave" + across:                                {0, "found: 4 steps", ""},
		"path a.tmx --walls Rocks" + across:                                {0, "found: 4 steps", ""},
		"path a.tmx" + across:                                              {0, "found: 2 steps", `warning: a.tmx: no walls found, so every cell is open: the layers are "Ground", "Rocks", "Things"; name the walls with --walls`},
		"map a.tmx --walkable Rocks --open Things":                         {0, `-         5 cells   all but the name "Rocks"` + "\n" + `  "Things"  1 opened`, ""},
		"map a.tmx --walls tile=0-3 --terrain g=7":                         {0, "5 walls, costs 1 to 7", ""},
		"map a.tmx --walls Rocks --open Rock":                              {0, "1 wall", `nothing has the name "Rock": the names are "Ground", "Rocks", "Things"`},
		"map a.tmx --terrain g":                                            {2, "", "want NAME=N"},
		"map a.txt --walkable x":                                           {2, "", "--walkable needs a Tiled or LDtk file"},
		"path bits.txt --from 0,0 --to 1,0":                                {0, "found", "warning: bits.txt: it holds only 0s and 1s"},
		"sim --map w.ldtk --level Cave --scene swarm --agents 1 --ticks 1": {0, "1 tick", ""},
		"scen s":                        {1, "1 skipped", "every row starts on a blocking cell"},
		"scen far":                      {2, "", "far:1: the row goes outside a.txt"},
		"map w.ldtk --level Attic":      {2, "", `the levels are "Hall", "Cave"`},
		"play --map w.ldtk --level Pit": {2, "", `the levels are "Hall", "Cave"`},
		"map a.txt --level Cave":        {2, "", "only Tiled and LDtk files have levels"},
		"map a.txt --walls x":           {2, "", "--walls needs a Tiled or LDtk file"},
		"sim --level Cave":              {2, "", "--level needs a Tiled or LDtk file"},
	} {
		got := run(t, line)
		if got.code != want.code || !strings.Contains(got.stdout, want.stdout) || !strings.Contains(got.stderr, want.stderr) || (got.stderr == "") != (want.stderr == "") {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}

func TestThePictureHasWallsOverTheArt(t *testing.T) {
	pixel := func(name string, x, y int, flags string) color.Color {
		t.Helper()
		path := filepath.Join(t.TempDir(), "p.png")
		run(t, "map ../level/testdata/faults/"+name+" --png "+path+flags)
		content, _ := os.ReadFile(path)
		picture, err := png.Decode(bytes.NewReader(content))
		if err != nil {
			t.Fatal(err)
		}
		return color.RGBAModel.Convert(picture.At(x, y))
	}
	ground, first := pixel("opacity.tmx", 36, 4, "").(color.RGBA), pixel("order.tmx", 4, 4, "").(color.RGBA)
	multiplied := color.RGBA{uint8(int(ground.R) * int(first.R) / 255), uint8(int(ground.G) * int(first.G) / 255), uint8(int(ground.B) * int(first.B) / 255), 255}
	if clear, shaded := pixel("opacity.tmx", 4, 4, ""), pixel("opacity.tmx", 68, 4, ""); ground == first || clear != ground || shaded != multiplied {
		t.Errorf("ground %v is %v under a clear object, and %v times %v", ground, clear, shaded, first)
	}
	if pixel("order.tmx", 36, 36, "") == first {
		t.Error("the small object is hidden")
	}
	if wall := pixel("opacity.tmx", 36, 4, " --walls g").(color.RGBA); wall.R <= ground.R || wall.B == 0 {
		t.Errorf("a wall over %v is %v", ground, wall)
	}
	if pixel("line.tmx", 16, 32, "") == pixel("line.tmx", 16, 50, "") {
		t.Error("the thin wall is not drawn")
	}
}

func TestMapGivesTheOriginAndTakesShapes(t *testing.T) {
	for line, want := range map[string]string{"inf.tmx": "origin -16,0 in the editor", "fit.tmx --walls :shapes": "5x1 cells, 1 wall"} {
		if got := run(t, "map ../level/testdata/faults/"+line); !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %+v, want %s", line, got, want)
		}
	}
}

func TestThePictureFlipsBlendsAndHidesLayers(t *testing.T) {
	sheet := image.NewGray(image.Rect(0, 0, 2, 2))
	sheet.Pix = []uint8{102, 0, 102, 0}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, sheet); err != nil {
		t.Fatal(err)
	}
	inFolder(t, map[string]string{"s.png": encoded.String(), "a.tmx": `<map width="3" height="1" tilewidth="2" tileheight="2">
		<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="s.png"/></tileset>
		<layer><data encoding="csv">2147483649,1,0</data></layer>
		<layer mode="screen"><data encoding="csv">0,1,0</data></layer>
		<layer visible="0"><data encoding="csv">0,0,1</data></layer></map>`})
	run(t, "map a.tmx --png p.png")
	content, _ := os.ReadFile("p.png")
	picture, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	for texel, want := range []uint8{0, 102, 164, 0, 0, 0} {
		if got := color.GrayModel.Convert(picture.At(16*texel+8, 8)); got != (color.Gray{Y: want}) {
			t.Errorf("texel %d is %v, want %d", texel, got, want)
		}
	}
}
