//go:build !js

package storage

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/hud-asteroids/engine/internal/atomicfile"
)

func TestAWriteOutlastsTheGameWhileTheFileIsOpenElsewhere(t *testing.T) {
	d := disk(t.TempDir())
	writeHeld := func(text string) {
		check(t, d.writeBy(func(path string, content []byte) error {
			if filepath.Base(path) == "a" {
				return os.ErrPermission
			}
			return atomicfile.Write(path, content)
		}, "a", []byte(text)))
	}
	want := func(name, text string, files ...string) {
		t.Helper()
		data, err := d.Read(name, 100)
		if names, _ := d.Names(); err != nil || string(data) != text || !slices.Equal(names, files) {
			t.Errorf("read %q from among %q, want %q from among %q: %v", data, names, text, files, err)
		}
	}
	check(t, d.Write("a", []byte("first")))
	writeHeld("second")
	want("a", "second", "a", "a.new")
	check(t, d.Write("a", []byte("third")))
	want("a", "third", "a")

	writeHeld("fourth")
	check(t, os.Chtimes(d.Path("a"), time.Time{}, time.Now().Add(time.Minute)))
	want("a", "third", "a", "a.new") // a later edit wins

	check(t, os.Chtimes(d.Path("a"), time.Time{}, time.Now().Add(-time.Minute)))
	check(t, d.Rename("a", "b"))
	want("b", "fourth", "b")
}

func TestWindowsThatSaveAtOnceKeepEachOthersGames(t *testing.T) {
	d := disk(filepath.Join(t.TempDir(), "new folder"))
	var want []string
	var running sync.WaitGroup
	for window := range 4 {
		want = append(want, fmt.Sprint(window, 4))
		running.Go(func() {
			games, old := NewGames(d, Memory{}, "game"), []byte(nil)
			for turn := range 5 {
				data := []byte(fmt.Sprint(window, turn))
				if err := games.Replace(old, data); err != nil {
					t.Error(err)
				}
				old = data
			}
		})
	}
	running.Wait()
	if got := listed(t, d); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
		t.Errorf("kept %q", got)
	}
}

func TestAFileThatCannotBeReadIsReportedAndMovedAside(t *testing.T) {
	d := disk(t.TempDir())
	check(t, os.Mkdir(d.Path("game.snapshot"), 0o700))
	games := NewGames(d, Memory{}, "game")
	check(t, games.Replace([]byte{}, []byte("new")))
	saves, err := games.List()
	if info, _ := os.Stat(d.Path("game-1.snapshot")); info == nil || !info.IsDir() || err == nil || len(saves) != 1 {
		t.Errorf("listed %v with %v, beside %v", saves, err, info)
	}
}

func TestALinkToAFileThatIsNotThereYetIsFollowed(t *testing.T) {
	d, target := disk(t.TempDir()), filepath.Join(t.TempDir(), "synced")
	if err := os.Symlink(target, d.Path("a")); err != nil {
		t.Skip(err)
	}
	check(t, d.Write("a", []byte("first")))
	if data, err := os.ReadFile(target); string(data) != "first" {
		t.Errorf("the target holds %q: %v", data, err)
	}
}
