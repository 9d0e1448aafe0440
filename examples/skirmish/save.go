package main

import (
	"errors"
	"io/fs"

	"github.com/hud-asteroids/engine/systems"
)

func (s *screen) save() error {
	var snapshot systems.Snapshot
	if err := s.Engine.Snapshot(&snapshot); err != nil {
		return err
	}
	snapshot.Label = s.level
	s.say("saved") // an error takes its place
	return keep(&snapshot)
}

// load leaves the match paused, for the player to take it in.
func (s *screen) load() error {
	snapshot, err := kept()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("nothing is saved yet")
	case err != nil:
		return err
	case snapshot.Label != s.level:
		return errors.New("the saved match is on the level " + snapshot.Label)
	}
	s.selected, s.Paused = nil, true
	s.say("loaded")
	return s.Engine.Restore(snapshot)
}
