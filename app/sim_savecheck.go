package app

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

// What a swarm's snapshot may come to in the course of a run, in bytes. The cache is left out, as a file
// can do without it.
const (
	snapshotLimit = 256 << 20 // see docs/snapshots.md
	bytesPerAgent = 256
	bytesPerCell  = 2       // its wall, its terrain and its place in the arena
	bytesBesides  = 8 << 20 // rocks, blasts and events
)

// checkSave finds out before the run what would make --save fail after it.
func (f *simFlags) checkSave(e *systems.Engine, opts Options) error {
	if f.saveFile.path == "" {
		return nil
	}
	if err := checkReplaceable(f.saveFile.path); err != nil {
		return fmt.Errorf("--save cannot write %s: %w", f.saveFile.path, err)
	}
	if !opts.ownGame() && f.scene == "swarm" {
		if err := checkSwarmFits(e); err != nil {
			return err
		}
	}
	var s systems.Snapshot
	if err := e.Snapshot(&s); err != nil {
		return err
	}
	_, err := s.WriteTo(io.Discard)
	return err
}

// checkSwarmFits allows for growth, as an agent that has not yet moved takes less room than it will.
func checkSwarmFits(e *systems.Engine) error {
	agents, cells := 0, e.Map().Width()*e.Map().Height()
	for range systems.All(e, components.Follower) {
		agents++
	}
	if most := (snapshotLimit - bytesBesides - bytesPerCell*cells) / bytesPerAgent; agents > most {
		return fmt.Errorf("--save cannot hold %d agents: a snapshot of this map has room for %d", agents, most)
	}
	return nil
}

// checkReplaceable tries what a save does, which is to make a new file beside the old one.
func checkReplaceable(path string) error {
	// Stat comes first, because it fails on a loop of links.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	} else if err != nil && !errors.Is(err, os.ErrNotExist) {
		return withoutPath(err)
	}
	// A link may point to a file that does not exist yet, which EvalSymlinks refuses.
	for target, err := os.Readlink(path); err == nil; target, err = os.Readlink(path) {
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path = target
	}
	folder, name := filepath.Split(path)
	trial, err := os.CreateTemp(folder+".", name)
	if err != nil {
		return withoutPath(err)
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// withoutPath drops the name of a file that the user never gave.
func withoutPath(err error) error {
	if cause, ok := errors.AsType[*os.PathError](err); ok {
		return cause.Err
	}
	return err
}
