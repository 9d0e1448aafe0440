package storage

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

type failer interface {
	Helper()
	Fatal(...any)
}

func check(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func listed(t failer, folder Folder) (texts []string) {
	t.Helper()
	saves, err := NewGames(folder, Memory{}, "game").List()
	check(t, err)
	for _, save := range saves {
		texts = append(texts, string(save.Data))
	}
	return texts
}

// crashing stops after so many changes. As in a browser, a rename is two.
type crashing struct {
	Memory
	changes int
}

func (c *crashing) survive() error {
	if c.changes--; c.changes < 0 {
		return errors.New("crashed")
	}
	return nil
}

func (c *crashing) Write(name string, data []byte) error {
	if err := c.survive(); err != nil {
		return err
	}
	return c.Memory.Write(name, data)
}

func (c *crashing) Remove(name string) error {
	if err := c.survive(); err != nil {
		return err
	}
	return c.Memory.Remove(name)
}

func (c *crashing) Rename(from, to string) error {
	if err := c.Write(to, c.Memory[from]); err != nil {
		return err
	}
	return c.Remove(from)
}

func TestASaveGoesOnlyWhenItsSuccessorIsStoredWhereverACrashComes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		folder, seen := Memory{}, []string{""} // "" is none
		for turn := range 30 {
			before := listed(t, folder)
			old, next := rapid.SampledFrom(seen).Draw(t, "old"), fmt.Sprint("save ", turn)
			var oldData []byte
			if old != "" {
				oldData = []byte(old)
			}
			err := NewGames(&crashing{folder, rapid.IntRange(0, 6).Draw(t, "changes")}, Memory{}, "game").Replace(oldData, []byte(next))
			seen = append(seen, next)

			got, stored := listed(t, folder), append([]string{next}, before...)
			replaced := slices.DeleteFunc(slices.Clone(stored), func(s string) bool { return s == old })
			if !slices.Equal(got, replaced) && (err == nil || !slices.Equal(got, before) && !slices.Equal(got, stored)) {
				t.Fatalf("%q became %q when %q replaced %q: %v", before, got, next, old, err)
			}
			if err == nil && string(folder["game.snapshot"]) != next {
				t.Fatalf("game.snapshot is %q, not the newest", folder["game.snapshot"])
			}
		}
	})
}

func TestKeepingAnUnchangedSaveWritesNothingAndMakesItTheWindowsOwn(t *testing.T) {
	folder, session := Memory{"game.snapshot": []byte("b"), "game-1.snapshot": []byte("a")}, Memory{}
	check(t, NewGames(&crashing{Memory: folder}, session, "game").Replace([]byte("a"), []byte("a")))
	saves, err := NewGames(folder, session, "game").List()
	if err != nil || len(saves) != 2 || saves[0].Own || !saves[1].Own {
		t.Errorf("listed %v: %v", saves, err)
	}
}

func TestOtherFilesAreNeitherListedNorTouched(t *testing.T) {
	folder := Memory{}
	for _, name := range []string{"save.json", "skirmish.snapshot", "game-old.snapshot", "game-01.snapshot", "game.snapshot.lock", "7.snapshot"} {
		folder[name] = []byte("a")
	}
	games, before := NewGames(folder, Memory{}, "game"), maps.Clone(folder)
	if check(t, games.Replace([]byte("a"), nil)); games.Any() || len(folder) != len(before) {
		t.Errorf("left %q, and offers a game: %v", folder, games.Any())
	}
}

func TestAnEscapedNameStaysInItsFolder(t *testing.T) {
	for name, want := range map[string]string{"mines": "mines", "..": "%2E%2E", `a/b\c: d`: "a%2Fb%5Cc%3A+d"} {
		if got := Escape(name); got != want {
			t.Errorf("%q became %q", name, got)
		}
	}
}
