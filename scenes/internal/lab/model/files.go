package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/hud-asteroids/engine/search/mapfile"
)

// Read prepares the one file in a folder of dropped files. It leaves the board as it is.
func (b *Board) Read(dropped fs.FS) (Layout, error) {
	entries, err := fs.ReadDir(dropped, ".")
	if err != nil {
		return Layout{}, err
	}
	if len(entries) != 1 {
		return Layout{}, fmt.Errorf("%d files were dropped: drop one map", len(entries))
	}
	name := entries[0].Name()
	if entries[0].IsDir() {
		return Layout{}, fmt.Errorf("%s is a folder: drop a .map, .txt or .png file", name)
	}
	file, err := dropped.Open(name)
	if err != nil {
		return Layout{}, err
	}
	defer func() { _ = file.Close() }()
	grid, err := mapfile.Read(name, sips{file, b.breathe})
	if err != nil {
		return Layout{}, err
	}
	return b.Prepare(name, grid), nil
}

// sips reads a little at a time, with a breath between, since a kilobyte of PNG can be a million cells.
type sips struct {
	io.Reader
	breathe func()
}

func (s sips) Read(p []byte) (int, error) {
	s.breathe()
	return s.Reader.Read(p[:min(len(p), 1024)])
}

// Save hands the map to create as lab-1.txt, the next time as lab-2.txt, and so on. It skips each name that fails with
// [fs.ErrExist], and returns what create says of the place where the map went.
func (b *Board) Save(create func(name string, data []byte) (string, error)) (string, error) {
	var text bytes.Buffer
	if err := mapfile.Write("lab.txt", &text, b.Grid); err != nil {
		return "", err
	}
	for {
		b.saves++
		if where, err := create(fmt.Sprintf("lab-%d.txt", b.saves), text.Bytes()); !errors.Is(err, fs.ErrExist) {
			return where, err
		}
	}
}
