package model

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hud-asteroids/engine/scenes/internal/storage"
)

// A key is a serial number, so that keys sort by age, a random part, and whether the map was edited.
const (
	serialDigits = 10
	editedMark   = "-edited"
	mapSuffix    = ".txt.gz" // makes a key the name of its file
)

var keyPattern = regexp.MustCompile(`^\d{10}-\w+(-edited)?$`)

// Shelf is where maps are kept between runs.
type Shelf struct {
	// Maps is shared by every window or tab. Session is this one's alone, and outlasts a reload.
	Maps, Session storage.Folder
	// Unusable, if set, is why there is no folder for Maps.
	Unusable error
}

// UserShelf returns the user's own shelf, which is a folder beside the save file.
func UserShelf() Shelf {
	maps, err := storage.User("lab")
	return Shelf{maps, storage.Session("lab"), err}
}

// keys returns those of the shelf's maps, the newest first.
func (s Shelf) keys() (keys []string, _ error) {
	if s.Unusable != nil {
		return nil, s.Unusable
	}
	names, err := s.Maps.Names()
	for _, name := range names {
		if key, ok := strings.CutSuffix(name, mapSuffix); ok && keyPattern.MatchString(key) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	slices.Reverse(keys)
	return keys, err
}
