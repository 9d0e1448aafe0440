package app

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hud-asteroids/engine/level"
)

const levelUsage = "use the level `NAME` of an LDtk project (default: its first)"

// levelFlags say how to make a grid of a Tiled or LDtk file.
type levelFlags struct {
	level string
	walls []string
	rules []level.Rule // the program's own
}

func (f *levelFlags) add(cmd *cobra.Command, opts Options, usage string) {
	f.rules = opts.Game.Rules
	cmd.Flags().StringVar(&f.level, "level", "", usage)
	cmd.Flags().Func("walls", "in a Tiled or LDtk file, the walls are the layer, class or IntGrid value `NAME`; it can be repeated", func(name string) error {
		if name == "" {
			return errors.New("want a name")
		}
		f.walls = append(f.walls, name)
		return nil
	})
}

// load reads any map or level file, and passes its warning on to the user.
func (f *levelFlags) load(cmd *cobra.Command, path string) (level.Map, error) {
	m, err := f.read(nil, path)
	switch {
	case m.Level == nil || m.Warning == "":
		warn(cmd, m.Warning)
	case f.rules == nil || f.walls != nil: // a game's own rules may well give terrain and no walls
		warn(cmd, m.Warning+"; name the walls with --walls")
	}
	return m, err
}

// read reads a map from a file system, or from the disk if that is nil.
func (f *levelFlags) read(files fs.FS, path string) (m level.Map, err error) {
	opts := level.MapOptions{Level: f.level, Rules: slices.Clone(f.rules)}
	if len(f.walls) > 0 && f.rules == nil {
		opts.Rules = []level.Rule{level.UsualCosts()}
	}
	for _, name := range f.walls {
		opts.Rules = append(opts.Rules, level.Match{Name: name}.Wall())
	}
	if files == nil {
		m, err = level.LoadMap(path, opts)
	} else {
		m, err = level.ReadMap(files, path, opts)
	}
	if err == nil && m.Level == nil && len(f.walls) > 0 {
		return level.Map{}, fmt.Errorf("--walls needs a Tiled or LDtk file, which %s is not", path)
	}
	return m, err
}

func warn(cmd *cobra.Command, warning string) {
	if warning != "" {
		cmd.PrintErrf("%s: warning: %s\n", cmd.Root().Name(), warning)
	}
}
