//go:build unix

package atomicfile_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/hud-asteroids/engine/internal/atomicfile"
)

func TestLinksAndModesAreKept(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o022))
	t.Chdir(t.TempDir())
	for _, err := range []error{
		os.Mkdir("saves", 0o755), os.WriteFile("saves/private", nil, 0o600),
		os.Symlink("saves/private", "link"), os.Symlink("later", "saves/dangling"), os.Symlink("saves/dangling", "chain"),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		path, file string
		mode       fs.FileMode
	}{{"new", "new", 0o644}, {"link", "saves/private", 0o600}, {"chain", "saves/later", 0o644}} {
		if err := atomicfile.Check(c.path); err != nil {
			t.Errorf("%s: %v", c.path, err)
		}
		if err := atomicfile.Write(c.path, []byte(c.path)); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(c.file)
		if info, err := os.Lstat(c.file); err != nil || info.Mode() != c.mode || string(data) != c.path {
			t.Errorf("%s: %s holds %q: %+v, %v", c.path, c.file, data, info, err)
		}
	}
	if drafts, _ := filepath.Glob(".*"); len(drafts) > 0 {
		t.Errorf("%v were left behind", drafts)
	}
}

func TestAPathThatCannotHoldAFileIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Symlink("circle", "circle"); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("none/file", "astray"); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"circle", "none/file", "astray", "."} {
		if atomicfile.Check(path) == nil || atomicfile.Write(path, nil) == nil {
			t.Errorf("%s was accepted", path)
		}
	}
}
