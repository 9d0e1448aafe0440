// Package docs_test holds the manual to the code.
package docs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var fenced = regexp.MustCompile("(?ms)^[ \t]*```(\\w*)[^\n]*\n(.*?)^[ \t]*```")

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

func pages() []string {
	top, _ := filepath.Glob("../README.md") // only a bad pattern is an error
	manual, _ := filepath.Glob("*.md")
	return append(top, manual...)
}

// squeezed leaves one space round every word, so that an excerpt cannot begin or end inside one.
func squeezed(code string) string { return " " + strings.Join(strings.Fields(code), " ") + " " }

// strayBlocks returns the Go blocks of a page that are in none of the squeezed sources.
func strayBlocks(page string, sources []string) (stray []string) {
	for _, block := range fenced.FindAllStringSubmatch(page, -1) {
		excerpt := squeezed(block[2])
		if block[1] == "go" && !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, excerpt) }) {
			stray = append(stray, block[2])
		}
	}
	return stray
}

func TestEveryGoBlockIsAnExcerptOfACompiledFile(t *testing.T) {
	const paths = `{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
	list := exec.Command("go", "list", "-find", "-f", "{{range .GoFiles}}"+paths+"{{range .TestGoFiles}}"+paths+"{{range .XTestGoFiles}}"+paths, "../...")
	list.Stderr = t.Output()
	files, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	var sources []string
	for file := range strings.FieldsFuncSeq(string(files), func(r rune) bool { return r == '\n' }) {
		sources = append(sources, squeezed(read(t, file)))
	}
	for _, path := range pages() {
		for _, block := range strayBlocks(read(t, path), sources) {
			t.Errorf("%s: no compiled file holds this; copy it from one, such as an Example:\n%s", path, block)
		}
	}
}

func TestAStrayBlockIsFound(t *testing.T) {
	page := "```go\nx :=  1\n```\n```go\nx := 2\n```\n```sh\nls\n```\n"
	if got := strayBlocks(page, []string{squeezed("x := 1\nx := 22")}); !slices.Equal(got, []string{"x := 2\n"}) {
		t.Errorf("stray blocks: %q", got)
	}
}
