package app

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hud-asteroids/engine/level"
)

const levelUsage = "use the level `NAME` of an LDtk project or a Tiled world (default: its first)"

// levelFlags say how to make a grid of a Tiled or LDtk file.
type levelFlags struct {
	level                 string
	walls, walkable, open []level.Match
	costs                 []level.Rule
	given                 string       // one of those flags, if any was
	rules                 []level.Rule // the program's own
}

func (f *levelFlags) add(cmd *cobra.Command, opts Options, usage string) {
	f.rules = opts.Game.Rules
	cmd.Flags().StringVar(&f.level, "level", "", usage)
	flag := func(name, usage string, set func(string) error) {
		cmd.Flags().Func(name, "in a Tiled or LDtk file, "+usage+"; it can be repeated", func(text string) error {
			if f.given = "--" + name; text == "" {
				return errors.New("want a name")
			}
			return set(text)
		})
	}
	names := func(list *[]level.Match) func(string) error {
		return func(name string) error {
			*list = append(*list, matchOf(name))
			return nil
		}
	}
	flag("walls", "the walls are the layer, class, IntGrid value or property `NAME`", names(&f.walls))
	flag("walkable", "all but `NAME` is wall", names(&f.walkable))
	flag("open", "there are no walls where `NAME` is", names(&f.open))
	flag("terrain", "`NAME=N` is open and costs N", func(text string) error {
		i := strings.LastIndexByte(text, '=')
		cost, err := wholeNumber(0, 255)(text[i+1:])
		if i < 1 || err != nil {
			return errors.New("want NAME=N, such as swamp=5, with N from 0 to 255")
		}
		f.costs = append(f.costs, matchOf(text[:i]).Terrain(uint8(cost)))
		return nil
	})
}

func matchOf(name string) level.Match {
	if name == ":shapes" {
		return level.Match{Shapes: true}
	}
	return level.Match{Name: name}
}

// load reads any map or level file, and passes its warnings on to the user.
func (f *levelFlags) load(cmd *cobra.Command, path string) (level.Map, error) {
	m, err := f.read(nil, path)
	if m.Report == nil {
		warn(cmd, m.Warning)
		return m, err
	}
	for i, warning := range m.Report.Warnings {
		if !m.Report.NoWalls || i < len(m.Report.Warnings)-1 {
			warn(cmd, warning)
		} else if f.rules == nil || f.walls != nil { // a game's own rules may well give terrain and no walls
			warn(cmd, warning+"; name the walls with --walls, or the ground with --walkable")
		}
	}
	return m, err
}

// allRules returns the program's rules or the default, and then the user's corrections.
func (f *levelFlags) allRules() []level.Rule {
	rules := slices.Clone(f.rules)
	if len(rules) == 0 && len(f.walls) > 0 {
		rules = []level.Rule{level.UsualCosts()}
	} else if len(rules) == 0 {
		rules = []level.Rule{level.DefaultRule()}
	}
	if len(f.walkable) > 0 {
		rules = append(rules, level.OnlyWalkable(f.walkable...))
	}
	for _, m := range f.walls {
		rules = append(rules, m.Wall())
	}
	for _, m := range f.open {
		rules = append(rules, m.Open())
	}
	return append(rules, f.costs...)
}

// read reads a map from a file system, or from the disk if that is nil.
func (f *levelFlags) read(files fs.FS, path string) (m level.Map, err error) {
	opts := level.MapOptions{Level: f.level, Rules: f.allRules()}
	if files == nil {
		m, err = level.LoadMap(path, opts)
	} else {
		m, err = level.ReadMap(files, path, opts)
	}
	if err == nil && m.Level == nil && f.given != "" {
		return level.Map{}, fmt.Errorf("%s needs a Tiled or LDtk file, which %s is not", f.given, path)
	}
	return m, err
}

func warn(cmd *cobra.Command, warning string) {
	if warning != "" {
		cmd.PrintErrf("%s: warning: %s\n", cmd.Root().Name(), warning)
	}
}
