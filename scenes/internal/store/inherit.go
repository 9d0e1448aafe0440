package store

import (
	"errors"
	"slices"

	"github.com/hud-asteroids/engine/scenes/internal/storage"
)

// inheritedName is an empty file that says that a program has inherited.
const inheritedName = "inherited"

// inherit copies what version 1 stored into a program's own store, once. Under version 1 all programs shared the demo's
// folder, so any of them may have made those scores and that game. They are the ones with no ID.
func (s *Store) inherit(shared storage.Folder) error {
	if names, err := s.folder.Names(); err != nil || slices.Contains(names, inheritedName) {
		return err
	}
	// What is damaged is for the demo to report. It stays where it is.
	demo, _ := New(shared, storage.Memory{})
	games, _ := demo.Games()
	games = slices.DeleteFunc(games, func(g Game) bool {
		_, mark, err := g.decode()
		return err != nil || mark.ID != ""
	})
	scores := slices.DeleteFunc(demo.Scores(), func(score Score) bool { return score.Game != "" })
	if demo.contents.Version != 1 && len(scores) == 0 && len(games) == 0 {
		return nil
	}

	// Each step can be repeated, in case the program stops before the last.
	err := s.update(func(c *contents) {
		if c.Version == 0 {
			c.Settings, c.Scores = demo.Settings(), slices.Clone(scores)
		}
	})
	for _, game := range slices.Backward(games) {
		err = errors.Join(err, s.ReplaceGame(nil, game))
	}
	if err != nil {
		return err
	}
	return s.folder.Write(inheritedName, nil)
}
