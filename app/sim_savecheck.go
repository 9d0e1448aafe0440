package app

import (
	"fmt"
	"io"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/atomicfile"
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
	if err := atomicfile.Check(f.saveFile.path); err != nil {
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
