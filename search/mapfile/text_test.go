package mapfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

// fullText has every kind of line.
const fullText = `.#++
0#..

start 0,0
goal 3,1
source 2,1
source 0,1
moves 8 cut-corners
agent-size 2
partial
range 12
wrap
exits 2,1 east north
exits 3,1 none
link 0,0 2,1 cost 5
link 2,1 0,0 cost 0 ticks 100 only 6 shut
cost 2,0 10 255
`

// contents is all that a .txt file should keep.
type contents struct {
	Cells    string
	Topology search.Topology
	Exits    map[search.Cell]search.Sides
	Links    []search.Link
	Setup    *mapfile.Setup
}

func contentsOf(g *search.Grid, setup *mapfile.Setup) contents {
	if setup != nil && setup.Size == 1 { // which 0 means too
		setup = new(*setup)
		setup.Size = 0
	}
	return contents{picture(g), g.Topology(), maps.Collect(g.OneWayCells()), slices.Collect(g.Links()), setup}
}

func wantFullText(t *testing.T, r io.Reader) {
	t.Helper()
	got, err := mapfile.ReadTerrain("a.txt", r)
	if err != nil {
		t.Fatal(err)
	}
	far, corner := search.Cell{X: 2, Y: 1}, search.Cell{X: 3, Y: 1}
	want := contents{
		"1#(10)(255)/0#11", search.Torus, map[search.Cell]search.Sides{far: search.East | search.North, corner: 0},
		[]search.Link{{To: far, Cost: 5}, {From: far, Ticks: 100, Only: 6, Shut: true}},
		&mapfile.Setup{
			Start: &search.Cell{}, Goal: &corner, Sources: []search.Cell{far, {Y: 1}},
			Moves: search.EightCutCorners, Size: 2, Partial: true, Range: 12,
		},
	}
	if diff := cmp.Diff(want, contentsOf(got.Land, got.Setup)); diff != "" {
		t.Error(diff)
	}
}

func textReadsBack(g *search.Grid, setup *mapfile.Setup) error {
	var file bytes.Buffer
	if err := mapfile.WriteText(&file, g, setup); err != nil {
		return err
	}
	back, err := mapfile.ReadTerrain("back.txt", &file)
	if err != nil {
		return err
	}
	if diff := cmp.Diff(contentsOf(g, setup), contentsOf(back.Land, back.Setup)); diff != "" {
		return errors.New(diff)
	}
	return nil
}

func TestStatementsAsPeopleTypeThem(t *testing.T) {
	rows, statements, _ := strings.Cut(fullText, "\n\n")
	for name, typed := range map[string]string{
		"no gap":            statements,
		"capitals":          strings.ToUpper(statements),
		"indented":          "  " + strings.ReplaceAll(statements, "\n", "\n\t"),
		"blank lines":       strings.ReplaceAll(statements, "\n", "\n\n"),
		"tabs":              strings.ReplaceAll(statements, " ", "\t"),
		"no-break spaces":   strings.ReplaceAll(statements, " ", "\u00a0"),
		"space after comma": strings.ReplaceAll(statements, ",", ", "),
		"spaces round it":   strings.ReplaceAll(statements, ",", "  ,  "),
	} {
		t.Run(name, func(t *testing.T) { wantFullText(t, strings.NewReader(rows+"\n"+typed)) })
	}
	wantMap(t, "a.txt", strings.NewReader("..\ncost 1,0 40"), "1(40)")
}

func TestPlainRowsStayPlain(t *testing.T) {
	got, err := mapfile.ReadTerrain("a.txt", strings.NewReader(cleanText))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(contents{Cells: "1#39/0#11", Exits: map[search.Cell]search.Sides{}}, contentsOf(got.Land, got.Setup)); diff != "" {
		t.Error(diff)
	}
	var written strings.Builder
	if err := mapfile.Write("a.txt", &written, got.Land); err != nil || written.String() != ".#39\n0#..\n" {
		t.Errorf("wrote %q, %v", written.String(), err)
	}
}

func TestBrokenStatements(t *testing.T) {
	for statements, want := range map[string]string{
		"begin 0,0":                      `3: found "begin 0,0", but a line below the rows starts with one of: wrap, cost,`,
		"start: 0,0":                     `3: found "start: 0,0"`,
		"wrap\n....":                     `4: found "...."`,
		"S..G":                           `3: unknown cell 'S' in column 1`,
		".+..":                           `3: the + in column 2 has no cost: add a line like "cost 1,2 25"`,
		"++..\ncost 0,2 10":              `3: the + in column 2 has no cost`,
		"wrap no":                        `3: expected a line like "wrap", but found "wrap no"`,
		"start":                          `3: expected a line like "start 3,1"`,
		"start 1 1":                      `3: expected a line like "start 3,1"`,
		"start 1,1,1":                    `3: expected a line like "start 3,1"`,
		"goal 4,0":                       `3: cell 4,0 is outside the map, which runs from 0,0 to 3,1`,
		"wrap\ngoal 0,-1":                `4: cell 0,-1 is outside the map`,
		"source 0,2":                     `3: cell 0,2 is outside the map`,
		"goal 0,0\nGoal 1,1":             `4: the file gives "goal" twice`,
		"moves 6":                        `3: expected a line like "moves 4", "moves 8" or "moves 8 cut-corners", but`,
		"agent-size 0":                   `3: the size is "0", but must be a whole number from 1 to 8192`,
		"range 65536":                    `3: the range is "65536"`,
		"cost 0,0":                       `3: expected a line like "cost 3,1 25"`,
		"cost 0,0 256":                   `3: the cost is "256", but must be a whole number from 0 to 255`,
		"cost 0,0 2,5":                   `3: the cost is "2,5"`,
		"cost 0,0 10 10":                 `3: cell 1,0 is a wall`,
		"cost 3,1 10 10":                 `3: the costs run past the right edge`,
		"cost 2,0 10":                    `3: the file gives the cost of 2,0 twice`,
		"cost 0,0 10\ncost 0,0 11":       `4: the file gives the cost of 0,0 twice`,
		"exits 0,0":                      `3: expected a line like "exits 3,1 east south"`,
		"exits 0,0 up":                   `3: unknown side "up"`,
		"link 0,0 3,0":                   `3: expected a line like "link 3,1 7,2 cost 5"`,
		"link 0,0 3,0 cost 1 both":       `3: expected a line like "link`,
		"link 0,0 3,0 cost 1 cost 2":     `3: the link gives "cost" twice`,
		"link 0,0 3,0 cost 65536":        `3: the link's cost is "65536"`,
		"link 0,0 3,0 cost 1 only -1":    `3: "only" must be a whole number`,
		"link 0,0 0,0 cost 1":            `3: the link from`,
		"exits 0,0 east\nexits 0,0 west": `4: the file gives the exits of 0,0 twice`,
		"link 0,0 3,0 cost 1\nlink 0,0 3,0 cost 2": `4: the file gives the link from 0,0 to 3,0 twice`,
	} {
		_, err := mapfile.Read("a.txt", strings.NewReader(".#3.\n....\n"+statements))
		wantError(t, err, "a.txt:"+want)
	}
	_, err := mapfile.Read("a.txt", strings.NewReader("wrap\n....\n"))
	wantError(t, err, `a.txt:1: the file must start with the map's rows: move "wrap" below them`)
	_, err = mapfile.Read("a.txt", io.MultiReader(strings.NewReader(".\n"), &endless{text: "source 0,0\n"}))
	wantError(t, err, `a.txt:20002: the file is too large: the limit is 20000 lines of "source"`)
}

func TestEverythingOnAGridAndItsSetupReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(lowest, highest int) int { return rapid.IntRange(lowest, highest).Draw(t, "number") }
		g, _ := search.NewGrid(number(1, 12), number(1, 4), search.Topology(number(0, 1)))
		cell := func() search.Cell { return search.Cell{X: number(0, g.Width()-1), Y: number(0, g.Height()-1)} }
		for range number(0, 60) {
			switch c, to := cell(), cell(); number(0, 4) {
			case 0:
				g.SetBlocked(c.X, c.Y, true)
			case 1:
				g.SetExits(c.X, c.Y, search.Sides(number(0, int(search.AllSides))))
			case 2:
				err := g.SetLink(search.Link{
					From: c, To: to, Cost: number(0, search.MaxLinkCost), Ticks: number(0, math.MaxInt32),
					Only: rapid.Uint32().Draw(t, "only"), Shut: number(0, 1) == 1,
				})
				if err != nil && c != to {
					t.Fatal(err)
				}
			default:
				g.SetCost(c.X, c.Y, uint8(number(0, 255)))
			}
		}
		setup := &mapfile.Setup{Moves: search.Moves(number(0, 2)), Size: number(0, search.MaxSide), Partial: number(0, 1) == 1, Range: number(0, 65535)}
		for range number(0, 3) {
			setup.Start, setup.Goal, setup.Sources = setup.Goal, new(cell()), append(setup.Sources, cell())
		}
		if err := errors.Join(textReadsBack(g, setup), textReadsBack(g, nil)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestWhatCouldNotBeReadIsNotWritten(t *testing.T) {
	refused := func(g *search.Grid, setup *mapfile.Setup, want string) {
		t.Helper()
		var file bytes.Buffer
		if wantError(t, mapfile.WriteText(&file, g, setup), want); file.Len() > 0 {
			t.Errorf("%s: %d bytes were written", want, file.Len())
		}
	}
	small := parse(t, "..")
	refused(small, &mapfile.Setup{Goal: &search.Cell{X: 2}}, "the goal 2,0 is outside the map")
	refused(small, &mapfile.Setup{Sources: make([]search.Cell, 20_001)}, "there are 20001 sources")
	refused(small, &mapfile.Setup{Moves: 3}, "the moves are 3")
	refused(small, &mapfile.Setup{Size: search.MaxSide + 1}, "the size is 8193")
	refused(small, &mapfile.Setup{Range: -1}, "the range is -1")

	linked, _ := search.NewGrid(200, 101, search.Bounded)
	for i := range 20_001 {
		if i == 20_000 {
			if err := textReadsBack(linked, nil); err != nil {
				t.Errorf("the most links: %.200s", fmt.Sprint(err))
			}
		}
		if err := linked.SetLink(search.Link{From: search.Cell{X: i % 200, Y: i / 200}, To: search.Cell{X: 199, Y: 100}}); err != nil {
			t.Fatal(err)
		}
	}
	refused(linked, nil, "there are 20001 links")

	if testing.Short() {
		return
	}
	dear, _ := search.NewGrid(search.MaxSide, 2500, search.Bounded)
	for y := range dear.Height() {
		for x := range dear.Width() {
			dear.SetCost(x, y, 100)
		}
	}
	refused(dear, nil, "the file is too large")
}
