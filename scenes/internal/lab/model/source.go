package model

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
)

// Source is the Tiled or LDtk level behind a map, and how its walls were picked. It never changes once a Layout has it.
type Source struct {
	Level *level.Level
	// Names and Tiles are what can be picked, and Places the levels that can be opened in its stead.
	Names  []string
	Tiles  []*level.Tile
	Places []Place
	Picks
	// Warning is for the user, if the lab began on this level.
	Warning string

	usual []level.Rule // nil for the default
	path  string
	file  *level.File
	files fs.FS    // nil for the disk
	maps  []string // the level files of its folder
}

// Picks say which cells of a level are walls.
type Picks struct {
	// Picked names walls, or with OnlyWalkable all that is not wall.
	Picked       []string
	OnlyWalkable bool
	// SkipUsual leaves out the walls that the level was opened with.
	SkipUsual bool
}

// Toggled returns the picks with a name added or taken away.
func (p Picks) Toggled(name string) Picks {
	others := slices.DeleteFunc(slices.Clone(p.Picked), func(other string) bool { return other == name })
	if len(others) == len(p.Picked) {
		others = append(others, name)
	}
	p.Picked = others
	return p
}

// TileName returns the name by which a tile is picked.
func TileName(t *level.Tile) string { return fmt.Sprintf("tile=%s:%d", t.Tileset, t.ID) }

// Place is another file of the folder, or a level of this one.
type Place struct {
	Name  string
	Level *level.Level // nil until its file is read
	path  string
}

// NewSource returns the source of a map that was read from disk by some rules, or nil if that is no level.
func NewSource(m level.Map, rules []level.Rule) *Source {
	if m.Level == nil {
		return nil
	}
	dir := path.Dir(m.Path)
	entries, _ := os.ReadDir(filepath.FromSlash(dir)) // then there is nothing else to choose
	var names []string
	for _, entry := range entries {
		names = append(names, path.Join(dir, entry.Name()))
	}
	return Source{Warning: firstWarning(m.Report), usual: rules, maps: levelsAmong(names, m.Path)}.at(m.Path, m.File, m.Level)
}

// levelsAmong takes a .json or .xml file for a level only if the open one is of that kind too.
func levelsAmong(names []string, open string) []string {
	kinds := []string{".tmx", ".tmj", ".ldtk", strings.ToLower(path.Ext(open))}
	names = slices.DeleteFunc(names, func(name string) bool {
		return !slices.Contains(kinds, strings.ToLower(path.Ext(name))) || strings.HasPrefix(path.Base(name), ".")
	})
	if !slices.Contains(names, path.Clean(open)) {
		names = append(names, path.Clean(open))
	}
	slices.Sort(names)
	return names
}

// at moves a source to a level. It keeps the picks that the level has too.
func (s Source) at(name string, file *level.File, l *level.Level) *Source {
	s.path, s.file, s.Level, s.Names, s.Tiles, s.Places = path.Clean(name), file, l, l.Names(), l.Tiles(), nil
	s.Picked = slices.DeleteFunc(slices.Clone(s.Picked), func(name string) bool {
		return !slices.Contains(s.Names, name) && !slices.ContainsFunc(s.Tiles, func(t *level.Tile) bool { return TileName(t) == name })
	})
	for _, other := range s.maps {
		if other != s.path {
			s.Places = append(s.Places, Place{Name: path.Base(other), path: other})
			continue
		}
		for _, l := range file.Levels {
			s.Places = append(s.Places, Place{l.Name, l, other})
		}
	}
	return &s
}

func (s *Source) rules() []level.Rule {
	rules := slices.Clone(s.usual)
	if s.SkipUsual {
		rules = []level.Rule{level.UsualCosts()}
	} else if len(rules) == 0 {
		rules = []level.Rule{level.DefaultRule()}
	}
	var matches []level.Match
	for _, name := range s.Picked {
		matches = append(matches, level.Match{Name: name})
	}
	if s.OnlyWalkable && len(matches) > 0 {
		return append(rules, level.OnlyWalkable(matches...))
	}
	for _, m := range matches {
		rules = append(rules, m.Wall())
	}
	return rules
}

// Repick starts afresh from the level, so it drops the board's edits, which Undo brings back.
// It prepares the board's level with other walls, but with its wrapping, and with the markers where they are if they still can be.
func (b *Board) Repick(picks Picks) (Layout, error) {
	s := *b.Source
	s.Picks = picks
	layout, _, err := b.prepareLevel(&s)
	if err != nil {
		return Layout{}, err
	}
	_ = layout.Grid.SetTopology(b.Grid.Topology()) // hexes that cannot wrap stay bounded
	if g := layout.Grid; !slices.ContainsFunc(b.Markers, func(c search.Cell) bool { return g.Blocked(c.X, c.Y) }) {
		layout.Markers = slices.Clone(b.Markers)
	}
	return layout, nil
}

// Visit prepares one of the Places of the board's level. The warning, if any, is for the user.
func (b *Board) Visit(to Place) (layout Layout, warning string, err error) {
	file := b.Source.file
	switch {
	case to.Level != nil:
	case b.Source.files == nil:
		file, err = level.Load(to.path)
	default:
		file, err = level.Read(b.Source.files, to.path)
	}
	if err != nil {
		return Layout{}, "", err
	}
	return b.prepareLevel(b.Source.at(to.path, file, cmp.Or(to.Level, file.Levels[0])))
}

func (b *Board) prepareLevel(s *Source) (layout Layout, warning string, err error) {
	grid, report, err := s.Level.Explain(s.rules()...)
	if err != nil {
		return Layout{}, "", err
	}
	layout = b.Prepare(s.Level.Name, grid, nil)
	layout.Source = s
	return layout, firstWarning(report), nil
}

// firstWarning is as much as a toast can hold.
func firstWarning(r *level.Report) string {
	switch {
	case len(r.Warnings) == 0:
		return ""
	case r.NoWalls && len(r.Warnings) == 1:
		return "no walls found: pick them under Level"
	}
	return r.Warnings[0]
}
