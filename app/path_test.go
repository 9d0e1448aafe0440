package app_test

import (
	"encoding/json"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var pathMaps = map[string]string{"wall.txt": "..#..\n", "swamp.txt": ".9.\n111\n", "pocket.txt": "....\n###.\n.#..\n"}

func wantOutcomes(t *testing.T, lines map[string]outcome) {
	t.Helper()
	for line, want := range lines {
		if got := run(t, line); got != want {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}

func TestPathAsText(t *testing.T) {
	inFolder(t, pathMaps)
	wantOutcomes(t, map[string]outcome{
		"path wall.txt --from 0,0 --to 0,0":                 {0, "found: 0 steps, cost 0\n0,0\n", ""},
		"path --from 0,0 --wrap wall.txt --to=-1,0":         {0, "found: 1 step, cost 1\n0,0 4,0\n", ""},
		"path swamp.txt --from 0,0 --to 2,0 --moves 8":      {0, "found: 2 steps, cost 2.828427125\n0,0 1,1 2,0\n", ""},
		"path wall.txt --from 0,0 --to 4,0":                 {1, "unreachable\n", ""},
		"path wall.txt --from 0,0 --to 4,0 --partial":       {1, "partial: 1 step, cost 1\n0,0 1,0\n", ""},
		"path wall.txt --from 2,0 --to 4,0":                 {1, "start-blocked\n", ""},
		"path wall.txt --from 0,0 --to 1,0 --agent-size 2":  {1, "start-blocked\n", ""},
		"path wall.txt --from 0,0 --to 2,0":                 {1, "goal-blocked\n", ""},
		"path wall.txt --from -1,0 --to 4,0 --png edge.png": {1, "out-of-bounds: the map runs from 0,0 to 4,0\n", ""},
	})
}

func TestPathAsJSON(t *testing.T) {
	inFolder(t, pathMaps)
	for line, want := range map[string]string{
		"path swamp.txt --from 0,0 --to 2,0": `{"status":"found","steps":4,"cost":4,"path":[[0,0],[0,1],[1,1],[2,1],[2,0]]}`,
		"path wall.txt --from 0,0 --to 4,0":  `{"status":"unreachable","steps":0,"cost":0,"path":[]}`,
	} {
		gotKeys := decode[map[string]any](t, run(t, line+" --json").stdout)
		for key, value := range decode[map[string]any](t, want) {
			if diff := cmp.Diff(value, gotKeys[key]); diff != "" {
				t.Errorf("%s: %s differs: %s", line, key, diff)
			}
		}
	}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return value
}

func TestAnUnsuitableAlgorithmIsReplacedAloud(t *testing.T) {
	inFolder(t, pathMaps)
	got := run(t, "path swamp.txt --from 0,0 --to 2,0 --algo bfs")
	if !strings.HasPrefix(got.stdout, "found: 4 steps, cost 4\n") || !strings.HasPrefix(got.stderr, "--algo bfs does not suit") {
		t.Errorf("got %+v", got)
	}
}

func TestPathPicture(t *testing.T) {
	inFolder(t, pathMaps)
	if got := run(t, "path pocket.txt --from 0,0 --to 3,1 --png route.png"); got.code != 0 {
		t.Fatalf("got %+v", got)
	}
	content, _ := os.ReadFile("route.png")
	picture, err := png.Decode(strings.NewReader(string(content)))
	if err != nil {
		t.Fatal(err)
	}
	const scale, middle = 32, 16
	for _, c := range []struct {
		what string
		x, y int
		want color.RGBA
	}{
		{"start", middle, middle, color.RGBA{0, 200, 90, 255}},
		{"goal", 3*scale + middle, scale + middle, color.RGBA{255, 220, 0, 255}},
		{"route", 2 * scale, middle, color.RGBA{80, 255, 80, 255}},
		{"nearest cell", 0, 0, color.RGBA{30, 90, 255, 255}},
		{"farthest cell", 2 * scale, 2 * scale, color.RGBA{235, 40, 40, 255}},
		{"wall", 0, scale, color.RGBA{58, 60, 68, 255}},
		{"unreached cell", 0, 2 * scale, color.RGBA{0, 0, 0, 255}},
	} {
		if got := color.RGBAModel.Convert(picture.At(c.x, c.y)); got != c.want {
			t.Errorf("the %s is %v, want %v", c.what, got, c.want)
		}
	}
}

// savedByTheLab has a wall across it, a link over the wall, and a cell that can be left only eastwards.
const savedByTheLab = "..#..\n+.#..\n\nstart 0,0\ngoal 4,1\nsource 1,1\nmoves 8\nexits 4,0 east\nlink 1,0 3,0 cost 5\ncost 0,1 10\n"

func TestAFileGivesThePathsDefaultsAndFlagsOverrideThem(t *testing.T) {
	inFolder(t, map[string]string{
		"lab.txt": savedByTheLab, "ring.txt": ".#.\nwrap\nstart 0,0\ngoal 2,0\npartial\n", "wide.txt": "..#\n...\nstart 2,1\nagent-size 2\n",
	})
	wantOutcomes(t, map[string]outcome{
		"path lab.txt":                               {0, "found: 3 steps, cost 7.414213562\n0,0 1,0 3,0 4,1\n", ""},
		"path lab.txt --moves 4":                     {0, "found: 4 steps, cost 8\n0,0 1,0 3,0 3,1 4,1\n", ""},
		"path lab.txt --to 0,1":                      {0, "found: 1 step, cost 10\n0,0 0,1\n", ""},
		"path lab.txt --from 4,0":                    {1, "unreachable\n", ""},
		"path ring.txt":                              {0, "found: 1 step, cost 1\n0,0 2,0\n", ""},
		"path ring.txt --wrap=false":                 {1, "partial: 0 steps, cost 0\n0,0\n", ""},
		"path ring.txt --wrap=false --partial=false": {1, "unreachable\n", ""},
		"path wide.txt --to 1,1":                     {1, "start-blocked\n", ""},
		"path wide.txt --to 1,1 --agent-size 1":      {0, "found: 1 step, cost 1\n2,1 1,1\n", ""},
		"path wide.txt":                              {2, "", "game: path needs --to: see game path --help\n"},
	})
}

func TestALinkIsDrawnFromEndToEnd(t *testing.T) {
	inFolder(t, map[string]string{"lab.txt": savedByTheLab})
	run(t, "path lab.txt --png route.png")
	content, _ := os.ReadFile("route.png")
	picture, err := png.Decode(strings.NewReader(string(content)))
	if err != nil {
		t.Fatal(err)
	}
	if got := color.RGBAModel.Convert(picture.At(2*32+16, 16)); got != (color.RGBA{80, 255, 80, 255}) {
		t.Errorf("the wall under the link is %v", got)
	}
}
