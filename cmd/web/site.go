package main

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"github.com/spf13/cobra"
)

const (
	demo       = "github.com/hud-asteroids/engine/cmd/game"
	ebitengine = "github.com/hajimehoshi/ebiten/v2"
)

//go:embed index.html list.html
var pageFiles embed.FS

var pages = template.Must(template.ParseFS(pageFiles, "*.html"))

// program is a package as go list describes it.
type program struct {
	ImportPath, Name, Dir, Doc string
	Deps                       []string
}

// Folder is the program's place in a site of several.
func (p program) Folder() string { return filepath.Base(p.Dir) }

// Title is the name of the program's page.
func (p program) Title() string {
	if p.ImportPath == demo {
		return "HUD-Asteroids"
	}
	letters := []rune(p.Folder())
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

// About is the first sentence of the package's doc comment.
func (p program) About() string {
	if p.ImportPath == demo {
		return "The demo: an arcade game, the search lab and the swarm."
	}
	return p.Doc
}

func (p program) hasWindow() bool { return p.Name == "main" && slices.Contains(p.Deps, ebitengine) }

func listPrograms(cmd *cobra.Command, packages []string) (all []program, err error) {
	out, err := goForBrowser(cmd, append([]string{"list", "-json=ImportPath,Name,Dir,Doc,Deps", "--"}, packages...)...).Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p program
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		all = append(all, p)
	}
	return all, nil
}

// withWindows returns the programs that a site of several shows.
func withWindows(all []program) (shown []program, err error) {
	for _, p := range all {
		if !p.hasWindow() {
			continue
		}
		if i := slices.IndexFunc(shown, func(q program) bool { return strings.EqualFold(q.Folder(), p.Folder()) }); i >= 0 {
			return nil, fmt.Errorf("%s and %s would share the folder %s: build them into separate sites", shown[i].ImportPath, p.ImportPath, p.Folder())
		}
		shown = append(shown, p)
	}
	if len(shown) == 0 {
		return nil, errors.New("none of these packages is a program with a window")
	}
	return shown, nil
}

// buildSite writes one named program into the site itself. Several go in a folder each, under a page that links them.
func buildSite(cmd *cobra.Command, packages []string, site string) error {
	all, err := listPrograms(cmd, packages)
	if err != nil {
		return err
	}
	if len(all) == 1 && len(packages) == 1 && !strings.Contains(packages[0], "...") {
		p := all[0]
		if p.Name != "main" {
			return fmt.Errorf("%s is not a main package", p.ImportPath)
		}
		if strings.HasSuffix(packages[0], ".go") { // a file has no import path
			p.ImportPath = packages[0]
		}
		return build(cmd, p, site)
	}
	if all, err = withWindows(all); err != nil {
		return err
	}
	for _, p := range all {
		if err := build(cmd, p, filepath.Join(site, p.Folder())); err != nil {
			return err
		}
	}
	return writePage(site, "list.html", all)
}

// writePage fills in a template as a folder's index.html.
func writePage[T program | []program](folder, name string, data T) error {
	var page bytes.Buffer
	if err := pages.ExecuteTemplate(&page, name, data); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "index.html"), page.Bytes(), 0o644)
}
