package app

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hud-asteroids/engine/level"
)

const levelUsage = "use the level `NAME` of an LDtk project (default: its first)"

// levelFlags say how to make a grid of a Tiled or LDtk file.
type levelFlags struct {
	level string
	walls []string
}

func (f *levelFlags) add(cmd *cobra.Command, usage string) {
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
	m, err := f.read(path)
	if m.Level != nil && m.Warning != "" {
		m.Warning += "; name the walls with --walls"
	}
	warn(cmd, m.Warning)
	return m, err
}

func (f *levelFlags) read(path string) (level.Map, error) {
	opts := level.MapOptions{Level: f.level}
	if len(f.walls) > 0 {
		opts.Rules = []level.Rule{level.UsualCosts()}
	}
	for _, name := range f.walls {
		opts.Rules = append(opts.Rules, level.Match{Name: name}.Wall())
	}
	m, err := level.LoadMap(path, opts)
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
