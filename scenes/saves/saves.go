// Package saves keeps a game's saves in the user's config folder, or in a browser's localStorage.
//
// Any number of windows and tabs may share them. A save is known by its contents, and is deleted only by a call that
// names those contents, so no window can overwrite a save that it has not seen.
package saves

import (
	"errors"
	"regexp"
	"strings"

	"github.com/hud-asteroids/engine/scenes/internal/storage"
)

// Store is one program's saves.
type Store struct{ games *storage.Games }

// Save is one saved game.
type Save struct {
	// Data is what was stored, such as the file of a snapshot.
	Data []byte
	// Own marks the save that this window stored last. A browser's tab remembers it through a reload.
	Own bool
}

// numbered matches the end of a name such as "slot-1", whose file would pass for an older save of "slot".
var numbered = regexp.MustCompile(`-(\d+)$`)

// Open returns the saves of the program with a name, which must not be the demo's, "game".
// The newest is hud-asteroids/NAME.snapshot.
func Open(name string) (*Store, error) {
	if name == "" || strings.EqualFold(name, "game") {
		return nil, errors.New(`saves: the program needs a name of its own, and "game" is the demo's`)
	}
	folder, err := storage.User("")
	if err != nil {
		return nil, err
	}
	name = numbered.ReplaceAllString(storage.Escape(name), "%2D$1")
	return &Store{storage.NewGames(folder, storage.Session(""), name)}, nil
}

// List returns the saves, the newest first. Beside an error it returns those that could be read.
func (s *Store) List() (saves []Save, _ error) {
	stored, err := s.games.List()
	for _, save := range stored {
		saves = append(saves, Save(save))
	}
	return saves, err
}

// Replace deletes the save that holds old, if it is still there, and stores data unless it is stored already. Either may
// be nil. The old save goes last, so a failure or a crash leaves one of the two, or both.
func (s *Store) Replace(old, data []byte) error { return s.games.Replace(old, data) }
