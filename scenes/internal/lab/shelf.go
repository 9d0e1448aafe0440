//go:build !js

package lab

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
)

// UserShelf returns the user's own shelf, which is a folder beside the save file.
func UserShelf() model.Shelf {
	dir, err := os.UserConfigDir()
	return folder{filepath.Join(dir, "hud-asteroids", "lab"), err}
}

const shelfExtension = ".txt.gz"

type folder struct {
	path    string
	missing error // why the user has none; without keys, nothing else is called
}

func (f folder) file(key string) string { return filepath.Join(f.path, key+shelfExtension) }

func (f folder) Keys() (keys []string, err error) {
	if f.missing != nil {
		return nil, f.missing
	}
	entries, err := os.ReadDir(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if key, ok := strings.CutSuffix(entry.Name(), shelfExtension); ok {
			keys = append(keys, key)
		}
	}
	return keys, err
}

func (f folder) Read(key string) ([]byte, error) { return os.ReadFile(f.file(key)) }

func (f folder) Write(key string, data []byte) error {
	if err := os.MkdirAll(f.path, 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(f.file(key), bytes.NewReader(data))
}

func (f folder) Remove(key string) error { return os.Remove(f.file(key)) }

// A window is never reloaded, so it has no bookmark.
func (folder) Bookmark() string         { return "" }
func (folder) SetBookmark(string) error { return nil }
