package app_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/hud-asteroids/engine/app"
)

type scenResult struct {
	Rows       int        `json:"rows"`
	Mismatches int        `json:"mismatches"`
	Skipped    int        `json:"skipped"`
	SearchNS   int64      `json:"search_ns"`
	PrepareNS  int64      `json:"prepare_ns"`
	Costs      []*float64 `json:"costs"`
}

var scenFiles = map[string]string{
	"lake.map":  "type octile\nheight 2\nwidth 5\nmap\n..WW.\n.SWWT\n",
	"other.MAP": "type octile\nheight 1\nwidth 2\nmap\n..\n",
	"good.scen": "version 1\n" +
		"0 maps/lake.map 5 2 0 0 1 1 1.41\n" + // over land and swamp
		"0 other.map 2 1 0 0 1 0 1\n" + // another map, with its name in another case
		"0 lake.map 5 2 2 0 3 1 1.41421\n" + // over water
		"0 lake.map 5 2 0 0 4 0 0\n" + // no path: water is in the way
		"0 lake.map 5 2 0 0 0 0 0\n" + // the start is the goal
		"0 lake.map 5 2 4 1 0 0 7\n", // skipped: it starts in a tree
	"wrong.scen": "version 1\n0 gone.map 5 2 0 0 1 1 2\n0 gone.map 5 2 0 0 4 0 4\n",
}

func TestScenAsJSON(t *testing.T) {
	inFolder(t, scenFiles)
	for line, diagonal := range map[string]float64{"scen good.scen --json": 1.41421356, "scen --moves 4 good.scen --json": 2, "scen good.scen --prepare --json": 1.41421356} {
		got := run(t, line)
		result := decode[scenResult](t, got.stdout)
		want := scenResult{Rows: 6, Skipped: 1, SearchNS: result.SearchNS, PrepareNS: result.PrepareNS, Costs: []*float64{&diagonal, new(1.0), &diagonal, nil, new(0.0), nil}}
		if diff := cmp.Diff(want, result, cmpopts.EquateApprox(0, 1e-8)); diff != "" || got.code != 0 || got.stderr != "" {
			t.Errorf("%s: got %+v: %s", line, got, diff)
		}
		if (result.PrepareNS > 0) != strings.Contains(line, "--prepare") {
			t.Errorf("%s: preparing took %d ns", line, result.PrepareNS)
		}
	}
}

func TestScenReportsMismatches(t *testing.T) {
	inFolder(t, scenFiles)
	got := run(t, "scen wrong.scen --map lake.map")
	const want = "wrong.scen:2: 0,0 to 1,1 costs 1.414213562, but the file says 2\n" +
		"wrong.scen:3: 0,0 to 4,0 has no path, but the file says 4\n"
	if got.code != 1 || !strings.HasPrefix(got.stdout, "2 rows, 2 mismatches, 0 skipped") || got.stderr != want {
		t.Errorf("got %+v", got)
	}
	got = run(t, "scen wrong.scen --map lake.map --moves 4")
	if got.code != 0 || !strings.HasPrefix(got.stdout, "0,0 to 1,1 costs 2\n0,0 to 4,0 has no path\n2 rows, not compared") {
		t.Errorf("got %+v", got)
	}
}

func TestScenRefusesTheWrongMap(t *testing.T) {
	inFolder(t, scenFiles)
	wantRefusal(t, "scen wrong.scen", `wrong.scen:2: the map "gone.map" is not beside the scenario`)
	wantRefusal(t, "scen wrong.scen --map gone.map", "game: gone.map: ")
	wantRefusal(t, "scen good.scen --map lake.map", "good.scen:3: the row is for a map of 2x1, but lake.map is 5x2")
	wantRefusal(t, "scen lake.map", `lake.map:1: a scenario starts with "version 1"`)
}

func TestMovingAIScenarios(t *testing.T) {
	folder := os.Getenv("MOVINGAI_DIR")
	if folder == "" {
		t.Skip("set MOVINGAI_DIR to a folder of .map and .scen files from https://movingai.com/benchmarks")
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*.scen"))
	if len(files) == 0 {
		t.Fatalf("no scenarios in %s", folder)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			content, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			lines := strings.Split(strings.TrimSpace(string(content)), "\n")
			sample := []string{lines[0]}
			for i := 1; i < len(lines); i += len(lines)/25 + 1 {
				sample = append(sample, lines[i])
			}
			mapName := filepath.Base(strings.Fields(lines[1])[1])
			samplePath := filepath.Join(t.TempDir(), "sample.scen")
			if err := os.WriteFile(samplePath, []byte(strings.Join(sample, "\n")), 0o600); err != nil {
				t.Fatal(err)
			}
			got := runWith(t, app.Options{}, "scen", samplePath, "--map", filepath.Join(folder, mapName), "--json")
			result := decode[scenResult](t, got.stdout)
			if got.code != 0 || result.Rows != len(sample)-1 || result.Skipped == result.Rows || result.SearchNS <= 0 {
				t.Errorf("got %+v", got)
			}
		})
	}
}
