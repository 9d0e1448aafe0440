//go:build !js

package main

import (
	"os"
	"path/filepath"

	"github.com/hud-asteroids/engine/systems"
)

const slot = "hud-asteroids/skirmish.snapshot" // in the user's config folder

func keep(snapshot *systems.Snapshot) error {
	folder, err := os.UserConfigDir()
	if err == nil {
		err = os.MkdirAll(filepath.Join(folder, filepath.Dir(slot)), 0o700)
	}
	if err != nil {
		return err
	}
	return snapshot.WriteFile(filepath.Join(folder, slot))
}

func kept() (*systems.Snapshot, error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return nil, err
	}
	return systems.ReadSnapshotFile(filepath.Join(folder, slot))
}
