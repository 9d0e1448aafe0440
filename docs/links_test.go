package docs_test

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	inline   = regexp.MustCompile("`[^`\n]*`")
	link     = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)|(?:src|href)="([^"]+)"|(?m)^\[[^\]]+\]: +(\S+)`)
	heading  = regexp.MustCompile(`(?m)^#+ +(.*)$`)
	notInTag = regexp.MustCompile(`[^\pL\pN _-]`)
)

// brokenLinks returns the relative links, of a page at a path, that lead to no file or to no heading.
func brokenLinks(t *testing.T, path, page string) (broken []string) {
	t.Helper()
	for _, match := range link.FindAllStringSubmatch(inline.ReplaceAllString(fenced.ReplaceAllString(page, ""), ""), -1) {
		text := strings.Join(match[1:], "")
		target, err := url.Parse(text)
		if err == nil && target.Scheme != "" {
			continue
		}
		file := path
		if err == nil && target.Path != "" {
			file = filepath.Join(filepath.Dir(path), target.Path)
			_, err = os.Stat(file)
		}
		if err != nil || target.Fragment != "" && filepath.Ext(file) == ".md" && !slices.Contains(anchors(read(t, file)), target.Fragment) {
			broken = append(broken, text)
		}
	}
	return broken
}

// anchors names a page's headings as GitHub does.
func anchors(page string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(notInTag.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

func TestEveryRelativeLinkResolves(t *testing.T) {
	for _, path := range pages() {
		for _, target := range brokenLinks(t, path, read(t, path)) {
			t.Errorf("%s: %s leads nowhere", path, target)
		}
	}
}

func TestABrokenLinkIsFound(t *testing.T) {
	page := "```sh\nf[T](none)\n```\n" +
		"[a](extending.md#events) [b](extending.md#none) [c](none.md) [d](#events) [e](https://go.dev) <img src=\"none.png\"> `f[T](x)`"
	if got := brokenLinks(t, "extending.md", page); !slices.Equal(got, []string{"extending.md#none", "none.md", "none.png"}) {
		t.Errorf("broken links: %q", got)
	}
}
