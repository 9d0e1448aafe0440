//go:build !js

package store

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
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

func fileWith(t *testing.T, text string) file {
	t.Helper()
	path := filepath.Join(t.TempDir(), "save.json")
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return file(path)
}

func opened(t *testing.T, f file) *Store {
	t.Helper()
	s, err := open(f)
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
		if s := opened(t, fileWith(t, text)); !slices.Equal(s.Scores(), fixtureScores) || s.Settings() != (Settings{Muted: true}) {
			t.Errorf("%s: got %+v", name, s.contents)
		}
	}
}

func TestVersion1IsWritten(t *testing.T) {
	f := file(filepath.Join(t.TempDir(), "new folder", "save.json"))
	s := opened(t, f)
	add(t, s, fixtureScores[1])
	add(t, s, fixtureScores[0])
	check(t, s.ChangeSettings(mute))
	if got := textOf(t, f); got != textOf(t, "testdata/version1.json") {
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
		{`{"version": 2, "scores": {"easy": []}}`, "newer game (format 2"},
		{`{"version": 1}` + strings.Repeat(" ", maxBytes), "larger than 1 MiB"},
	} {
		f := fileWith(t, test.text)
		s, err := open(f)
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
	s := opened(t, f)
	check(t, os.WriteFile(string(f), []byte("oops"), 0o600))
	if err := s.AddScore(Score{Points: 1}, Score{}); err == nil || textOf(t, f) != "oops" {
		t.Fatal("a file damaged while the game ran was overwritten")
	}
	check(t, os.Remove(string(f)))
	add(t, s, Score{Points: 2})
	if got := opened(t, f).Scores(); !slices.Equal(got, []Score{{Points: 2}, {Points: 1}}) {
		t.Errorf("saved %v", got)
	}
}

func TestGamesRunningAtOnceKeepEachOthersChanges(t *testing.T) {
	f := fileWith(t, `{"version": 1}`)
	var games []*Store
	for range maxScores {
		games = append(games, opened(t, f))
	}
	check(t, games[0].ChangeSettings(mute))
	check(t, games[1].ChangeSettings(func(s *Settings) { s.Fullscreen = true }))
	var running sync.WaitGroup
	for i, game := range games {
		running.Go(func() { add(t, game, Score{Points: i}) })
	}
	running.Wait()
	if s := opened(t, f); len(s.Scores()) != maxScores || s.Settings() != (Settings{Muted: true, Fullscreen: true}) {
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
	target, link := fileWith(t, `{"version": 1}`), filepath.Join(t.TempDir(), "save.json")
	if err := os.Symlink(string(target), link); err != nil {
		t.Skip(err)
	}
	check(t, opened(t, file(link)).ChangeSettings(mute))
	if !opened(t, target).Settings().Muted {
		t.Error("the link's target was not updated")
	}
}

func TestAGameKeepsOneEntryHoweverOftenItIsSaved(t *testing.T) {
	f := fileWith(t, `{"version": 1}`)
	s, early, late := opened(t, f), Score{Points: 20, Wave: 1}, Score{Points: 70, Wave: 2}
	add(t, s, early)
	add(t, opened(t, f), early) // another game's
	check(t, s.AddScore(late, early))
	if got := opened(t, f).Scores(); !slices.Equal(got, []Score{late, early}) {
		t.Errorf("saved %v", got)
	}
}

func TestSyncShowsAnotherGamesScoresAndRetriesASave(t *testing.T) {
	f := fileWith(t, "oops")
	stuck, _ := open(f)
	if stuck.AddScore(Score{Points: 1}, Score{}) == nil || stuck.Sync() == nil {
		t.Fatal("a damaged file was written")
	}
	check(t, os.Remove(string(f)))
	other := opened(t, f)
	check(t, stuck.Sync())
	check(t, other.Sync())
	if got := other.Scores(); !slices.Equal(got, []Score{{Points: 1}}) {
		t.Errorf("the other game has %v", got)
	}
}

// heldOpen is a file that cannot be renamed over.
type heldOpen struct{ file }

func (h heldOpen) write(data []byte) error {
	return h.writeBy(func(path string, content io.Reader) error {
		if filepath.Base(path) == filepath.Base(string(h.file)) {
			return os.ErrPermission
		}
		return atomic.WriteFile(path, content)
	}, data)
}

func TestASaveOutlastsTheGameWhileTheFileIsOpenElsewhere(t *testing.T) {
	f := fileWith(t, `{"version": 1}`)
	held, err := open(heldOpen{f})
	check(t, err)
	add(t, held, Score{Points: 1})
	add(t, opened(t, f), Score{Points: 2})
	if _, err := os.Stat(f.pending()); err == nil || strings.Count(textOf(t, f), "points") != 2 {
		t.Errorf("the next game left the pending file, or saved %s", textOf(t, f))
	}

	add(t, held, Score{Points: 3})
	check(t, os.Chtimes(string(f), time.Time{}, time.Now().Add(time.Minute)))
	if got := opened(t, f).Scores(); len(got) != 2 {
		t.Errorf("a later edit should win, but the scores are %v", got)
	}
}
