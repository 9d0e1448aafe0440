//go:build !js

package store

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hud-asteroids/engine/scenes/internal/storage"
)

var fixtureScores = []Score{{Points: 12400, Wave: 7, Level: "Open space", Date: "2026-03-14"}, {Points: 900, Wave: 2, Level: "arena.map", Date: "2026-03-15"}}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func textOf(t *testing.T, f file) string {
	t.Helper()
	data, err := os.ReadFile(string(f))
	check(t, err)
	return string(data)
}

// file is the path of a save file.
type file string

// newUser gives the test an empty config folder, and returns where the demo's file will be.
func newUser(t *testing.T) file {
	t.Helper()
	home := t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	folder, err := storage.User("")
	check(t, err)
	return file(folder.Path(fileName))
}

func fileWith(t *testing.T, text string) file {
	t.Helper()
	f := newUser(t)
	check(t, os.MkdirAll(filepath.Dir(string(f)), 0o700))
	check(t, os.WriteFile(string(f), []byte(text), 0o600))
	return f
}

func opened(t *testing.T) *Store {
	t.Helper()
	s, err := Open()
	check(t, err)
	return s
}

func add(t *testing.T, s *Store, score Score) int {
	t.Helper()
	if err := s.AddScore(score, Score{}); err != nil {
		t.Error(err)
	}
	return s.Place(score)
}

func mute(s *Settings) { s.Muted = true }

func TestVersion1IsReadHoweverAnEditorSavedIt(t *testing.T) {
	clean := textOf(t, "testdata/version1.json")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	check(t, err)
	for name, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", " \r\n") + "\r\n", "UTF-16": utf16,
	} {
		fileWith(t, text)
		if s := opened(t); !slices.Equal(s.Scores(), fixtureScores) || s.Settings() != (Settings{Muted: true}) {
			t.Errorf("%s: got %+v", name, s.contents)
		}
	}
}

func TestVersion2IsWritten(t *testing.T) {
	f := newUser(t)
	s := opened(t)
	later := fixtureScores[1]
	later.Game = "K7QW2MZP4XNB"
	add(t, s, later)
	add(t, s, fixtureScores[0])
	check(t, s.ChangeSettings(mute))
	if got := textOf(t, f); got != textOf(t, "testdata/version2.json") {
		t.Errorf("wrote\n%s", got)
	}
}

func TestAnUnreadableFileIsReportedAndNeverOverwritten(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"", "damaged at line 1"},
		{"{\n\"version\": 1,\n\"scores\": [", "damaged at line 3"},
		{`{"version": 1} trailing`, "damaged at line 1"},
		{"[]", "unexpected array for the file"},
		{"null", `"version" is missing`},
		{"{\"version\": 1,\n\"settings\": {\"muted\": \"yes\"}}", "line 2: unexpected string for settings.muted"},
		{`{"version": 1, "setings": {}}`, `unknown field "setings"`},
		{`{"version": 3, "scores": {"easy": []}}`, "newer game (format 3"},
		{`{"version": 1}` + strings.Repeat(" ", maxBytes), "larger than 1 MiB"},
	} {
		f := fileWith(t, test.text)
		s, err := Open()
		if err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), string(f)) {
			t.Errorf("%.40q: got %v, want the path and %q", test.text, err, test.want)
		}
		err = s.AddScore(Score{Points: 5}, Score{})
		if s.Place(Score{Points: 5}) != 1 || err == nil || s.ChangeSettings(mute) == nil || !s.Settings().Muted || len(s.Scores()) != 1 {
			t.Errorf("%.40q: changes should hold in memory, with an error", test.text)
		}
		if textOf(t, f) != test.text {
			t.Errorf("%.40q was overwritten", test.text)
		}
	}
}

func TestWhatCouldNotBeSavedIsSavedOnceTheFileIsMended(t *testing.T) {
	f := fileWith(t, `{"version": 1}`)
	s := opened(t)
	check(t, os.WriteFile(string(f), []byte("oops"), 0o600))
	if err := s.AddScore(Score{Points: 1}, Score{}); err == nil || textOf(t, f) != "oops" {
		t.Fatal("a file damaged while the game ran was overwritten")
	}
	check(t, os.Remove(string(f)))
	add(t, s, Score{Points: 2})
	if got := opened(t).Scores(); !slices.Equal(got, []Score{{Points: 2}, {Points: 1}}) {
		t.Errorf("saved %v", got)
	}
}

func TestGamesRunningAtOnceKeepEachOthersChanges(t *testing.T) {
	fileWith(t, `{"version": 1}`)
	var games []*Store
	for range maxScores {
		games = append(games, opened(t))
	}
	check(t, games[0].ChangeSettings(mute))
	check(t, games[1].ChangeSettings(func(s *Settings) { s.Fullscreen = true }))
	var running sync.WaitGroup
	for i, game := range games {
		running.Go(func() { add(t, game, Score{Points: i}) })
	}
	running.Wait()
	if s := opened(t); len(s.Scores()) != maxScores || s.Settings() != (Settings{Muted: true, Fullscreen: true}) {
		t.Errorf("saved %+v", s.contents)
	}
}

func TestOnlyTheBestTenHaveAPlace(t *testing.T) {
	var s Store
	for points := range maxScores {
		add(t, &s, Score{Points: 10 * points})
	}
	for _, test := range [][2]int{{0, 0}, {90, 2}, {100, 1}} {
		if place := add(t, &s, Score{Points: test[0], Wave: 1}); place != test[1] || len(s.Scores()) != maxScores {
			t.Errorf("%d points: place %d of %d, want %d", test[0], place, len(s.Scores()), test[1])
		}
	}
}

func TestALinkedFileStaysLinked(t *testing.T) {
	link, target := fileWith(t, `{"version": 1}`), filepath.Join(t.TempDir(), "save.json")
	check(t, os.Rename(string(link), target))
	if err := os.Symlink(target, string(link)); err != nil {
		t.Skip(err)
	}
	check(t, opened(t).ChangeSettings(mute))
	if !strings.Contains(textOf(t, file(target)), `"muted": true`) {
		t.Error("the link's target was not updated")
	}
}

func TestAGameKeepsOneEntryHoweverOftenItIsSaved(t *testing.T) {
	fileWith(t, `{"version": 1}`)
	s, early, late := opened(t), Score{Points: 20, Wave: 1}, Score{Points: 70, Wave: 2}
	add(t, s, early)
	add(t, opened(t), early) // another game's
	check(t, s.AddScore(late, early))
	if got := opened(t).Scores(); !slices.Equal(got, []Score{late, early}) {
		t.Errorf("saved %v", got)
	}
}

func TestSyncShowsAnotherGamesScoresAndRetriesASave(t *testing.T) {
	f := fileWith(t, "oops")
	stuck, _ := Open()
	if stuck.AddScore(Score{Points: 1}, Score{}) == nil || stuck.Sync() == nil {
		t.Fatal("a damaged file was written")
	}
	check(t, os.Remove(string(f)))
	other := opened(t)
	check(t, stuck.Sync())
	check(t, other.Sync())
	if got := other.Scores(); !slices.Equal(got, []Score{{Points: 1}}) {
		t.Errorf("the other game has %v", got)
	}
}
