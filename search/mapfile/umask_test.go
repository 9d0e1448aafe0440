//go:build unix

package mapfile_test

import (
	"os"
	"syscall"
	"testing"

	"github.com/hud-asteroids/engine/search/mapfile"
)

func TestSaveHeedsTheUmask(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0))
	for name, umask := range map[string]int{"private.txt": 0o077, "shared.txt": 0o002} {
		syscall.Umask(umask)
		if err := mapfile.Save(name, parse(t, ".#")); err != nil {
			t.Fatal(err)
		}
		if info, err := os.Stat(name); err != nil || int(info.Mode()) != 0o666&^umask {
			t.Errorf("%s: %v, %v", name, info.Mode(), err)
		}
	}
}
