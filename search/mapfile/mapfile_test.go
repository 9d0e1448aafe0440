package mapfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

const (
	cleanMap      = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"
	cleanText     = ".#39\n0#1.\n"
	cleanScenario = "version 1\n3\tmaps/dao/a.map\t4\t2\t0\t0\t2\t1\t2.41421\n0\ta.map\t4\t2\t3\t1\t3\t1\t0\n"
)

// picture draws a grid without the help of the code under test.
func picture(g *search.Grid) string {
	var b strings.Builder
	for y := range g.Height() {
		if y > 0 {
			b.WriteByte('/')
		}
		for x := range g.Width() {
			if g.Blocked(x, y) {
				b.WriteByte('#')
			} else if cost := g.Cost(x, y); cost > 9 {
				fmt.Fprintf(&b, "(%d)", cost)
			} else {
				b.WriteByte('0' + cost)
			}
		}
	}
	return b.String()
}

func parse(t *testing.T, rows ...string) *search.Grid {
	t.Helper()
	g, err := search.ParseGrid(search.Bounded, rows...)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func wantMap(t *testing.T, name string, r io.Reader, want string) {
	t.Helper()
	g, err := mapfile.Read(name, r)
	if err != nil {
		t.Fatal(err)
	}
	if got := picture(g); got != want {
		t.Errorf("%s reads as %s, want %s", name, got, want)
	}
}

func wantError(t *testing.T, err error, start string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), start) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got the error %q, want one line that starts with %q", err, start)
	}
}

func utf16(order unicode.Endianness, bom unicode.BOMPolicy, text string) string {
	encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(text)
	return encoded
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	endings := func(ending string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, "\n", ending) }
	}
	for name, change := range map[string]func(string) string{
		"clean":            endings("\n"),
		"CRLF":             endings("\r\n"),
		"CR":               endings("\r"),
		"CRLF twice":       endings("\r\r\n"),
		"trailing spaces":  endings(" \t\u00a0\n"),
		"no last newline":  strings.TrimSpace,
		"blank last lines": func(s string) string { return s + "\n \n\r\n" },
		"byte-order mark":  func(s string) string { return "\ufeff" + s },
		"UTF-16 LE":        func(s string) string { return utf16(unicode.LittleEndian, unicode.UseBOM, endings("\r\n")(s)) },
		"UTF-16 BE":        func(s string) string { return utf16(unicode.BigEndian, unicode.UseBOM, s) },
	} {
		t.Run(name, func(t *testing.T) {
			// Single bytes put a read's end inside every line ending.
			file := func(clean string) io.Reader { return iotest.OneByteReader(strings.NewReader(change(clean))) }
			wantMap(t, "a.map", file(cleanMap), "111#/###1")
			wantMap(t, "a.txt", file(cleanText), "1#39/0#11")
			wantFullText(t, file(fullText))
			got, err := mapfile.ReadScenario("a.scen", file(cleanScenario))
			if diff := cmp.Diff(cleanQueries, got); err != nil || diff != "" {
				t.Errorf("scenario: error %v, difference %s", err, diff)
			}
		})
	}
}

func TestHeadersAndNamesInAnyCaseAndOrder(t *testing.T) {
	wantMap(t, "A.MAP", strings.NewReader("\nWIDTH  3\n Type\tOctile\n\nHeight 1\nMAP\n.@.\n"), "1#1")
	wantMap(t, "A.Txt", strings.NewReader("\n\n.#.\n"), "1#1")
}

func TestBrokenMaps(t *testing.T) {
	const header = "type octile\nheight 2\nwidth 2\nmap\n"
	for _, c := range []struct{ name, content, want string }{
		{"a.map", "", "a.map:1: the file is empty"},
		{"a.map", "type octile\nheight 2\n", "a.map:2: the file is cut off"},
		{"a.map", header + "..\n", "a.map:5: the file is cut off: it has 1 of 2 rows"},
		{"a.map", header + "..\n.", "a.map:6: the row is 1 wide, but the map is 2 wide"},
		{"a.map", header + "...\n..\n", "a.map:5: the row is 3 wide"},
		{"a.map", header + "..\n..\n\n..\n", "a.map:8: there are more rows than the height of 2"},
		{"a.map", header + "..\n.é\n", "a.map:6: unknown cell 'é' in column 2"},
		{"a.map", header + "..\n..\n\x00", "a.map:7: not text"},
		{"a.map", "type octile-corner\n", `a.map:1: map type "octile-corner" is not supported`},
		{"a.map", "height 8193\n", `a.map:1: height is "8193", but must be a whole number from 1 to 8192`},
		{"a.map", "width 99999999999999999999\n", "a.map:1: width is"},
		{"a.map", "width 0\n", `a.map:1: width is "0"`},
		{"a.map", "width 2\nWidth 3\n", "a.map:2: the header gives the width twice"},
		{"a.map", "width 2\nmap\n..\n", "a.map:2: the header needs both"},
		{"a.map", "..#\n", `a.map:1: expected "type octile"`},
		{"a.map", utf16(unicode.LittleEndian, unicode.IgnoreBOM, cleanMap), "a.map:1: not text: save the file as UTF-8"},
		{"a.txt", "\n\n", "a.txt:2: the file is cut off: it has no rows"},
		{"a.txt", "...\r\n..\r\n", "a.txt:2: the row is 2 wide, but the map is 3 wide"},
		{"a.txt", "...\n. .\n", "a.txt:2: unknown cell ' ' in column 2"},
		{"a.txt", "..\n\n..\n", "a.txt:3: line 2, inside the map, is blank"},
		{"a.txt", strings.Repeat(".", 8193), "a.txt:1: the map is too large: the limit is 8192"},
		{"a.txt", strings.Repeat(".\n", 8193), "a.txt:8193: the map is too large: the limit is 8192"},
		{"a.bmp", "..", "a.bmp: unknown map format"},
	} {
		g, err := mapfile.Read(c.name, strings.NewReader(c.content))
		wantError(t, err, c.want)
		if g != nil {
			t.Errorf("%s: got a grid too", c.want)
		}
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestEndlessFilesEnd(t *testing.T) {
	_, err := mapfile.Read("a.txt", &endless{text: "...."})
	wantError(t, err, "a.txt:1: the line is too long")
	if testing.Short() {
		return
	}
	_, err = mapfile.Read("a.map", &endless{text: strings.Repeat(" ", 1<<15-1) + "\n"})
	wantError(t, err, "a.map:3073: the file is too large")
	_, err = mapfile.ReadScenario("a.scen", io.MultiReader(strings.NewReader("version 1\n"), &endless{text: "0 a 1 1 0 0 0 0 0\n"}))
	wantError(t, err, "a.scen:500002: the scenario is too large")
}

func TestLongestSidesLoad(t *testing.T) {
	row := strings.Repeat("#", search.MaxSide)
	wantMap(t, "wide.txt", strings.NewReader(row), row)
	column := strings.Repeat("#\n", search.MaxSide)
	wantMap(t, "tall.txt", strings.NewReader(column), strings.Join(strings.Fields(column), "/"))
}

func TestReadFailuresKeepTheirCause(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "none.map")
	_, err := mapfile.Load(missing)
	wantError(t, err, missing+": ")
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v is not fs.ErrNotExist", err)
	}
	broken := errors.New("disk on fire")
	for name, content := range map[string]string{"a.map": cleanMap, "a.txt": cleanText, "a.png": ""} {
		_, err := mapfile.Read(name, io.MultiReader(strings.NewReader(content), iotest.ErrReader(broken)))
		if !errors.Is(err, broken) {
			t.Errorf("%s: got %v, want the reader's error", name, err)
		}
	}
}

func TestWaterIsAWorldOfItsOwn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lake.map")
	if err := os.WriteFile(path, []byte("type octile\nheight 2\nwidth 3\nmap\n.TW\nSWW\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	terrain, err := mapfile.LoadTerrain(path)
	if err != nil {
		t.Fatal(err)
	}
	if land, water := picture(terrain.Land), picture(terrain.Water); land != "1##/1##" || water != "##1/#11" {
		t.Errorf("land is %s and water is %s", land, water)
	}
	for x, want := range []*search.Grid{terrain.Land, nil, terrain.Water, nil} {
		if terrain.From(search.Cell{X: x}) != want {
			t.Errorf("a start at x=%d travels the wrong grid", x)
		}
	}
}

func TestWrittenMapsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"a.map", "a.txt"}).Draw(t, "name")
		g, _ := search.NewGrid(rapid.IntRange(1, 70).Draw(t, "width"), rapid.IntRange(1, 5).Draw(t, "height"), search.Bounded)
		for y := range g.Height() {
			for x := range g.Width() {
				g.SetBlocked(x, y, rapid.Bool().Draw(t, "wall"))
				if name == "a.txt" {
					g.SetCost(x, y, rapid.Uint8().Draw(t, "cost"))
				}
			}
		}
		if err := readsBack(name, g); err != nil {
			t.Fatal(err)
		}
	})
}

func readsBack(name string, g *search.Grid) error {
	var file bytes.Buffer
	if err := mapfile.Write(name, &file, g); err != nil {
		return err
	}
	back, err := mapfile.Read(name, &file)
	if err == nil && picture(back) != picture(g) {
		return errors.New("wrote " + picture(g) + " and read " + picture(back))
	}
	return err
}

func TestSaveLosesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	dear := parse(t, ".#", ".3")
	linked, oneWay := parse(t, ".#."), parse(t, ".#.")
	oneWay.SetExits(2, 0, search.East)
	if err := linked.SetLink(search.Link{To: search.Cell{X: 2}, Shut: true}); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name string
		g    *search.Grid
		want string
	}{
		{"a.map", dear, "a.map: cell 1,1 costs 3, but a .map file holds no costs"},
		{"b.map", linked, "b.map: a link starts on 0,0, but a .map file holds no links: save it as .txt"},
		{"c.map", oneWay, "c.map: cell 2,0 is one-way, but a .map file holds no one-way cells"},
		{"a.png", dear, "a.png: cannot write this format"},
	} {
		if err := os.WriteFile(c.name, []byte("before"), 0o600); err != nil {
			t.Fatal(err)
		}
		wantError(t, mapfile.Save(c.name, c.g), c.want)
		if content, _ := os.ReadFile(c.name); string(content) != "before" {
			t.Errorf("a refused save left %q in %s", content, c.name)
		}
	}
	wantError(t, mapfile.Save("none/a.txt", dear), "none/a.txt: ")
	if files, _ := os.ReadDir("."); len(files) != 4 {
		t.Errorf("temporary files were left behind: %v", files)
	}
}

func TestSaveKeepsLinksAndModes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links and modes are Unix matters")
	}
	t.Chdir(t.TempDir())
	wantFile := func(content string, mode fs.FileMode) {
		t.Helper()
		got, _ := os.ReadFile("a.txt")
		if info, err := os.Stat("a.txt"); err != nil || string(got) != content || info.Mode() != mode {
			t.Errorf("got %q, %v, %v; want %q with mode %v", got, info, err, content, mode)
		}
	}
	if err := mapfile.Save("a.txt", parse(t, ".#")); err != nil {
		t.Fatal(err)
	}
	plain, err := os.Create("plain")
	if err != nil {
		t.Fatal(err)
	}
	usual, _ := plain.Stat()
	_ = plain.Close()
	wantFile(".#\n", usual.Mode())
	if err := errors.Join(os.Chmod("a.txt", 0o640), os.Symlink("a.txt", "link.txt"), mapfile.Save("link.txt", parse(t, "7."))); err != nil {
		t.Fatal(err)
	}
	wantFile("7.\n", 0o640)
}
