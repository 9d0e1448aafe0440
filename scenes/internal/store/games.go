package store

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/hud-asteroids/engine/scenes/internal/storage"
)

// replacement is a change to the saved games. Either side may be nil.
type replacement struct{ old, game Game }

func (s *Store) savedGames() *storage.Games {
	if s.games == nil {
		s.games = storage.NewGames(storage.Memory{}, storage.Memory{}, gameName)
	}
	return s.games
}

// HasGames reports whether a game was left, without reading any.
func (s *Store) HasGames() bool { return s.HasUnsavedGames() || s.savedGames().Any() }

// HasUnsavedGames reports whether a game is only in memory, because it could not be written.
func (s *Store) HasUnsavedGames() bool {
	return slices.ContainsFunc(s.unsavedGames, func(r replacement) bool { return r.game != nil })
}

// Games reads the games that were left: this window's first, and then the others from the newest. Beside an error it
// returns those that could be read.
func (s *Store) Games() (games []Game, _ error) {
	saves, err := s.savedGames().List()
	for _, save := range saves {
		if save.Own {
			games = slices.Insert(games, 0, save.Data)
		} else {
			games = append(games, save.Data)
		}
	}
	for _, r := range s.unsavedGames {
		games = slices.DeleteFunc(games, func(g Game) bool { return same(g, r.old) || same(g, r.game) })
		if r.game != nil {
			games = slices.Insert(games, 0, r.game)
		}
	}
	return games, err
}

// same tells nil, which is no game, from an empty file.
func same(a, b Game) bool { return a != nil && b != nil && bytes.Equal(a, b) }

// ReplaceGame deletes one game, and keeps another as this window's. Either may be nil. After an error the change holds in
// memory, and [Store.Sync] tries it again.
func (s *Store) ReplaceGame(old, game Game) error {
	if i := slices.IndexFunc(s.unsavedGames, func(r replacement) bool { return same(r.game, old) }); i >= 0 {
		old = s.unsavedGames[i].old // which is what the folder still has
		s.unsavedGames = slices.Delete(s.unsavedGames, i, i+1)
	}
	_ = s.retryGames() // they come first, and their trouble has been reported
	err := s.savedGames().Replace(old, game)
	if err == nil {
		return nil
	}
	s.unsavedGames = append(s.unsavedGames, replacement{old, game})
	if game == nil {
		return fmt.Errorf("the saved game was not deleted: %w", err)
	}
	return fmt.Errorf("the game was not saved: %w", err)
}

func (s *Store) retryGames() (err error) {
	s.unsavedGames = slices.DeleteFunc(s.unsavedGames, func(r replacement) bool {
		failure := s.savedGames().Replace(r.old, r.game)
		err = errors.Join(err, failure)
		return failure == nil
	})
	return err
}
