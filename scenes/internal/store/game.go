package store

import (
	"errors"
	"fmt"
	"io/fs"
)

// gameName names the snapshot of a game that was left. It is apart from the scores, which older releases read too.
const gameName = "hud-asteroids/game.snapshot"

// slot is where that snapshot is kept.
type slot interface {
	// readGame returns fs.ErrNotExist if there is none.
	readGame() ([]byte, error)
	// writeGame removes it, if given nil.
	writeGame(data []byte) error
}

// Game returns the snapshot of the game that was left, or nil.
func (s *Store) Game() ([]byte, error) {
	kept, ok := s.medium.(slot)
	if !ok || s.game != nil {
		return s.game, nil
	}
	data, err := kept.readGame()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// KeepGame replaces the snapshot, or removes it if given nil. After an error it still holds in memory.
func (s *Store) KeepGame(data []byte) error {
	s.game = data
	if kept, ok := s.medium.(slot); ok {
		if err := kept.writeGame(data); err != nil {
			return fmt.Errorf("the game was not saved: %w", err)
		}
		s.game = nil
	}
	return nil
}
