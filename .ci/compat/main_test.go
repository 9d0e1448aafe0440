package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// ticks lets a Go raw string hold Markdown, with ' for each backtick.
func ticks(page string) string { return strings.ReplaceAll(page, "'", "`") }

// reported returns the first word of each break in run's error.
func reported(t *testing.T, err error) string {
	t.Helper()
	if err == nil {
		return ""
	}
	heading, list, _ := strings.Cut(err.Error(), "\n")
	if !strings.Contains(heading, "upgrade step") {
		t.Fatal(err)
	}
	var words []string
	for line := range strings.Lines(list) {
		words = append(words, strings.TrimSuffix(strings.Fields(line)[0], ":"))
	}
	return strings.Join(words, " ")
}

// module returns the files of a module with a package p. Source after a | goes in an internal package.
func module(source, changelog string) map[string]string {
	public, private, found := strings.Cut(source, "|")
	if found {
		public = `import "example.com/m/p/internal/in"; ` + public
	}
	return map[string]string{
		"go.mod":              "module example.com/m\ngo 1.26\n",
		"p/p.go":              "package p; " + public + "\nfunc Kept() {}",
		"p/internal/in/in.go": "package in; " + private,
		"README.md":           "`Kept`",
		"CHANGELOG.md":        ticks(changelog),
	}
}

func TestAPI(t *testing.T) {
	const (
		grid = "type Grid struct{ W, H int }; func (Grid) Len() int { return 0 };"
		path = "func Path(*Grid) []Grid { return nil };"
		two  = "type A struct{ N int }; type B struct{ N int }; func N() {}"
		bare = "type A struct{}; type B struct{}"
	)
	for name, c := range map[string]struct{ old, now, page, changelog, want string }{
		"removed":             {"func F() {}; func G() {}", "", "'F', and G in prose", "", "p.F"},
		"in the changelog":    {two, bare, "'N'", "'p.N', 'A.N'", "p.B.N"},
		"bare in a changelog": {two, bare, "'N'", "'N'", ""},
		"not really named":    {two, "", "'A'", "A 'A.N' 'q.A' 'AA'\n'''go\nA\n'''", "p.A"},
		"qualified":           {two, bare, "'p.A.N'", "", "p.A.N"},
		"of a value":          {two, bare, "'x.N'", "", "p.A.N p.B.N"},
		"of a call":           {two, bare, "'f().N'", "", "p.A.N p.B.N"},
		"the end of a name":   {"func F() {}; func GF() {}", "", "'F'", "", "p.F"},
		"in blocks":           {"func F() {}; func G() {}", "", "'''go\np.F(\"G\") // G\n'''\n'''sh\nG\n'''", "", "p.F"},

		"added":                {grid, "type Grid struct{ H, W, D int }; func (Grid) Len() int { return 1 }", "'Grid' 'W' 'Len'", "", ""},
		"alias":                {grid + path, "type Grid = in.Grid;" + path + "|" + grid, "'Grid' 'W' 'Len' 'Path'", "", ""},
		"alias that loses":     {grid + path, "type Grid = in.G;" + path + "| type G struct{}", "'Grid' 'W' 'Len' 'Path'", "", "p.Grid.Len p.Grid.W"},
		"alias no more":        {"type Grid = in.Grid;" + path + "|" + grid, "type Grid struct{};" + path, "'Grid.W' 'Path'", "", "p.Grid.W"},
		"aliases split":        {"type A struct{}; type B = A", bare, "'B'", "", "p.B"},
		"types merged":         {two, "type A struct{ N int }; type B = A; func N() {}", "'A' 'B' 'N'", "", ""},
		"unshown type moved":   {grid + "func F() (g Grid) { return }", "func F() (g in.G) { return } | type G struct{ H int }", "'F' 'W' 'H'", "", "p.Grid.W"},
		"another type":         {bare + "; func F(A) {}", bare + "; func F(B) {}", "'F'", "", "p.F"},
		"another's type":       {`import "io"; var V io.Reader; var W io.Writer`, `import "io"; var V, W io.Writer`, "'V' 'W'", "", "p.V"},
		"parameter renamed":    {"func F(a int) {}", "func F(b int) {}", "'F'", "", ""},
		"constants":            {"const A, B, C = 1, 2, 3", `const A, B = 5, "b"; var C = 3`, "'A' 'B' 'C'", "", "p.B p.C"},
		"function to value":    {"func F() {}; var G func()", "var F func(); func G() {}", "'F' 'G'", "", "p.G"},
		"pointer receiver":     {grid, strings.Replace(grid, "(Grid)", "(*Grid)", 1), "'Len'", "", "p.Grid.Len"},
		"pointer method":       {"type T int; func (*T) M() {}", "type T int", "'M'", "", "p.T.M"},
		"embedded":             {grid, "type Grid struct{ in.Grid } |" + grid, "'W' 'Len'", "", "p.Grid.W"},
		"promoted":             {"type T struct{ *u }; type u struct{ N int; *T }", "type T struct{}", "'N'", "", "p.T.N"},
		"not comparable":       {two, "type A struct{ s []int }; type B struct{ s []int }", "'A'", "", "p.A"},
		"not a struct":         {bare, "type A int", "'A'", "", "p.A"},
		"underlying":           {"type T int", "type T string", "'T'", "", "p.T"},
		"interface grows":      {"type I interface{ M() }; func F(I) {}", "type I interface{ M(); N() }; func F(I) {}", "'F'", "", "p.I"},
		"interface changes":    {"type I interface{ M() }", "type I interface{ M(int) }", "'I'", "", "p.I"},
		"alias of an instance": {"type L[T any] struct{ V T }; type A = L[int]", "type L[T any] struct{ V T }; type A struct{}", "'L.V'", "", ""},
		"sealed grows":         {"type I interface{ m() }", "type I interface{ m(); N() }", "'I'", "", ""},
		"generic alias":        {"type L[T any] struct{ V T }; var X L[int]", "type L[U any] = in.L[U]; var X L[int] | type L[T any] struct{ V T }", "'L.V' 'X'", "", ""},
		"generic argument":     {"type L[T any] []T; var X L[int]", "type L[T any] []T; var X L[bool]", "'L' 'X'", "", "p.X"},
		"generic constraints":  {"type L[T any] []T; func F[T ~int]() {}", "type L[T comparable] []T; func F[T int]() {}", "'L' 'F'", "", "p.F p.L"},
		"signatures": {
			"func A(int) {}; func B() {}; func C(...int) {}; func D[T, U any](T) {}",
			"func A(uint) {}; func B() (e error) { return }; func C([]int) {}; func D[T, U any](U) {}",
			"'A B C D'", "", "p.A p.B p.C p.D",
		},
		"composites": {
			"var (A *int; B []int; C [1]int; D chan int; E map[int]int; F map[int]int; G struct{ X int })",
			"var (A *bool; B []bool; C [2]int; D <-chan int; E map[bool]int; F map[int]bool; G struct{ Y int })",
			"'A B C D E F G'", "", "p.A p.B p.C p.D p.E p.F p.G",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			old := module(c.old, "")
			old["docs/page.md"] = ticks(c.page)
			err := run([]string{"api", folder(t, old), folder(t, module(c.now, c.changelog))}, nil)
			if got := reported(t, err); got != c.want {
				t.Errorf("got %q, want %q: %v", got, c.want, err)
			}
		})
	}
}

func TestProgramsUnderDocsShowNamesAndOnlyPublicPackagesCount(t *testing.T) {
	old := module("func F() {}; func G() {}; func H() {}", "")
	old["docs/tour/main.go"] = "package main\nfunc main() { p.F() }"
	old["docs/tour/main_test.go"] = "package main\nfunc TestTour() { p.G() }"
	old["docs/tour_test.go"] = "package docs\nfunc Example() { p.H() }"
	for dir, name := range map[string]string{"q": "q", "internal/r": "r", "examples/art": "art", "cmd/game": "main"} {
		old[dir+"/f.go"] = "package " + name + "; func Kept() {}"
	}
	err := run([]string{"api", folder(t, old), folder(t, module("", ""))}, nil)
	if got, want := reported(t, err), "p.F p.H q.Kept"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACheckThatCannotBeMadeFails(t *testing.T) {
	silent := module("", "")
	silent["README.md"] = "No code."
	good := folder(t, module("", ""))
	for want, args := range map[string][]string{
		"usage":        {"apl", good, good},
		"README.md":    {"words", t.TempDir(), good},
		"CHANGELOG.md": {"words", good, t.TempDir()},
		"shows none":   {"api", folder(t, silent), good},
		"undefined":    {"api", good, folder(t, module("var V T", ""))},
	} {
		if err := run(args, strings.NewReader("")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestWords(t *testing.T) {
	const oldEntry = "- '--wrap' is off by default.\n'''sh\nold\n'''\n"
	release := folder(t, map[string]string{
		"README.md":    ticks("'--agent-size N', '--wrap', 'bfs|jps' and steps\n'''json\n{\"cache_hits\": 1}\n'''"),
		"CHANGELOG.md": ticks(oldEntry),
	})
	checkout := folder(t, map[string]string{"CHANGELOG.md": ticks("- 'jps' is gone from 'bfs.Search'.\n'''sh\necho '--agent-size'\n'''\n" + oldEntry)})
	lost := "--agent-size a\n--agent b\n--wrap c\nbfs d\njps e\nsteps f\ncache_hits g\n"
	err := run([]string{"words", release, checkout}, strings.NewReader(lost))
	if got, want := reported(t, err), "--agent-size --wrap bfs cache_hits"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
