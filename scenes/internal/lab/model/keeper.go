package model

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/hud-asteroids/engine/scenes/internal/storage"
	"github.com/hud-asteroids/engine/search/mapfile"
)

// The shelf holds this many maps. They are counted apart, so that browsing new maps never pushes work off it.
const (
	keptEdited   = 20
	keptUnedited = 4
)

// mostStoredBytes is more than the largest map file, even if gzip gains nothing.
const mostStoredBytes = 128 << 20

// Keeper stores a board's maps on a shelf. It writes each under a new key, and removes only the version that it wrote
// itself. So windows that share the shelf need no lock, and two that edit one map each keep their own.
// It keeps neither the undo history nor the chosen search.
type Keeper struct {
	shelf    Shelf
	bookmark string // the name of a file of the session
	board    *Board
	seen     inputs
	pending  []Layout     // have changed since they were stored; at most one of each id
	items    map[int]item // by a layout's id
	recall   struct {     // where the walk through earlier maps has got to, while the board shows this id
		id  int
		key string
	}
}

type item struct {
	key  string
	ours bool
}

// NewKeeper returns a keeper that takes the board as it stands to be not worth storing. The zero Shelf keeps
// maps in memory. The request is any text for what the user asked to open: only the same one resumes this tab's map.
func NewKeeper(shelf Shelf, request string, board *Board) *Keeper {
	if shelf.Maps == nil {
		shelf.Maps, shelf.Session = storage.Memory{}, storage.Memory{}
	}
	k := &Keeper{shelf: shelf, bookmark: storage.Escape(request), board: board, items: map[int]item{}}
	k.seen = k.present()
	return k
}

func (k *Keeper) present() inputs { return inputs{rules: k.board.Rules, revision: k.board.revision} }

// Notice reports whether the board has changed since the last call. Call it before the board leaves a map.
func (k *Keeper) Notice() bool {
	if k.present() == k.seen {
		return false
	}
	k.seen = k.present()
	k.pending = slices.DeleteFunc(k.pending, func(l Layout) bool { return l.id == k.board.id || !l.edited })
	k.pending = append(k.pending, k.board.Layout)
	return true
}

// Pending returns how many cells are waiting to be stored.
func (k *Keeper) Pending() (cells int) {
	for _, l := range k.pending {
		cells += l.Cells()
	}
	return cells
}

// Store writes the maps that have changed. Those that fail wait for the next call.
func (k *Keeper) Store() (err error) {
	k.Notice()
	k.pending = slices.DeleteFunc(k.pending, func(l Layout) bool {
		failure := k.store(l)
		err = cmp.Or(err, failure)
		return failure == nil
	})
	shown, stored := k.items[k.board.id]
	if err != nil || !stored {
		return err
	}
	// Another window may have replaced the map on show, or pushed it off the shelf.
	keys, err := k.shelf.keys()
	if err == nil && !slices.Contains(keys, shown.key) {
		err = k.write(shown.key, k.board.Layout)
	}
	return cmp.Or(err, k.mark(shown.key))
}

func (k *Keeper) store(l Layout) error {
	keys, err := k.shelf.keys()
	if err != nil {
		return err
	}
	serial := 0
	if len(keys) > 0 {
		serial, _ = strconv.Atoi(keys[0][:serialDigits]) // the pattern has checked it
	}
	key := fmt.Sprintf("%0*d-%.8s", serialDigits, serial+1, rand.Text())
	if l.edited {
		key += editedMark
	}
	if err := k.write(key, l); err != nil {
		return err
	}
	earlier := k.items[l.id]
	k.items[l.id] = item{key, true}
	if l.id == k.board.id {
		_ = k.mark(key) // at once, as the old key is about to go; Store reports a failure
	}

	room := map[bool]int{true: keptEdited, false: keptUnedited}
	for _, old := range append([]string{key}, keys...) {
		edited := strings.HasSuffix(old, editedMark)
		if earlier.ours && old == earlier.key || room[edited] == 0 {
			_ = k.shelf.Maps.Remove(old + mapSuffix) // if it stays, it is only one more earlier map
		} else {
			room[edited]--
		}
	}
	return nil
}

// mark notes the map to come back to after a reload.
func (k *Keeper) mark(key string) error { return k.shelf.Session.Write(k.bookmark, []byte(key)) }

// write stores a map file, compressed because a browser has little room, with the map's name as its comment.
func (k *Keeper) write(key string, l Layout) error {
	var data bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&data, gzip.BestSpeed)
	zip.Comment = url.PathEscape(fmt.Sprintf("%.40s", l.Name)) // gzip reads at most 511 bytes, of Latin-1
	if err := cmp.Or(mapfile.WriteText(zip, l.Grid, l.setup()), zip.Close()); err != nil {
		return err
	}
	return k.shelf.Maps.Write(key+mapSuffix, data.Bytes())
}

func (k *Keeper) read(key string) (Layout, error) {
	data, err := k.shelf.Maps.Read(key+mapSuffix, mostStoredBytes)
	if err != nil {
		return Layout{}, err
	}
	zip, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return Layout{}, err
	}
	name, badName := url.PathUnescape(zip.Comment)
	file, err := mapfile.ReadTerrain(key+".txt", zip)
	if err = cmp.Or(err, badName); err != nil {
		return Layout{}, err
	}
	return k.board.Prepare(name, file.Land, file.Setup), nil
}

// open puts a map of the shelf on the board.
func (k *Keeper) open(key string) error {
	layout, err := k.read(key)
	if err == nil {
		k.board.Replace(layout)
		k.items[k.board.id], k.seen = item{key: key}, k.present()
		_ = k.mark(key) // Store reports a failure
	} else {
		err = fmt.Errorf("an earlier map cannot be read: %w", err)
	}
	k.recall.id, k.recall.key = k.board.id, key
	return err
}

// Resume puts back the map that this tab had before a reload. Failing that, it takes the newest on the shelf if the
// user has asked for no map in particular.
func (k *Keeper) Resume(anyMap bool) error {
	// A shelf that cannot be used is reported once there is something to store. A new tab has no bookmark.
	keys, _ := k.shelf.keys()
	marked, _ := k.shelf.Session.Read(k.bookmark, mostStoredBytes)
	key := string(marked)
	if !slices.Contains(keys, key) {
		if !anyMap || len(keys) == 0 {
			return nil
		}
		key = keys[0]
	}
	err := k.open(key)
	k.board.history = history{} // the user never saw the map before it
	return err
}

// ErrNoEarlierMap is what [Keeper.Recall] returns if the shelf holds no other map than the board's.
var ErrNoEarlierMap = errors.New("there is no earlier map")

// Recall replaces the board's map with the newest other one on the shelf. Further calls go further back, and then round again.
func (k *Keeper) Recall() error {
	k.Notice()
	keys, err := k.shelf.keys()
	if err != nil {
		return fmt.Errorf("the earlier maps cannot be read: %w", err)
	}
	keys = slices.DeleteFunc(keys, func(key string) bool { return key == k.items[k.board.id].key })
	if len(keys) == 0 {
		return ErrNoEarlierMap
	}
	older := slices.IndexFunc(keys, func(key string) bool { return k.recall.id == k.board.id && key < k.recall.key })
	return k.open(keys[max(older, 0)])
}
