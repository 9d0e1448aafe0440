// Package store keeps the high scores, the settings and a game that was left.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

// medium is where the contents are kept: a file, or a browser's storage.
type medium interface {
	fmt.Stringer
	// read returns fs.ErrNotExist if nothing has been written yet.
	read() ([]byte, error)
	write(data []byte) error
	// lock keeps other running games out until unlock is called.
	lock() (unlock func(), err error)
}

// Store is the saved scores and settings. When they cannot be saved it still works, in memory, and so does its zero
// value.
type Store struct {
	medium   medium
	contents contents
	unsaved  []func(*contents) // changes that have yet to reach the medium
	game     []byte            // likewise
}

// Open reads the user's saved game. The Store is usable even with an error, which is for showing to the player.
func Open() (*Store, error) {
	m, err := userMedium()
	if err != nil {
		return &Store{}, fmt.Errorf("scores and settings will not be saved: %w", err)
	}
	return open(m)
}

func open(m medium) (*Store, error) {
	saved, err := load(m)
	s := &Store{medium: m, contents: saved}
	if err != nil {
		return s, fmt.Errorf("%w; it is left as it is, and nothing is saved until it is mended or removed", err)
	}
	return s, nil
}

func load(m medium) (contents, error) {
	data, err := m.read()
	if errors.Is(err, fs.ErrNotExist) {
		return contents{}, nil
	}
	if err != nil {
		return contents{}, err
	}
	c, err := decode(data)
	if err != nil {
		return contents{}, fmt.Errorf("%s: %w", m, err)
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

// AddScore enters a score and saves it, in place of an earlier one of the same game if that is not zero.
// After an error it still holds in memory.
func (s *Store) AddScore(score, earlier Score) error {
	return s.update(func(c *contents) {
		if place := c.placeOf(earlier); place > 0 {
			c.Scores = slices.Delete(c.Scores, place-1, place)
		}
		c.add(score)
	})
}

// Place returns a score's place in Scores from 1, or 0 if it is not among the best ten.
func (s *Store) Place(score Score) int { return s.contents.placeOf(score) }

// Sync takes in what other running games have saved, and saves the changes that could not be saved before.
func (s *Store) Sync() error {
	switch {
	case s.medium == nil:
		return nil
	case len(s.unsaved) > 0:
		return s.save()
	}
	latest, err := load(s.medium)
	if err == nil {
		s.contents = latest
	}
	return err
}

func (s *Store) update(change func(*contents)) error {
	if s.medium == nil {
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
	unlock, err := s.medium.lock()
	if err != nil {
		return err
	}
	defer unlock()
	latest, err := load(s.medium)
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
	if err := s.medium.write(data); err != nil {
		return err
	}
	s.contents, s.unsaved = latest, nil
	return nil
}
