package storage

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	snapshotSuffix   = ".snapshot"
	maxSnapshotBytes = 257 << 20 // no snapshot is longer
	newest           = math.MaxInt
)

// Games is a program's saved games. The newest is NAME.snapshot, and moves to NAME-1.snapshot, NAME-2.snapshot and so on
// when another game is saved.
//
// A save is known by its contents, never by its place, and goes only when a caller names those contents. So no window
// can destroy a save that it has not seen, however stale its view, and a save that cannot be read is safe too.
type Games struct {
	folder, session Folder
	name            string
}

// NewGames returns the games saved under a name in a folder. The session remembers which of them is this window's.
func NewGames(folder, session Folder, name string) *Games { return &Games{folder, session, name} }

// Save is one saved game.
type Save struct {
	Data []byte
	// Own marks the save that this window kept last.
	Own bool
}

// place is a file of saved games. The greater its number, the newer it is.
type place struct {
	name   string
	number int
	data   []byte
	err    error // from reading it
}

func (p place) holds(data []byte) bool {
	return data != nil && p.err == nil && bytes.Equal(p.data, data)
}

func (g *Games) newestName() string { return g.name + snapshotSuffix }

func (g *Games) olderName(number int) string {
	return g.name + "-" + strconv.Itoa(number) + snapshotSuffix
}

func (g *Games) ownName() string { return g.name + ".own" }

func digest(data []byte) []byte {
	sum := sha256.Sum256(data)
	return hex.AppendEncode(nil, sum[:])
}

// places returns the files unread, the newest first.
func (g *Games) places() (places []place, _ error) {
	names, err := g.folder.Names()
	for _, name := range names {
		number, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(name, g.name+"-"), snapshotSuffix))
		if name == g.newestName() {
			places = append(places, place{name: name, number: newest})
		} else if number > 0 && name == g.olderName(number) {
			places = append(places, place{name: name, number: number})
		}
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Compare(b.number, a.number) })
	return places, err
}

func (g *Games) read() ([]place, error) {
	places, err := g.places()
	for i := range places {
		places[i].data, places[i].err = g.folder.Read(places[i].name, maxSnapshotBytes)
	}
	return places, err
}

// Any reports whether there is a saved game, without reading one.
func (g *Games) Any() bool {
	places, _ := g.places() // a folder that cannot be listed has none to offer
	return len(places) > 0
}

// List returns the saves, the newest first. Beside an error it returns those that could be read.
func (g *Games) List() (saves []Save, _ error) {
	// The lock keeps a save from being missed as it moves. A read-only folder has no lock, and needs none.
	if unlock, err := g.folder.Lock(g.newestName()); err == nil {
		defer unlock()
	}
	places, err := g.read()
	own, _ := g.session.Read(g.ownName(), 2*sha256.Size)
	for _, p := range places {
		if p.err != nil && !errors.Is(p.err, fs.ErrNotExist) {
			err = errors.Join(err, p.err)
		} else if p.err == nil && !slices.ContainsFunc(saves, func(s Save) bool { return p.holds(s.Data) }) {
			saves = append(saves, Save{p.data, bytes.Equal(digest(p.data), own)})
		}
	}
	return saves, err
}

// Replace deletes the save that holds old, if it is still there, and keeps data as this window's own. Either may be nil.
// The old save goes last, so a failure or a crash leaves one of the two, or both.
func (g *Games) Replace(old, data []byte) error {
	unlock, err := g.folder.Lock(g.newestName())
	if err != nil {
		return err
	}
	defer unlock()
	places, err := g.read()
	if err != nil {
		return err
	}
	if data != nil {
		if !slices.ContainsFunc(places, func(p place) bool { return p.holds(data) }) {
			if places, err = g.push(places, old, data); err != nil {
				return err
			}
		}
		_ = g.session.Write(g.ownName(), digest(data)) // without it, a reload offers the newest save first
	}
	for _, p := range places {
		if p.holds(old) && !p.holds(data) {
			err = errors.Join(err, g.folder.Remove(p.name))
		}
	}
	return err
}

// push writes the newest save, and first moves its place's holder aside unless that is old. It returns the other places.
func (g *Games) push(places []place, old, data []byte) ([]place, error) {
	if len(places) > 0 && places[0].number == newest {
		holder, free := places[0], 1
		if places = places[1:]; len(places) > 0 {
			free = places[0].number + 1
		}
		if !holder.holds(old) {
			if err := g.folder.Rename(holder.name, g.olderName(free)); err != nil {
				return nil, err
			}
		}
	}
	return places, g.folder.Write(g.newestName(), data)
}
