// Package mapfile reads and writes the maps that package search works on, and
// reads Moving AI scenarios.
//
// A map's format follows from its file's extension, in any case:
//
//	.map  Moving AI: ".GS" are ground, "@OT" block, and W is water   read, write
//	.txt  rows of '.' (open), '#' (wall) and digits (entering cost)  read, write
//	.png  one cell a pixel; dark is wall, transparent is open        read
//
// Below its rows, a .txt file may have lines for hexes, wrapping, costs above 9, one-way
// cells, links, borders, opacity, doors, zones, and a [Setup] of markers and rules: see the example of [WriteText].
//
// To get a grid call [Load] or [Read], and to store one [Save] or [Write]. For
// the setup too call [LoadTerrain] and [WriteText]. To run a benchmark call
// [LoadScenario], then [LoadTerrain] for the map it names.
//
// Text may be UTF-8, or UTF-16 with a byte-order mark, with any line ending,
// trailing spaces and blank lines at either end. Every error is one line that
// names the file, the line where there is one, and the cause. A map is bounded
// unless it is a .txt file that says "wrap".
package mapfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/hud-asteroids/engine/internal/atomicfile"
	"github.com/hud-asteroids/engine/search"
)

// Terrain is all that a map file holds. To a scenario, land and water are separate worlds.
type Terrain struct {
	// Land is open wherever a land unit may stand. It is what [Load] returns.
	Land *search.Grid
	// Water is open only on water. It is nil if the map has none.
	Water *search.Grid
	// Setup is nil unless the file gives a marker or a rule.
	Setup *Setup
	// Warning is a line for the user, or "". It says why a file that loaded is probably not the map that they meant.
	Warning string
}

// From returns the grid travelled by a unit that starts on start, or nil if
// nothing can stand there.
func (t Terrain) From(start search.Cell) *search.Grid {
	for _, g := range [...]*search.Grid{t.Land, t.Water} {
		if g != nil && !g.Blocked(start.X, start.Y) {
			return g
		}
	}
	return nil
}

// Load reads the map in a file. Water is blocked.
func Load(path string) (*search.Grid, error) {
	t, err := LoadTerrain(path)
	return t.Land, err
}

// Read is [Load] for a stream. The name gives the format and goes into errors.
func Read(name string, r io.Reader) (*search.Grid, error) {
	t, err := ReadTerrain(name, r)
	return t.Land, err
}

// LoadTerrain reads the map in a file, with its water and its setup.
func LoadTerrain(path string) (Terrain, error) {
	return load(path, ReadTerrain)
}

// ReadTerrain is [LoadTerrain] for a stream. The name gives the format and goes into errors.
func ReadTerrain(name string, r io.Reader) (t Terrain, err error) {
	switch extension(name) {
	case ".map":
		return readMovingAI(newLines(name, r))
	case ".txt":
		t, err = readText(newLines(name, r))
	case ".png":
		t, err = readPNG(r)
		err = inFile(name, err)
	default:
		err = fmt.Errorf("%s: unknown map format: the name must end in .map, .txt or .png", name)
	}
	if t.Warning != "" {
		t.Warning = name + ": " + t.Warning
	}
	return t, err
}

// Save stores a grid in a file, as [Write] does. The file is replaced in one
// step: after any failure it is as it was.
func Save(path string, g *search.Grid) error {
	var content bytes.Buffer
	if err := Write(path, &content, g); err != nil {
		return err
	}
	return inFile(path, atomicfile.Write(path, content.Bytes()))
}

// Write writes a grid in the format that name gives. A .txt file holds all of it
// but the costs under walls. A .map file holds only walls, and does not wrap: for
// a grid with hexes, costs, links, one-way cells, borders, opacities, doors or zones, it writes nothing and returns an error.
func Write(name string, w io.Writer, g *search.Grid) error {
	switch extension(name) {
	case ".map":
		return inFile(name, writeMovingAI(w, g))
	case ".txt":
		return inFile(name, WriteText(w, g, nil))
	default:
		return fmt.Errorf("%s: cannot write this format: the name must end in .map or .txt", name)
	}
}

func extension(name string) string {
	return strings.ToLower(filepath.Ext(name))
}

func load[T any](path string, read func(string, io.Reader) (T, error)) (T, error) {
	f, err := os.Open(path)
	if err != nil {
		var none T
		return none, inFile(path, err)
	}
	defer func() { _ = f.Close() }()
	return read(path, f)
}

// inFile puts the file's name, once, before an error. It keeps nil.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
