package mapfile_test

import (
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

var cleanQueries = []mapfile.Query{
	{Line: 2, Bucket: 3, Map: "a.map", Width: 4, Height: 2, To: search.Cell{X: 2, Y: 1}, Length: 2.41421},
	{Line: 3, Map: "a.map", Width: 4, Height: 2, From: search.Cell{X: 3, Y: 1}, To: search.Cell{X: 3, Y: 1}},
}

func TestScenarioDialects(t *testing.T) {
	for content, name := range map[string]string{
		"version 1.0\n3 maps/a.map 4 2 0 0 2 1 2.41421":            "a.map",
		"Version\t1\n  3  C:\\maps\\a.map \t4 2 0 0 2 1 2.41421":   "a.map",
		"version 1\n3\tmy maps/a b.map\t4\t2\t0\t0\t2\t1\t2.41421": "a b.map",
	} {
		want := cleanQueries[0]
		want.Map = name
		got, err := mapfile.ReadScenario("a.scen", strings.NewReader(content))
		if err != nil || len(got) != 1 || got[0] != want {
			t.Errorf("%q reads as %v, %v; want %v", content, got, err, want)
		}
	}
}

func TestBrokenScenarios(t *testing.T) {
	for content, want := range map[string]string{
		"":                                  "a.scen:1: the file is empty",
		"version 1\n":                       "a.scen:1: the file is cut off: it has no rows",
		"version 2\n":                       `a.scen:1: scenario version "2" is not supported`,
		cleanMap:                            `a.scen:1: a scenario starts with "version 1"`,
		cleanScenario + "0\ta.map\t4":       "a.scen:4: the row has 3 columns, but needs 9",
		cleanScenario + "\x00":              "a.scen:4: not text",
		"version 1\n0 a 4 2 0 0 1 1 1 7":    "a.scen:2: the row has 10 columns",
		"version 1\n0 maps/ 4 2 0 0 1 1 1":  `a.scen:2: map is "maps/"`,
		"version 1\n0 a 9000 2 0 0 1 1 1":   `a.scen:2: width is "9000"`,
		"version 1\n0 a 4 2 -1 0 1 1 1":     `a.scen:2: start x is "-1"`,
		"version 1\n0 a 4 2 0 0 3 2 1":      `a.scen:2: goal y is "2", but must be a whole number from 0 to 1`,
		"version 1\n0 a 4 2 0 0 1 1 1,4142": `a.scen:2: length is "1,4142"`,
		"version 1\n0 a 4 2 0 0 1 1 NaN":    `a.scen:2: length is "NaN"`,
		"version 1\n0 a 4 2 0 0 1 1 inf":    `a.scen:2: length is "inf"`,
		"version 1\n0 a 4 2 0 0 1 1 -1":     `a.scen:2: length is "-1"`,
	} {
		_, err := mapfile.ReadScenario("a.scen", strings.NewReader(content))
		wantError(t, err, want)
	}
}

func TestQueryMatches(t *testing.T) {
	found := func(cost search.Cost) search.Result { return search.Result{Status: search.Found, Cost: cost} }
	none := search.Result{Status: search.Unreachable}
	elsewhere := search.Cell{X: 1}
	for _, c := range []struct {
		name   string
		query  mapfile.Query
		result search.Result
		want   bool
	}{
		{"two decimals", mapfile.Query{To: elsewhere, Length: 1.41}, found(search.Diagonal), true},
		{"wrong second decimal", mapfile.Query{To: elsewhere, Length: 1.42}, found(search.Diagonal), false},
		{"six digits", mapfile.Query{To: elsewhere, Length: 14142.1}, found(10000 * search.Diagonal), true},
		{"start is goal", mapfile.Query{}, found(0), true},
		{"start is goal, yet no path", mapfile.Query{}, none, false},
		{"no path", mapfile.Query{To: elsewhere}, none, true},
		{"a path too many", mapfile.Query{To: elsewhere}, found(search.Straight), false},
		{"a path too few", mapfile.Query{To: elsewhere, Length: 1}, none, false},
	} {
		if got := c.query.Matches(c.result); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
