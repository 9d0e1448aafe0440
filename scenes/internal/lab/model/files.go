package model

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search/mapfile"
)

// Read prepares a dropped or picked map or level: the one file, or the likeliest in a folder or among several. The warning, if
// any, is for the user. It leaves the board as it is.
func (b *Board) Read(dropped fs.FS) (layout Layout, warning string, err error) {
	entries, err := fs.ReadDir(dropped, ".")
	if err != nil {
		return Layout{}, "", err
	}
	var m level.Map
	files := &sipper{FS: dropped, breathe: b.breathe}
	fromDisk := false
	if len(entries) != 1 || entries[0].IsDir() {
		m, err = level.ReadMap(files, ".", level.MapOptions{})
	} else if onDisk, ok := entries[0].(interface{ AbsPath() string }); ok { // where its tilesets can be found
		fromDisk = true
		m, err = level.LoadMap(onDisk.AbsPath(), level.MapOptions{})
	} else if m, err = level.ReadMap(files, entries[0].Name(), level.MapOptions{}); errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; drop the folder that holds both, or open both at once if they lie side by side", err)
	}
	if err != nil {
		return Layout{}, "", err
	}
	if m.Level == nil {
		return b.Prepare(path.Base(m.Path), m.Grid, m.Setup), m.Warning, nil
	}
	layout = b.Prepare(m.Level.Name, m.Grid, nil)
	if fromDisk {
		layout.Source = NewSource(m, nil)
	} else {
		names, _ := level.Maps(files, ".") // then there is nothing else to choose
		layout.Source = Source{files: files, maps: levelsAmong(names, m.Path)}.at(m.Path, m.File, m.Level)
	}
	return layout, firstWarning(m.Report), nil
}

// sipper is files that are read a little at a time, with a breath between, as a kilobyte of PNG can be a million cells.
type sipper struct {
	fs.FS
	breathe func()
}

func (s *sipper) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(s.FS, name) }

func (s *sipper) Open(name string) (fs.File, error) {
	file, err := s.FS.Open(name)
	if err != nil {
		return nil, err
	}
	return sippedFile{file, s.breathe}, nil
}

type sippedFile struct {
	fs.File
	breathe func()
}

func (f sippedFile) Read(p []byte) (int, error) {
	f.breathe()
	return f.File.Read(p[:min(len(p), 1024)])
}

// Save hands the layout to create as lab-1.txt, the next time as lab-2.txt, and so on. It skips each name that fails with
// [fs.ErrExist], and returns what create says of the place where the map went.
func (b *Board) Save(create func(name string, data []byte) (string, error)) (string, error) {
	var text bytes.Buffer
	if err := mapfile.WriteText(&text, b.Grid, b.setup()); err != nil {
		return "", err
	}
	for {
		b.saves++
		if where, err := create(fmt.Sprintf("lab-%d.txt", b.saves), text.Bytes()); !errors.Is(err, fs.ErrExist) {
			return where, err
		}
	}
}
