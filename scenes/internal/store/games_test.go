//go:build !js

package store

import (
	"errors"
	"testing"

	"github.com/hud-asteroids/engine/scenes/internal/storage"
)

type fillable struct {
	storage.Memory
	full bool
}

func (f *fillable) Write(name string, data []byte) error {
	if f.full {
		return errors.New("full")
	}
	return f.Memory.Write(name, data)
}

func TestAGameThatWaitsToBeWrittenStandsInForItsOldSaveAndKeepsItsTurn(t *testing.T) {
	folder := &fillable{Memory: storage.Memory{}}
	s, err := New(folder, storage.Memory{})
	check(t, err)
	early, late, other := Game("early"), Game("late"), Game("other")
	check(t, s.ReplaceGame(nil, early))
	if folder.full = true; s.ReplaceGame(early, late) == nil {
		t.Error("the failure was not reported")
	}
	wantStored(t, s, nil, late)
	folder.full = false
	check(t, s.ReplaceGame(nil, other))
	check(t, s.Sync())
	wantStored(t, s, nil, other, late)
}
