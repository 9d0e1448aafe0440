package level

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

// Map is a grid from a file of any kind.
type Map struct {
	Grid *search.Grid
	// Path names the file that was read, with forward slashes.
	Path string
	// File and Level are where the grid came from. They are nil for a .map, .txt or .png.
	File  *File
	Level *Level
	// Setup is the markers and rules of a .txt file, or nil.
	Setup *mapfile.Setup
	// Warning is a line for the user, or "". It says why the grid is probably not what they meant.
	Warning string
	// Report says where a level's walls came from. It is nil if Level is.
	Report *Report
}

// MapOptions choose within a Tiled or LDtk file. The zero value is its first level, by the default rule.
type MapOptions struct {
	// Level is as for [File.Level].
	Level string
	// Rules are as for [Level.Grid].
	Rules []Rule
}

var (
	plainExtensions = []string{".map", ".txt", ".png"}
	levelExtensions = []string{".tmx", ".tmj", ".ldtk", ".ldtkl", ".json", ".xml"}
)

// LoadMap turns any map or level file into a grid: those of package mapfile by
// their extensions, and Tiled's and LDtk's by their content.
func LoadMap(path string, opts MapOptions) (Map, error) {
	return readMapFile(disk{}, filepath.ToSlash(path), opts)
}

// ReadMap is [LoadMap] for a file system. If name is a folder, such as ".", it
// reads the likeliest map in it or below: a level before a plain map, then the nearest, then the first by name.
func ReadMap(fsys fs.FS, name string, opts MapOptions) (Map, error) {
	if info, err := fs.Stat(fsys, name); err == nil && info.IsDir() {
		return readFolder(fsys, name, opts)
	}
	return readMapFile(fsys, name, opts)
}

func readMapFile(fsys fs.FS, name string, opts MapOptions) (m Map, err error) {
	switch extension := strings.ToLower(path.Ext(name)); {
	case slices.Contains(plainExtensions, extension):
		return readPlain(fsys, name, opts)
	case !slices.Contains(levelExtensions, extension) && !slices.Contains([]string{".tsx", ".tsj", ".tx", ".tj", ".world"}, extension):
		return Map{}, fmt.Errorf("%s: unknown map format: the name must end in .map, .txt or .png, or in .tmx, .tmj, .json, .world, .ldtk or .ldtkl", name)
	}
	if m.File, err = Read(fsys, name); err != nil {
		return Map{}, err
	}
	if m.Level, err = m.File.Level(opts.Level); err != nil {
		return Map{}, err
	}
	if m.Grid, m.Report, err = m.Level.Explain(opts.Rules...); err != nil {
		return Map{}, err
	}
	m.Path, m.Warning = name, strings.Join(m.Report.Warnings, "; ")
	return m, nil
}

func readPlain(fsys fs.FS, name string, opts MapOptions) (Map, error) {
	if opts.Level != "" {
		return Map{}, fmt.Errorf("%s: there is no level %q: only Tiled and LDtk files have levels", name, opts.Level)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return Map{}, fmt.Errorf("%s: %w", name, cause(err))
	}
	defer func() { _ = file.Close() }()
	terrain, err := mapfile.ReadTerrain(name, file)
	return Map{Grid: terrain.Land, Path: name, Setup: terrain.Setup, Warning: terrain.Warning}, err
}

// Maps lists the files in a folder or below it that may be maps, the likeliest first: levels before plain maps, then the nearest.
func Maps(fsys fs.FS, folder string) ([]string, error) {
	const maxEntries = 20_000
	var names []string
	entries := 0
	err := fs.WalkDir(fsys, folder, func(name string, entry fs.DirEntry, err error) error {
		switch entries++; {
		case err != nil:
			return err
		case entries > maxEntries:
			return fs.SkipAll
		case entry.Type().IsRegular() && rank(name) >= 0 && !strings.HasPrefix(entry.Name(), "."):
			names = append(names, name)
		}
		return nil
	})
	slices.SortStableFunc(names, func(a, b string) int {
		if rank(a) != rank(b) {
			return rank(a) - rank(b)
		}
		return strings.Count(a, "/") - strings.Count(b, "/")
	})
	return names, err
}

func rank(name string) int {
	return slices.Index(slices.Concat(levelExtensions, plainExtensions), strings.ToLower(path.Ext(name)))
}

// readFolder passes over files that turn out to be something else, as .json and .txt files often are.
func readFolder(fsys fs.FS, folder string, opts MapOptions) (Map, error) {
	const maxTries = 20
	names, err := Maps(fsys, folder)
	if err != nil {
		return Map{}, err
	}
	err = errors.New("the folder holds no map or level file")
	for i, name := range names[:min(len(names), maxTries)] {
		m, readErr := readMapFile(fsys, name, opts)
		if rank(name) < rank(".json") || readErr == nil || !errors.Is(readErr, errNotALevel) && rank(name) < rank(".map") {
			return m, readErr
		}
		if i == 0 {
			err = readErr
		}
	}
	return Map{}, err
}
