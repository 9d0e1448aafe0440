//go:build !js

package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/hud-asteroids/engine/internal/atomicfile"
)

// lockPatience bounds how long a frame can stall behind another game's save.
const lockPatience = 2 * time.Second

// pending ends the name under which a write waits while its file cannot be replaced, as on Windows when another
// program has the file open. Reads use it for as long as it is the newer, and the next write that succeeds takes it in.
const pending = ".new"

// disk is the path of a folder.
type disk string

// User returns a lasting folder, by its path below that of the engine's programs.
func User(path string) (Folder, error) {
	config, err := os.UserConfigDir()
	return disk(filepath.Join(config, root, path)), err
}

// Session returns a folder that only this window sees. In a browser it outlasts a reload of the tab.
func Session(string) Folder { return Memory{} }

func (d disk) Path(name string) string { return filepath.Join(string(d), name) }

func (d disk) Names() (names []string, _ error) {
	entries, err := os.ReadDir(string(d))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, unlessAbsent(err)
}

// latest returns the path to read. A file that was edited or deleted after a pending write outdates it.
func (d disk) latest(name string) string {
	path := d.Path(name)
	saved, err := os.Stat(path)
	if waiting, none := os.Stat(path + pending); err == nil && none == nil && !waiting.ModTime().Before(saved.ModTime()) {
		return path + pending
	}
	return path
}

func (d disk) Read(name string, limit int64) ([]byte, error) {
	r, err := os.Open(d.latest(name))
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	return io.ReadAll(io.LimitReader(r, limit))
}

func (d disk) Write(name string, data []byte) error { return d.writeBy(atomicfile.Write, name, data) }

func (d disk) writeBy(replace func(path string, data []byte) error, name string, data []byte) error {
	if err := d.create(); err != nil {
		return err
	}
	path, waiting := d.Path(name), d.Path(name)+pending
	err := replace(path, data)
	if err == nil {
		_ = os.Remove(waiting) // if it stays, it is the older
	} else if _, absent := os.Stat(path); absent == nil && replace(waiting, data) == nil {
		return nil
	}
	return err
}

func (d disk) Rename(from, to string) error {
	if err := os.Rename(d.latest(from), d.Path(to)); err != nil {
		return err
	}
	return d.Remove(from) // whichever of the file and its pending write was the older
}

func (d disk) Remove(name string) error {
	if err := unlessAbsent(os.Remove(d.Path(name))); err != nil {
		return err
	}
	return unlessAbsent(os.Remove(d.Path(name) + pending))
}

// Lock uses a file of its own, because each write replaces a file with another.
func (d disk) Lock(name string) (func(), error) {
	if err := d.create(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(d.Path(name) + ".lock")
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking %s: %w", d.Path(name), err)
	}
	return func() { _ = lock.Unlock() }, nil
}

func (d disk) create() error { return os.MkdirAll(string(d), 0o700) }

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
