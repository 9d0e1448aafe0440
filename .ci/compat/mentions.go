package main

import (
	"bytes"
	"errors"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// mentions is what some pages show as code.
type mentions struct {
	words     map[string]bool // such as --agent-size, start-blocked and cache_hits
	selectors []string        // such as Tick, Config.Seed and search.Grid; f().Name gives .Name
}

var wordPattern = regexp.MustCompile(`[\w-]+`)

// readManual reads a release's README, its pages, and the programs that they quote.
func readManual(release string) (mentions, error) {
	m := mentions{words: map[string]bool{}}
	files := []string{"README.md"}
	for _, pattern := range []string{"docs/*.md", "docs/*.go", "docs/*/*.go"} {
		found, _ := fs.Glob(os.DirFS(release), pattern) // only a bad pattern is an error
		files = append(files, found...)
	}
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(release, file))
		if err != nil {
			return m, err
		}
		if filepath.Ext(file) == ".md" {
			eachCode(content, m.addShown)
		} else if bytes.Contains(content, []byte("\nfunc main(")) || bytes.Contains(content, []byte("\nfunc Example")) {
			m.addGo(content)
		}
	}
	return m, nil
}

func (m *mentions) addShown(code []byte, isSpan bool, language string) {
	for _, word := range wordPattern.FindAll(code, -1) {
		m.words[string(word)] = true
	}
	if isSpan || language == "go" {
		m.addGo(code)
	}
}

// readChangelog reads the lines added since the release, because an old entry excuses no new
// break. It skips code blocks, which show an upgrade among names that have not changed.
func readChangelog(release, checkout string) (mentions, error) {
	m := mentions{words: map[string]bool{}}
	old, err := os.ReadFile(filepath.Join(release, "CHANGELOG.md"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return m, err
	}
	now, err := os.ReadFile(filepath.Join(checkout, "CHANGELOG.md"))
	oldLines := bytes.Split(old, []byte("\n"))
	added := slices.DeleteFunc(bytes.Split(now, []byte("\n")), func(line []byte) bool {
		// Blank lines and fences stay, since they give the new lines their structure.
		line = bytes.TrimSpace(line)
		return len(line) > 0 && !bytes.HasPrefix(line, []byte("```")) &&
			slices.ContainsFunc(oldLines, func(old []byte) bool { return bytes.Equal(bytes.TrimSpace(old), line) })
	})
	eachCode(bytes.Join(added, []byte("\n")), func(code []byte, isSpan bool, _ string) {
		if isSpan {
			m.words[string(code)] = true // whole, or systems.New would name the JSON key systems
			m.addGo(code)
		}
	})
	return m, err
}

// eachCode passes use the code spans and blocks of a page, and the language of each block.
func eachCode(page []byte, use func(code []byte, isSpan bool, language string)) {
	visit := func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		if node.Kind() == ast.KindCodeSpan {
			for line := node.FirstChild(); line != nil; line = line.NextSibling() {
				use(line.(*ast.Text).Value(page), true, "")
			}
		} else if block, ok := node.(*ast.FencedCodeBlock); ok {
			use(block.Lines().Value(page), false, string(block.Language(page)))
		}
		return ast.WalkContinue, nil
	}
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(page)), visit) // visit returns no error
}

// addGo notes the names in a piece of Go, outside its comments and strings.
func (m *mentions) addGo(code []byte) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), code, nil, 0)
	var beforeLast, last token.Token
	for last != token.EOF {
		_, next, name := s.Scan()
		switch {
		case next != token.IDENT:
		case last != token.PERIOD:
			m.selectors = append(m.selectors, name)
		case beforeLast == token.IDENT:
			m.selectors[len(m.selectors)-1] += "." + name
		default:
			m.selectors = append(m.selectors, "."+name)
		}
		beforeLast, last = last, next
	}
}
