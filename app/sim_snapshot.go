package app

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hud-asteroids/engine/systems"
)

// ownLabel is the label of a snapshot of a program's own game. Those of the stock scenes begin with a line that names them.
const ownLabel = "game"

// start builds the game, and takes it on from the snapshot that --load names.
func (f *simFlags) start(cmd *cobra.Command, opts Options) (simulation, error) {
	if f.loadFile.path == "" {
		return f.build(cmd, opts)
	}
	saved, err := systems.ReadSnapshotFile(f.loadFile.path)
	if err != nil {
		return simulation{}, err
	}
	idle := []string{"seed"} // the map is still for a game's own Build to read
	if !opts.ownGame() {
		scene, _, _ := strings.Cut(saved.Label, "\n")
		if scene != "asteroids" && scene != "swarm" {
			return simulation{}, fmt.Errorf("%s is a snapshot of another game, labelled %.40q", f.loadFile.path, scene)
		}
		if idle = append(idle, "map", "size", "agents", "pilot"); scene != f.scene {
			idle = append(idle, "scene")
		}
		f.scene, f.agents, f.mapFile.path, f.width = scene, 1, "", 0
	}
	for _, name := range idle {
		if cmd.Flags().Changed(name) {
			cmd.PrintErrf("--%s has no effect with --load\n", name)
		}
	}
	f.savedMap = saved.Map()
	sim, err := f.build(cmd, opts)
	if err == nil {
		err = sim.engine.Restore(saved)
	}
	if err != nil {
		return sim, fmt.Errorf("%s: %w", f.loadFile.path, err)
	}
	if sim.engine.Stats().CacheDropped {
		cmd.PrintErrf("%s has no cache for this release and these settings: the game goes on, but not bit for bit\n", f.loadFile.path)
	}
	return sim, nil
}

// save writes the snapshot that --save asks for.
func (f *simFlags) save(e *systems.Engine, opts Options) error {
	if f.saveFile.path == "" {
		return nil
	}
	s := systems.Snapshot{Label: f.scene}
	if opts.ownGame() {
		s.Label = ownLabel
	}
	if err := e.Snapshot(&s); err != nil {
		return err
	}
	return s.WriteFile(f.saveFile.path)
}
