// Package storage keeps a player's files, on the disk or in a browser, where several running games may share them.
package storage

import (
	"io/fs"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// root is the folder of the engine's programs, in the user's config folder or the browser's storage.
const root = "hud-asteroids"

// Folder is a set of named files. Each change happens whole or not at all.
type Folder interface {
	// Path says where a file is, for messages.
	Path(name string) string
	// Names lists the files.
	Names() ([]string, error)
	// Read returns fs.ErrNotExist if there is no such file. It may stop after limit bytes.
	Read(name string, limit int64) ([]byte, error)
	Write(name string, data []byte) error
	// Rename moves a file to a name that is free.
	Rename(from, to string) error
	// Remove succeeds if there is no such file.
	Remove(name string) error
	// Lock keeps out other running games that lock the same name, until unlock is called.
	Lock(name string) (unlock func(), err error)
}

// Escape turns any name into one that stays within a folder, and has no character that a file system forbids.
func Escape(name string) string {
	return strings.ReplaceAll(url.QueryEscape(name), ".", "%2E")
}

// Memory is a [Folder] that lasts as long as the program.
type Memory map[string][]byte

// Path implements [Folder].
func (Memory) Path(name string) string { return name }

// Names implements [Folder].
func (m Memory) Names() ([]string, error) { return slices.Collect(maps.Keys(m)), nil }

// Read implements [Folder].
func (m Memory) Read(name string, _ int64) ([]byte, error) {
	data, ok := m[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return data, nil
}

// Write implements [Folder].
func (m Memory) Write(name string, data []byte) error {
	m[name] = data
	return nil
}

// Rename implements [Folder].
func (m Memory) Rename(from, to string) error {
	m[to] = m[from]
	return m.Remove(from)
}

// Remove implements [Folder].
func (m Memory) Remove(name string) error {
	delete(m, name)
	return nil
}

// Lock implements [Folder].
func (Memory) Lock(string) (func(), error) { return func() {}, nil }
