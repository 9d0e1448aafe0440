//go:build !js

package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// lockPatience bounds how long a frame can stall behind another game's save.
const lockPatience = 2 * time.Second

// file is the path of a save file.
type file string

func userMedium() (medium, error) {
	dir, err := os.UserConfigDir()
	return file(filepath.Join(dir, "hud-asteroids", "save.json")), err
}

func (f file) String() string { return string(f) }

// pending is where a save waits while the file cannot be replaced, as on Windows when another program has it open.
func (f file) pending() string { return string(f) + ".new" }

// latest returns the path to read. A file that was edited or deleted after a pending save outdates it.
func (f file) latest() string {
	saved, err := os.Stat(string(f))
	if waiting, none := os.Stat(f.pending()); err == nil && none == nil && !waiting.ModTime().Before(saved.ModTime()) {
		return f.pending()
	}
	return string(f)
}

func (f file) read() ([]byte, error) {
	r, err := os.Open(f.latest())
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	return io.ReadAll(io.LimitReader(r, maxBytes+1))
}

func (f file) write(data []byte) error { return f.writeBy(atomic.WriteFile, data) }

func (f file) writeBy(replace func(path string, content io.Reader) error, data []byte) error {
	path := string(f)
	// Replacing a link, as dotfile managers make, would cut it from its target.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	err := replace(path, bytes.NewReader(data))
	if err == nil {
		_ = os.Remove(f.pending()) // if it stays, it is the older
	} else if _, absent := os.Stat(path); absent == nil && replace(f.pending(), bytes.NewReader(data)) == nil {
		return nil
	}
	return err
}

// lock uses a file of its own, because each save replaces the save file with another.
func (f file) lock() (func(), error) {
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(string(f) + ".lock")
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking %s: %w", f, err)
	}
	return func() { _ = lock.Unlock() }, nil
}

func (f file) game() string { return filepath.Join(filepath.Dir(string(f)), filepath.Base(gameName)) }

func (f file) readGame() ([]byte, error) {
	r, err := os.Open(f.game())
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	const mostBytes = 257 << 20 // no snapshot is longer
	return io.ReadAll(io.LimitReader(r, mostBytes))
}

func (f file) writeGame(data []byte) error {
	if data == nil {
		if err := os.Remove(f.game()); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(f.game()), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(f.game(), bytes.NewReader(data))
}
