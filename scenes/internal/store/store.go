// Package store keeps a program's high scores, its settings and the games that were left.
//
// A save of the scores takes a lock, reads save.json again and adds only its own change, so running games keep each
// other's scores. A file that is damaged, has an unknown key, is over 1 MiB or is from a newer version is never
// overwritten: new scores wait in memory until it is mended or removed. A byte-order mark, CRLF and UTF-16 are accepted.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/hud-asteroids/engine/scenes/internal/storage"
)

const (
	fileName = "save.json"
	gameName = "game"
)

// Store is the saved scores, settings and games. When they cannot be saved it still works, in memory, and so does its
// zero value.
type Store struct {
	folder   storage.Folder
	contents contents
	unsaved  []func(*contents) // changes that have yet to reach the folder

	games        *storage.Games
	unsavedGames []replacement
}

// Open reads the demo's store. The Store is usable even with an error, which is for showing to the player.
func Open() (*Store, error) { return openPath("") }

// OpenProgram is [Open] for any other program, which has a folder of its own.
func OpenProgram(name string) (*Store, error) {
	s, err := openPath("programs/" + storage.Escape(name))
	if err != nil {
		return s, err
	}
	shared, err := storage.User("")
	if err != nil {
		return s, err
	}
	return s, s.inherit(shared)
}

func openPath(path string) (*Store, error) {
	folder, err := storage.User(path)
	if err != nil {
		return &Store{}, fmt.Errorf("scores, settings and games will not be saved: %w", err)
	}
	return New(folder, storage.Session(path))
}

// New is [Open] for a folder that other windows may share, and a session that is this window's alone.
func New(folder, session storage.Folder) (*Store, error) {
	saved, err := load(folder)
	s := &Store{folder: folder, contents: saved, games: storage.NewGames(folder, session, gameName)}
	if err != nil {
		return s, fmt.Errorf("%w; it is left as it is, and no score is saved until it is mended or removed", err)
	}
	return s, nil
}

func load(folder storage.Folder) (contents, error) {
	data, err := folder.Read(fileName, maxBytes+1)
	if errors.Is(err, fs.ErrNotExist) {
		return contents{}, nil
	}
	if err != nil {
		return contents{}, err
	}
	c, err := decode(data)
	if err != nil {
		return contents{}, fmt.Errorf("%s: %w", folder.Path(fileName), err)
	}
	return c, nil
}

// Settings returns the settings.
func (s *Store) Settings() Settings { return s.contents.Settings }

// Scores returns the high scores, the best first.
func (s *Store) Scores() []Score { return slices.Clone(s.contents.Scores) }

// ChangeSettings applies a change and saves it. The change may be applied more than once, so it should set values and
// not flip them. After an error it still holds in memory.
func (s *Store) ChangeSettings(change func(*Settings)) error {
	return s.update(func(c *contents) { change(&c.Settings) })
}

// AddScore enters a score and saves it. A game has one entry, its best. That entry is known by the game's ID or, if it is
// from version 1 and has none, by being the same as earlier. After an error the score still holds in memory.
func (s *Store) AddScore(score, earlier Score) error {
	return s.update(func(c *contents) {
		i := slices.IndexFunc(c.Scores, func(s Score) bool { return s.Game == score.Game && s.Game != "" })
		if i < 0 {
			i = c.placeOf(earlier) - 1
		}
		if i >= 0 {
			if c.Scores[i].Points >= score.Points {
				return
			}
			c.Scores = slices.Delete(c.Scores, i, i+1)
		}
		c.add(score)
	})
}

// Place returns a score's place in Scores from 1, or 0 if it is not among the best ten.
func (s *Store) Place(score Score) int { return s.contents.placeOf(score) }

// Sync takes in what other running games have saved, and saves the changes that could not be saved before.
func (s *Store) Sync() error { return errors.Join(s.retryGames(), s.syncContents()) }

func (s *Store) syncContents() error {
	switch {
	case s.folder == nil:
		return nil
	case len(s.unsaved) > 0:
		return s.save()
	}
	latest, err := load(s.folder)
	if err == nil {
		s.contents = latest
	}
	return err
}

func (s *Store) update(change func(*contents)) error {
	if s.folder == nil {
		change(&s.contents)
		return nil
	}
	s.unsaved = append(s.unsaved, change)
	if err := s.save(); err != nil {
		change(&s.contents)
		return fmt.Errorf("not saved: %w", err)
	}
	return nil
}

// save replays the changes on what is stored now, since another game may have added to it.
func (s *Store) save() error {
	unlock, err := s.folder.Lock(fileName)
	if err != nil {
		return err
	}
	defer unlock()
	latest, err := load(s.folder)
	if err != nil {
		return err
	}
	for _, change := range s.unsaved {
		change(&latest)
	}
	data, err := latest.encode()
	if err != nil {
		return err
	}
	if err := s.folder.Write(fileName, data); err != nil {
		return err
	}
	s.contents, s.unsaved = latest, nil
	return nil
}
