//go:build !js

package store

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/scenes/internal/storage"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

func program(t *testing.T, name string) *Store {
	t.Helper()
	s, err := OpenProgram(name)
	check(t, err)
	return s
}

// leave stores a new game and its score.
func leave(t *testing.T, s *Store, points int) (Game, Score) {
	t.Helper()
	played, err := asteroids.New(asteroids.Config{})
	check(t, err)
	score := Score{Points: points, Game: NewID()}
	game, err := NewGame(played.Engine(), Bookmark{ID: score.Game, Recorded: score})
	check(t, err)
	add(t, s, score)
	check(t, s.ReplaceGame(nil, game))
	return game, score
}

func wantStored(t *testing.T, s *Store, scores []Score, games ...Game) {
	t.Helper()
	got, err := s.Games()
	if check(t, err); !slices.Equal(s.Scores(), scores) || !slices.EqualFunc(got, games, same) {
		t.Errorf("has the scores %v and %d games, want %v and %d given games", s.Scores(), len(got), scores, len(games))
	}
}

func TestEachProgramHasItsOwnGamesAndScores(t *testing.T) {
	newUser(t)
	demoGame, demoScore := leave(t, opened(t), 100)
	check(t, opened(t).ChangeSettings(mute))
	minesGame, minesScore := leave(t, program(t, "mines"), 200)
	wantStored(t, opened(t), []Score{demoScore}, demoGame)
	wantStored(t, program(t, "mines"), []Score{minesScore}, minesGame)
	wantStored(t, program(t, ".."), nil)
	if program(t, "mines").Settings().Muted {
		t.Error("it has the demo's settings")
	}
}

func TestAProgramInheritsOnceWhatAllSharedInVersion1(t *testing.T) {
	f := fileWith(t, textOf(t, "testdata/version1.json"))
	shared := Game(textOf(t, "../arcade/testdata/version1/game.snapshot"))
	check(t, os.WriteFile(filepath.Join(filepath.Dir(string(f)), "game.snapshot"), shared, 0o600))
	demoGame, demoScore := leave(t, opened(t), 5)

	mines := program(t, "mines")
	if wantStored(t, mines, fixtureScores, shared); !mines.Settings().Muted {
		t.Error("the settings were lost")
	}
	check(t, mines.ReplaceGame(shared, nil))
	wantStored(t, program(t, "mines"), fixtureScores)
	wantStored(t, opened(t), append(slices.Clone(fixtureScores), demoScore), demoGame, shared)
}

func TestInheritingNeverReplacesAProgramsOwnScores(t *testing.T) {
	newUser(t)
	game, score := leave(t, program(t, "mines"), 200)
	demo, err := storage.User("")
	check(t, err)
	check(t, demo.Write(fileName, []byte(textOf(t, "testdata/version1.json")))) // as from a backup
	wantStored(t, program(t, "mines"), []Score{score}, game)
}
