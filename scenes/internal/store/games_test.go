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

func TestAGameKeepsItsBestScoreWhenAnotherWindowDoesWorse(t *testing.T) {
	var s Store
	best := Score{Points: 560, Game: "A"}
	for _, score := range []Score{{Points: 200, Game: "A"}, best, {Points: 300, Game: "A"}} {
		if err := s.AddScore(score, Score{}); err != nil {
			t.Fatal(err)
		}
	}
	if got := s.Scores(); len(got) != 1 || got[0] != best {
		t.Errorf("the scores are %v, want only %v", got, best)
	}
}
